"""Applies what the reader found in a clause to the draft."""

from __future__ import annotations

from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES
from hearthwright.language.brief import Brief, Part, Wanted
from hearthwright.language.composing.finishes import stated_roles
from hearthwright.language.revising import form, looks, outside, roofs, rooms
from hearthwright.language.revising.draft import Draft, Table, cannot, levels_of
from hearthwright.model.purposes import PURPOSES

ITEMS = (*ATTACHMENTS, *FEATURES)
_STEPS = {"tiny": -4, "small": -2, "medium": 0, "large": 2, "huge": 6}


def _set_feature(draft: Draft, named: list[Table], wish: Wanted, wanted: bool, *, more: bool = False) -> None:
    name, volumes = wish.name, named or draft.volumes
    if name in outside.GROUNDS:
        outside.set_grounds(draft, name, wanted, wish.kind)
    elif name in ("dormers", "cross_gables", "cupola"):
        roofs.set_ornament(draft, volumes, name, wish.count if wanted else 0, more=more)
    elif name in ("chimney", "fireplace"):
        lacking = [volume for volume in volumes if not volume.get("chimney")]
        for volume in (lacking if more else volumes)[: wish.count or 1] if wanted else volumes:
            draft.ask(f"{volume['name']}/chimney", wanted)
    elif name in ("cellar", "loft"):
        for volume in volumes[:1] if wanted else volumes:
            form.set_level(draft, volume, name, wanted)
    elif name == "overhang":
        for volume in volumes[:1] if wanted else volumes:
            form.set_overhang(draft, volume, wanted)
    elif name == "stilts":
        form.set_stilts(draft, wanted)
    elif name == "battlements":
        for volume in (each for each in volumes if wanted or each["roof"].get("kind") == "battlement"):
            roofs.set_roof(draft, volume, "battlement" if wanted else "flat")
    elif name == "door" and wanted and wish.side and not more:
        outside.move_door(draft, wish.side)
    else:
        raise cannot(
            f"The library places the {name} itself.", "Change the walls, rooms or door side instead."
        )


def remove(draft: Draft, named: list[Table], brief: Brief) -> None:
    """Every thing that the brief names."""
    for wish in brief.features:
        if wish.name in ITEMS:
            outside.remove_items(draft, wish.name, wish.side, wish.count)
        else:
            _set_feature(draft, named, wish, False)
    for part in brief.parts:
        if not (found := form.parts_called(draft, part.kind, part.side)):
            raise cannot(f"There is no {part.kind}.")
        for volume in found if part.several else found[-(part.count or 1) :]:
            form.remove_volume(draft, volume)
    for each in brief.rooms:
        for _ in range(each.count):
            rooms.remove_room(draft, each.purpose)
    if brief.furniture:
        looks.avoid(draft, tuple(piece.block for piece in brief.furniture))


def _go_without(draft: Draft, named: list[Table], name: str) -> None:
    if name in PURPOSES:
        for _ in range(rooms.count_rooms(draft, name) or 1):
            rooms.remove_room(draft, name)
    elif name in ("wing", "tower", "gatehouse"):
        remove(draft, named, Brief(parts=(Part.model_validate({"kind": name, "several": True}),)))
    else:
        remove(draft, named, Brief(features=(Wanted.model_validate({"name": name}),)))


def _add_things(draft: Draft, named: list[Table], brief: Brief, *, more: bool) -> None:
    for part in brief.parts:
        number = part.count or 1 + part.several
        for _ in range(number if more else number - len(form.parts_called(draft, part.kind, part.side))):
            form.add_part(draft, part)
    for each in brief.rooms:
        lacking = each.count if more else each.count - rooms.count_rooms(draft, each.purpose)
        for _ in range(lacking):
            rooms.add_room(draft, each.purpose, named)
        for _ in range(-lacking):
            rooms.remove_room(draft, each.purpose)
    for piece in brief.furniture:
        rooms.furnish(draft, piece)
    for wish in brief.features:
        if wish.name not in ITEMS:
            joinery = "joinery" in stated_roles(brief)
            if not {"stairs": brief.stair, "door": brief.facing or (joinery and not wish.side)}.get(
                wish.name
            ):
                _set_feature(draft, named, wish, True, more=more)
            continue
        lacking = (wish.count or 1) - (0 if more else len(draft.items([wish.name])))
        for _ in range(lacking):
            outside.add_item(draft, wish, named)
        if lacking == 0 or (lacking < 0 and not wish.count):
            outside.alter_item(draft, wish)
        elif lacking < 0:
            outside.remove_items(draft, wish.name, most=-lacking)


def _reform(draft: Draft, named: list[Table], brief: Brief) -> None:
    if brief.height or brief.plan not in (None, "square", "round", "octagon"):
        what = "A height in blocks" if brief.height else "Another plan"
        raise cannot(f"{what} cannot be set by a revision.", "Add or remove floors and wings, or build anew.")
    sizes = {key: size for key, size in (("width", brief.width), ("depth", brief.depth)) if size}
    for volume in named or [draft.main]:
        if sizes:
            form.set_size(draft, volume, sizes)
        elif brief.size and not (brief.features or brief.parts or brief.rooms):
            form.resize(draft, volume, ("width", "depth"), _STEPS[brief.size])
        if brief.plan:
            form.reshape(draft, volume, brief.plan)
        if brief.storeys:
            form.add_storeys(draft, volume, brief.storeys - len(form.storeys_of(volume)))


def _set_stairs(draft: Draft, volumes: list[Table], kind: str, *, everywhere: bool) -> None:
    """In the first volume that has levels to join, and in others that have a stair where it fits."""
    tall = [volume for volume in volumes if "levels" in volume and len(levels_of(volume)) > 1]
    if not tall:
        raise cannot("There is only one level, so a stair would lead nowhere.", "Add another floor too.")
    for volume in tall:
        if everywhere or volume is tall[0]:
            draft.ask(f"{volume['name']}/stair", kind)
        elif volume.get("stair"):
            draft.choose(f"{volume['name']}/stair", kind)


def apply(draft: Draft, named: list[Table], brief: Brief, *, more: bool = False) -> None:
    """`named` are the volumes that the clause names. With `more`, its counts are added to what is there."""
    volumes = named or draft.volumes
    if brief.styles:
        looks.restyle(draft, volumes, brief)
    _reform(draft, named, brief)
    if brief.walls:
        looks.set_walls(draft, volumes, brief.walls)
    if brief.finishes or brief.tints:
        if named and len(named) < len(draft.volumes):
            raise cannot("All volumes share their materials.", "Name the part alone, as in 'slate roof'.")
        looks.refinish(draft, brief)
    if brief.avoid:
        looks.avoid(draft, brief.avoid)
    if brief.roof:
        roofs.set_roofs(draft, volumes, brief.roof)
    if brief.pitch and brief.roof:
        draft.ask(f"{volumes[0]['name']}/roof/pitch", 2 if brief.pitch == "steep" else 0.5)
    elif brief.pitch:
        roofs.tilt(draft, volumes, 1 if brief.pitch == "steep" else -1)
    if brief.facing:
        outside.move_door(draft, brief.facing)
    for key, word in (("terrain", brief.terrain), ("soil", brief.soil)):
        if word:
            draft.ask(f"site/{key}", word)
    for name in brief.without:
        _go_without(draft, named, name)
    _add_things(draft, named, brief, more=more)
    if brief.stair:
        _set_stairs(draft, volumes, brief.stair, everywhere=bool(named))
