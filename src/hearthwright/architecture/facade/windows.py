"""Windows, centred in their bays, and what goes round them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain, product
from random import Random

from hearthwright.architecture.building.shell import STONE_WALLS
from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Mass, RoomPlan, Storey
from hearthwright.architecture.planning.roofs import PROUD_WALLS
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.model.layout import WindowRecord

_BRIGHT = {"living", "dining", "shop", "tavern"}
_DIM = {"storage", "pantry", "armoury", "bath"}


@dataclass(frozen=True)
class Window:
    """Ends included, in a wall's frame."""

    wall: Wall
    first: int
    last: int
    bottom: int
    top: int

    @property
    def across(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def rows(self) -> range:
        return range(self.bottom, self.top + 1)

    def fits(self) -> bool:
        """Bare wall with a room behind and open air before it, and solid wall all round to hold the panes."""
        wall = self.wall
        for u in self.across:
            if not (wall.solid(u, self.bottom - 1) and wall.solid(u, self.top + 1)):
                return False
            for y in self.rows:
                far = wall.scene.canvas.claimed(wall.frame.cell(u, y, 1), Claim.RESERVED)
                if far or not (wall.plain(u, y) and wall.indoors(u, y) and wall.outdoors(u, y)):
                    return False
        return all(wall.solid(u, y) for u in (self.first - 1, self.last + 1) for y in self.rows)

    def glaze(self) -> Window:
        wall, canvas = self.wall, self.wall.scene.canvas
        places = [(u, y) for u in self.across for y in self.rows]
        cells = tuple(wall.frame.cell(u, y, 0) for u, y in places)
        for cell in cells:
            canvas.put(cell, wall.scene.palette.pane)
        canvas.claim((wall.frame.cell(u, y, w) for u, y in places for w in (-1, 1)), Claim.VIEW)
        wall.scene.windows.append(
            WindowRecord(component=wall.storey.mass.name, cells=cells, facing=wall.frame.out)
        )
        return self


def _room_behind(wall: Wall, u: int) -> RoomPlan | None:
    return next((room for room in wall.storey.rooms if wall.frame.column(u, -1) in room.columns), None)


def _is_brick(wall: Wall) -> bool:
    return wall.storey.walls == "masonry" and wall.scene.palette.is_brick


def _widths(wall: Wall, panel: int, purposes: set[str]) -> list[int]:
    """Best first. A window has the parity of its panel, so that it is centred."""
    if wall.storey.walls == "glass":
        return [*range(panel, 0, -2), 1]
    if panel == 3 and _is_brick(wall):
        return [2, 1]
    if panel % 2 == 0:
        return [2, 1] if panel > 2 or wall.storey.walls not in STONE_WALLS else [1]
    roomy = panel == 5 or (panel == 3 and wall.storey.walls == "half_timber" and wall.length > 13)
    wide = roomy and (purposes & _BRIGHT or (panel == 5 and not purposes <= _DIM and not wall.lofty))
    return [3, 1] if wide else [1]


def _heights(wall: Wall, manner: Manner, purposes: set[str]) -> list[tuple[int, int]]:
    storey = wall.storey
    if storey.kind == "cellar":
        return [(2, 3), (3, 3)]
    if storey.walls == "glass" and not purposes <= _DIM:
        return [(1, wall.height - 1), (2, 3)]
    lifted = storey.level > 0 and storey.rect != storey.mass.rect  # an overhanging storey is the grand one
    tall = wall.height >= 5 and (manner.tall_windows or lifted or wall.height > 5) and not purposes <= _DIM
    upstairs = storey.level > storey.mass.ground_storey.level and storey.walls != "plaster"
    upstairs |= storey.walls == "glass" or wall.height > 5
    return [(2, 4)] * (tall and upstairs) + [(2, 3), (2, 2), (3, 3)]


def cut_windows(wall: Wall, manner: Manner, proud: bool, rng: Random) -> list[Window]:
    if wall.length < 3 or wall.storey.kind == "loft":
        return []
    rounded = wall.storey.mass.shape != "rectangle"
    bays = [(0, wall.last)] if wall.length < 5 else wall.bays(proud and not rounded)
    windows = []
    for index, (first, last) in enumerate(bays):
        room = _room_behind(wall, (first + last) // 2) or _room_behind(wall, (first + last + 1) // 2)
        purposes = set(room.purposes) if room else set()
        # A long wall keeps some bays calm.
        if (
            wall.lofty
            and wall.storey.level == wall.storey.mass.ground_storey.level + 1
            and len(bays) > 2
            and index in (0, len(bays) - 1)
        ):
            continue  # for a banner
        if wall.lofty and rounded and (wall.storey.level + SIDES.index(wall.frame.out)) % 2:
            continue
        if len(bays) > 3 and 0 < index < len(bays) - 1 and rng.random() < (0.5 if purposes <= _DIM else 0.1):
            continue
        panel = last - first + 1
        options = (
            Window(wall, start, start + width - 1, bottom, top)
            for bottom, top in _heights(wall, manner, purposes)
            for width in _widths(wall, panel, purposes)
            for start in sorted(
                {first + (panel - width) // 2, last + 1 - width - (panel - width) // 2},
                key=lambda u: abs(2 * u - wall.last),
            )
        )
        # Beside a stair, a small light goes wherever the treads leave room.
        places = sorted(range(first, last + 1), key=lambda u: abs(2 * u - first - last))
        rows = [(y, top) for y, top in ((2, 3), (3, 4), (3, 3), (2, 2), (4, 4)) if top < wall.height]
        lights = (Window(wall, u, u, *pair) for pair in rows for u in places if 0 < u < wall.last)
        spare = lights if wall.storey.walls != "half_timber" and wall.storey.kind != "cellar" else ()
        if window := next((option for option in chain(options, spare) if option.fits()), None):
            windows.append(window.glaze())
    return windows


def shutter_blind_bays(wall: Wall) -> None:
    """A bay that can have no glass gets closed shutters, so that no wall is blank."""
    styled = wall.storey.walls in ("masonry", "plaster", "log", "framed") and wall.storey.kind == "storey"
    if not styled or wall.length < 5 or (wall.lofty and wall.storey.mass.shape != "rectangle"):
        return
    palette = wall.scene.palette
    for first, last in wall.bays(wall.storey.walls == "framed"):
        area = [(u, y) for u in range(max(first, 0), min(last, wall.last) + 1) for y in (2, 3)]
        if last - first < 2 or not all(wall.plain(u, y) and wall.outdoors(u, y) for u, y in area):
            continue
        across = range((first + last) // 2, (first + last + 1) // 2 + 1)
        if wall.add_all({(u, y, 1): palette.joinery.panel("south") for u in across for y in (2, 3)}):
            _sill(Window(wall, across[0], across[-1], 2, 3))


def _shutters(window: Window) -> bool:
    wall = window.wall
    leaves = {
        (u, y, 1): wall.scene.palette.joinery.panel("south")
        for u in (window.first - 1, window.last + 1)
        for y in window.rows
    }
    return wall.add_all(leaves)


def _hood(window: Window) -> None:
    wall, palette = window.wall, window.wall.scene.palette
    if _is_brick(wall):
        for u in window.across:
            wall.inlay(u, window.top + 1, palette.dressing.cube, Surface.TRIM)
    elif (
        wall.outdoors(window.first, window.top + 2)
        and wall.tag(window.first, window.top + 1, 0) != Surface.FRAME
    ):
        plastered = wall.storey.walls == "plaster"
        hood = palette.trim.slab() if plastered else palette.timber.shelf("south", top=False)
        wall.add_all({(u, window.top + 1, 1): hood for u in window.across})


def _window_box(window: Window, manner: Manner, rng: Random) -> bool:
    wall, palette, y = window.wall, window.wall.scene.palette, window.bottom - 1
    wood = palette.joinery if palette.timber.species == "dark_oak" else palette.timber
    leafy = manner.below_windows == "hedge"
    filling = block("flowering_azalea_leaves", persistent=True) if leafy else block("grass_block")
    box = {(u, y, 1): filling for u in window.across} | {
        (u, y, 2): wood.panel("south") for u in window.across
    }
    if not wall.add_all(box):
        return False
    wall.add(window.first - 1, y, wood.panel("west"))
    wall.add(window.last + 1, y, wood.panel("east"))
    for u in window.across:
        if not leafy:
            wall.add(u, y + 1, block(rng.choice(manner.flowers)), despite=Claim.VIEW)
    return True


def _flowery_storey(mass: Mass) -> Storey:
    """Boxes on every floor would hide the walls. They go on the lowest one that is not an undercroft."""
    storeys = [storey for storey in mass.storeys if storey.kind == "storey"]
    return storeys[len(storeys) > 1 and storeys[0].walls in STONE_WALLS]


def dress_window(window: Window, manner: Manner, rng: Random, *, small: bool = False) -> None:
    """One treatment round the glass and one under it. `small` windows sit in gables and dormers."""
    wall, palette, storey = window.wall, window.wall.scene.palette, window.wall.storey
    if storey.walls == "glass" or storey.mass.envelope != "none":
        return
    if wall.lofty:  # slits, between dressed stones
        for u, y in product(window.across, (window.bottom - 1, window.top + 1)):
            wall.inlay(
                u,
                y,
                block(palette.trim.shapes.cube if palette.trim.shapes.wall else "chiseled_stone_bricks"),
                Surface.TRIM,
            )
        if storey.level > storey.mass.ground_storey.level:
            _sill(window)
            wall.add_all({(u, window.top + 1, 1): palette.trim.slab() for u in window.across})
        return
    # Between close posts, shutters would hide the last of the infill.
    habit = manner.round_windows == "shutters" and not _is_brick(wall)
    shuttered = storey.walls == "plaster" or (
        habit and storey.walls not in ("half_timber", "framed", "arcade")
    )
    shuttered = shuttered and storey.kind != "cellar" and not small
    # On every wall they would hide a small house's stone.
    showy = wall.frame.out == wall.scene.plan.entrance.facing or wall.length >= 9 or storey.walls == "plaster"
    sheltered = storey.walls in PROUD_WALLS and not small  # by the arch over its bay
    if not (sheltered or (shuttered and showy and window.last - window.first < 2 and _shutters(window))):
        _hood(window)
    if small:
        return
    taken = any(wall.scene.plan.taken[wall.frame.column(u, w)] for u in window.across for w in (1, 2))
    boxed = manner.below_windows != "sill" and storey is _flowery_storey(storey.mass) and rng.random() < 0.75
    if (
        boxed
        and not (taken and storey.level <= storey.mass.ground_storey.level)
        and _window_box(window, manner, rng)
    ):
        return
    _sill(window)


def _sill(window: Window) -> None:
    wall, palette, storey = window.wall, window.wall.scene.palette, window.wall.storey
    stony = (
        storey.walls in (*STONE_WALLS, "plaster")
        or wall.tag(window.first, window.bottom - 1, 0) == Surface.BASE
    )
    sill = (palette.wall if storey.walls == "plaster" else palette.base if stony else palette.frame).stairs(
        "north", top=True
    )
    if _is_brick(wall):
        sill = palette.timber.shelf("south")
    for u in window.across:
        wall.mount(u, window.bottom - 1, sill)
