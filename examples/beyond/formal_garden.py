"""A formal garden that climbs by terraces, past parterres, a fountain and a long pool, to a gazebo."""

from hearthwright import Garden
from hearthwright.cli import run

DESIGN = Garden(
    width=65,
    depth=85,
    elements=("parterre", "fountain", "pool", "terrace", "allee", "pergola", "gazebo"),
    stone="marble",
)

if __name__ == "__main__":
    run(DESIGN)
