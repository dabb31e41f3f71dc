"""The choices about the site that the building must know before it is planned."""

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.limits.needs import lacking_for_tree
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Setting
from hearthwright.blocks.sides import Side
from hearthwright.design.limits import Limits
from hearthwright.design.parts import Site
from hearthwright.design.values import Between, Choice

_TREES = {"plaster": Choice("cypress"), "log": Choice("spruce")}
_PAVINGS = Choice("path", "gravel", "stone", weights=(3, 1, 1))


def pick_setting(dice: Dice, site: Site, palette: Palette, limits: Limits) -> Setting:
    sloping = site.fall is not None or site.downhill is not None
    terrain = dice.pick("site/terrain", site.terrain, "slope" if sloping else "level")
    planting = dice.pick("site/planting", site.planting, Choice("garden", "lush", weights=(2, 1)))
    trees = _TREES.get(
        palette.walls, Choice("oak", "birch", "spruce", "azalea", "cherry", weights=(4, 2, 3, 2, 1))
    )
    soil = dice.pick("site/soil", site.soil, "grass")
    trees = Choice("palm") if soil == "sand" else trees
    downhill: Side = dice.pick(
        "site/downhill", site.downhill, Choice("south", "east", "west", weights=(2, 1, 1))
    )

    def grows(kind: str) -> bool:
        return not lacking_for_tree(limits, kind)

    trees = trees if any(map(grows, trees.options)) else Choice("none")
    snug = 1 if site.boundary in (None, "none") else 3  # a plot's ground fills it, whatever the margin
    return Setting(
        margin=dice.pick("site/margin", site.margin, snug if limits.plot else Between(4, 5)),
        terrain=terrain,
        downhill=downhill,
        fall=dice.pick("site/fall", site.fall, Between(3, 4)),
        soil=soil,
        planting=planting,
        trees=dice.pick("site/trees", site.trees, "none" if planting == "none" else trees, allowed=grows),
        tree_count=dice.pick("site/tree_count", site.tree_count, 1) if site.tree_count else None,
        paving=dice.pick("site/paving", site.paving, "stone" if soil == "sand" else _PAVINGS),
        boundary=dice.pick("site/boundary", site.boundary, "none"),
    )
