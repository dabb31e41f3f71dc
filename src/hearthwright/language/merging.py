"""Several things that were said, as one Reading."""

from dataclasses import replace
from typing import Any

from hearthwright.language.brief import Brief
from hearthwright.language.reading.result import Reading

KEYS = {
    "parts": "kind",
    "finishes": "role",
    "tints": "role",
    "rooms": "purpose",
    "furniture": "block",
    "features": "name",
}
"""Items that are equal in this field speak of the same thing."""
_EXCLUDABLE = "parts", "rooms", "features"
_RIVALS = {"finishes": "tints", "tints": "finishes"}


def merged(weaker: Brief, stronger: Brief) -> Brief:
    """All that either says. Where both speak of one thing, the stronger decides."""
    said: dict[str, Any] = {name: getattr(weaker, name) for name in weaker.model_fields_set}
    wanted = {getattr(each, KEYS[name]) for name in _EXCLUDABLE for each in getattr(stronger, name)}
    for name, key in KEYS.items():
        settled = {getattr(each, key) for each in getattr(stronger, name)}
        settled |= set(stronger.without) if name in _EXCLUDABLE else set()
        settled |= {each.role for each in getattr(stronger, _RIVALS[name])} if name in _RIVALS else set()
        said[name] = tuple(each for each in getattr(weaker, name) if getattr(each, key) not in settled)
    said["without"] = tuple(each for each in weaker.without if each not in wanted)
    for name in stronger.model_fields_set:
        value = getattr(stronger, name)
        if isinstance(value, tuple):
            said[name] = (*value, *(each for each in said.get(name, ()) if each not in value))
        elif value is not None:
            said[name] = value
    return Brief(**{name: value for name, value in said.items() if value != ()})


def extended(reading: Reading, later: Reading) -> Reading:
    """What is said later decides, but for what kind of building it is."""
    brief = merged(reading.brief, later.brief)
    if reading.brief.purpose != "house":
        brief = brief.model_copy(update={"purpose": reading.brief.purpose})
    return replace(
        reading,
        brief=brief,
        understood=(*reading.understood, *later.understood),
        unused=(*reading.unused, *later.unused),
        lacking=(*reading.lacking, *later.lacking),
        unknown_blocks=(*reading.unknown_blocks, *later.unknown_blocks),
    )
