"""Changes to the volumes: their size, their levels, and which there are."""

from __future__ import annotations

from itertools import count

from hearthwright.blocks.sides import SIDES
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.language.brief import Part
from hearthwright.language.revising.draft import Draft, Table, cannot, is_rounded, levels_of, purposes_of
from hearthwright.language.revising.roofs import roof_fields, set_roof

_SPANS = range(5, 49)


def set_size(draft: Draft, volume: Table, sizes: dict[str, int]) -> None:
    """One measure of a rounded volume is both."""
    if is_rounded(volume) and len(sizes) == 1:
        sizes = dict.fromkeys(("width", "depth"), *sizes.values())
    for key, size in sizes.items():
        if size not in _SPANS:
            raise cannot(
                f"The {volume['name']} would have a {key} of {size}.", "A wall is 5 to 48 blocks long."
            )
        draft.ask(f"{volume['name']}/{key}", size)


def resize(draft: Draft, volume: Table, keys: tuple[str, ...], blocks: int) -> None:
    possible = [key for key in keys if volume[key] + blocks in _SPANS] or keys
    set_size(draft, volume, {key: volume[key] + blocks for key in possible})


def storeys_of(volume: Table) -> list[int]:
    return [index for index, level in enumerate(levels_of(volume)) if level["kind"] == "storey"]


def _renumber(draft: Draft, volume: Table, lowest: int, by: int) -> None:
    """Doors and attachments stay with their levels."""
    for path, part in (*draft.items(), ("entrance", draft.get("entrance"))):
        if part.get("volume") == volume["name"] and part.get("level", -1) >= lowest:
            draft.choose(f"{path}/level", part["level"] + by)


def _insert(draft: Draft, volume: Table, index: int, level: Table) -> None:
    levels = levels_of(volume)
    draft.ask(f"{volume['name']}/levels", [*levels[:index], level, *levels[index:]])
    _renumber(draft, volume, index, 1)


def _remove(draft: Draft, volume: Table, index: int) -> None:
    name, levels = volume["name"], levels_of(volume)
    lost = {purpose for room in levels.pop(index).get("rooms", ()) for purpose in purposes_of(room)}
    draft.ask(f"{name}/levels", levels)
    rooms = [room for each in draft.volumes for level in each["levels"] for room in level.get("rooms", ())]
    for essential in sorted(
        lost & {"sleeping", "kitchen"} - {p for room in rooms for p in purposes_of(room)}
    ):
        volume["levels"][-1].setdefault("rooms", []).append(essential)
    for path, part in (*draft.items(), ("entrance", draft.get("entrance"))):
        if part.get("volume") == name and part.get("level") == index:
            draft.give_way(f"{path}/level", None)
    _renumber(draft, volume, index + 1, -1)
    if len(levels) == 1:
        draft.give_way(f"{name}/stair", None)


def add_storeys(draft: Draft, volume: Table, number: int) -> None:
    """They go on top, under any loft. A negative number takes them from there."""
    if len(storeys_of(volume)) + number < 1:
        raise cannot(f"The {volume['name']} would have no storey left.")
    if len(levels_of(volume)) + number > 32:
        raise cannot(f"The {volume['name']} would have more than 32 levels.")
    for _ in range(abs(number)):
        top = storeys_of(volume)[-1]
        if number < 0:
            _remove(draft, volume, top)
        else:
            below = levels_of(volume)[top]
            like = {key: below[key] for key in ("walls", "height") if key in below}
            walls = {"walls": "masonry"} if like.get("walls") == "arcade" else {}
            _insert(draft, volume, top + 1, like | walls | {"overhang": 0})


def set_level(draft: Draft, volume: Table, kind: str, wanted: bool) -> None:
    """A cellar or a loft."""
    kinds = [level["kind"] for level in levels_of(volume)]
    if wanted and kind not in kinds:
        if kind == "cellar" and volume.get("base") == "stilts":
            raise cannot(
                f"The {volume['name']} stands on stilts, so it cannot have a cellar.", "Add 'no stilts'."
            )
        if kind == "loft" and volume["roof"].get("kind") in FLAT_ROOFS:
            raise cannot("A loft lies within a pitched roof.", "Ask for a gable roof too.")
        _insert(draft, volume, len(kinds) * (kind == "loft"), {"kind": kind, "overhang": 0})
    for index in reversed(range(len(kinds))) if not wanted else ():
        if kinds[index] == kind:
            _remove(draft, volume, index)


def set_stilts(draft: Draft, wanted: bool) -> None:
    if wanted != (draft.main.get("base") == "stilts"):
        draft.choose(f"{draft.main['name']}/elevation", 3 if wanted else 1)
    for volume in draft.volumes:
        draft.ask(f"{volume['name']}/base", "stilts" if wanted else "plinth")


def set_overhang(draft: Draft, volume: Table, wanted: bool) -> None:
    levels = volume["levels"] = levels_of(volume)
    upper = storeys_of(volume)[1:]
    jutting = [index for index, level in enumerate(levels) if level.get("overhang", 0) > 0]
    if wanted and not upper:
        raise cannot(f"The {volume['name']} has no upper storey to overhang.", "Add another floor too.")
    for index in ([] if jutting else upper[:1]) if wanted else jutting:
        draft.ask(f"{volume['name']}/levels/{index}/overhang", int(wanted))


def _free_sides(draft: Draft) -> list[str]:
    """The main volume's, the least used first."""
    name = draft.main["name"]
    used = [each["join"].get("side") for each in draft.volumes[1:] if each["join"]["parent"] == name] * 3
    used += [item.get("side") for _, item in draft.items() if item.get("volume") == name] * 2
    used += [draft.get("entrance/side")] * 3
    return sorted(SIDES, key=lambda side: (used.count(side), side in ("north", "south")))


def add_part(draft: Draft, part: Part) -> None:
    main, names = draft.main, [volume["name"] for volume in draft.volumes]
    numbered = (part.kind + f" {number}" * (number > 1) for number in count(1))
    name = next(each for each in numbered if each not in names)
    door = [draft.get("entrance/side")] * (part.kind == "gatehouse")
    sides = [part.side] if part.side else door or _free_sides(draft)
    volume: Table = {"name": name, "join": {"parent": main["name"], "side": sides[0]}}
    volume |= {"width": 7, "depth": 7, "levels": [{}], "roof": {}}
    if part.kind == "tower":
        above_ground = [level for level in levels_of(main) if level["kind"] != "cellar"]
        volume["levels"] = [{} for _ in range(max(3, len(above_ground) + 2))]
        stony = main.get("walls") in ("half_timber", "framed", "log")
        volume |= {"shape": "round", "chimney": False} | ({"walls": "masonry"} if stony else {})
    if part.shape:
        volume["shape"] = "rectangle" if part.shape == "square" else part.shape
    if part.roof or main["roof"].get("kind") in FLAT_ROOFS:
        volume["roof"] = roof_fields(part.roof or main["roof"].get("kind"))
    if door:
        volume["join"]["align"] = "center"
        draft.choose("entrance/volume", name)
        draft.give_way("entrance/level", None)
    draft.document["volumes"].append(volume)
    draft.meant.add(name)
    draft.asked |= {f"{name}/join/side"} if part.side else set()
    draft.alternatives += [{f"{name}/join/side": side} for side in sides[1:]]
    draft.alternatives += [{f"{name}/width": 5, f"{name}/depth": 5}] * (part.kind != "tower")
    if part.side:
        outer = [each["name"] for each in draft.volumes[1:-1] if each["join"].get("side") == part.side]
        draft.alternatives += [{f"{name}/join/parent": parent} for parent in outer]


def parts_called(draft: Draft, kind: str, side: str | None = None) -> list[Table]:
    def kind_of(volume: Table) -> str:
        if "gate" in volume["name"]:
            return "gatehouse"
        towering = "tower" in volume["name"] or "turret" in volume["name"] or is_rounded(volume)
        return "tower" if towering else "wing"

    return [
        volume
        for volume in draft.volumes[1:]
        if kind_of(volume) == kind and side in (None, volume["join"].get("side"))
    ]


def reshape(draft: Draft, volume: Table, shape: str) -> None:
    name = volume["name"]
    draft.ask(f"{name}/shape", "rectangle" if shape == "square" else shape)
    if volume["width"] != volume["depth"]:
        span = (volume["width"] + volume["depth"]) // 2 | 1
        set_size(draft, volume, {"width": span, "depth": span})
    if shape != "square" and volume["roof"].get("kind") not in (*FLAT_ROOFS, "spire", "dome"):
        set_roof(draft, volume, "spire")


def remove_volume(draft: Draft, volume: Table) -> None:
    """Its attachments go too, and what was joined to it joins its parent."""
    name = volume["name"]
    if volume is draft.main:
        raise cannot(f"The {name} is the main volume, which the others are joined to.")
    for child in draft.volumes[1:]:
        if child["join"]["parent"] == name:
            child["join"] = {"parent": volume["join"]["parent"], "side": volume["join"]["side"]}
    for path, item in draft.items():
        if item.get("volume") == name:
            draft.give_way(path, None)
    if draft.get("entrance/volume") == name:
        draft.give_way("entrance/volume", None)
        draft.give_way("entrance/level", None)
    draft.choose(name, None)
    levels = [level for each in draft.volumes for level in each["levels"]]
    if not any("sleeping" in purposes_of(room) for level in levels for room in level.get("rooms", ())):
        draft.main["levels"][-1].setdefault("rooms", []).append("sleeping")


def heighten(draft: Draft, volumes: list[Table], blocks: int, *, each: bool) -> None:
    """Each storey of every volume, so that floors stay in line, or else the top one of the main volume."""
    for volume in volumes or (draft.volumes if each else [draft.main]):
        levels = volume["levels"] = levels_of(volume)
        for index in storeys_of(volume)[0 if each else -1 :]:
            height = levels[index].get("height", 4) + blocks
            if not 4 <= height <= 9:
                raise cannot(
                    f"A storey would be {height} blocks high, and is 4 to 9.", "Add or remove a floor."
                )
            draft.ask(f"{volume['name']}/levels/{index}/height", height)
