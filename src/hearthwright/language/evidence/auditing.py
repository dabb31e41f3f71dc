"""Goes through a Brief, one thing at a time, and grades the result."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from hearthwright.blocks.kinds import BED, EMPTY, named
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint import quality
from hearthwright.checks.rules.furnishing import blocks_at_hand
from hearthwright.checks.rules.requirements import entrance_towards
from hearthwright.design.limits import blocks_called
from hearthwright.geometry.masks import cells_of
from hearthwright.language.brief import Brief, Furniture, Part, Wanted
from hearthwright.language.composing.colours import is_door_colour
from hearthwright.language.composing.exclusions import limits_of
from hearthwright.language.evidence import landscape, massing, outbuildings, rooftops, surfaces
from hearthwright.language.evidence.results import Audit, Request
from hearthwright.language.evidence.sight import Body, Sight, around
from hearthwright.model.boxes import box_of
from hearthwright.model.build import Build
from hearthwright.model.layout import Box
from hearthwright.model.purposes import PURPOSES

_DIMENSIONS = ("wide", "deep", "high")
_NOUNS = {"main": "walls", "wall": "walls", "joinery": "doors", "any": "on the house"}
_PARTS = ("wing", "tower", "gatehouse")


def _battlements(sight: Sight) -> list[Box]:
    walls = outbuildings.outbuildings(sight, "curtain_wall")
    return sight.assessed("roof", "battlement") or (walls if walls and sight.shows("battlements") else [])


_FINDERS: dict[str, Callable[[Sight], list[Box]]] = {
    "door": lambda sight: sight.assessed("door", "outside"),
    "windows": lambda sight: sight.assessed("window"),
    "chimney": lambda sight: sight.assessed("chimney"),
    "moat": lambda sight: sight.assessed("moat"),
    "stairs": massing.stairs_to_every_floor,
    "cellar": massing.cellars,
    "loft": massing.lofts,
    "stilts": massing.stilts,
    "overhang": massing.overhangs,
    "fireplace": rooftops.fireplaces,
    "dormers": rooftops.dormers,
    "cross_gables": rooftops.cross_gables,
    "cupola": rooftops.cupolas,
    "battlements": _battlements,
    "trees": landscape.trees,
    "flowers": landscape.flowers,
    "path": landscape.path,
    **{kind: partial(landscape.boundary, kind=kind) for kind in landscape.BOUNDARIES},
    **{kind: partial(outbuildings.outbuildings, kind=kind) for kind in outbuildings.KINDS},
}


def audit(brief: Brief, build: Build) -> tuple[Request, ...]:
    """Each thing that the brief asks for or rules out, and whether the blocks bear it out."""
    return requests_seen(brief, Sight(build))


def grade(
    brief: Brief, build: Build, *, minimum: float = quality.MINIMUM, require_features: bool = True
) -> Audit:
    """The audit, scored as a blueprint is. A score under `minimum` fails, as does a miss if required."""
    sight = Sight(build)
    requests = requests_seen(brief, sight)
    faults, misses = quality.structural_faults(sight), []
    for request in (each for each in requests if each.found is False):
        seen = f": {request.detail}" if request.detail else ""
        message = f"{request.name!r} was asked for, and the blocks do not show it{seen}."
        remedy = "Try another seed, or leave it out of the request."
        if request.name.endswith(_DIMENSIONS):
            faults.append((quality.WRONG_DIMENSION, quality.remark("warning", message, remedy)))
        else:
            misses.append(quality.remark("error" if require_features else "warning", message, remedy))
    score = quality.score_of(len(misses), faults)
    return Audit(
        score=score,
        minimum=minimum,
        features={request.name: request.found for request in requests},
        findings=(*(finding for _, finding in faults), *misses, *quality.shortfall(score, minimum)),
        requests=requests,
    )


def requests_seen(brief: Brief, sight: Sight) -> tuple[Request, ...]:
    found = [
        *([Request(_phrase(brief.purpose), None)] if brief.purpose != "house" else []),
        *(Request(f"{style} style", None) for style in brief.styles),
        *([Request(f"{brief.size} size", None)] if brief.size else []),
        *_of_main_volume(brief, sight),
        *(_part(sight, part) for part in brief.parts),
        *_fabric(brief, sight),
        *(
            _enough(
                _phrase(each.count > 1 and each.count, each.purpose, "room"),
                _rooms(sight, each.purpose),
                each.count,
            )
            for each in brief.rooms
        ),
        *_room_counts(brief, sight),
        *(_furniture(sight, each) for each in brief.furniture),
        *(_feature(sight, each) for each in brief.features),
        *_exclusions(brief, sight),
    ]
    return tuple({request.name: request for request in found}.values())


def _phrase(*words: str | int | None) -> str:
    return " ".join(str(word).replace("_", " ") for word in words if word)


def _enough(name: str, places: Sequence[Box], least: int = 1) -> Request:
    return Request(name, len(places) >= least, around(places), f"{len(places)} found")


def _among(word: str, seen: set[str]) -> tuple[bool, str]:
    return word in seen, f"it reads as {' or '.join(sorted(map(_phrase, seen))) or 'nothing known'}"


def _of_main_volume(brief: Brief, sight: Sight) -> Iterator[Request]:
    def exactly(wanted: int, built: int) -> tuple[bool, str]:
        return built == wanted, f"it is {built}"

    def height(wanted: int, main: Body) -> tuple[bool, str]:
        built = min(massing.heights_of(sight, main), key=lambda built: abs(built - wanted))
        return abs(built - wanted) <= max(2, quality.TOLERANCE * wanted), f"it is {built}"

    def pitch(wanted: str, main: Body) -> tuple[bool, str]:
        rise = rooftops.pitch_of(sight, main)
        return rise > 1.1 if wanted == "steep" else 0 < rise < 0.9, f"it rises {rise:g} a column"

    def soil(wanted: str, main: Body) -> tuple[bool, str]:
        share = landscape.soil_share(sight, wanted)
        return share >= 0.4, f"{share:.0%} of the ground"

    rows: tuple[tuple[int | str | None, str, Callable[[Any, Body], tuple[bool, str]]], ...] = (
        (brief.width, "wide", lambda wanted, main: exactly(wanted, main.walls.width)),
        (brief.depth, "deep", lambda wanted, main: exactly(wanted, main.walls.depth)),
        (brief.height, "high", height),
        (brief.storeys, "storey" + "s" * (brief.storeys != 1), lambda n, main: exactly(n, len(main.storeys))),
        (brief.plan, "plan", lambda wanted, main: _among(wanted, massing.plans_of(sight, main))),
        (brief.roof, "roof", lambda wanted, main: _among(wanted, rooftops.roof_kinds(sight, main))),
        (brief.pitch, "pitch", pitch),
        (brief.terrain, "site", lambda wanted, main: _among(wanted, landscape.terrains_of(sight, main))),
        (brief.soil, "ground", soil),
    )
    for wanted, noun, measure in rows:
        if wanted and sight.main:
            found, detail = measure(wanted, sight.main)
            yield Request(_phrase(wanted, noun), bool(found), sight.main.box, detail)
        elif wanted:
            yield Request(_phrase(wanted, noun), False, None, "the main volume has no rooms")


def _part(sight: Sight, part: Part) -> Request:
    places = [
        body.box
        for body in massing.parts(sight, part.kind)
        if not part.shape or part.shape in massing.shapes_of(sight, body)
        if not part.side or sight.lies_on(body.box, part.side)
        if not part.roof or part.roof in rooftops.roof_kinds(sight, body)
    ]
    least = part.count or 1 + part.several
    name = _phrase(
        least > 1 and part.count,
        part.side,
        part.shape,
        part.kind + "s" * (least > 1),
        part.roof and f"with {part.roof} roof",
    )
    return _enough(name, places, least)


def _fabric(brief: Brief, sight: Sight) -> Iterator[Request]:
    if brief.walls:
        yield surfaces.wall_style(sight, brief.walls)
    if brief.stair:
        name = _phrase(brief.stair, "stair" * (brief.stair != "ladder"))
        yield _enough(name, massing.stairs(sight, brief.stair))
    if brief.facing:
        door = entrance_towards(sight.scene, brief.facing)
        yield Request(f"facing {brief.facing}", door is not None, door and (door, door))
    walls = [each for each in brief.finishes if each.role == "wall"]
    walls += [each for each in brief.finishes if each.role == "main"]
    for finish in brief.finishes:
        # In "oak and stone", the second may go on any part.
        unbound = finish.role == "accent" or finish in walls[1:]
        role, test = (
            "any" if unbound else finish.role,
            surfaces.made_of(finish.material, dyed=bool(brief.tints)),
        )
        yield surfaces.finish(sight, _phrase(finish.material, _NOUNS.get(role, role)), role, test)
    for tint in brief.tints:
        name = _phrase(tint.colour, _NOUNS.get(tint.role, tint.role))
        request = surfaces.finish(sight, name, tint.role, surfaces.coloured(tint.colour))
        if tint.role == "joinery" and not request.found and not is_door_colour(tint.colour):
            # No seed could do better, so it is neither found nor a miss.
            request = Request(name, None, detail="the game has no such door")
        yield request


def _room_counts(brief: Brief, sight: Sight) -> Iterator[Request]:
    kinds = {(body.name, floor.y): floor.kind for body in sight.bodies for floor in body.floors}
    rooms = [room for room in sight.rooms if kinds.get((room.volume, room.y)) != "cellar"]
    by_storey = Counter(room.y for room in rooms if kinds.get((room.volume, room.y)) == "storey")
    for count, where, found in (
        (brief.room_count, "", [len(rooms)]),
        (brief.rooms_a_floor, "a floor", list(by_storey.values())),
    ):
        if count:
            name, box = _phrase(count, "room" + "s" * (count > 1), where), around(room.box for room in rooms)
            yield Request(name, set(found) == {count}, box, f"{', '.join(map(str, found))} found")


def _rooms(sight: Sight, purpose: str) -> list[Box]:
    """Those that hold, within reach, the blocks that make them that kind of room."""
    found = []
    for room in sight.rooms:
        if purpose in room.purposes and purpose in PURPOSES:
            held = blocks_at_hand(sight.scene, room, ~sight.blocks.named(EMPTY))
            if all(any(named(state, need) for state in held) for need in PURPOSES[purpose].needs):
                found.append(room.box)
    return found


def _furniture(sight: Sight, piece: Furniture) -> Request:
    def is_it(state: BlockState) -> bool:
        second = state.get("part") == "foot" or state.get("half") == "upper"
        same = named(state, BED) if piece.block == "bed" else state.name.replace("wall_", "") == piece.block
        return (same or state.name == piece.block) and not second

    placed, cells = sight.blocks.map(is_it), set()
    for room in sight.rooms:
        if not piece.room or piece.room in room.purposes:
            cells |= set(cells_of(placed & sight.region(room.box)))
    name = _phrase(piece.count > 1 and piece.count, piece.block, piece.room and f"in the {piece.room} room")
    return _enough(name, [(cell, cell) for cell in cells], piece.count)


def _feature(sight: Sight, wanted: Wanted) -> Request:
    places = landscape.trees(sight, wanted.kind) if wanted.name == "trees" else _FINDERS[wanted.name](sight)
    if wanted.name == "field" and wanted.kind:
        places = [box for box in places if outbuildings.is_sown(sight, box, wanted.kind)]
    if wanted.side and wanted.name not in ("moat", "curtain_wall"):
        places = [box for box in places if sight.lies_on(box, wanted.side)]
    least = wanted.count or 1
    return _enough(_phrase(least > 1 and least, wanted.side, wanted.kind, wanted.name), places, least)


def _exclusions(brief: Brief, sight: Sight) -> Iterator[Request]:
    for word in brief.without:
        if word in _PARTS:
            places = [body.box for body in massing.parts(sight, word)]
        elif word == "stairs":
            places = massing.stairs(sight, "straight", "l", "u", "spiral")
        elif word in _FINDERS:
            places = _FINDERS[word](sight)
        elif word in PURPOSES:
            places = _rooms(sight, word)
        else:
            yield Request(_phrase("no", word), None)
            continue
        yield Request(_phrase("no", word), not places, around(places), f"{len(places)} found")
    for word in brief.avoid:
        limits = limits_of(brief.model_copy(update={"avoid": (word,), "without": ()}))
        kin = limits.avoid if limits else ()
        cells = sight.blocks.named("|".join(name for each in kin for name in blocks_called(each)))
        count = int(cells.sum())
        yield Request(
            _phrase("no", word, "blocks"), not count, box_of(cells) if count else None, f"{count} found"
        )
