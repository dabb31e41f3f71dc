"""A building in plain words, from what was really made."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hearthwright.model.build import Build

_ROLES = {"wall": "walls", "frame": "frame", "base": "base", "roof": "roof", "floor": "floors"}


def described(build: Build) -> list[str]:
    """Sentences."""
    width, height, depth = build.size
    whole = f"{build.name} takes {width} by {depth} blocks of ground in all, and is {height} high."
    if build.layout and build.layout.buildings:
        return [whole, f"It has {len(build.layout.buildings)} buildings, each furnished and lit."]
    if not (build.layout and (design := build.layout.design)):
        return [whole]
    materials = design.get("materials", {})
    site = {} if build.layout.on_world_ground else design.get("site", {})  # unbuilt, so still open
    rooms = Counter(" and ".join(room.purposes) for room in build.layout.rooms)
    outside = Counter(each["kind"] for each in design.get("attachments", ()))
    outside.update(each if isinstance(each, str) else each["kind"] for each in site.get("features", ()))
    finishes = (f"{materials[role]} {part}" for role, part in _ROLES.items() if role in materials)
    sentences = [
        *map(_volume, design["volumes"]),
        f"It has {_listed(finishes)}.",
        f"Its rooms, furnished and lit, are: {', '.join(_counted(rooms))}.",
        *([f"Outside: {_listed(_counted(outside))}."] if outside else []),
        *([f"The door faces {side}."] if (side := design.get("entrance", {}).get("side")) else []),
    ]
    return [whole, *(each.replace("_", " ") for each in sentences)]


def _volume(volume: Mapping[str, Any]) -> str:
    levels, shape = len(volume.get("levels", ())), volume.get("shape", "rectangle")
    facts = [
        f"{volume.get('width')} by {volume.get('depth')}",
        *([shape] if shape != "rectangle" else []),
        f"with {levels} floor{'s' * (levels != 1)}",
    ]
    roof = volume.get("roof", {}).get("kind")
    return f"The {volume['name']} is {', '.join(facts)}" + (f" under a {roof} roof." if roof else ".")


def _counted(things: Counter[str]) -> Iterator[str]:
    return (name if count == 1 else f"{name} ({count})" for name, count in things.items())


def _listed(words: Iterable[str]) -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
