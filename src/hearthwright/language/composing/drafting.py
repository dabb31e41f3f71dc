"""One try at a brief: masses, roofs, levels and rooms, grown until they hold what was asked for."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from random import Random

from hearthwright.design.limits import Limits
from hearthwright.design.parts import Design, Entrance
from hearthwright.design.values import possibilities
from hearthwright.language.brief import Brief
from hearthwright.language.composing.annexes import plan_annexes
from hearthwright.language.composing.demands import ON_RIDGES, WINGS_OF_PLAN, bans, wants
from hearthwright.language.composing.exclusions import limits_of
from hearthwright.language.composing.finishes import materials_of
from hearthwright.language.composing.forms import FORMS, PERCHED, Form
from hearthwright.language.composing.heights import at_height
from hearthwright.language.composing.levels import plan_fires, plan_levels, plan_stairs
from hearthwright.language.composing.massing import pick_plan, plan_main
from hearthwright.language.composing.outside import attachments_of, site_of, terrain_of
from hearthwright.language.composing.roofing import dress_roofs, plan_roofs
from hearthwright.language.composing.rooms import plan_rooms
from hearthwright.language.composing.sketch import Effort, Sketch
from hearthwright.language.composing.traits import traits_of
from hearthwright.model.errors import RequestError

_MOST_GROWTH = 24


def _form(brief: Brief) -> Form:
    if brief.purpose != "treehouse" or bans(brief, "stilts") or wants(brief, "cellar"):
        return FORMS[brief.purpose]
    built = brief.roof or brief.walls or brief.height or brief.plan in ("square", "long", *WINGS_OF_PLAN)
    aloft = wants(brief, "stilts", "balcony", "deck", "loft", *ON_RIDGES) or terrain_of(brief) == "water"
    return PERCHED if built or aloft else FORMS["treehouse"]


def _stands_on_stilts(brief: Brief, form: Form) -> bool:
    if form.envelope or bans(brief, "stilts") or wants(brief, "cellar"):
        return False
    usual = traits_of(brief).stilts and not wants(brief, "lean_to") and not brief.height
    return wants(brief, "stilts") or form is PERCHED or terrain_of(brief) == "water" or usual


def _massed(blank: Sketch, growth: int) -> Sketch:
    def draw(storeys: int | None, squat: int) -> Sketch:
        sketch = replace(blank, growth=growth, storeys=storeys, squat=squat, bodies=[])
        plan = pick_plan(sketch)
        plan_main(sketch, plan)
        plan_annexes(sketch, plan)
        plan_roofs(sketch)
        plan_levels(sketch)
        dress_roofs(sketch)
        plan_stairs(sketch)
        plan_fires(sketch)
        return sketch

    brief = blank.brief
    return at_height(brief.height, brief.storeys, draw) if brief.height else draw(brief.storeys, 0)


def _crowded(brief: Brief) -> RequestError:
    counts = Counter({"room": brief.room_count or sum(each.count for each in brief.rooms)})
    counts["room"] = max(counts["room"], (brief.rooms_a_floor or 0) * (brief.storeys or 1))
    counts["furnishing"] = sum(each.count for each in brief.furniture)
    what = " and ".join(f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count)
    size = f"{brief.width}x{brief.depth} " if brief.width and brief.depth else ""
    return RequestError(
        f"There is no space for {what} in this {size}building.",
        remedy="Ask for fewer, or for a larger building or more storeys.",
    )


def _furnished(blank: Sketch, limits: Limits, accent: str) -> Sketch:
    """Rooms are squeezed before a building outgrows a size that was asked for."""
    brief, refusal = blank.brief, None
    bounded = brief.size in ("tiny", "small") or bool(brief.width and brief.depth) or blank.effort.slack < 0
    for growth in range(_MOST_GROWTH):
        for tight in (False, True) if bounded or growth > _MOST_GROWTH // 2 else (False,):
            try:
                sketch = _massed(blank, growth)
            except RequestError as error:
                if brief.height:
                    raise
                refusal = error
                break
            if plan_rooms(sketch, limits, accent, tight=tight):
                return sketch
            refusal = None
    raise refusal or _crowded(brief)


def draft(brief: Brief, seed: int, effort: Effort, outer: Limits | None = None) -> Design:
    """`outer` are limits that the caller will add, which our own rooms keep to."""
    form, limits = _form(brief), limits_of(brief)
    materials = materials_of(brief, Random(f"{seed}/materials"))
    key = f"{seed}/{effort.number}"
    blank = Sketch(
        brief=brief,
        form=form,
        traits=traits_of(brief),
        effort=effort,
        key=key,
        stilts=_stands_on_stilts(brief, form),
    )
    sketch = _furnished(blank, outer or limits or Limits(), possibilities(materials.accent)[0] or "red")
    volumes = sketch.volumes()
    return Design(
        " ".join((*brief.styles[:2], brief.purpose.replace("_", " "))).capitalize(),
        volumes=volumes,
        entrance=Entrance(volume=sketch.entrance, side=sketch.front),
        materials=materials,
        attachments=attachments_of(brief, volumes, Random(f"{key}/attachments"), touches=effort.touches),
        site=site_of(brief, Random(f"{key}/site"), touches=effort.touches),
        limits=limits,
    )
