"""Block names as people and language models write them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hearthwright.blocks.games import DEFAULT_GAME, GAMES, NEWEST_GAME, Game
from hearthwright.blocks.registry import Registry, registry
from hearthwright.blocks.state import BlockState
from hearthwright.model.errors import StepError, suggest
from hearthwright.translation.states import name_in

LONGEST_NAME = 400

_LOOSE = {
    "cobble": "cobblestone",
    "cobble_stone": "cobblestone",
    "mossy_cobble": "mossy_cobblestone",
    "grass": "grass_block",
    "path": "dirt_path",
    "hay": "hay_block",
    "hay_bale": "hay_block",
    "lapis_lazuli": "lapis_block",
    "pane": "glass_pane",
    "bars": "iron_bars",
    "workbench": "crafting_table",
    "wood": "oak_planks",
    **{
        part: f"oak_{part}" for part in ("planks", "log", "leaves", "door", "trapdoor", "fence", "fence_gate")
    },
    **{part: f"white_{part}" for part in ("wool", "carpet", "concrete", "stained_glass")},
    "bed": "red_bed",
    # Java before 1.13, and Bedrock.
    "stonebrick": "stone_bricks",
    "hardened_clay": "terracotta",
    "lit_pumpkin": "jack_o_lantern",
    "mob_spawner": "spawner",
    "noteblock": "note_block",
    "snow_layer": "snow",
    "waterlily": "lily_pad",
    "web": "cobweb",
    "deadbush": "dead_bush",
    "reeds": "sugar_cane",
    "end_bricks": "end_stone_bricks",
}
_AMBIGUOUS = {
    "redstone": "redstone_block or redstone_wire",
    "stairs": "oak_stairs or stone_stairs",
    "slab": "oak_slab or stone_slab",
    "wall": "cobblestone_wall or stone_brick_wall",
}
_RESPELLINGS = (
    ("grey", "gray"),
    ("^cobble_(?=stair|slab|wall)", "cobblestone_"),
    ("^wood(en)?_", "oak_"),
    ("trap_door", "trapdoor"),
    ("_(wood_)?planks?_(?=stair|slab|fence|door)|_wood(en)?_(?=plank|stair|slab|fence|door)", "_"),
    ("(?<=brick)s_|(?<=tile)s_|_block_(?=stair|slab|wall)", "_"),
    ("^block_of_(.*)", r"\1_block"),
)
_ENDINGS = (("(?<!s)$", "s"), ("(?<!s)s$", ""), ("es$", ""), ("ves$", "f"), ("f$", "ves"))
_BLOCK_ENDINGS = (("$", "_block"), ("_blocks?$", ""), ("_blocks?$", "s"))


@lru_cache(maxsize=4096)
def resolve_block(text: str, game: Game | str = DEFAULT_GAME) -> tuple[BlockState, str | None]:
    """The game's block, with only the properties written, and a sentence if it was read loosely.

    Raises StepError for a name that is unknown or could be two blocks, and for a bad property.
    """
    if len(text) > LONGEST_NAME:
        raise StepError(f"{text[:40]!r}... is too long for a block.", remedy="Give one block name.")
    written, bracket, properties = text.partition("[")
    written = written.strip()
    name = re.sub(r"\s*:\s*", ":", written.lower())
    modded = ":" in name and not name.startswith("minecraft:")
    try:
        state = BlockState.parse(
            (name if modded else re.sub(r"[\s-]+", "_", name)) + bracket + properties.lower()
        )
    except ValueError:
        raise StepError(
            f"{text!r} is not a block.", remedy="Write it like oak_stairs[facing=east]."
        ) from None
    if modded:
        return state, f"{state.id} is from a mod, so it is kept unchecked."
    blocks = registry(game)
    # Up to 1.20.2 `grass` is the plant, which only its full id asks for.
    exact = state.name in blocks and (state.name not in _LOOSE or ":" in name)
    state = BlockState(state.name if exact else _meant(state.name, blocks), state.properties)
    _check_properties(state, blocks)
    unchanged = state.name == written.removeprefix("minecraft:")
    return state, None if unchanged else f"{written!r} was read as {state.name}."


def _spellings(name: str) -> Iterator[list[str]]:
    """Rounds of other spellings, the nearest first."""
    yield [name]
    for pattern, replacement in _RESPELLINGS:
        name = re.sub(pattern, replacement, name)
    yield [name]
    for endings in _ENDINGS, _BLOCK_ENDINGS:
        yield [re.sub(pattern, replacement, name) for pattern, replacement in endings]


def _meant(name: str, blocks: Registry) -> str:
    for spellings in _spellings(name):
        if choice := next(filter(None, map(_AMBIGUOUS.get, spellings)), None):
            raise StepError(f"{name!r} could be several blocks.", remedy=f"Say which, such as {choice}.")
        found = {name_in(_LOOSE.get(each, each), blocks.game) for each in spellings} & blocks.names
        if len(found) == 1:
            return found.pop()
        if found:
            raise StepError(f"{name!r} could be several blocks.", remedy=f"Say {' or '.join(sorted(found))}.")
    if f"{name}_planks" in blocks:
        raise StepError(f"{name!r} could be several blocks.", remedy=f"Say which, such as {name}_planks.")
    unknown = f"{name!r} is not a block of Java {blocks.game}."
    if name in registry(NEWEST_GAME):
        first = next(game for game in GAMES if name in registry(game))
        raise StepError(unknown, remedy=f"Build for {first} or later, or choose another block.")
    remedy = suggest(name, blocks.names)
    raise StepError(unknown, remedy=remedy if remedy.endswith("?") else "Use a block id, such as oak_planks.")


def _check_properties(state: BlockState, blocks: Registry) -> None:
    domains = blocks.records[state.name]["properties"]
    for key, value in state.properties:
        if key not in domains:
            remedy = suggest(key, domains) if domains else "Leave out the brackets."
            raise StepError(f"{state.name} has no property {key!r}.", remedy=remedy)
        if value not in domains[key]:
            raise StepError(f"{state.name} cannot have {key}={value}.", remedy=suggest(value, domains[key]))
