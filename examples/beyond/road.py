"""A lit road that calls at three sites, with a shelter and a signpost at each."""

from hearthwright import Route, Terrain
from hearthwright.cli import run

DESIGN = Route(
    "road",
    sites=["Millbrook", "Foxhollow", "Westmere"],
    terrain=Terrain("hills", water="river", width=112, depth=96, relief=16, roughness=0.25),
)

if __name__ == "__main__":
    run(DESIGN)
