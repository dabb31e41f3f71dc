"""Whether each thing that a Brief asks for is in the blocks. The Layout says only where to look."""

from hearthwright.language.evidence.auditing import audit, grade
from hearthwright.language.evidence.results import Audit, Request

__all__ = ["Audit", "Request", "audit", "grade"]
