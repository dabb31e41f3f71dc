"""A blueprint's `palette`: a list of the blocks that it means to use, or an object of roles."""

from collections.abc import Mapping

from hearthwright.blocks.games import Game
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blueprint.limits import material_of
from hearthwright.blueprint.names import resolve_block
from hearthwright.model.errors import StepError, suggest

_MOST_FAULTS = 20


class Palette:
    def __init__(self, written: object, game: Game) -> None:
        self._game = game
        self._roles = dict(written) if isinstance(written, Mapping) else {}
        self._listed: set[str] = set()
        self.corrections: dict[str, None] = {}
        """Each once, in order."""
        self.faults: list[StepError] = []
        """Entries that name no block. A step that uses one is refused."""
        entries = list(self._roles.values()) if isinstance(written, Mapping) else written
        if not isinstance(entries, list | tuple) or not all(isinstance(each, str) for each in entries):
            raise StepError(
                "`palette` is neither a list of blocks nor an object of them.",
                remedy='Write it like ["stone", "glass"] or {"wall": "stone"}.',
            )
        for entry in dict.fromkeys(entries):
            try:
                self._listed.add(material_of(resolve_block(entry, game)[0].name))
            except StepError as error:
                self.faults.append(error)
            if len(self.faults) > _MOST_FAULTS:
                first = self.faults[0]
                message = f"Over {_MOST_FAULTS} entries of the palette are wrong. {first.message}"
                raise StepError(message, remedy=first.remedy)

    def lacks(self, state: BlockState) -> bool:
        """Only a list claims to be complete."""
        complete = bool(self._listed) and not self._roles
        return complete and state.name not in AIR_NAMES and material_of(state.name) not in self._listed

    def resolve(self, text: str) -> BlockState:
        """A block, `$role` or `$role[facing=east]`."""
        if not text.lstrip().startswith("$"):
            return self._block(text)
        role, bracket, properties = text.strip()[1:].partition("[")
        if role not in self._roles:
            raise StepError(
                f"The palette has no role {role!r:.40}.",
                remedy=suggest(role[:40], map(str, self._roles))
                if self._roles
                else 'Write the palette as an object, like {"wall": "stone"}.',
            )
        state = self._block(self._roles[role])
        return state.having(**dict(self._block(state.id + bracket + properties).properties))

    def _block(self, text: str) -> BlockState:
        state, correction = resolve_block(text, self._game)
        if correction:
            self.corrections[correction] = None
        return state
