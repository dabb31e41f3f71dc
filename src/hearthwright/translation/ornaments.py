"""Banner patterns and the owners of heads, which blocks and items store alike. Both changed in 1.20.5."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import numpy as np
from nbtlib import Compound, Int, IntArray, List, String

from hearthwright.blocks.games import ITEM_COMPONENTS
from hearthwright.blocks.legacy import DYES
from hearthwright.translation.passage import Data, Passage, bare, spaced

_CODED = (
    "b:base bl:square_bottom_left br:square_bottom_right tl:square_top_left tr:square_top_right "
    "bs:stripe_bottom ts:stripe_top ls:stripe_left rs:stripe_right cs:stripe_center ms:stripe_middle "
    "drs:stripe_downright dls:stripe_downleft ss:small_stripes cr:cross sc:straight_cross bt:triangle_bottom "
    "tt:triangle_top bts:triangles_bottom tts:triangles_top ld:diagonal_left rd:diagonal_up_right "
    "lud:diagonal_up_left rud:diagonal_right mc:circle mr:rhombus vh:half_vertical hh:half_horizontal "
    "vhr:half_vertical_right hhb:half_horizontal_bottom bo:border cbo:curly_border gra:gradient "
    "gru:gradient_up bri:bricks glb:globe cre:creeper sku:skull flo:flower moj:mojang pig:piglin"
)
PATTERNS = dict(pair.split(":") for pair in _CODED.split())
_CODES = {name: code for code, name in PATTERNS.items()}


def translate_patterns(layers: Sequence[Data], passage: Passage) -> Any:
    made = List[Compound]()
    for layer in layers:
        if "Pattern" in layer:
            written, dye = str(layer["Pattern"]), DYES[int(layer["Color"])]
            name = PATTERNS.get(written)
        else:
            written = name = bare(layer["pattern"])
            dye = str(layer["color"])
        if name and passage.reaches(ITEM_COMPONENTS):
            made.append(Compound(pattern=String(spaced(name)), color=String(dye)))
        elif name and name in _CODES:
            made.append(Compound(Pattern=String(_CODES[name]), Color=Int(DYES.index(dye))))
        else:
            passage.lose(f"The banner pattern {written}")
    return made


def _profile(owner: Data | str) -> Any:
    """In the newer form."""
    if isinstance(owner, str):
        return Compound(name=String(owner))
    if not {"Id", "Name", "Properties"} & set(owner):
        return Compound(owner)
    profile = Compound({key.lower(): owner[key] for key in ("Id", "Name") if key in owner})
    if isinstance(profile.get("id"), str):  # before 1.16
        profile["id"] = IntArray(np.frombuffer(UUID(profile["id"]).bytes, ">i4"))
    properties = [
        Compound({"name": String(name)} | {key.lower(): value for key, value in entry.items()})
        for name, entries in owner.get("Properties", {}).items()
        for entry in entries
    ]
    return Compound(profile | ({"properties": List[Compound](properties)} if properties else {}))


def translate_owner(owner: Data | str, passage: Passage) -> Any:
    profile = _profile(owner)
    if passage.reaches(ITEM_COMPONENTS):
        name = profile.get("name", "")
        # The game now refuses a whole profile, skin and all, for a name that no player could have.
        if len(name) > 16 or not all(" " < letter <= "~" for letter in name):
            passage.lose(f"The head's name {str(profile.pop('name'))!r}")
        return profile
    made = Compound({key.title(): profile.pop(key) for key in ("id", "name") if key in profile})
    for entry in profile.pop("properties", ()):
        values = Compound({key.title(): value for key, value in entry.items() if key != "name"})
        entries = made.setdefault("Properties", Compound()).setdefault(str(entry["name"]), List[Compound]())
        entries.append(values)
    for key in profile:
        passage.lose(f"The {key} of a head")
    return made
