"""What the console, the MCP server and the chat share. It is thread-safe, and prints nothing."""

from hearthwright.workshop.studio.examples import Example
from hearthwright.workshop.studio.exporting import FORMATS
from hearthwright.workshop.studio.jobs import Job, Progress
from hearthwright.workshop.studio.pieces import Piece
from hearthwright.workshop.studio.studio import VIEWS, Studio
from hearthwright.workshop.studio.uploads import MOST_BYTES, SUFFIXES

__all__ = ["FORMATS", "MOST_BYTES", "SUFFIXES", "VIEWS", "Example", "Job", "Piece", "Progress", "Studio"]
