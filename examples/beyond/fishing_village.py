"""Six houses on a coast, with jetties, boats and nets."""

from hearthwright import Village
from hearthwright.cli import run

DESIGN = Village(name="Fishing village", houses=6, trade="fishing")

if __name__ == "__main__":
    run(DESIGN)
