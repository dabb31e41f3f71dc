"""What is written on signs and painted on banners, between the editions."""

import re
from typing import Any

from hearthwright.blocks.legacy import DYES
from hearthwright.blocks.state import BlockState
from hearthwright.translation.bedrock_values import Losses, words
from hearthwright.translation.ornaments import PATTERNS
from hearthwright.translation.passage import bare
from hearthwright.translation.text import SIGN_LINES

Data = dict[str, Any]

_SIDES = {"front_text": "FrontText", "back_text": "BackText"}
_STYLE = re.compile("§.?", re.DOTALL)
# Bedrock's colour of sign text for each of DYES.
_INKS = (
    *(0xF0F0F0, 0xF9801D, 0xC74EBD, 0x3AB3DA, 0xFED83D, 0x80C71F, 0xF38BAA, 0x474F52),
    *(0x9D9D97, 0x169C9C, 0x8932B8, 0x3C44AA, 0x835432, 0x5E7C16, 0xB02E26, 0x000000),
)
_OPAQUE = -1 << 24
_PATTERNS = PATTERNS | {"flw": "flow", "gus": "guster"}
_CODES = {name: code for code, name in _PATTERNS.items()}


def sign_out(state: BlockState, data: Data, losses: Losses) -> Data:
    theirs: Data = {"IsWaxed": bool(data.pop("is_waxed", False))}
    for ours, key in _SIDES.items():
        side = data.pop(ours, {})
        dye = side.get("color", "black")
        theirs[key] = {
            "Text": "\n".join(words(line, losses) for line in side.get("messages", ())).rstrip("\n"),
            "SignTextColor": _OPAQUE + _INKS[DYES.index(dye) if dye in DYES else -1],
            "IgnoreLighting": bool(side.get("has_glowing_text")),
            "HideGlowOutline": False,
            "PersistFormatting": True,
            "TextOwner": "",
        }
    return theirs


def sign_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    if "FrontText" not in data:  # until 1.19.80 a sign had one side
        data["FrontText"] = {key: data.pop(key) for key in list(data)}
    ours: Data = {"is_waxed": bool(data.pop("IsWaxed", False))}
    data.pop("LockedForEditingBy", None)
    for key, theirs in _SIDES.items():
        side = data.pop(theirs, {})
        text, styles = _STYLE.subn("", words(side.get("Text", ""), losses))
        if styles:
            losses.add("The formatting codes of a sign are left out")
        lines = text.split("\n")
        lines[SIGN_LINES - 1 :] = [" ".join(lines[SIGN_LINES - 1 :])]
        ours[key] = {
            "messages": lines + [""] * (SIGN_LINES - len(lines)),
            "color": _nearest_dye(int(side.get("SignTextColor", 0))),
            "has_glowing_text": bool(side.get("IgnoreLighting")),
        }
    return state, ours


def _nearest_dye(ink: int) -> str:
    def distance(other: int) -> int:
        return sum(abs((ink >> shift & 255) - (other >> shift & 255)) for shift in (0, 8, 16))

    return DYES[_INKS.index(min(_INKS, key=distance))]


def banner_out(state: BlockState, data: Data, losses: Losses) -> Data:
    layers = []
    for layer in data.pop("patterns", ()):
        name = bare(layer["pattern"]) if isinstance(layer["pattern"], str) else ""
        if name in _CODES:
            layers.append({"Pattern": _CODES[name], "Color": 15 - DYES.index(layer["color"])})
        else:
            losses.add("A banner pattern that Bedrock lacks is left out")
    dye = re.sub("(_wall)?_banner", "", state.name)
    return {"Base": 15 - DYES.index(dye), "Type": 0} | ({"Patterns": layers} if layers else {})


def banner_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    layers = []
    for layer in data.pop("Patterns", ()):
        if name := _PATTERNS.get(layer["Pattern"]):
            layers.append({"pattern": f"minecraft:{name}", "color": DYES[15 - layer["Color"] % 16]})
        else:
            losses.add("A banner pattern that Java lacks is left out")
    kind = "wall_banner" if state.name.endswith("_wall_banner") else "banner"
    dyed = BlockState(f"{DYES[15 - data.pop('Base', 0) % 16]}_{kind}", state.properties)
    return dyed, {"patterns": layers} if layers else {}
