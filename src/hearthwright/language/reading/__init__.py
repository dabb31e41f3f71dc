"""Reads a request in English into a Brief, with no model."""

from hearthwright.language.reading.reader import read, read_phrases
from hearthwright.language.reading.result import Kind, Reading
from hearthwright.language.reading.subject import UnknownSubjectError

__all__ = ["Kind", "Reading", "UnknownSubjectError", "read", "read_phrases"]
