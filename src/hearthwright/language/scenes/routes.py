"""Roads and railways, and the sites that they call at."""

import re

from hearthwright.language.scenes.land import setting, wishes_of
from hearthwright.language.scenes.said import Said
from hearthwright.language.scenes.scene import Scene
from hearthwright.model.errors import RequestError
from hearthwright.settlement.transit.spec import MOST_SITES, SITE_NAMES

_SITES = re.compile(
    r"\b(?:from|between|linking|connecting|joining|(?:that|which) (?:links|connects|joins)|calling at)"
    r"\s+(.+?)(?=,?\s+(?:with|through|over|across|along|in|on|made|paved|that|which|please)\b|"
    r",\s*\d|\s+\d+\s+(?:blocks?|wide|long)\b|[.;!?]*\s*$)",
    re.IGNORECASE,
)
_NEXT = re.compile(r"\s*(?:,\s*(?:and\s|then\s)?|\s(?:and then|and|to|then)\s)\s*(?:to\s+)?", re.IGNORECASE)
_SIDES = (64, 80, 128, 176, 224)
_WIDTHS = {"narrow": 2, "wide": 5}


def route_scene(said: Said, subject: str, text: str) -> Scene | None:
    """None for a way of another sort, such as a canal."""
    head = Said(subject)
    if not (head.mentions("route") or head.mentions("crossing")) or head.mentions("other_route"):
        return None
    kinds = said.mentions("route")
    kind = "railway" if any(each.value == "railway" and not each.negated for each in kinds) else "road"
    for each in (each for each in kinds if each.value == kind):
        said.take(each, f"kind: {kind}")
    names = _site_names(text)
    count = 0 if names else _count_of_sites(said)
    said.take_name(" ".join(name for name in names if name[0].isupper()))  # "the lake" is land too
    paving = said.one("paving") if kind == "road" else None
    crossings, land = said.every("crossing"), setting(said)
    said.take_name(" ".join(names))
    for each in said.mentions("joining"):
        said.take(each)
    if "tunnel" in crossings:
        land.setdefault("landform", "mountains")
    if "bridge" in crossings and land.get("landform") != "canyon":
        land.setdefault("water", ["river"])
    wishes = [*["rails"] * (kind == "railway"), *crossings, *wishes_of(land), *said.every("of_a_route")]
    scene = Scene("route", {"kind": kind, "paving": paving}, wishes=wishes)
    if names:
        scene.fields["sites"] = [name if name[0].isupper() else name.capitalize() for name in names]
        said.understood.append((", ".join(names), "its sites"))
    elif count:
        scene.fields["sites"] = list(SITE_NAMES[:count])
    if kind == "road":
        breadth = said.measures("width").get("width")
        scene.fields["width"] = breadth or _WIDTHS.get(said.one("breadth", "width") or "")
    if length := said.measures("depth").get("depth"):
        land |= {"width": length, "depth": min(length, _SIDES[1])}
        scene.remarks.append(f"Its land is {length} blocks long, and the {kind} winds within that.")
    elif (size := said.size()) is not None:
        land |= {"width": _SIDES[size], "depth": _SIDES[size]}
    scene.fields["terrain"] = land or None
    return scene


def _count_of_sites(said: Said) -> int:
    """As in "connecting three towns". 0 if they are not counted."""
    for sites in said.mentions("site"):
        if number := said.number_of(sites):
            count = int(number.get("number"))
            if not 2 <= count <= MOST_SITES:
                raise RequestError(
                    f"A route calls at 2 to {MOST_SITES} sites, not {count}.",
                    remedy="Ask for another number.",
                )
            said.take(number, f"{count} sites")
            said.take(sites, "each a named stop")
            return count
    return 0


def _site_names(text: str) -> list[str]:
    """As they were typed, in the order of travel."""
    if not (found := _SITES.search(" ".join(text.split()))):
        return []
    ends, _, between = re.sub(r"(?i)\s+via\s+", "\n", found[1]).partition("\n")
    *first, last = _NEXT.split(ends)
    listed = (*first, *(_NEXT.split(between) if between else ()), last)
    names = [re.sub(r"(?i)^(the|my|our|an?)\s+", "", each).strip("\"'\u201c\u201d ") for each in listed]
    return names if len(names) > 1 and all(names) else []
