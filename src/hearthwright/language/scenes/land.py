"""The land that a request speaks of, whether as its subject or as its setting."""

from typing import Any

from hearthwright.language.scenes.said import Said
from hearthwright.language.scenes.scene import Scene

_SIDES = (48, 64, 96, 144, 192)
_RELIEFS = {"hills": (10, 30), "mountains": (28, 80), "canyon": (14, 44), "volcano": (24, 72)}
"""Of one that is called low, and of one that is called high."""
_SCENERY: dict[str, dict[str, Any]] = {
    "fjord": {"landform": "mountains", "water": ["coast"]},
    "beach": {"landform": "plains", "water": ["coast"]},
    "jungle": {"climate": "tropical", "planting": "forest"},
}


def setting(said: Said) -> dict[str, Any]:
    """The fields of a Terrain. Empty if nothing is said of the land."""
    if said.mentions("frozen"):
        said.unmet.append("ice (its water stays open)")
    scenery = _SCENERY.get(said.one("scenery", "land") or "", {})
    landform, climate = said.one("landform"), said.one("climate")
    water, dry = said.every("water"), said.every("water", negated=True)
    water = [each for each in water if each != "water"] or ["lake"] * bool(water)
    if not {"island", "lake"} & set(water):  # those have shores of their own
        water += [each for each in scenery.get("water", ()) if each not in water]
    planting = "none" if said.every("woods", negated=True) else said.one("planting")
    trees = next(said.left("species"), None)
    if trees and (
        woods := [each for each in said.mentions("woods") if 0 < each.places.start - trees.place <= 2]
    ):
        said.take(trees, f"trees: {trees.get('species')}")
    else:
        trees, woods = None, said.mentions("woods")
    for each in woods:
        said.take(each, "with trees" if each.value == "groves" else "planting: forest")
        planting = planting or each.value
    roughness = said.one("roughness")
    fields = {
        "landform": landform,
        "water": water or (["none"] if dry else None),
        "climate": climate,
        "planting": planting,
        "trees": trees and trees.get("species"),
        "roughness": roughness and {"gentle": 0.2, "rough": 0.85}[roughness],
    }
    return scenery | {name: value for name, value in fields.items() if value}


def wishes_of(land: dict[str, Any]) -> list[str]:
    waters = [each for each in land.get("water", ()) if each != "none"]
    return waters + ["trees"] * ("trees" in land or land.get("planting") == "forest")


def terrain_scene(said: Said) -> Scene | None:
    is_beach = any(each.value == "beach" for each in said.mentions("scenery"))
    fields, anything = setting(said), said.one("land", "kind")
    if not (fields or anything):
        return None
    if "landform" not in fields and fields.get("climate") == "desert":
        fields.setdefault("water", ["none"])
    measures, size = said.measures("width", "depth", "height"), said.size()
    side = measures.get("width") or measures.get("depth") or (None if size is None else _SIDES[size])
    relief, reliefs = measures.get("height"), _RELIEFS.get(fields.get("landform", ""))
    if reliefs and not relief and (stature := said.one("stature", "height")):
        relief = reliefs[stature == "high"]
    if is_beach and fields.get("landform") == "plains":  # low and warm, where the sand lies broadest
        fields, relief = {"climate": "tropical", "planting": "sparse"} | fields, relief or 5
    sizes = {"width": measures.get("width", side), "depth": measures.get("depth", side), "relief": relief}
    return Scene("terrain", fields | sizes, wishes=wishes_of(fields))
