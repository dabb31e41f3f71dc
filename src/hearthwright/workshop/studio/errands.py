"""What a player may ask for. Nothing is forced or trusted, nobody is moved, and only their own is undone."""

from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import HearthwrightError
from hearthwright.server.occupants import locate
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.destinations import BEDROCK_SUFFIXES, Destination
from hearthwright.workshop.live import builds, placing, undoing
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.live.links import Link
from hearthwright.workshop.memory.history import Record
from hearthwright.workshop.sources import Source
from hearthwright.workshop.studio.pieces import Piece
from hearthwright.workshop.studio.studio import Studio


class Errands:
    """For one thread at a time. `game` is the version to build for where no server can be asked."""

    def __init__(self, studio: Studio, link: Link | None, game: str | None = None) -> None:
        self._studio, self._link, self._game = studio, link, game

    @property
    def can_place(self) -> bool:
        return bool(self._link and self._link.has_rights)

    def source(self, words: str) -> Source:
        return self._studio.from_words(words)

    def make(self, source: Source, seed: int) -> Piece:
        game = self._game
        if self.can_place and not game:
            with self._world() as world:
                game = world.game.name
        return self._studio.make(source, seed, Amendments(game=game))

    def export(self, player: str, piece: Piece, suffix: str, at: Cell | None) -> Path:
        """The name holds none of the player's words. `at` counts only for a format that has a place."""
        at = at and Destination(path=Path(f"any{suffix}")).placed_at(at).at
        build = piece.build
        mark = sha256(repr((build.name, build.palette, build.size, at)).encode() + build.grid.tobytes())
        name = f"{player.lstrip('.').lower()}-{mark.hexdigest()[:8]}{suffix}"
        game = "bedrock" if suffix in BEDROCK_SUFFIXES else None
        return self._studio.save(piece.id, name, game=game, at=at, overwrite=True)[0]

    def place(
        self, player: str, source: Source, *, at: Cell | None, seed: int, dry_run: bool, watcher: Watcher
    ) -> Changed:
        """In the player's dimension: at that place, or on the ground before them."""
        with self._world() as world:
            return placing.place(
                world,
                source,
                at=at,
                near=None if at else player,
                on_ground=not at,
                dimension=locate(world, player).dimension if at else None,
                seed=seed,
                amendments=Amendments(parallel=True),
                dry_run=dry_run,
                by=player,
                watcher=watcher,
            )

    def builds(self, player: str) -> list[Record]:
        """Those that stand, newest first."""
        with self._world() as world:
            return _own(world, player, None)

    def undo(self, player: str, number: int | None, watcher: Watcher) -> Changed:
        with self._world() as world:
            if not (own := _own(world, player, number)):
                raise HearthwrightError(f"You have no {_build(number)} to undo.")
            return undoing.undo(world, own[0].id, watcher=watcher)

    def resume(self, player: str, number: int | None, watcher: Watcher) -> Changed:
        with self._world() as world:
            if not (own := [each for each in _own(world, player, number) if each.resumable]):
                raise HearthwrightError(f"You have no unfinished {_build(number)}.")
            return placing.resume(world, own[0].id, watcher=watcher)

    def refuse_unless_able(self) -> Link:
        if not (self._link and self.can_place):
            lack = "there is no RCON" + (", and I am not an operator" if self._link else "")
            raise HearthwrightError(
                f"I cannot change this world: {lack}.", remedy="--dry-run and --export still work."
            )
        return self._link

    def _world(self) -> AbstractContextManager[World]:
        return self.refuse_unless_able().world()


def _own(world: World, player: str, number: int | None) -> list[Record]:
    return [
        each
        for each in builds.standing(world)
        if (each.details.get("by") or "").lower() == player.lower() and number in (None, each.id)
    ]


def _build(number: int | None) -> str:
    return "build" if number is None else f"build {number}"
