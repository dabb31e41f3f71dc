"""For a block that a game lacks, one of the same shape and a like colour. The pairs are model-labelled."""

import re

from hearthwright.blocks.games import Game
from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.translation.states import fitted, name_in

_AGE = "(?:exposed_|weathered_|oxidized_)?"
_COPPER = f"(?:waxed_)?{_AGE}"

# The first pattern that matches decides. If the game lacks the result too, that is looked up in turn.
_SUBSTITUTES = {
    # 1.21
    "tuff_brick(s|_.*)": r"stone_brick\1",
    "polished_tuff_wall": "andesite_wall",
    "polished_tuff(.*)": r"polished_andesite\1",
    "tuff_(slab|stairs|wall)": r"andesite_\1",
    "chiseled_tuff(_bricks)?": "chiseled_stone_bricks",
    f"({_COPPER})chiseled_copper": r"\1cut_copper",
    f"{_COPPER}copper_grate": "mangrove_roots",  # it too lets light and water through
    # Wood, as iron does not open by hand.
    "(?:waxed_)?(?:weathered|oxidized)_copper_(door|trapdoor)": r"warped_\1",
    "(?:waxed_)?exposed_copper_(door|trapdoor)": r"jungle_\1",
    "(?:waxed_)?copper_(door|trapdoor)": r"acacia_\1",
    f"{_COPPER}copper_bulb": "redstone_lamp",
    "crafter": "crafting_table",
    "trial_spawner|vault": "spawner",
    "heavy_core": "skeleton_skull",
    # 1.21.4
    "(.*)pale_oak(?!_shelf)(.*)": r"\1birch\2",
    "pale_moss_(block|carpet)": r"moss_\1",
    "pale_hanging_moss": "cobweb",  # roots and vines could not hang from leaves and from each other
    "creaking_heart": "dark_oak_log",
    "resin_clump": "glow_lichen",
    "resin_block": "honeycomb_block",
    "resin_bricks": "cut_red_sandstone",
    "resin_brick_(.*)": r"red_sandstone_\1",
    "chiseled_resin_bricks": "chiseled_red_sandstone",
    "(potted_)?(?:open|closed)_eyeblossom": r"\1azure_bluet",
    # 1.21.5 to 1.21.8
    "bush|firefly_bush": "fern",
    "(short|tall)_dry_grass": "dead_bush",
    "cactus_flower": "pink_carpet",
    "wildflowers": "pink_petals",
    "leaf_litter": "brown_carpet",
    "test_(instance_)?block": "structure_block",
    "dried_ghast": "skeleton_skull",
    # 1.21.9
    "(.*)_shelf": r"\1_trapdoor",
    "copper_(torch|wall_torch)": r"\1",
    f"{_COPPER}copper_bars": "iron_bars",
    f"{_COPPER}copper_(chain|lantern|chest)": r"\1",
    f"{_COPPER}copper_golem_statue|{_COPPER}lightning_rod": "lightning_rod",
    # 26.1
    "(potted_)?golden_dandelion": r"\1dandelion",
    # Blocks newer than every table, by the shape that their names promise.
    ".*?_(planks|log|wood|leaves|sapling|door|trapdoor|fence|fence_gate|button|pressure_plate)": r"oak_\1",
    ".*?_((wall_)?(hanging_)?sign)": r"oak_\1",
    ".*_(stairs|slab|wall)": r"stone_brick_\1",
}

# What a substitute needs so as to stand as the block did.
_POSES = {".*_shelf": {"open": "true"}, ".*_statue": {"facing": "up"}}
_ALWAYS_LIT = {"redstone_lamp": "shroomlight"}
"""A lit bulb needs no power, but a lamp would go out."""


def substitute_for(name: str, game: Game | str) -> str | None:
    """The block of this game that stands in for one that it lacks; None for a block that no table knows."""
    while name not in registry(game):
        matches = ((re.fullmatch(pattern, name), result) for pattern, result in _SUBSTITUTES.items())
        other = next((found.expand(result) for found, result in matches if found), name)
        if other == name:
            return None
        name = name_in(other, game)
    return name


def substituted(state: BlockState, game: Game | str) -> BlockState | None:
    """The substitute for a state whose block the game lacks, with the properties that fit."""
    name = substitute_for(state.name, game)
    if name is None:
        return None
    pose = next((pose for names, pose in _POSES.items() if named(state, names)), {})
    return fitted(
        state.having(**pose), _ALWAYS_LIT.get(name, name) if state.get("lit") == "true" else name, game
    )
