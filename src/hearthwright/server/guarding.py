"""Keeping players and animals out of a box while it changes."""

from time import monotonic

from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import moved
from hearthwright.model.errors import ServerError
from hearthwright.model.layout import Box
from hearthwright.server.occupants import Occupant, move_out, occupants
from hearthwright.server.patches import Patch
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World

_SECONDS = 1.0
_TRIPS = 100


class OccupiedError(ServerError):
    """A player stands where blocks are to change."""


def in_the_way(occupant: Occupant) -> OccupiedError:
    return OccupiedError(
        f"{occupant.name} stands on the site, at {' '.join(f'{at:.0f}' for at in occupant.position)}.",
        remedy="Ask them to step away, or add --move-players.",
    )


def at_risk(frame: Patch, changing: Mask) -> Box:
    """Whoever stands in this box could be buried, or lose the ground under their feet."""
    low, high = frame.bounds(changing)
    return low, moved(high, (0, 1, 0))


class Guard(Watcher):
    """A Watcher that looks at the site again at each new stage, and every second or hundred commands."""

    def __init__(
        self,
        world: World,
        box: Box | None,
        outer: Watcher,
        *,
        move_players: bool,
        ignoring: str | None = None,
    ) -> None:
        super().__init__()
        self.moved: list[Occupant] = []
        self._world, self._box, self._outer = world, box, outer
        self._move_players, self._ignoring = move_players, ignoring
        self._stage, self._time, self._trips = "", 0.0, 0

    @property
    def cancelled(self) -> bool:
        return self._outer.cancelled

    def step(self, stage: str, done: int, total: int) -> None:
        self._outer.step(stage, done, total)
        is_due = monotonic() - self._time > _SECONDS or self._world.trips - self._trips > _TRIPS
        if is_due or stage != self._stage:
            self._stage = stage
            self.look()

    def look(self) -> None:
        """Moves the animals out. Raises OccupiedError for a player, unless they may be moved too."""
        if self._box is None:
            return
        found = [o for o in occupants(self._world, self._box, ignoring=self._ignoring) if o.kind != "fixture"]
        if not self._move_players and (player := next((o for o in found if o.kind == "player"), None)):
            raise in_the_way(player)
        if found:
            self.moved += move_out(
                self._world, self._box, players=self._move_players, ignoring=self._ignoring
            )
        self._time, self._trips = monotonic(), self._world.trips
