"""Lettering, murals and statues."""

import re
from pathlib import Path
from typing import Any

from hearthwright.language.scenes.land import setting, wishes_of
from hearthwright.language.scenes.said import Said
from hearthwright.language.scenes.scene import Scene
from hearthwright.model.errors import RequestError
from hearthwright.settlement.files import MODELS

_QUOTED = r"""(?:["\u201c\u201e\u00ab](?P<double>[^"\u201c\u201d\u00bb]+)["\u201c\u201d\u00bb]
|(?<!\w)['\u2018](?P<single>.+?)['\u2019](?!\w))"""
_SAYS = r"""(?:(?:that|which)\s+)?(?:says?|saying|reads?|reading|spells?|spelling|inscribed|labell?ed)
(?:\s+out)?|(?:with\s+)?the\s+(?:words?|text|inscription)"""
_WRITE = r"(?:write|spell)(?:\s+out)?(?:\s+the\s+(?:words?|text|name))?"
_CAPITALS = r"(?P<capitals>(?-i:[A-Z0-9][A-Z0-9!?'&.]+(?:\ +[A-Z0-9!?'&.]+\b[!?]*)*(?![a-z])))"
_CLAUSE = r"(?P<clause>.+?)(?=\s+(?:in|made|out\ of|on\ a|with)\s|,|\s+\d+\s+blocks|\s*$)"
_TEXTS = tuple(
    re.compile(pattern, re.IGNORECASE | re.VERBOSE | re.DOTALL)
    for pattern in (
        rf"(?:\b(?P<lead>{_WRITE}|{_SAYS})\s*:?\s*)?{_QUOTED}",
        rf"\b(?P<lead>{_WRITE}|{_SAYS})\s*:?\s+(?:{_CAPITALS}|{_CLAUSE})",
        rf"(?P<lead>)\b(?:{_CAPITALS}|(?P<greeting>welcome))(?=\s+(?-i:sign)\b)",
        r"(?P<lead>)(?<=\bsign):\s*" + _CLAUSE,
        rf"^\s*(?:my\s+|the\s+)?(?P<lead>text|name|words?)\s*:?\s+{_CAPITALS}",
        r"\b(?P<lead>called|named)\s+(?P<name>[\w'-]+(?-i:(?:\ [A-Z][\w'-]*)*))",
    )
)
_NAMING = re.compile(r"\b(?:called|named)\s*$", re.IGNORECASE)
_HEIGHTS = {"lettering": (5, 7, 12, 16, 24), "statue": (16, 18, 24, 36, 56), "mural": (16, 24, 48, 80, 128)}


def without_text(text: str) -> tuple[str, str | None]:
    """The request with "lettering" where it gives words to be written, and those words as they were typed."""
    found = next(filter(None, (each.search(text) for each in _TEXTS)), None)
    if not found:
        return text, None
    written = next(words for name, words in found.groupdict().items() if words and name != "lead")
    before, after = _NAMING.sub("", text[: found.start()]), text[found.end() :]
    alone = re.match(
        _WRITE if before.strip() else f"{_WRITE}|the|text|name|word", found["lead"] or "", re.IGNORECASE
    )
    return f"{before}{' lettering ' if alone else ' '}{after}", written.strip().replace("\\n", "\n")


def monument_scene(said: Said, written: str | None, file: Path | None) -> Scene | None:
    """None for a likeness, which words alone cannot give."""
    kinds = {each.value for each in said.mentions("monument") if not each.negated}
    if file and kinds and (file.suffix.lower() in MODELS or "mural" in kinds):
        scene = _statue(said, file) if file.suffix.lower() in MODELS else _mural(said, file)
    elif written and "statue" not in kinds and kinds & {"lettering", "mural"}:
        scene, written = _lettering(said, written), None
    elif file or not ("statue" in kinds or said.mentions("form")) or _is_a_likeness(said):
        return None
    else:
        scene = _statue(said, None)
    for each in (*said.mentions("monument"), *said.mentions("attachment")):
        said.take(each, f"kind: {scene.kind}" * (each.value != "attachment"))
    if written:
        said.understood.append((written, "the inscription"))
    if facing := next(said.left("facing"), None):
        said.take(facing, f"facing: {facing.get('facing')}")
    scene.fields |= {"plinth": said.flag("plinth"), "inscription": written}
    scene.fields["facing"] = facing and facing.get("facing")
    if land := setting(said):
        if land.get("landform", "hills") == "hills":
            land.setdefault("water", ["none"])  # a river would push it to the edge
        scene.fields["terrain"], scene.wishes = land, wishes_of(land)
    return scene


def lacking_input(said: Said) -> RequestError | None:
    """For a monument that could be built if more were given."""
    kinds = {each.value for each in said.mentions("monument")}
    if "mural" in kinds:
        remedy = "Give it with --picture FILE, or open the picture itself."
        return RequestError("A mural or pixel art is made from a picture, and none was given.", remedy=remedy)
    if "statue" in kinds:
        return RequestError(
            "The library has statues of a figure, an angel, an obelisk and a column, and no other likeness.",
            remedy=f"Ask for one of those, or give a 3D model ({', '.join(MODELS)}) in place of the words.",
        )
    if "lettering" in kinds:
        return RequestError("What should it say?", remedy='Quote the words: a sign that says "WELCOME".')
    return None


def _is_a_likeness(said: Said) -> bool:
    """ "statue of a dragon" and "pikachu statue" are. "weathered stone statue in a park" is not."""
    ours = "monument", "form", "stuff", "praise"
    known = {at for table in ours for each in said.mentions(table) for at in each.places}
    link = ""
    for term in said.terms:
        link = term.get("link") or link
        is_thing = not term.senses or (term.has("kind", "named", "building") and not term.has("material"))
        if is_thing and term.place not in known and link in ("", "want", "of", "like"):
            return True
        if term.words in ("me", "myself", "us") and link == "of":
            return True
    return False


def _height(said: Said, kind: str) -> int | None:
    height, size = said.measures("height").get("height"), said.size()
    if size is None and not height and (stature := said.one("stature", "height")):
        size = 3 if stature == "high" else 1
    return height or (None if size is None else _HEIGHTS[kind][size])


def _material(said: Said) -> str | None:
    from hearthwright.design.materials import ramp_of

    colour = next((each for each in said.left("colour") if each.get("colour") not in ("dark", "light")), None)
    named = next(said.left("material"), None)
    if colour and not colour.has("material"):
        dyed = named and named.get("material").rpartition("_")[2]
        if not named or dyed in ("wool", "concrete", "terracotta"):
            block = f"{colour.get('colour')}_{dyed or 'concrete'}"
            if not (stuff := said.mentions("stuff")) or stuff[0].places.start != colour.place + 1:
                for term in filter(None, (colour, named)):
                    said.take(term, f"material: {block.replace('_', ' ')}")
                return block
    if (stuff := said.mentions("stuff")) and not (named and " " in named.words):
        return said.one("stuff", "material")
    if named:
        said.take(named, f"material: {(block := ramp_of(named.get('material')).main).replace('_', ' ')}")
    return block if named else None


def _lettering(said: Said, written: str) -> Scene:
    said.understood.append((written, "the text"))
    fields = {"text": written, "height": _height(said, "lettering"), "wall": said.flag("wall")}
    return Scene("lettering", fields | {"material": _material(said)})


def _statue(said: Said, model: Path | None) -> Scene:
    fields: dict[str, Any] = {"model": model} if model else {"form": said.one("form")}
    return Scene("statue", fields | {"height": _height(said, "statue"), "material": _material(said)})


def _mural(said: Said, picture: Path) -> Scene:
    fields: dict[str, Any] = {"picture": picture, "blocks": said.every("block_set") or None}
    fields |= {"dither": said.flag("dither"), "frame": said.flag("frame"), "flat": said.flag("lying")}
    measures = said.measures("width", "depth", "height")
    if not measures and (size := said.size()) is not None:
        measures = {"width": _HEIGHTS["mural"][size]}
    sizes = {"width": measures.get("width"), "height": measures.get("height") or measures.get("depth")}
    return Scene("mural", fields | sizes)
