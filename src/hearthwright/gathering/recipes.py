"""From items to what is found in the world."""

import re
from collections import Counter
from collections.abc import Mapping
from graphlib import TopologicalSorter

from hearthwright.blocks.families import COLOURS
from hearthwright.blocks.games import Game
from hearthwright.blocks.items import Recipe, items
from hearthwright.translation.states import name_in

_COLOUR = "|".join(COLOURS)
_COPPER = "(.*(?:copper|lightning_rod).*)"
_TREES = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry", "pale_oak")

# These can be crafted, but only by unpacking a block of them, or at more trouble than finding them.
_FOUND = re.compile(
    "coal|diamond|emerald|lapis_lazuli|redstone|raw_(iron|gold|copper)|wheat|slime_ball|resin_clump|honey_bottle"
    "|andesite|diorite|granite|clay|snow_block|packed_ice|blue_ice|magma_block|dripstone_block|amethyst_block"
    "|glowstone|melon|(melon|pumpkin)_seeds|nether_wart_block|white_wool|leather|muddy_mangrove_roots"
)

# What is made without a crafting table, or is not among its recipes. One of each ingredient makes one.
_CHANGED_FROM = {
    # Smelted
    "stone": "cobblestone",
    "deepslate": "cobbled_deepslate",
    "smooth_quartz": "quartz_block",
    "smooth_(stone|sandstone|red_sandstone|basalt)": r"\1",
    "cracked_(.*)": r"\1",
    "(iron|gold|copper)_ingot": r"raw_\1",
    "netherite_scrap": "ancient_debris",
    "glass": "sand",
    "brick": "clay_ball",
    "terracotta": "clay",
    "nether_brick": "netherrack",
    "resin_brick": "resin_clump",
    "(.*)_glazed_terracotta": r"\1_terracotta",
    "green_dye": "cactus",
    "dried_kelp": "kelp",
    "popped_chorus_fruit": "chorus_fruit",
    "sponge": "wet_sponge",
    # Stripped, carved, weathered, worn, dried or hardened
    "stripped_(.*)": r"\1",
    "carved_pumpkin": "pumpkin",
    "(?:exposed|weathered|oxidized)_copper": "copper_block",
    f"(?:exposed|weathered|oxidized)_{_COPPER}": r"\1",
    "(?:chipped|damaged)_anvil": "anvil",
    "dead_(.*coral.*)": r"\1",
    "(.*_concrete)": r"\1_powder",
    # Dyed, or grown
    f"({_COLOUR})_wool": r"white_wool \1_dye",
    f"({_COLOUR})_shulker_box": r"shulker_box \1_dye",
    "tall_grass": "short_grass bone_meal",
    "large_fern": "fern bone_meal",
}
_DUG = {"clay_ball": Recipe(4, {"clay": 1})}


def recipe_for(item: str, game: Game, wood: str = "oak") -> Recipe | None:
    """How the item is made, of `wood` where any will do; None if it is found."""
    known = items(game)
    if item not in known or _FOUND.fullmatch(item):
        return None
    for pattern, template in _CHANGED_FROM.items():
        if found := re.fullmatch(pattern, item):
            return Recipe(1, {name_in(part, game): 1 for part in found.expand(template).split()})
    recipe = _DUG.get(item, known[item].recipe)
    if recipe and recipe.any_wood:
        return Recipe(recipe.makes, {re.sub("^oak", wood, k): n for k, n in recipe.ingredients.items()})
    return recipe


def commonest_wood(wanted: Mapping[str, int], game: Game) -> str:
    """So that sticks and chests send nobody to another forest."""
    found = reduced({item: n for item, n in wanted.items() if any(t in item for t in _TREES)}, game)
    return max(_TREES, key=lambda tree: found[f"{tree}_log"] if f"{tree}_log" in items(game) else 0)


def reduced(wanted: Mapping[str, int], game: Game, wood: str = "oak") -> Counter[str]:
    """Each item is crafted once, for all its uses together, so a part of a craft is wasted only once."""
    recipes: dict[str, Recipe | None] = {}
    pending = list(wanted)
    while pending:
        if (item := pending.pop()) not in recipes:
            recipes[item] = recipe = recipe_for(item, game, wood)
            pending += recipe.ingredients if recipe else ()
    needs = {item: recipe.ingredients if recipe else {} for item, recipe in recipes.items()}
    totals = Counter(wanted)
    for item in reversed(list(TopologicalSorter(needs).static_order())):
        if recipe := recipes[item]:
            crafts = -(-totals.pop(item) // recipe.makes)
            totals.update({part: count * crafts for part, count in recipe.ingredients.items()})
    return totals
