"""A powered railway between two stations, over a viaduct and through the hills."""

from hearthwright import Route
from hearthwright.cli import run

DESIGN = Route("railway", sites=["Ashford", "Highcombe"])

if __name__ == "__main__":
    run(DESIGN)
