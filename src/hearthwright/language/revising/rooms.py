"""Changes to the rooms and to what they hold."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.language.brief import Furniture
from hearthwright.language.revising.draft import Draft, Table, cannot, is_rounded, levels_of, purposes_of

_UPSTAIRS = ("sleeping", "bath", "study", "library")
_BELOW = ("storage", "pantry", "workshop", "armoury", "alchemy")
_MOST_PLACES = 3


def _levels(draft: Draft) -> list[tuple[str, Table, Table]]:
    for volume in draft.volumes:
        if any("repeat" in level for level in volume.get("levels", ())):
            volume["levels"] = levels_of(volume)
    return [
        (f"{volume['name']}/levels/{index}/rooms", volume, level)
        for volume in draft.volumes
        for index, level in enumerate(volume.get("levels", ()))
    ]


def count_rooms(draft: Draft, purpose: str) -> int:
    levels = [level for volume in draft.volumes if "levels" in volume for level in levels_of(volume)]
    return sum(purpose in purposes_of(room) for level in levels for room in level.get("rooms", ()))


def _appeal(purpose: str, volume: Table, level: Table) -> float:
    """The floor that each room there would have, weighted by where such a room belongs."""
    kind = level.get("kind", "storey")
    floor = (volume.get("width", 7) - 2) * (volume.get("depth", 7) - 2) * (0.75 if is_rounded(volume) else 1)
    floor *= {"loft": 0.7, "cellar": 1.2 if purpose in _BELOW else 0.3}.get(kind, 1)
    floor *= 1.4 if (level is not volume["levels"][0]) == (purpose in _UPSTAIRS) else 1
    return float(floor / (len(level.get("rooms", ())) + 1) * (0.3 if level.get("layout") == "open" else 1))


def spare_purpose(draft: Draft) -> str:
    """For a room whose purpose was not said."""
    return min(("study", "dining", "sleeping", "library", "bath"), key=lambda each: count_rooms(draft, each))


def add_room(draft: Draft, purpose: str, named: Sequence[Table] = ()) -> None:
    places = [place for place in _levels(draft) if not named or place[1] in named]
    places = sorted(places, key=lambda place: -_appeal(purpose, *place[1:]))[:_MOST_PLACES]
    path, _, level = places[0]
    before = list(level.get("rooms", ()))
    draft.asked.add(f"rooms/{purpose}")
    draft.choose(path, [*before, purpose])
    if level.get("layout") == "open":
        del level["layout"]
    # Earlier alternatives may hold these levels as they were before this room.
    draft.alternatives = [each for each in draft.alternatives if not any("/rooms" in key for key in each)]
    for other, _, there in places[1:]:
        if there.get("layout") != "open":
            draft.meant.add(other)
            draft.alternatives.append({path: before or None, other: [*there.get("rooms", ()), purpose]})


def remove_room(draft: Draft, purpose: str, instead: str | None = None) -> None:
    """The highest such room. Its floor goes to its neighbours, or it becomes a store."""
    for path, _, level in reversed(_levels(draft)):
        rooms = list(level.get("rooms", ()))
        for index in reversed(range(len(rooms))):
            if purpose in (purposes := purposes_of(rooms[index])):
                left = [each for each in (instead if p == purpose else p for p in purposes) if each]
                room = rooms[index] if isinstance(rooms[index], dict) else {}
                rooms[index : index + 1] = [room | {"purposes": left}] if left else []
                draft.choose(path, rooms or ["hall" if purpose == "storage" else "storage"])
                return
    raise cannot(f"There is no {purpose} room.")


def furnish(draft: Draft, piece: Furniture) -> None:
    if piece.room and not count_rooms(draft, piece.room):
        add_room(draft, piece.room)
    block = f"{draft.get('materials/accent') or 'red'}_bed" if piece.block == "bed" else piece.block
    home = piece.room or ("sleeping" if piece.block == "bed" else "living")
    places = [
        (home in purposes_of(room), _appeal(home, volume, level), path, index)
        for path, volume, level in _levels(draft)
        for index, room in enumerate(level.get("rooms", ()))
    ]
    *_, path, index = max(places)
    rooms = list(draft.get(path))
    room = {"purposes": [rooms[index]]} if isinstance(rooms[index], str) else rooms[index]
    rooms[index] = room | {"furnishings": [*room.get("furnishings", ()), *[block] * piece.count]}
    draft.choose(path, rooms)
    draft.alternatives = [each for each in draft.alternatives if not any("/rooms" in key for key in each)]
