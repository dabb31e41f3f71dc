"""Which block a cell holds. No command says, so the candidates are ruled out, the likeliest first."""

from collections.abc import Iterable, Sequence

from hearthwright.blocks.kinds import LOG, TERRAIN, WATER, named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.model.boxes import moved
from hearthwright.model.errors import ServerError
from hearthwright.server.questions import Questions, holds

_LIKELIEST_FIRST = (
    "air|stone|dirt|grass_block|water|(short_)?grass|(oak|birch|spruce)_(log|leaves)|cave_air|sand|gravel",
    "(tall_grass|(large_)?fern|poppy|dandelion|snow|vine|lava|netherrack|end_stone|bedrock|deepslate)",
    f"(?!stripped).*_(log|leaves)|{WATER}|(?!.*terracotta)({TERRAIN})",
    f"(oak|spruce|dark_oak|birch|cobblestone|stone|glass|brick).*|{LOG}|chest|barrel|lantern|(wall_)?torch",
)


class UnknownBlockError(ServerError):
    """A cell holds a block that the game's registry lacks."""


class Naming:
    def __init__(self, questions: Questions, likely: Iterable[BlockState]) -> None:
        self.questions = questions
        self.blocks = registry(questions.world.game)
        hinted = dict.fromkeys(state.name for state in likely if state.name in self.blocks)
        ranked = [
            name
            for pattern in _LIKELIEST_FIRST
            for name in self.blocks.names
            if named(BlockState(name), pattern)
        ]
        self._names = list(dict.fromkeys([*ranked[:12], *hinted, *ranked, *self.blocks.names]))

    def name_at(self, cell: Cell) -> str | None:
        """None for a block that this game's registry lacks."""
        name = self._first(cell, self._names)
        if name:
            # Blocks of one family come together, so the kin of a find move up with it.
            family = name.split("_")[0]
            kin = [each for each in self._names[12:] if each.split("_")[0] == family and family != name]
            self._names = list(dict.fromkeys([*self._names[:12], name, *kin[:20], *self._names]))
        return name

    def state_at(self, cell: Cell) -> BlockState | None:
        if not (name := self.name_at(cell)):
            return None
        found = {}
        for key, values in self.choices(name).items():
            patterns = {f"{name}[{key}={value}]": value for value in values[:-1]}
            found[key] = patterns.get(self._first(cell, list(patterns)) or "", values[-1])
        return BlockState(name, tuple(found.items()))

    def choices(self, name: str) -> dict[str, list[str]]:
        """The values of each property, with the default last."""
        record = self.blocks.records[name]
        return {
            key: sorted(values, key=record["defaults"][key].__eq__)
            for key, values in record["properties"].items()
        }

    def unknown(self, cell: Cell) -> UnknownBlockError:
        x, y, z = moved(self.questions.corner, cell)
        return UnknownBlockError(
            f"The block at {x} {y} {z} is not one of Java {self.blocks.game}, so it cannot be backed up. "
            "It may be a mod's, or a newer version's.",
            remedy="Remove that block, or choose another site.",
        )

    def _first(self, cell: Cell, patterns: Sequence[str]) -> str | None:
        answers = self.questions.each([holds(cell, pattern) for pattern in patterns], expecting=False)
        return next((pattern for pattern, true in zip(patterns, answers, strict=True) if true), None)
