"""Distil each game's items, with one crafting recipe for each, from the npm package minecraft-data (MIT).

npm install --prefix DIR minecraft-data@3.119.0
python scripts/distil_items.py DIR/node_modules/minecraft-data
"""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from distil_blocks import read_json, write_tables

from hearthwright.blocks.families import COLOURS
from hearthwright.blocks.registry import registry

# Of an item's recipes, the one with the fewest kinds of ingredient that are not listed here is kept.
USUAL = re.compile(
    "oak_(planks|slab|log)|stick|coal|cobblestone|vine|soul_sand|egg|sugar_cane|bone|honeycomb|(red_)?sandstone"
    "|(quartz|purpur|copper)_block|.*_ingot|(red|brown)_mushroom|poppy|dandelion|bone_meal|ink_sac|lapis_lazuli"
    "|sand|white_wool|netherite_scrap|(crimson|warped)_stem"
    "|cocoa_beans|orange_tulip|pink_tulip|allium|blue_orchid|azure_bluet|(white|black|blue|green|red)_dye"
)
# minecraft-data lacks these recipes for this release, so they come from the next.
MISSING = {"1.21.4": ("1.21.8", re.compile(".*resin_.*|creaking_heart"))}
COLOURED = re.compile(f"(?:{'|'.join(COLOURS)})_(wool|bed|carpet|harness)")


def ingredients(recipe: dict[str, Any], names: dict[int, str]) -> Counter[str]:
    rows = recipe["inShape"] if "inShape" in recipe else [recipe["ingredients"]]
    return Counter(names[number] for row in rows for number in row if number is not None)


def dyes_again(item: str, parts: Counter[str]) -> bool:
    own = COLOURED.fullmatch(item)
    return bool(own and any(part.endswith(f"_{own[1]}") for part in parts))


def best_recipe(item: str, recipes: list[tuple[int, Counter[str]]]) -> list[Any] | None:
    """Yield, ingredients, and whether another wood will do in place of oak."""
    fresh = [
        (count, parts)
        for count, parts in recipes
        if count and item not in parts and not dyes_again(item, parts)
    ]
    if not fresh:
        return None

    def oddness(recipe: tuple[int, Counter[str]]) -> tuple[Any, ...]:
        parts = recipe[1]
        waxed_last = "honeycomb" in parts
        return not waxed_last, sum(not USUAL.fullmatch(part) for part in parts), len(parts), sorted(parts)

    count, parts = min(fresh, key=oddness)
    woods = {part for _, others in fresh for part in others if part.endswith(("_planks", "_slab", "_log"))}
    any_wood = any(part.startswith("oak_") for part in parts) and any("oak" not in wood for wood in woods)
    return [count, dict(sorted(parts.items())), any_wood]


def distil(package: Path, game: str) -> dict[str, Any]:
    root = package / "minecraft-data" / "data"
    folders = read_json(root / "dataPaths.json")["pc"][game]
    listed = read_json(root / folders["items"] / "items.json")
    names = {item["id"]: item["name"] for item in listed}
    known = registry(game).item_names
    recipes = {}
    for number, theirs in read_json(root / folders["recipes"] / "recipes.json").items():
        options = [(recipe["result"]["count"], ingredients(recipe, names)) for recipe in theirs]
        possible = [(count, parts) for count, parts in options if known.issuperset(parts)]
        item = names[int(number)]
        if item in known and (recipe := best_recipe(item, possible)):
            recipes[item] = recipe
    if game in MISSING:
        later, pattern = MISSING[game]
        recipes |= {k: v for k, v in distil(package, later)["recipes"].items() if pattern.fullmatch(k)}
    return {
        "credit": f"Distilled from minecraft-data {read_json(package / 'package.json')['version']} (MIT)",
        "items": {i["name"]: [i["displayName"], i["stackSize"]] for i in listed if i["name"] in known},
        "recipes": recipes,
    }


if __name__ == "__main__":
    write_tables(__doc__, "items", distil)
