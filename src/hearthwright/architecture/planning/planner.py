"""The order in which a building is planned."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.limits.needs import settle_needs
from hearthwright.architecture.limits.plot import Fit, float_lot, refuse_bedless, refuse_oversize, stake_out
from hearthwright.architecture.limits.size import refuse_too_large
from hearthwright.architecture.palette import bind_palette
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.planning.air import draw_outlines, find_terraces, measure_headroom
from hearthwright.architecture.planning.bays import divide_walls
from hearthwright.architecture.planning.circulation import plan_circulation
from hearthwright.architecture.planning.dormers import break_up_roof
from hearthwright.architecture.planning.entrance import plan_entrance
from hearthwright.architecture.planning.hearths import plan_hearths
from hearthwright.architecture.planning.massing import plan_masses
from hearthwright.architecture.planning.partitions import partition
from hearthwright.architecture.planning.programme import fill_programme
from hearthwright.architecture.planning.roofs import pick_roof, shape_roofs, skyline
from hearthwright.architecture.planning.setting import pick_setting
from hearthwright.design.limits import Limits
from hearthwright.design.parts import Design, Feature, Site
from hearthwright.design.values import possibilities
from hearthwright.geometry.rect import Rect

_BORDER, _FEATURE_BORDER = 16, 22
_SMALL = {"woodpile", "cart", "garden", "well", "jetty"}
_BROAD = {"field", "orchard", "pen", "windmill", "moat"}
_SOIL, _SKY = 10, 14


def _extra_border(site: Site) -> int:
    """For more than the one or two small features that any site has room for. Time grows with the canvas."""
    lists = possibilities(site.features or ())
    features = [each for items in lists for item in items for each in possibilities(item)]
    specs = [Feature(each) if isinstance(each, str) else each for each in features]
    kinds = {kind for spec in specs for kind in possibilities(spec.kind)}
    sizes = [
        size or 0 for spec in specs for field in (spec.width, spec.depth) for size in possibilities(field)
    ]
    count = max(map(len, lists))
    if "curtain_wall" in kinds or max(sizes, default=0) > 12 or count > 5:
        return _FEATURE_BORDER
    if kinds & _BROAD or count > 3:
        return _FEATURE_BORDER // 2
    return 4 * (count > 2 or max(sizes, default=0) > 9 or not kinds <= _SMALL)


def plan_shape(design: Design, dice: Dice) -> Plan:
    """Masses, roofs, air and the entrance: what attachments need to know."""
    limits = design.limits or Limits()
    palette = bind_palette(design, dice)
    site = dice.pick("site", design.site, Site())
    setting = pick_setting(dice, site, palette, limits)
    planned = plan_masses(design, dice, palette, setting.terrain == "water")
    roofs = [pick_roof(dice, mass, volume, Fit.of(design, dice)) for mass, volume in planned]
    masses = [mass for mass, _ in planned]
    refuse_too_large(limits, masses)

    storeys = [storey for mass in masses for storey in mass.storeys]
    bounds = Rect.around(c for s in storeys for c in ((s.rect.x0, s.rect.z0), (s.rect.x1, s.rect.z1)))
    # A mound spreads with its height, and a failed plan is given more room.
    covered = (mass.storeys[-1].top for mass in masses if mass.envelope != "none")
    extra = _extra_border(site) + 4 * (setting.boundary != "none") + max(covered, default=0) + 4 * dice.tries
    border = _BORDER + setting.margin + min(extra, _FEATURE_BORDER)
    border = refuse_oversize(design, dice, masses, setting.margin) or border
    grade = _SOIL + setting.fall + max(0, -min(storey.floor for storey in storeys))
    for mass in masses:
        mass.rect = mass.rect.shifted(border - bounds.x0, border - bounds.z0)
    for storey in storeys:
        storey.rect = storey.rect.shifted(border - bounds.x0, border - bounds.z0)
        storey.floor += grade
    area = bounds.width + 2 * border, bounds.depth + 2 * border
    plan = Plan(
        dice=dice,
        palette=palette,
        setting=setting,
        size=(area[0], 0, area[1]),
        grade=grade,
        masses=masses,
        footprint=np.zeros(area, bool),
        taken=np.zeros(area, bool),
        limits=limits,
    )
    settle_needs(plan)
    draw_outlines(plan)
    shape_roofs(plan)
    refuse_too_large(limits, masses, int(skyline(plan).max()))
    for mass, roof in zip(masses, roofs, strict=True):
        break_up_roof(plan, mass, roof)
    plan.size = area[0], max(int(skyline(plan).max()), grade + 16) + _SKY, area[1]
    measure_headroom(plan)
    find_terraces(plan)
    divide_walls(plan)
    plan_entrance(design, plan)
    float_lot(plan)
    return plan


def plan_interior(plan: Plan) -> None:
    """Circulation first, then rooms round it, then hearths in the rooms."""
    stake_out(plan)
    plan_circulation(plan)
    fill_programme(plan)
    refuse_bedless(plan)
    for storey in plan.storeys:
        partition(plan, storey)
    plan_hearths(plan)
