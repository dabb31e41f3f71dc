"""A harbour at sunset, block for pixel, between pilasters."""

from pathlib import Path

from hearthwright import Mural
from hearthwright.cli import run

DESIGN = Mural(Path(__file__).with_name("harbour.png"), name="Harbour mural", inscription="Safe home")

if __name__ == "__main__":
    run(DESIGN)
