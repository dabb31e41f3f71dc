"""Placements as vanilla commands. This needs nothing but RCON, and the other paths fall back on it."""

from collections import Counter
from collections.abc import Sequence

from hearthwright.blocks.sides import Cell
from hearthwright.commands.java import Target, java_commands
from hearthwright.commands.placement import Origin, Placement, Stage
from hearthwright.model.errors import CommandError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server.exchange import RETRIES, UncertainError, failure
from hearthwright.server.replies import Kind
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.server.writers.outcome import Failure

STAGE = "Placing"


class Filler:
    """Goes on past what the server refuses, and keeps that in `failures`."""

    def __init__(self, world: World, corner: Cell, tag: str | None, watcher: Watcher) -> None:
        self.world, self.watcher = world, watcher
        self.target = Target(
            game=world.game, origin=Origin(corner), longest=world.room, line_breaks=True, tag=tag
        )
        self.failures: list[Failure] = []
        self.notes: list[str] = []
        self.halted = False
        self._summoned: Counter[str] = Counter()

    def write(self, placements: Sequence[Placement]) -> None:
        for number, placement in enumerate(placements):
            self.pause(placement, number, len(placements))
            self.put(placement)

    def pause(self, coming: Placement, done: int, total: int) -> None:
        """Reports progress and heeds a cancel, but never between the halves of a door or a bed."""
        if not coming.completes_pair:
            self.watcher.step(STAGE, done, total)

    def put(self, placement: Placement) -> None:
        try:
            commands = java_commands(placement, self.target)
            if placement.stage == Stage.ENTITIES:
                self._summon(commands[0], placement)
                self._whole(commands[1:])
            else:
                self._whole(commands)
        except (CommandError, ServerError) as error:
            self.fail(placement, error)

    def fail(self, placement: Placement, error: CommandError | ServerError) -> None:
        self.failures.append(Failure.of(self.box_of(placement), error))

    def box_of(self, placement: Placement) -> Box:
        x, y, z = self.target.origin.corner
        low, high = ((x + east, y + up, z + south) for east, up, south in (placement.low, placement.high))
        return low, high

    def _whole(self, commands: Sequence[str]) -> None:
        """An `append` that may have run cannot be repeated, but the first command starts the data afresh."""
        for attempt in range(RETRIES + 1):
            try:
                for command in commands:
                    reply = self.world.run(command, repeatable=" append value " not in command)
                    # A `remove` whose first reply was lost finds nothing the second time.
                    if reply.kind is Kind.ABSENT and not command.startswith(("data remove", "tag ")):
                        raise failure(command, reply.text, "What this data belongs to is missing.")
                return
            except UncertainError:
                if attempt == RETRIES:
                    raise

    def _summon(self, command: str, placement: Placement) -> None:
        """After a lost reply, only the world can tell whether the entity came."""
        (x, y, z), kind = self.box_of(placement)[0], command.split()[1]
        ours = f",tag={self.target.tag}" if self.target.tag else ""
        here = f"@e[type={kind}{ours},x={x},y={y},z={z},dx=0,dy=0,dz=0]"
        for attempt in range(RETRIES + 1):
            try:
                self.world.run(command, repeatable=False)
                break
            except UncertainError:
                if (self.world.run(f"execute if entity {here}").count or 0) > self._summoned[here]:
                    break
                if attempt == RETRIES:
                    raise
        self._summoned[here] += 1
