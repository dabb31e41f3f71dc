"""A live server, for a Python script."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Literal

from hearthwright.blocks.sides import Cell
from hearthwright.blueprint.plans.reading import Plan
from hearthwright.design.parts import Design
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.settlement.composition import Composition
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live import builds, connecting, placing, undoing
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.sources import DesignSource, Finished, Source

Progress = Callable[[str, int, int], None]


class Server:
    """Made by `connect`, and for one thread at a time. `progress` gets a stage, a count and a total."""

    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def game(self) -> str:
        """Its Java version."""
        return self._world.game.name

    def place(
        self,
        source: Build | Design | Composition | Plan,
        *,
        at: Cell | None = None,
        near: str | None = None,
        on_ground: bool = False,
        dimension: str | None = None,
        seed: int = 0,
        rotate: int = 0,
        mirror: Literal["x", "z"] | None = None,
        substitute: bool = False,
        method: str = "auto",
        world_folder: str | PathLike[str] | None = None,
        trust: bool = False,
        force: bool = False,
        move_players: bool = False,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> Changed:
        """As `hearthwright place`. What makes that exit with 1 gives a result that is not `ok`."""
        return placing.place(
            self._world,
            _source(source),
            at=at,
            near=near,
            on_ground=on_ground,
            dimension=dimension,
            seed=seed,
            conversion=Conversion(rotate=rotate, mirror=mirror, substitute=substitute),
            method=method,
            folder=None if world_folder is None else Path(world_folder),
            trust=trust,
            force=force,
            move_players=move_players,
            dry_run=dry_run,
            watcher=Watcher(progress),
        )

    def undo(
        self,
        id: int | None = None,
        *,
        force: bool = False,
        move_players: bool = False,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> Changed:
        """Takes back the change with that `id`, or the latest."""
        watcher = Watcher(progress)
        return undoing.undo(
            self._world, id, force=force, move_players=move_players, dry_run=dry_run, watcher=watcher
        )

    def builds(self) -> tuple[builds.Listed, ...]:
        return builds.builds(self._world).builds

    def release(self, id: int) -> None:
        """Deletes a backup. The build stays, and can no longer be undone."""
        builds.release(self._world, id)


@contextmanager
def connect(
    *, host: str | None = None, port: int | None = None, password: str | None = None, game: str | None = None
) -> Iterator[Server]:
    """Logs in over RCON. What is left out comes from the environment or `.env`. Raises UnreachableError."""
    settings = connecting.ServerSettings.given(host=host, port=port, password=password, game=game)
    with connecting.connect(settings) as world:
        yield Server(world)


def _source(source: object) -> Source:
    if isinstance(source, Build):
        return Finished(source)
    if isinstance(source, Plan):
        return Finished(source.build, source)
    if isinstance(source, Design | Composition):
        return DesignSource(source)
    raise HearthwrightError(
        f"A {type(source).__name__} cannot be placed.",
        remedy="Give a Build, a Design or a Plan. For a file, use load, load_design or load_plan.",
    )
