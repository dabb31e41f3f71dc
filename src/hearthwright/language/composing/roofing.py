"""A roof for each volume, of one family, and what stands on it."""

from __future__ import annotations

from dataclasses import replace

from hearthwright.blocks.sides import AXIS
from hearthwright.design.parts import Roof
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.geometry.rect import crosswise
from hearthwright.language.composing.annexes import can_have_loft
from hearthwright.language.composing.demands import (
    GABLED,
    ON_RIDGES,
    RIDGED,
    bans,
    count_of,
    needs_upper_level,
    wants,
)
from hearthwright.language.composing.sketch import Body, Sketch

_TALLEST_ROOF = 11


def needs_loft(sketch: Sketch) -> bool:
    brief = sketch.brief
    only_way_up = sketch.storeys == 1 and needs_upper_level(brief) and can_have_loft(sketch)
    return wants(brief, "loft") or only_way_up


def is_ridged(body: Body) -> bool:
    return body.shape == "rectangle" and body.roof.kind in RIDGED


def _pick(sketch: Sketch, matter: str, options: tuple[str, ...], fallback: str) -> str:
    allowed = [kind for kind in options if kind != "battlement" or not bans(sketch.brief, "battlements")]
    weights = [2 if index == 0 else 1 for index in range(len(allowed))]
    return sketch.random(matter).choices(allowed, weights)[0] if allowed else fallback


def _tower_kind(sketch: Sketch, body: Body) -> str:
    options = tuple(k for k in sketch.traits.tower_roofs if body.shape == "rectangle" or k not in GABLED)
    return _pick(sketch, "tower roofs", options, "spire")


def _main_kind(sketch: Sketch) -> str:
    brief, main, form = sketch.brief, sketch.main, sketch.form
    if brief.roof:
        return brief.roof
    if form.envelope:
        return "flat"
    if (wants(brief, *ON_RIDGES) or needs_loft(sketch)) and main.shape == "rectangle":
        options = tuple(kind for kind in sketch.traits.roofs if kind in RIDGED and kind != "hip")
        if not wants(brief, "battlements"):
            return _pick(sketch, "roof", options, "gable")
    if wants(brief, "battlements"):
        return "battlement"
    if sketch.squat > 1 and not brief.pitch:
        return "flat"
    if form.profile == "lantern":
        return "dome"
    if form.upright or main.shape != "rectangle":
        kind = _tower_kind(sketch, main)
    else:
        kind = _pick(sketch, "roof", sketch.traits.roofs, "hip")
    return ("gable" if main.shape == "rectangle" else "spire") if brief.pitch and kind in FLAT_ROOFS else kind


def _annex_kind(sketch: Sketch, body: Body, main: str) -> str:
    brief, rng = sketch.brief, sketch.random(f"{body.name}/roof")
    if body.part and body.part.roof:
        return body.part.roof
    if body.role == "tower":
        if wants(brief, "battlements") and (main != "battlement" or brief.purpose != "castle"):
            return "battlement"
        if brief.roof in ("spire", "dome"):
            return brief.roof
        return "spire" if body.name == "steeple" and main not in FLAT_ROOFS else _tower_kind(sketch, body)
    if body.role == "wing" and body.shape == "rectangle" and not is_ridged(sketch.main):
        if wants(brief, *ON_RIDGES, "loft"):
            return "gable"
        if sketch.main.shape != "rectangle" or sketch.form.upright or main in ("spire", "dome"):
            main = "flat" if sketch.form.envelope else _pick(sketch, "roof", sketch.traits.roofs, "gable")
            main = "hip" if main in ("spire", "dome") else main
    if sketch.form.envelope and not brief.roof:
        return "flat"
    if body.shape != "rectangle":
        return main if main in FLAT_ROOFS else "hip"
    if body.role == "aisle":
        return "flat" if main in FLAT_ROOFS else "shed"
    if main in ("flat", "terrace") and not brief.roof:
        return rng.choice(("terrace", "terrace", "flat"))
    if main == "battlement" and body.role == "wing" and not brief.roof:
        return "gable"
    return "gable" if main == "half_hip" and rng.random() < 0.5 else main


def _pitch(sketch: Sketch, body: Body, kind: str) -> float:
    brief, rng = sketch.brief, sketch.random("pitch")
    if kind == "dome":
        return 1.0
    if kind == "spire":
        steep = 3.0 if body.name == "steeple" else rng.choice((2.0, 2.5)) if body.span <= 9 else 1.5
        return 1.0 if brief.pitch == "shallow" or sketch.squat else max(steep, 2.0 * (brief.pitch == "steep"))
    if brief.pitch:
        return 0.5 if brief.pitch == "shallow" else 2.0 if body.span <= 9 and kind != "shed" else 1.5
    if kind == "shed":
        return 0.5
    pitch = float(rng.choice(sketch.traits.pitches))
    pitch = min(pitch, max(0.5, (4 * _TALLEST_ROOF // sketch.main.span) / 2), 0.5 if sketch.squat else 3.0)
    if wants(brief, "dormers"):
        return max(pitch, 1.5 if body.span <= 11 else 1.0)
    if kind == "gambrel":
        return 1.0
    return max(pitch, 1.0) if needs_loft(sketch) or wants(brief, *ON_RIDGES) else pitch


def _roof(sketch: Sketch, body: Body, kind: str) -> Roof:
    if kind in FLAT_ROOFS:
        return Roof(kind=kind)
    pitch, traits = _pitch(sketch, body, kind), sketch.traits
    profile = sketch.random("profile").choice(traits.profiles)
    if kind == "gambrel":
        kind, profile = "gable", "gambrel"
    elif kind in ("spire", "dome"):
        return Roof(kind=kind, pitch=pitch, overhang=1)
    elif profile == "gambrel" or pitch < 1 or kind == "shed":
        profile = "straight"
    ridge = None
    if body.side and body.shape == "rectangle" and kind == "gable":
        axis = AXIS[body.side]
        ridge = axis if body.rect.length(axis) + 2 >= body.rect.length(crosswise(axis)) else crosswise(axis)
    eaves = traits.eaves if body.span > 5 else 1
    return Roof(kind=kind, pitch=pitch, profile=profile, overhang=eaves, ridge=ridge)


def plan_roofs(sketch: Sketch) -> None:
    main = _main_kind(sketch)
    sketch.main.roof = _roof(sketch, sketch.main, main)
    for body in sketch.bodies[1:]:
        body.roof = _roof(sketch, body, _annex_kind(sketch, body, main))


def _count(sketch: Sketch, name: str, *, host: bool, usual: int) -> int | None:
    """None leaves it to the library. A stated number is the number on the whole building."""
    brief = sketch.brief
    if wants(brief, name):
        return (count_of(brief, name) or usual) * host
    crowded = wants(brief, "dormers", "cross_gables") or not sketch.traits.dormers
    return 0 if bans(brief, "dormers", "cross_gables") or crowded else None


def dress_roofs(sketch: Sketch) -> None:
    brief = sketch.brief
    ridged = [body for body in sketch.bodies if is_ridged(body)]
    for body in ridged:
        host = body is ridged[0]
        own = body is sketch.main and sketch.random("cupola").random() < sketch.form.cupola
        own = own and not (bans(brief, "cupola") or sketch.effort.plain or brief.height)
        body.roof = replace(
            body.roof,
            dormers=_count(sketch, "dormers", host=host, usual=2),
            cross_gables=_count(sketch, "cross_gables", host=host, usual=2 - (sketch.effort.number > 1)),
            cupola=(host and wants(brief, "cupola")) or own or None,
        )
