"""What burns, and where fire and lava start new fires. Soul fire and campfires start none."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product

from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import STEP, Cell, beside
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blocks.support import solid

_WOOD = "(stripped_)?(oak|spruce|birch|jungle|acacia|cherry|dark_oak|pale_oak|mangrove|bamboo(_mosaic)?)"
_FUEL = (
    f"{_WOOD}(_(planks|slab|stairs|fence|fence_gate|shelf|log|wood|block|roots))?|.*_(leaves|wool)"
    "|(?!moss).*_carpet|pale_(moss_block|hanging_moss)|(firefly_)?bush|.*_dry_grass"
    "|bookshelf|tnt|(short|tall)_grass|(large_)?fern|dead_bush|sunflower|lilac|rose_bush|peony|pitcher_plant"
    "|vine|lectern|composter|beehive|bee_nest|hanging_roots|glow_lichen"
)
_SPARED_BY_LAVA = (
    "(?!potted).*_tulip|dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower|torchflower"
    "|lily_of_the_valley|wither_rose|pink_petals|coal_block|hay_block|target|dried_kelp_block|scaffolding"
    "|sweet_berry_bush|cave_vines.*|spore_blossom|(flowering_)?azalea|.*_dripleaf(_stem)?"
    "|(open|closed)_eyeblossom|golden_dandelion|wildflowers|leaf_litter|cactus_flower"
)
_KINDLING = (
    f"{_WOOD}_(door|trapdoor|pressure_plate|.*sign)|.*_(bed|banner)|(trapped_)?chest|barrel|loom|jukebox"
    "|(crafting|cartography|fletching|smithing)_table|note_block|chiseled_bookshelf|daylight_detector"
    "|.*campfire|.*mushroom_(block|stem)"
)

Look = Callable[[Cell], BlockState]


@lru_cache(maxsize=8192)
def burns(state: BlockState) -> bool:
    """Whether fire spreads to the block and consumes it. Doors, chests and nether wood do not burn."""
    known_and_dry = state.name in all_blocks() and state.get("waterlogged") != "true"
    return known_and_dry and named(state, f"{_FUEL}|{_SPARED_BY_LAVA}")


def _lit_by_lava(state: BlockState) -> bool:
    return state.name in all_blocks() and named(state, f"{_FUEL}|{_KINDLING}")


def _touching(look: Look, cell: Cell, test: Callable[[BlockState], bool]) -> list[Cell]:
    return [other for direction in STEP if test(look(other := beside(cell, direction)))]


def _layer(cell: Cell, rise: int) -> list[Cell]:
    x, y, z = cell
    return [(x + dx, y + rise, z + dz) for dx, dz in product((0, -1, 1), repeat=2)]


def caught_from_fire(look: Look, fire: Cell) -> Iterator[Cell]:
    """Fire leaps, through walls too, to air one block aside, one down and four up."""
    touched = _touching(look, fire, burns)
    yield from touched
    # With nothing to feed on, a fire spreads only from a block on which it burns for ever.
    if touched or named(look(beside(fire, "down")), "netherrack|magma_block"):
        for cell in (cell for rise in (0, 1, -1, 2, 3, 4) for cell in _layer(fire, rise)):
            if look(cell).name in AIR_NAMES:
                yield from _touching(look, cell, burns)


def caught_from_lava(look: Look, lava: Cell) -> Iterator[Cell]:
    """Lava lights air within two steps upwards, each one block aside at most, unless a solid is between."""
    first = _layer(lava, 1)
    second = [cell for step in first if not solid(look(step)) for cell in _layer(step, 1)]
    for cell in dict.fromkeys(first + second):
        if look(cell).name in AIR_NAMES and _touching(look, cell, _lit_by_lava):
            # The flame harms only what burns, but it may be lit on a door or a chest.
            yield from _touching(look, cell, burns)
