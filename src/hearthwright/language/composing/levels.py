"""Stacks the levels, so that floors line up and the skyline steps, and adds stairs and fires."""

from __future__ import annotations

from hearthwright.architecture.planning.levels import MOST_LEVELS
from hearthwright.blocks.sides import SIDES, Side
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.language.composing.colours import stated_walls
from hearthwright.language.composing.demands import bans, count_of, needs_a_climb, needs_upper_level, wants
from hearthwright.language.composing.massing import count_storeys
from hearthwright.language.composing.roofing import is_ridged, needs_loft
from hearthwright.language.composing.sketch import Body, Floor, Sketch

_TIMBER = ("half_timber", "framed")


def _walls(sketch: Sketch) -> str:
    return sketch.brief.walls or sketch.random("walls").choice(sketch.traits.walls)


def _ground_walls(sketch: Sketch) -> str:
    walls = _walls(sketch)
    if sketch.brief.walls or sketch.stilts or sketch.form.envelope:
        return walls
    own = sketch.form.ground_walls if walls in (*_TIMBER, "masonry") else None
    return own or sketch.traits.ground_walls or walls


def _stack(sketch: Sketch, body: Body, count: int) -> None:
    usual = sketch.traits.storey_height or 4
    ground = sketch.form.ground_height or sketch.traits.storey_height or (5 if sketch.main.span >= 9 else 4)
    if sketch.brief.height:
        ground = usual = 4
    elif body.role in ("aisle", "apse") or (body.role == "wing" and count == 1 and ground > 5):
        ground = max(4, ground - 2)
    if body.name == "steeple" and not sketch.brief.walls and _ground_walls(sketch) in ("masonry", "arcade"):
        body.floors = [Floor("storey", "masonry", 4 if at else ground, body.rect) for at in range(count)]
        body.floors[-1].walls = _walls(sketch) if _walls(sketch) in _TIMBER else "arcade"
        return
    for index in range(count):
        walls = (
            _ground_walls(sketch) if index == 0 and len(sketch.main.storeys) + count > 2 else _walls(sketch)
        )
        if body is sketch.main:
            walls = _ground_walls(sketch) if index == 0 and count > 1 else _walls(sketch)
        body.floors.append(Floor("storey", walls, min(usual, 5) if index else ground, body.rect))


def _shift(body: Body, index: int, overhang: int, sides: tuple[Side, ...] = SIDES) -> None:
    """Moves the walls of a level and all above it, if that leaves room for a stair."""
    rect = body.floors[index].rect.grown(overhang, sides)
    if overhang > 0 or min(rect.width, rect.depth) >= 7:
        body.floors[index].overhang, body.floors[index].sides = overhang, sides
        for floor in body.floors[index:]:
            floor.rect = rect


def _shape_tower(sketch: Sketch) -> None:
    body, brief, rng = sketch.main, sketch.brief, sketch.random("crown")
    floors, profile, may_swell = body.floors, sketch.form.profile, not bans(sketch.brief, "overhang")
    top = len(floors) - 1
    if profile == "lantern" and top > 1:
        for index, floor in enumerate(floors):
            floor.walls = brief.walls or ("plaster" if index % 2 else "masonry")
        floors[top].walls, floors[top].height = "glass", 4 if brief.height else 6
        _shift(body, top - 1, int(may_swell))
        _shift(body, top, -2 if floors[top].rect.width >= 11 else -1)
    elif profile == "tapering" and top and not wants(brief, "overhang"):
        _shift(body, 1, -1)
    elif top and may_swell and (profile == "swelling" or wants(brief, "overhang") or rng.random() < 0.7):
        crown = max(1, top - (profile == "swelling" and top > 3))
        _shift(body, crown, 1)
        stony = "masonry" in sketch.traits.walls or not stated_walls(brief)
        if profile == "swelling" and stony and not brief.walls and _walls(sketch) in (*_TIMBER, "masonry"):
            for index, floor in enumerate(floors):
                floor.walls = (
                    "half_timber" if index >= crown and body.roof.kind not in FLAT_ROOFS else "masonry"
                )


def _step_back(sketch: Sketch) -> None:
    """Set-backs at about a half and three quarters of the height."""
    body, rng, count = sketch.main, sketch.random("set-backs"), len(sketch.main.floors)
    near, far = sketch.flanks
    tiers = rng.choice(
        (
            ((near, sketch.front), (far, sketch.front), (near, sketch.back)),
            ((near, far), (sketch.front, sketch.back), (near,)),
            (SIDES, (near,), (sketch.front,)),
        )
    )
    for index, sides in dict(zip((count * 2 // 5, count * 7 // 10, count - 1), tiers, strict=True)).items():
        if index > 0:
            _shift(body, index, -2 if len(sides) > 1 else -3, sides if body.shape == "rectangle" else SIDES)


def _shape_house(sketch: Sketch) -> None:
    body, brief, rng = sketch.main, sketch.brief, sketch.random("jetty")
    if len(body.floors) < 2:
        return
    if sketch.form.envelope == "roots" and not wants(brief, "overhang"):
        _shift(body, 1, -min(3, max(0, body.span - 7) // 2))
        return
    asked, free = wants(brief, "overhang"), [s for s in SIDES if all(b.side != s for b in sketch.bodies)]
    may_jut = not bans(brief, "overhang") and not sketch.effort.plain and not brief.width
    if body.shape != "rectangle":
        _shift(body, 1, int(asked))
    elif body.roof.kind in ("flat", "terrace") and not sketch.form.envelope:
        flank = tuple(side for side in sketch.flanks if side in free)[:1]
        if asked or (may_jut and flank and _walls(sketch) == "glass"):
            _shift(body, 1, 2, flank or (sketch.front,))
        elif not sketch.effort.plain and not wants(brief, "balcony"):
            _shift(body, len(body.floors) - 1, -4, flank or sketch.flanks[:1])
    elif asked or (may_jut and sketch.traits.jetty and body.floors[1].kind == "storey"):
        _shift(body, 1, 1, rng.choice((SIDES, (sketch.front, sketch.back))))


def _add_loft(sketch: Sketch, body: Body) -> None:
    knee = 3 if needs_upper_level(sketch.brief) and len(body.floors) == 1 else 2
    body.floors.append(Floor("loft", _walls(sketch), knee, body.floors[-1].rect))


def _suits_loft(sketch: Sketch, body: Body) -> bool:
    pitch = body.roof.pitch
    steep = isinstance(pitch, float) and pitch >= 1 and is_ridged(body) and body.span >= 7
    barred = (
        bans(sketch.brief, "loft", "stairs") or sketch.brief.height or len(body.floors) >= MOST_LEVELS - 1
    )
    return steep and not barred and not sketch.form.envelope


def _annex_storeys(sketch: Sketch, body: Body, storeys: int) -> int:
    main, rng = sketch.main, sketch.random(f"{body.name}/storeys")
    if body.role == "tower":
        if sketch.form.upright:
            return max(2, storeys - 1 - rng.randint(0, 1))
        pitch = main.roof.pitch if isinstance(main.roof.pitch, float) else 0
        over = 1 + int(pitch * main.span / 9) + (main.floors[-1].kind == "loft" and pitch < 1.5)
        over += body.name == "steeple" or (main.roof.kind in FLAT_ROOFS and rng.random() < 0.5)
        return min(MOST_LEVELS, storeys + (1 if sketch.squat else min(over, 3)))
    if body.role == "gatehouse":
        return min(storeys, 2)
    if body.role != "wing" or sketch.form.upright or sketch.form.envelope:
        return 1
    if sketch.form.profile == "stepped":
        return max(1, min(storeys * 2 // 5 - 1, rng.randint(2, 3)))
    full = sketch.growth > 2 or (
        main.roof.kind not in FLAT_ROOFS and rng.random() < (0.7 if body.part else 0.3)
    )
    count = storeys if full else max(1, storeys - 1)
    squarish = abs(body.rect.width - body.rect.depth) < 3  # any taller, it would be a tower
    return min(count, 2) if squarish and sketch.growth < 6 else count


def plan_levels(sketch: Sketch) -> None:
    brief, main, storeys = sketch.brief, sketch.main, count_storeys(sketch)
    _stack(sketch, main, storeys)
    chance = sketch.form.loft / (1 if storeys == 1 else 2) * (brief.storeys is None) * (brief.size != "tiny")
    own = sketch.random("loft").random() < chance or (sketch.growth > 0 and brief.storeys is None)
    if brief.rooms_a_floor or (brief.room_count and brief.room_count < storeys + len(sketch.bodies)):
        own = False
    if (needs_loft(sketch) and is_ridged(main)) or (own and _suits_loft(sketch, main)):
        _add_loft(sketch, main)
    if sketch.form.upright:
        _shape_tower(sketch)
    elif sketch.form.profile == "stepped":
        _step_back(sketch)
    else:
        _shape_house(sketch)
    for body in sketch.bodies[1:]:
        _stack(sketch, body, _annex_storeys(sketch, body, storeys))
        if body.role == "tower" and body.name != "steeple" and body.roof.kind != "dome":
            clear = len(body.floors) > storeys + 1 and main.roof.kind in FLAT_ROOFS and len(sketch.bodies) < 8
            _shift(body, len(body.floors) - 1, int(clear and not bans(brief, "overhang")))
    if wants(brief, "loft") and main.floors[-1].kind != "loft":
        _add_loft(sketch, next(filter(is_ridged, sketch.bodies), main))
    if wants(brief, "cellar"):
        main.floors.insert(0, Floor("cellar", "masonry", 4, main.rect))


def plan_stairs(sketch: Sketch) -> None:
    brief, rng = sketch.brief, sketch.random("stair")
    climbed = [body for body in sketch.bodies if len(body.floors) > 1]
    if bans(brief, "stairs"):
        for body in climbed:
            body.stair = "ladder"
    elif climbed and (needs_a_climb(brief) or sketch.form.profile == "stepped"):
        body = climbed[0]
        compact = body.shape != "rectangle" or body.span < 9
        body.stair = brief.stair or rng.choice(("spiral",) if compact else ("u", "l", "spiral"))


def plan_fires(sketch: Sketch) -> None:
    brief = sketch.brief
    count = count_of(brief, "chimney") or count_of(brief, "fireplace")
    asked = wants(brief, "chimney", "fireplace")
    homely = sorted(
        sketch.bodies, key=lambda body: (body.shape != "rectangle", body.role not in ("main", "wing"))
    )
    for index, body in enumerate(homely):
        if asked:
            body.chimney = True if index < (count or 1) else False if count else None
        elif bans(brief, "chimney", "fireplace") or sketch.traits.chimney is False or brief.height:
            body.chimney = False
        elif sketch.traits.chimney and not index and body.shape == "rectangle" and sketch.effort.number < 2:
            body.chimney = "campfire" not in brief.avoid or None
