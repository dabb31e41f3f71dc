"""The blocks that a user wants gone: groups, names, states and tags."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hearthwright.blocks.games import Game
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.server.patches import Patch
from hearthwright.server.replies import Kind
from hearthwright.server.world import World

_SIGNS = "#minecraft:all_signs"
_GROUPS = {
    "wellbores": "obsidian glowstone emerald_block diamond_block gold_block "
    "iron_block lapis_block redstone_block",
    "rigs": f"iron_bars smooth_stone_slab furnace hopper chest ladder rail powered_rail {_SIGNS}",
    "markers": "beacon sea_lantern end_rod torch wall_torch",
    "signs": _SIGNS,
}
GROUPS = _GROUPS | {"all": " ".join(_GROUPS.values())}
"""The first three are what EDIcraft draws."""
MOST_NAMES = 256

_TAG = re.compile(r"#([a-z0-9_.-]{1,100}:)?[a-z0-9_./-]{1,200}")


@dataclass(frozen=True)
class Choice:
    states: tuple[BlockState, ...]
    """A property that is left out matches any value."""
    tags: tuple[str, ...]

    @staticmethod
    def of(names: Iterable[str], game: Game) -> "Choice":
        typed = (name.strip().lower() for name in names)
        words = dict.fromkeys(
            w for name in typed for w in (GROUPS[name].split() if name in GROUPS else [name])
        )
        if len(words) > MOST_NAMES:
            raise HearthwrightError(f"That is over the limit of {MOST_NAMES} names.", remedy="Use a #tag.")
        tags = tuple(word for word in words if _TAG.fullmatch(word))
        states = tuple(block_named(word, game, also=GROUPS) for word in words if word not in tags)
        return Choice(states, tags)

    def check_tags(self, world: World, loaded: Cell) -> None:
        """Datapacks add tags, so only the server knows them."""
        for tag in self.tags:
            if world.attempt(_test(loaded, tag)).kind is Kind.NOT_UNDERSTOOD:
                raise HearthwrightError(
                    f"The server has no block tag {tag}.", remedy="Give one such as #minecraft:logs."
                )

    def within(self, world: World, site: Patch) -> Mask:
        """Asks the server about one cell of each kind of block, so the site must still stand."""
        build, tagged = site.build, set()
        numbers, firsts = np.unique(build.grid[site.known], return_index=True)
        cells = (np.argwhere(site.known)[firsts] + site.corner).tolist()
        samples = {build.palette[number].name: cell for number, cell in zip(numbers, cells, strict=True)}
        for name, (x, y, z) in samples.items():
            if name not in AIR_NAMES and any(
                world.run(_test((x, y, z), tag)).kind is Kind.PASSED for tag in self.tags
            ):
                tagged.add(name)
        return site.holding(lambda state: state.name in tagged or self._names(state))

    def _names(self, state: BlockState) -> bool:
        return any(
            each.name == state.name and set(each.properties) <= set(state.properties) for each in self.states
        )


def block_named(text: str, game: Game, also: Iterable[str] = ()) -> BlockState:
    """A block of that game other than air. `also` are further words to suggest."""
    blocks = registry(game)
    try:
        state = BlockState.parse(text.lower())
    except ValueError:
        state = BlockState("")
    if state.name not in blocks:
        raise HearthwrightError(
            f"{text[:60]!r} is not a block of Java {game.name}.",
            remedy=suggest(text[:60].removeprefix("minecraft:"), [*blocks.names, *also]),
        )
    if problems := blocks.problems(state):
        raise HearthwrightError(f"{problems[0]}.", remedy="Correct that property, or leave it out.")
    if state.name in AIR_NAMES:
        raise HearthwrightError(
            f"{state.name} is no block to remove or to fill with.", remedy="Name another."
        )
    return state


def _test(cell: Cell, tag: str) -> str:
    return f"execute if block {' '.join(map(str, cell))} {tag}"
