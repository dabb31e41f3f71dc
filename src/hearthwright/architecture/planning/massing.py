"""Sizes the volumes and sets them against each other, round the origin."""

from __future__ import annotations

from functools import partial

from hearthwright.architecture.dice import Dice, conflict
from hearthwright.architecture.limits.plot import Fit
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Mass, RoomWish
from hearthwright.architecture.planning.levels import pick_levels, stack_storeys, stated_wishes
from hearthwright.architecture.planning.programme import comfortable_floor, require_floor
from hearthwright.blocks.sides import AXIS, OPPOSITE, Side
from hearthwright.design.parts import Design, Join, Level, Volume
from hearthwright.design.values import Choice, possibilities
from hearthwright.geometry.rect import Rect, crosswise, outward
from hearthwright.model.errors import suggest

_PATIENCE = 12
_FIELD = {"x": "width", "z": "depth"}


def _possible_volumes(design: Design) -> list[Volume]:
    lists = possibilities(design.volumes)
    return [each for volumes in lists for item in volumes for each in possibilities(item)]


def volume_names(design: Design) -> list[str]:
    """Every name that a volume of the design may have."""
    return list(dict.fromkeys(volume.name for volume in _possible_volumes(design)))


def _odd_from(least: float) -> int:
    return min(47, max(5, int(-(-least // 1)) | 1))


def _pick_size(fit: Fit, volume: Volume, shape: str, floor: float, span_axis: str, spans: Choice) -> Rect:
    """Sizes that are left out give `floor` cells of interior, under a narrow, odd roof span."""
    given = {axis: getattr(volume, field) for axis, field in _FIELD.items()}

    def pick(axis: str, usual: Choice) -> int:
        path, allowed = f"{volume.name}/{_FIELD[axis]}", partial(fit.allows, axis)
        length: int = fit.dice.pick(path, given[axis], fit.shortened(axis, usual), allowed=allowed)
        return length

    first = (
        span_axis
        if given[span_axis] is not None or given[crosswise(span_axis)] is None
        else crosswise(span_axis)
    )
    second = crosswise(first)
    if shape != "rectangle":
        spans = Choice(_odd_from(max(7.0, (floor / 0.8) ** 0.5 + 2)))
    span = pick(first, spans)
    least = _odd_from(max(floor / (span - 2) + 2, min(span, 7)))
    lengths = Choice(least, min(least + 2, 47)) if shape == "rectangle" else Choice(span)
    length = pick(second, lengths)
    sizes = {first: span, second: length}
    return Rect(0, 0, sizes["x"] - 1, sizes["z"] - 1)


def _wanted_floor(wishes: list[list[RoomWish]], is_root: bool) -> float:
    stair = 9 * (len(wishes) > 1)
    return max(comfortable_floor(level) + stair if level else 56 if is_root else 24 for level in wishes)


def against(parent: Rect, size: Rect, side: Side, align: str, offset: int, sink: int) -> Rect:
    """Where a Join puts a volume of this size."""
    low, high = parent.along(side)
    length, reach = size.length(crosswise(AXIS[side])), size.length(AXIS[side])
    start = {
        "front": low + offset,
        "center": (low + high + 1 - length) // 2 + offset,
        "back": high + 1 - length - offset,
    }[align]
    near = parent.edge(side) - sink * outward(side)
    rect = Rect(start, start, start + length - 1, start + length - 1)
    return rect.with_edge(OPPOSITE[side], near).with_edge(side, near + (reach - 1) * outward(side))


def _set_against(
    dice: Dice, name: str, size: Rect, join: Join, parent: Mass, side: Side, rounded: bool
) -> Rect:
    align = dice.pick(f"{name}/join/align", join.align, Choice("front", "center", "back"))
    low, high = parent.rect.along(side)
    length, reach = size.length(crosswise(AXIS[side])), size.length(AXIS[side])
    usual: int | Choice = 0
    if join.align is None and align != "center" and parent.shape == "rectangle" and not rounded:
        # Walls that adjoin look better out of line.
        usual = Choice(2, 0) if high - low + 1 - length >= 4 else Choice(-2, 0)
    if join.offset is None and join.align is None and dice.setbacks(f"{name}/join/crowding") > _PATIENCE:
        usual = Choice(0, -1, 1, -2, 2)  # to slide clear of another wing
    offset = dice.pick(f"{name}/join/offset", join.offset, usual)
    start = against(parent.rect, size, side, align, offset, 0).along(side)[0]
    if min(high, start + length - 1) - max(low, start) < 2:
        raise conflict(
            f"{name} shares fewer than 3 blocks of wall with {parent.name}, too few for a door.",
            f"{name}/join",
            remedy="Use a smaller offset.",
        )
    sink = dice.pick(f"{name}/join/sink", join.sink, int(rounded or parent.shape != "rectangle"))
    if sink > min(reach, parent.rect.length(AXIS[side])) - 4:
        raise conflict(
            f"Sunk by {sink}, {name} and {parent.name} leave each other no floor.",
            *(f"{name}/join/sink", f"{name}/{_FIELD[AXIS[side]]}"),
            remedy="Sink it less.",
        )
    return against(parent.rect, size, side, align, offset, sink)


def _refuse_overlap(mass: Mass, others: list[Mass]) -> None:
    for other in others:
        shared = mass.rect.overlap(other.rect)
        if other is mass.parent or shared is None:
            continue
        rounded = sum(each.shape != "rectangle" for each in (mass, other))  # these have no corners to clash
        if min(shared.width, shared.depth) > 1 and max(shared.width, shared.depth) > 1 + rounded:
            raise conflict(
                f"{mass.name} and {other.name} overlap by {shared.width}x{shared.depth} blocks.",
                *(f"{each.name}/{field}" for each in (mass, other) for field in ("join", "width", "depth")),
                remedy="Join one to another side, align them to opposite ends, or make one narrower.",
            )


def _refuse_bad_parents(design: Design) -> None:
    """Of optional volumes too, so that a slip shows on every seed."""
    names = volume_names(design)
    joins = (
        (each, join) for each in _possible_volumes(design) if each.join for join in possibilities(each.join)
    )
    for volume, name in ((volume, name) for volume, join in joins for name in possibilities(join.parent)):
        path = f"{volume.name}/join/parent"
        if name not in names:
            raise conflict(f"There is no volume named {name!r}.", path, remedy=suggest(name, names))
        if names.index(name) >= names.index(volume.name):
            raise conflict(
                f"{volume.name} joins {name}, which does not come before it.",
                path,
                remedy="List each volume after its parent.",
            )


def _find_parent(dice: Dice, volume: Volume, join: Join, masses: list[Mass]) -> Mass | None:
    """None if the parent is optional and absent, in which case its children go too."""
    name = dice.pick(
        f"{volume.name}/join/parent",
        join.parent,
        "",
        allowed=lambda option: any(m.name == option for m in masses),
    )
    return next((mass for mass in masses if mass.name == name), None)


def _plan_mass(
    fit: Fit, volume: Volume, parent: Mass | None, join: Join | None, usual_walls: str, on_water: bool
) -> Mass:
    dice, name = fit.dice, volume.name
    shape = dice.pick(f"{name}/shape", volume.shape, "rectangle")
    walls = dice.pick(f"{name}/walls", volume.walls, usual_walls)
    levels: list[tuple[str, Level]] = pick_levels(dice, volume, parent, walls)
    floor = _wanted_floor([stated_wishes(dice, *level) for level in levels], parent is None)
    floor = fit.floor(floor) if volume.width is None or volume.depth is None else floor
    spans = Choice(5, 7, weights=(1, 4)) if floor < 30 else Choice(7, 9) if floor < 70 else Choice(9, 11)
    side: Side | None = None
    if parent and join:
        side = dice.pick(f"{name}/join/side", join.side, Choice("east", "west", "north", "south"))
        assert side is not None
        size = _pick_size(fit, volume, shape, floor, crosswise(AXIS[side]), spans)
        rect = _set_against(dice, name, size, join, parent, side, shape != "rectangle")
    else:
        span_axis = dice.stream(f"{name}/span axis").choice("zzx")
        rect = _pick_size(fit, volume, shape, floor, span_axis, spans)
    envelope = dice.pick(f"{name}/envelope", volume.envelope, parent.envelope if parent else "none")
    usual_base = parent.base if parent else "stilts" if on_water else "plinth"
    base = dice.pick(f"{name}/base", volume.base, usual_base if envelope == "none" else "plinth")
    mass = Mass(
        name=name,
        shape=shape,
        rect=rect,
        parent=parent,
        side=side,
        base=base,
        walls=walls,
        envelope=envelope,
        stair=None if volume.stair is None else dice.pick(f"{name}/stair", volume.stair, ""),
        chimney=None if volume.chimney is None else dice.pick(f"{name}/chimney", volume.chimney, True),
    )
    usual = 0 if parent or mass.envelope != "none" else 3 if base == "stilts" else 1
    elevation = dice.pick(f"{name}/elevation", volume.elevation, usual)
    stack_storeys(
        dice, mass, volume, levels, walls, elevation + (parent.ground_storey.floor if parent else 0)
    )
    _refuse_contradictions(mass)
    return mass


def _refuse_contradictions(mass: Mass) -> None:
    name, lowest = mass.name, mass.storeys[0]
    if mass.base == "stilts" and (lowest.kind == "cellar" or lowest.floor < 2 or mass.envelope != "none"):
        raise conflict(
            f"{name} stands on stilts but is not clear of the ground.",
            *(f"{name}/base", f"{name}/elevation", f"{name}/levels", f"{name}/envelope"),
            remedy="Stilts need an elevation of 2 or more, no cellar and no envelope.",
        )
    if mass.stair and len(mass.storeys) == 1:
        raise conflict(
            f"{name} has a stair but only one level.",
            *(f"{name}/stair", f"{name}/levels"),
            remedy="Add a level, or leave `stair` out.",
        )
    for storey in mass.storeys:
        require_floor(storey, (storey.rect.width - 2) * (storey.rect.depth - 2))


def plan_masses(design: Design, dice: Dice, palette: Palette, on_water: bool) -> list[tuple[Mass, Volume]]:
    """Floors are counted from the ground, at y 0."""
    _refuse_bad_parents(design)
    planned: list[tuple[Mass, Volume]] = []
    fit = Fit.of(design, dice)
    for path, volume in dice.items("volumes", design.volumes, ()):
        masses = [mass for mass, _ in planned]
        if any(mass.name == volume.name for mass in masses):
            raise conflict(f"Two volumes are named {volume.name!r}.", "volumes", remedy="Rename one.")
        join = parent = None
        if masses or volume.join is not None:
            join = dice.pick(
                f"{volume.name}/join", volume.join, Join(masses[0].name if masses else volume.name)
            )
            parent = _find_parent(dice, volume, join, masses)
            if parent is None:
                dice.settle(path, None)
                continue
        mass = _plan_mass(fit, volume, parent, join, parent.walls if parent else palette.walls, on_water)
        _refuse_overlap(mass, masses)
        planned.append((mass, volume))
    if not planned:
        raise conflict("The design has no volume.", "volumes", remedy="Make the first volume certain.")
    return planned
