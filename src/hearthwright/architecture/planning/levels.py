"""A volume's stack of levels: kinds, heights, wall styles and overhangs."""

from __future__ import annotations

from hearthwright.architecture.dice import Dice, conflict
from hearthwright.architecture.plan import Mass, RoomWish, Storey
from hearthwright.blocks.sides import AXIS, SIDES
from hearthwright.design.parts import Level, Room, Volume
from hearthwright.design.values import Choice
from hearthwright.geometry.rect import Rect

MOST_LEVELS = 32
_LOFT = Level(kind="loft")


def _default_levels(volume: Volume, parent: Mass | None, walls: str) -> Choice:
    one, two = (Level(),), (Level(), Level())
    parent_levels = sum(storey.kind == "storey" for storey in parent.storeys) if parent else 0
    if (volume.envelope or (parent.envelope if parent else "none")) != "none":
        return Choice(one if volume.stair is None else two)
    if volume.shape != "rectangle":
        return Choice(one * (max(parent_levels, 2) + 1))
    # A loft is offered only under a roof that the library is free to make steep.
    lofty = volume.roof is None and walls not in ("plaster", "glass")
    if parent is None:
        return Choice((Level(), _LOFT), two, (*two, _LOFT), weights=(2, 3, 1)) if lofty else Choice(one, two)
    if volume.stair is not None:
        return Choice(one * max(parent_levels, 2))
    return Choice(one, two, weights=(3, 1)) if parent_levels > 1 else Choice(one)


def pick_levels(dice: Dice, volume: Volume, parent: Mass | None, walls: str) -> list[tuple[str, Level]]:
    """The levels with their paths, lowest first, repeats written out."""
    path = f"{volume.name}/levels"
    default = _default_levels(volume, parent, walls)
    if volume.stair is not None:
        default = Choice(*(option for option in default.options if len(option) > 1))
    listed = dice.items(path, volume.levels, default)
    levels = [(at, level) for at, level in listed for _ in range(dice.pick(f"{at}/repeat", level.repeat, 1))]
    if not 1 <= len(levels) <= MOST_LEVELS:
        raise conflict(
            f"{volume.name} has {len(levels)} levels.", path, remedy=f"Give it 1 to {MOST_LEVELS}."
        )
    return levels


def stated_wishes(dice: Dice, path: str, level: Level) -> list[RoomWish]:
    """The rooms that the design lists; none if it leaves them to the library."""
    if level.rooms is None:
        return []
    rooms = [room for _, room in dice.items(f"{path}/rooms", level.rooms, ())]
    if not rooms:
        raise conflict("This level has no rooms.", f"{path}/rooms", remedy="List one, or leave `rooms` out.")
    wishes = [RoomWish(r.purposes, r.furnishings) if isinstance(r, Room) else RoomWish((r,)) for r in rooms]
    if level.layout is None or dice.pick(f"{path}/layout", level.layout, "row") != "open":
        return wishes
    purposes = dict.fromkeys(purpose for wish in wishes for purpose in wish.purposes)
    return [RoomWish(tuple(purposes), tuple(name for wish in wishes for name in wish.furnishings))]


def _pick_kinds(dice: Dice, name: str, levels: list[tuple[str, Level]]) -> list[str]:
    kinds: list[str] = [dice.pick(f"{path}/kind", level.kind, "storey") for path, level in levels]
    order = [("cellar", "storey", "loft").index(kind) for kind in kinds]
    if order != sorted(order) or kinds.count("loft") > 1 or "storey" not in kinds:
        raise conflict(
            f"{name} has the levels {', '.join(kinds)}, from the lowest up.",
            f"{name}/levels",
            remedy="List any cellars first, then at least one storey, then at most one loft.",
        )
    return kinds


def _pick_height(dice: Dice, path: str, level: Level, kind: str, usual: int | Choice) -> int:
    if kind == "loft":
        return dice.pick(f"{path}/height", level.height, Choice(1, 2, weights=(3, 1)))
    height = dice.pick(f"{path}/height", level.height, usual, allowed=lambda option: option >= 4)
    if height < 4:
        raise conflict(
            f"A height of {height} leaves no room to climb a stair.",
            f"{path}/height",
            remedy="Use 4 or more, or make the level kind='loft'.",
        )
    return height


def _pick_outline(dice: Dice, path: str, level: Level, mass: Mass, below: Rect, usual: int | Choice) -> Rect:
    overhang = dice.pick(f"{path}/overhang", level.overhang, usual)
    every_side = level.overhang is not None or mass.shape != "rectangle"
    pairs = [tuple(side for side in SIDES if AXIS[side] == axis) for axis in "xz"]
    default = Choice(SIDES) if every_side else Choice(SIDES, *pairs)
    sides: tuple[str, ...] = dice.pick(f"{path}/overhang_sides", level.overhang_sides, default)
    rect = below.grown(overhang, dict.fromkeys(sides))
    if min(rect.width, rect.depth) < 5:
        raise conflict(
            f"Set back by {-overhang}, this level is only {rect.width}x{rect.depth}.",
            *(f"{path}/overhang", f"{mass.name}/width", f"{mass.name}/depth"),
            remedy="Leave at least 5x5: set it back less, or on fewer `overhang_sides`.",
        )
    reach = max(abs(rect.edge(side) - mass.rect.edge(side)) for side in SIDES)
    if overhang > 0 and reach > 5:
        raise conflict(
            f"The overhangs add up to {reach}.", f"{path}/overhang", remedy="Keep their sum to 5 or less."
        )
    return rect


def _usual_walls(dice: Dice, volume: Volume, kinds: list[str], index: int, walls: str) -> str | Choice:
    """Timber houses of several storeys often stand on a masonry one, and neighbours agree on it."""
    if kinds[index] == "cellar":
        return "masonry"
    on_stone = (
        kinds.count("storey") > 1 and index == kinds.index("storey") and walls in ("half_timber", "framed")
    )
    if (
        on_stone
        and volume.walls is None
        and volume.base is None
        and dice.stream("stone storey").random() < 0.6
    ):
        return "masonry"
    return walls


def stack_storeys(
    dice: Dice, mass: Mass, volume: Volume, levels: list[tuple[str, Level]], walls: str, ground_floor: int
) -> None:
    kinds = _pick_kinds(dice, mass.name, levels)
    first = kinds.index("storey")
    roomy = min(mass.rect.width, mass.rect.depth) >= 9
    rect, floor = mass.rect, 0
    for index, ((path, level), kind) in enumerate(zip(levels, kinds, strict=True)):
        usual: int | Choice = Choice(4, 5, weights=(1, 3) if roomy else (3, 1)) if index == first else 4
        if mass.parent:
            # Floors line up with the parent's, so that doors can join them.
            twin = index - first + mass.parent.ground_storey.level
            if 0 <= twin < len(mass.parent.storeys) and mass.parent.storeys[twin].kind != "loft":
                usual = mass.parent.storeys[twin].height
        style = dice.pick(f"{path}/walls", level.walls, _usual_walls(dice, volume, kinds, index, walls))
        if index > first:
            jettied = style == "half_timber" and index == first + 1 and kind == "storey" and not mass.parent
            may_jetty = jettied and level.repeat == 1 and max(rect.width, rect.depth) <= 17
            rect = _pick_outline(
                dice, path, level, mass, rect, Choice(0, 1, weights=(1, 3)) if may_jetty else 0
            )
        elif dice.pick(f"{path}/overhang", level.overhang, 0):
            raise conflict(
                "The ground floor and cellars have nothing to overhang.",
                f"{path}/overhang",
                remedy="Give the overhang to a higher level.",
            )
        height = _pick_height(dice, path, level, kind, usual)
        layout = None if level.layout is None else dice.pick(f"{path}/layout", level.layout, "row")
        mass.storeys.append(
            Storey(
                mass=mass,
                level=index,
                path=path,
                kind=kind,
                walls=style,
                layout=layout,
                wishes=stated_wishes(dice, path, level),
                rect=rect,
                floor=floor,
                height=height,
            )
        )
        floor += height
    lift = ground_floor - mass.storeys[first].floor
    for storey in mass.storeys:
        storey.floor += lift
