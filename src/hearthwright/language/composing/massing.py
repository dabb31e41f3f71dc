"""The main volume's shape and size, and how many storeys it has."""

from __future__ import annotations

from hearthwright.blocks.sides import AXIS
from hearthwright.geometry.rect import Rect
from hearthwright.language.composing.demands import (
    GABLED,
    LEAST_SPAN,
    MOST_SPAN,
    ON_RIDGES,
    ROUNDED,
    WINGS_OF_PLAN,
    bans,
    count_of,
    needs_upper_level,
    wants,
)
from hearthwright.language.composing.sketch import Body, Sketch

_SCALES = {"tiny": -2, "small": -1, "medium": 0, None: 0, "large": 1, "huge": 2}
_MOST_OWN_STOREYS = 4
_MANY_ROOMS = 5


def scale_of(sketch: Sketch) -> int:
    return _SCALES[sketch.brief.size]


def is_restrained(sketch: Sketch) -> bool:
    """Whether it gets no wings of our own. A stated size is taken to be all the ground that it may cover."""
    brief = sketch.brief
    stated = brief.width is not None and brief.depth is not None
    stated |= (brief.room_count or _MANY_ROOMS) < _MANY_ROOMS or (brief.rooms_a_floor or 3) < 3
    return stated or brief.plan in ("square", "long", *ROUNDED) or sketch.effort.plain or brief.size == "tiny"


def pick_plan(sketch: Sketch) -> str:
    brief = sketch.brief
    usual = sketch.random("plan").choice(sketch.form.plans)
    plan: str = brief.plan or usual
    own_wings = plan in WINGS_OF_PLAN and brief.plan is None
    said = bans(brief, "wing") or any(part.kind == "wing" for part in brief.parts)
    return "free" if own_wings and (said or is_restrained(sketch) or scale_of(sketch) < 0) else plan


def _shape(sketch: Sketch, plan: str) -> str:
    brief = sketch.brief
    if brief.plan is None and (brief.roof in GABLED or wants(brief, *ON_RIDGES)):
        return "rectangle"
    if plan in ROUNDED:
        return plan
    oblong = brief.width and brief.depth and brief.width != brief.depth
    if not sketch.form.upright or plan != "free" or oblong:
        return "rectangle"
    if brief.purpose == "tower" and not brief.styles:
        return "round"
    return sketch.random("shape").choice(sketch.traits.tower_shapes)


def _least_length(sketch: Sketch, plan: str) -> int:
    """What the plan and the things on the roof need."""
    brief, least = (
        sketch.brief,
        {"l": 13, "t": 15, "u": 19, "courtyard": 25, "h": 13, "long": 17}.get(plan, 0),
    )
    least -= 4 * (scale_of(sketch) < 0)
    roof = sum(
        room * (((count_of(brief, name) or 2) + 1) // 2)
        for name, room in (("dormers", 5), ("cross_gables", 9))
        if wants(brief, name)
    )
    return max(least, (roof + 4) | 1 if roof else 0)


def _sides(sketch: Sketch, plan: str, shape: str) -> tuple[int, int]:
    """The span and the length, where the request gives neither."""
    form, brief, rng, scale = sketch.form, sketch.brief, sketch.random("size"), scale_of(sketch)
    grown = sketch.effort.slack + (sketch.growth + 2) // 3
    span, length = rng.choice(form.spans), rng.choice(form.lengths)
    least = 7 + 2 * wants(brief, "dormers", "cross_gables")
    if sketch.effort.slack < -1 or (scale == -2 and span == 7 and not needs_upper_level(brief) and grown < 1):
        least = 5 if sketch.effort.slack < -2 else 7
    pointed = brief.roof in ("spire", "dome") and form.annex != "steeple"
    if form.upright or pointed or plan == "square" or (shape != "rectangle" and form.envelope != "earth"):
        girth = span if form.upright or form.envelope else (span + length) // 2 | 1
        girth = max(least, girth + 2 * (scale + grown), _least_length(sketch, plan))
        return min(girth, 31), min(girth, 31)
    span = max(least, span + 2 * (scale // 2 + (scale == 1 and span < 9)) + 2 * (grown // 2))
    length = max(7, length + (4 if scale > 0 else 2) * scale, _least_length(sketch, plan)) + 2 * grown
    if plan == "long":
        length = max(length, 2 * span + 1)
    return min(span, max(15, *form.spans)), min(max(length, span), MOST_SPAN - 1)


def plan_main(sketch: Sketch, plan: str) -> None:
    brief, shape = sketch.brief, _shape(sketch, plan)
    span, length = _sides(sketch, plan, shape)
    end_on = plan not in WINGS_OF_PLAN and sketch.random("front").random() < sketch.form.gable_front
    width, depth = (span, length) if end_on == (AXIS[sketch.front] == "z") else (length, span)
    if span == length:
        width = depth = brief.width or brief.depth or span
    elif given := brief.width or brief.depth:
        # The other side keeps the building in proportion.
        width = depth = max(span, (given // 2) | 1) if given > span + 2 else max(length, LEAST_SPAN)
    rect = Rect(0, 0, (brief.width or width) - 1, (brief.depth or depth) - 1)
    sketch.bodies.append(Body(brief.purpose.replace("_", " "), "main", rect, shape))


def count_storeys(sketch: Sketch) -> int:
    if sketch.storeys is not None:
        return sketch.storeys
    brief, form, scale = sketch.brief, sketch.form, scale_of(sketch)
    count = sketch.random("storeys").choice(form.storeys)
    if form.upright or form.profile == "stepped":
        step = 1 if form.upright else 2
        return min(brief.room_count or 24, 24, max(2, count + step * scale + sketch.growth // 2))
    lofty = form.annex != "steeple" and not form.envelope
    count = max(1, count + scale) if scale < 0 else count + (lofty and (scale == 2 or scale == count == 1))
    if bans(brief, "stairs") and brief.stair is None:
        count = 1
    cramped = brief.width is not None and brief.depth is not None
    added = sketch.growth if cramped else (sketch.growth + 1) // 3 * lofty
    count = max(count, min(count + added, _MOST_OWN_STOREYS))
    if brief.room_count:
        count = min(count, brief.room_count if cramped else (brief.room_count + 1) // 2)
    return max(
        count, 1 + (needs_upper_level(brief) and not wants(brief, "loft")), 1 + wants(brief, "balcony")
    )
