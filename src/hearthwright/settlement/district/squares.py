"""What stands in the market, the lesser squares and the greens."""

from __future__ import annotations

from collections import Counter

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.blocks.sides import SIDES, Side
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import outline_mask, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.district.furniture import twin_lamp
from hearthwright.settlement.district.plan import Square
from hearthwright.settlement.ornaments.fountain import fountain
from hearthwright.settlement.ornaments.furniture import bench, lamp_post, obelisk
from hearthwright.settlement.ornaments.paving import plaza_paving
from hearthwright.settlement.works.planting import plant
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

_AWNINGS = ("red", "blue", "yellow", "green", "orange", "cyan")
_FLOWERS = ("poppy", "cornflower", "oxeye_daisy", "red_tulip", "short_grass", "short_grass")


def dress_square(site: Worksite, square: Square) -> None:
    x, z = square.rect.center
    {"market": _market, "square": _place, "green": _green}[square.kind](
        site, square, Frame((x, square.level, z), "south")
    )


def _market(site: Worksite, square: Square, middle: Frame) -> None:
    """The fountain, and a row of stalls either side of it, with their backs to the street."""
    island, rng = square.island, site.random("market")
    half_width, half_depth = island.width // 2, island.depth // 2
    radius = 3 if half_width < 11 else 4
    _pattern(site, square, Rect(*island.center, *island.center).grown(radius + 3), "rings")
    fountain(sketch := site.sketch("fountain"), radius)
    sketch.vital.append("water")
    site.order("fountain", sketch, middle, joined=False)
    dyes = iter(rng.sample(_AWNINGS, len(_AWNINGS)))
    sides: tuple[tuple[int, Side], ...] = ((-1, "east"), (1, "west"))
    for hand, facing in sides:
        for along in (-4, 4) if half_depth < 10 else (-7, 0, 7):
            stall = _dyed(drawn(site, "stall", (4 if half_depth >= 10 else 5, 3)), next(dyes))
            frame = Frame(middle.cell(hand * half_width, 0, along), facing)
            site.order("stall", stall, frame.moved(-stall.rect.center[0], 0, 0), joined=True)
    site.put_up()
    for u in -radius - 1, radius + 1:
        for w in -half_depth, half_depth:
            twin_lamp(sketch := site.sketch("lamp"))
            _stand(site, sketch, middle.moved(u, 0, w))


def _dyed(stall: Sketch, dye: str) -> Sketch:
    """Each trader has an awning of another colour, and stands on the square's own paving."""
    swaps = {
        stall.state(f"cloth{part}", 1): stall.state(f"{dye}_{name}", 1)
        for part, name in (("", "wool"), (".carpet", "carpet"))
    }
    stall.blocks = {cell: swaps.get(state, state) for cell, state in stall.blocks.items() if cell[1] > 0}
    return stall


def _place(site: Worksite, square: Square, middle: Frame) -> None:
    _pattern(site, square, square.island, "star")
    if site.random(f"square/{square.rect.center}").random() < 0.6:
        site.order("well", drawn(site, "well"), middle, joined=True)
    else:
        obelisk(sketch := site.sketch("obelisk"))
        site.order("obelisk", sketch, middle, joined=False)
    site.put_up()
    _corners(site, square, middle)


def _green(site: Worksite, square: Square, middle: Frame) -> None:
    country, lawn = site.country, outline_mask(site.country.area, square.island)
    kind = (
        "palm"
        if country.climate.name == "desert"
        else site.random(f"green/{middle.origin}").choice(("oak", "cherry"))
    )
    any(country.grow_tree(square.rect.center, kind, height=height) for height in (12, 10, 8))
    _corners(site, square, middle)
    plant(site, lawn & ~shrunk(lawn), _FLOWERS, 0.8)
    plant(site, shrunk(lawn), _FLOWERS, 0.15)
    site.record(
        "green",
        (
            (square.island.x0, square.level, square.island.z0),
            (square.island.x1, square.level + 1, square.island.z1),
        ),
        Counter(),
    )


def _corners(site: Worksite, square: Square, middle: Frame) -> None:
    """A lamp at each corner, and a bench on each side."""
    half = square.island.width // 2
    for side in SIDES:
        frame = Frame(middle.origin, side)
        for draw, u in (lamp_post, half), (bench, 0):
            draw(sketch := site.sketch("square"))
            _stand(site, sketch, frame.moved(u, 0, -half))


def _pattern(site: Worksite, square: Square, rect: Rect, pattern: str) -> None:
    where = outline_mask(site.country.area, rect, "round")
    floor = plaza_paving(where, rect.center, site.palette, site.random("pattern"), pattern=pattern)
    for (x, z), state in floor.items():
        site.country.canvas.put((x, square.level, z), state, Surface.TERRAIN)


def _stand(site: Worksite, sketch: Sketch, frame: Frame) -> None:
    site.country.canvas.add_all(frame.blocks(sketch.blocks), despite=Claim.ROUTE)
