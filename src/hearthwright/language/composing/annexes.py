"""Sets wings, towers and a gatehouse against the main volume, clear of each other and of the way in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hearthwright.architecture.planning.massing import against
from hearthwright.blocks.sides import AXIS, SIDES, Side, turned
from hearthwright.design.parts import Join
from hearthwright.geometry.rect import Rect, crosswise, outward
from hearthwright.language.brief import Part
from hearthwright.language.composing.demands import (
    GABLED,
    ON_RIDGES,
    RIDGED,
    WINGS_OF_PLAN,
    bans,
    count_of,
    needs_upper_level,
    wants,
)
from hearthwright.language.composing.massing import is_restrained, scale_of
from hearthwright.language.composing.sketch import Body, Sketch
from hearthwright.model.errors import RequestError

_DOORWAY = 3
_MOST_OWN_WINGS = 5


@dataclass(frozen=True)
class _Slot:
    side: Side
    toward: Side | None
    """The end of that side, or None for its middle."""
    offset: int
    across: int
    reach: int
    parent: Body | None = None


def _leaves_a_door(sketch: Sketch, rects: list[Rect]) -> bool:
    if sketch.entrance:
        door = next(body.rect for body in sketch.bodies if body.name == sketch.entrance)
        rects = [rect for rect in rects if rect != door]
    else:
        door = sketch.main.rect
    front, (low, high) = sketch.front, door.along(sketch.front)
    before = [
        rect.along(front) for rect in rects if (rect.edge(front) - door.edge(front)) * outward(front) > 0
    ]
    if sketch.main.shape != "rectangle":
        low, high = (low + high) // 2 - 1, (low + high + 1) // 2 + 1
    free = "".join("x" if any(a <= at <= b for a, b in before) else "." for at in range(low, high + 1))
    return "." * _DOORWAY in free


def _add(
    sketch: Sketch, role: str, slots: Iterable[_Slot], shape: str = "rectangle", part: Part | None = None
) -> Body | None:
    """Takes the first slot that is well clear of the others. A part that was asked for may stand closer."""
    slots = [slot for slot in slots if part is None or part.side in (None, slot.side)]
    for gap in (2, 0) if part else (2,):
        for slot in slots:
            parent, side = slot.parent or sketch.main, slot.side
            width, depth = (slot.across, slot.reach) if AXIS[side] == "z" else (slot.reach, slot.across)
            align = "center" if slot.toward is None else "front" if outward(slot.toward) < 0 else "back"
            sink = int(shape != "rectangle" or parent.shape != "rectangle" or role in ("tower", "gatehouse"))
            rect = against(parent.rect, Rect(0, 0, width - 1, depth - 1), side, align, slot.offset, sink)
            shared = rect.overlap(parent.rect)
            if shared is None or shared.length(crosswise(AXIS[side])) < _DOORWAY:
                continue
            if any(rect.grown(gap).overlap(body.rect) for body in sketch.bodies if body is not parent):
                continue
            if role != "gatehouse" and not _leaves_a_door(
                sketch, [rect, *(b.rect for b in sketch.bodies[1:])]
            ):
                continue
            number = 1 + sum(body.name.startswith(role) for body in sketch.bodies)
            join = Join(parent.name, side, align, offset=slot.offset, sink=sink)
            body = Body(role if number == 1 else f"{role} {number}", role, rect, shape, join, side, part)
            sketch.bodies.append(body)
            return body
    if part is not None:
        where = f" on the {part.side} side" if part.side else ""
        raise RequestError(
            f"There is no free wall for another {part.kind}{where}.",
            remedy="Ask for fewer wings and towers, other sides, or a larger building.",
        )
    return None


def _asked(sketch: Sketch, kind: str, usual: int) -> list[Part]:
    parts = [part for part in sketch.brief.parts if part.kind == kind]
    parts.sort(key=lambda part: part.side is None)
    return [part for part in parts for _ in range(part.count or (max(2, usual) if part.several else 1))]


def _length(body: Body, side: Side) -> int:
    return body.rect.length(crosswise(AXIS[side]))


def _outer_slots(sketch: Sketch, across: int, reach: int) -> Iterator[_Slot]:
    """Places on the other annexes, for when the main volume has no wall left."""
    for body in sketch.bodies[1:]:
        if body.role == "wing" or sketch.entrance != body.name:
            yield from (_Slot(side, None, 0, across, reach, body) for side in (body.side, *SIDES) if side)


def _plan_wings(sketch: Sketch, plan: str) -> None:
    """The wings that make a letter."""
    (near, far), front, back, main = sketch.flanks, sketch.front, sketch.back, sketch.main
    frontage, rng = _length(main, front), sketch.random("letter")
    across = 9 if frontage >= 27 else 7 if frontage >= (17 if WINGS_OF_PLAN[plan] == 2 else 11) else 5
    reach = across + rng.choice((0, 2)) + 4 * (plan == "courtyard")
    if plan == "h":
        slots = [_Slot(side, None, 0, _length(main, side) + 8, max(across, 7)) for side in (near, far)]
    elif plan == "t":
        slots = [_Slot(back, None, 0, across, reach)]
    elif plan == "l":
        slots = [_Slot(front if frontage >= across + 4 else back, near, 0, across, reach)]
    else:
        offset = min(0, (frontage - _DOORWAY) // 2 - across)
        side = front if frontage >= 9 else back
        slots = [_Slot(side, end, max(offset, _DOORWAY - across), across, reach) for end in (near, far)]
    for slot in slots:
        _add(sketch, "wing", [slot], part=Part(kind="wing"))


def _wing_slots(sketch: Sketch, number: int, shape: str) -> list[_Slot]:
    (near, far), front, back, main = sketch.flanks, sketch.front, sketch.back, sketch.main
    rng = sketch.random(f"wing {number}")
    across = 9 if main.span >= 13 and not sketch.form.envelope else 7
    reach = across + rng.choice((0, 0, 2)) + 2 * min(2, sketch.growth // 5)
    if shape != "rectangle":
        across = reach = rng.choice((7, 9))
    elif main.span <= 7 and not sketch.growth and sketch.effort.slack < 1:
        across, reach = 5, rng.choice((6, 7))
    if main.shape != "rectangle" or sketch.form.upright or sketch.brief.purpose == "chapel":
        sides = (
            (near, far, back, front)
            if sketch.brief.purpose == "chapel" or number
            else (near, back, far, front)
        )
        end = back if sketch.brief.purpose == "chapel" else None
        slots = [
            _Slot(side, end if side in (near, far) else None, 2 * bool(end), across, reach) for side in sides
        ]
        return [*slots, *_outer_slots(sketch, across, reach)]

    def off(side: Side) -> int:
        """Walls that adjoin look better out of line."""
        return rng.choice((0, 2)) if _length(main, side) - across >= 4 else -2 if across > 5 else 0

    beside = [_Slot(side, rng.choice((back, back, front)), off(side), across, reach) for side in (near, far)]
    behind = [_Slot(back, end, off(back), across, reach) for end in (far, near)]
    before = [_Slot(front, far, rng.choice((0, 1)), across, max(5, reach - 2))]
    if wants(sketch.brief, "dormers", "cross_gables") and _length(main, front) > main.span:
        order = [*beside, *behind]
    elif _length(main, front) >= across + 6 and rng.random() < 0.55:
        order = [*before, beside[0], *behind, beside[1]]
    else:
        order = [beside[0], behind[0], beside[1], behind[1]] if rng.random() < 0.8 else [*behind, *beside]
    ends = [
        _Slot(s, turned(s, hand), _DOORWAY + 1 - across, across, reach) for s in SIDES for hand in (1, -1)
    ]
    middles = [_Slot(side, None, 0, across, reach) for side in (near, far, back)]
    return [*order, *middles, *_outer_slots(sketch, across, reach), *ends]


def _needed_wings(sketch: Sketch) -> int:
    """For chimneys, which are one to a volume, and for things that the main roof cannot carry."""
    brief = sketch.brief
    unridged = sketch.main.shape != "rectangle" or brief.roof not in (None, *RIDGED)
    unridged = unridged or sketch.form.envelope is not None
    hearths = count_of(brief, "chimney") or count_of(brief, "fireplace") or 1
    curved = sketch.main.shape != "rectangle" and wants(brief, "bay", "lean_to", "loggia")
    return max(hearths - 1, (unridged and wants(brief, *ON_RIDGES, "loft")) or curved)


def _add_wings(sketch: Sketch, plan: str) -> None:
    brief, form, scale = sketch.brief, sketch.form, scale_of(sketch)
    have = WINGS_OF_PLAN.get(plan, 0)
    asked = _asked(sketch, "wing", 2)[have:]
    own = 0
    if not asked and not bans(brief, "wing"):
        usual = sketch.random("wings").choice(form.wings)
        if not form.upright:  # a small house keeps one wing, or it would be a box
            usual = max(usual + scale, min(usual, 1))
        usual *= not is_restrained(sketch) and not have and sketch.effort.slack >= 0
        late = 3 if is_restrained(sketch) or have else 0
        own = min(_MOST_OWN_WINGS, max(0, usual) + max(0, sketch.growth - late) // 2)
    needed = [Part(kind="wing")] * (0 if bans(brief, "wing") else _needed_wings(sketch) - have - len(asked))
    parts: list[Part | None] = [*asked, *needed, *[None] * (own - len(needed))]
    for number, part in enumerate(parts):
        shape = "round" if form.envelope and part is None else "rectangle"
        shape = part.shape if part and part.shape in ("round", "octagon") else shape
        slots = _wing_slots(sketch, number, shape)
        if part and wants(brief, *ON_RIDGES) and _needed_wings(sketch) and not number:
            slots = [_Slot(slot.side, None, 0, 9, 15) for slot in slots]
        _add(sketch, "wing", slots, shape, part)


def _tower_shape(sketch: Sketch, part: Part | None) -> str:
    if part and (part.shape or part.roof in GABLED):
        return "rectangle" if part.shape in (None, "square") else str(part.shape)
    return sketch.random("towers").choice(sketch.traits.tower_shapes)


def _tower_slots(sketch: Sketch, girth: int) -> list[_Slot]:
    (near, far), front, back, main = sketch.flanks, sketch.front, sketch.back, sketch.main
    middles = [_Slot(side, None, 0, girth, girth) for side in (near, far, back)]
    if main.shape != "rectangle":
        return [*middles, *_outer_slots(sketch, girth, girth), _Slot(front, None, 0, girth, girth)]
    out = -2 if _length(main, near) >= 2 * girth - 2 else -3
    corners = [_Slot(side, end, out, girth, girth) for end in (front, back) for side in (near, far)]
    ends = [_Slot(s, end, o, girth, girth) for o in (-2, 0, -3) for s in (back, front) for end in (near, far)]
    return [*corners, *middles[::-1], *ends, *_outer_slots(sketch, girth, girth)]


def _add_towers(sketch: Sketch) -> None:
    brief, scale = sketch.brief, scale_of(sketch)
    usual = sketch.random("tower count").choice(sketch.form.towers)
    parts: list[Part | None] = [*_asked(sketch, "tower", 4 if usual > 2 else 2)]
    if sketch.entrance == "steeple":
        parts = parts[1:]
    elif not parts and not bans(brief, "tower"):
        climbs = sketch.storeys == 1 and needs_upper_level(brief) and not can_have_loft(sketch)
        guarded = wants(brief, "battlements") and brief.roof not in (None, "battlement")
        if brief.purpose != "castle" and (is_restrained(sketch) or scale < 0):
            usual = 0
        usual = min(usual, 2) if scale < 0 or sketch.effort.plain else usual
        if (climbs or guarded) and not usual:
            parts = [Part(kind="tower")]
        elif sketch.squat < 2:
            parts = [None] * usual
    for part in parts:
        girth = 9 if sketch.main.span >= 19 else 7
        _add(sketch, "tower", _tower_slots(sketch, girth), _tower_shape(sketch, part), part)


def can_have_loft(sketch: Sketch) -> bool:
    brief = sketch.brief
    pitched = brief.roof in (None, *RIDGED) and brief.pitch != "shallow" and sketch.main.shape == "rectangle"
    return (
        pitched and not bans(brief, "loft") and not sketch.form.envelope and not wants(brief, "battlements")
    )


def _add_way_in(sketch: Sketch) -> None:
    """A gatehouse or a steeple, which takes the front door."""
    brief, annex, front = sketch.brief, sketch.form.annex, sketch.front
    gates, towers = _asked(sketch, "gatehouse", 2), _asked(sketch, "tower", 2)
    across = 7 if _length(sketch.main, front) >= 11 else 5
    own_gate = annex == "gatehouse" and not bans(brief, "gatehouse") and not sketch.effort.plain
    steeple = annex == "steeple" and not bans(brief, "tower") and (bool(towers) or sketch.squat < 2)
    parts: list[Part | None] = [*gates] or [None] * (own_gate and _length(sketch.main, front) >= 13)
    for part in parts:
        slots = [_Slot(side, None, 0, across, 6) for side in (front, sketch.back, *sketch.flanks)]
        body = _add(sketch, "gatehouse", slots, part=part)
        if body and body.side == front:
            sketch.entrance = body.name
    if steeple and not parts and len(towers) < 2 and (not towers or towers[0].side in (None, front)):
        part = towers[0] if towers else None
        shape = _tower_shape(sketch, part) if part and part.shape else "rectangle"
        girth = 7 if brief.stair or shape != "rectangle" else across
        if body := _add(sketch, "gatehouse", [_Slot(front, None, 0, girth, girth)], shape, part):
            body.role, body.name = "tower", "steeple"
            sketch.entrance = body.name


def _add_trimmings(sketch: Sketch) -> None:
    """A barn's aisles and a chapel's apse."""
    if is_restrained(sketch) or bans(sketch.brief, "wing") or sketch.main.shape != "rectangle":
        return
    if sketch.form.annex == "aisles" and not _asked(sketch, "wing", 2):
        for side in sketch.flanks[: sketch.random("aisles").choice((1, 2, 2))]:
            _add(sketch, "aisle", [_Slot(side, sketch.back, 1, max(5, _length(sketch.main, side) - 4), 5)])
    if sketch.brief.purpose == "chapel":
        _add(sketch, "apse", [_Slot(sketch.back, None, 0, 7, 7)], "octagon")


def plan_annexes(sketch: Sketch, plan: str) -> None:
    if plan in WINGS_OF_PLAN:
        _plan_wings(sketch, plan)
    _add_way_in(sketch)
    sided = any(part.kind == "wing" and part.side for part in sketch.brief.parts)
    if sided:
        _add_wings(sketch, plan)
    _add_towers(sketch)
    if not sided:
        _add_wings(sketch, plan)
    _add_trimmings(sketch)
