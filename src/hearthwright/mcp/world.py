"""Tools for a live server."""

from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult
from pydantic import Field

from hearthwright.mcp.replies import USUAL_WAIT, BuildId, Coordinate, Point, Wait, awaited, hints
from hearthwright.workshop.live.timekeeping import TIMES
from hearthwright.workshop.studio import Studio

Dimension = Annotated[str | None, Field(description="overworld (the default), nether, end or an id.")]
DryRun = Annotated[bool, Field(description="Change nothing, and report what would happen.")]
Token = Annotated[
    str | None, Field(description="From a dry run whose other arguments were the same. It works once.")
]
Force = Annotated[bool, Field(description="Go on over other builds or players' edits. Ask the user first.")]
MovePlayers = Annotated[bool, Field(description="Move players and pets off the site, instead of refusing.")]


def add_tools(server: MCPServer, studio: Studio) -> None:
    _add_reading(server, studio)
    _add_building(server, studio)
    _add_tidying(server, studio)


def _add_reading(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Check the server", annotations=hints(reads=True, outside=True))
    async def server_status() -> CallToolResult:
        """Whether the Minecraft server answers, with its version, heights, clock and number of players."""
        return await awaited(studio.status())

    @server.tool(title="Survey the ground", annotations=hints(reads=True, outside=True))
    async def survey(
        centre: Annotated[
            list[Coordinate] | None, Field(min_length=2, max_length=2, description="[x, z] of its middle.")
        ] = None,
        near: Annotated[str | None, Field(description="A player to survey round, instead.")] = None,
        width: Annotated[int, Field(ge=1, description="In blocks, along x.")] = 48,
        depth: Annotated[int, Field(ge=1, description="In blocks, along z.")] = 48,
        dimension: Dimension = None,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Read real ground, to choose where to build: its level, water, trees, buildings and the flattest
        open area. No block is changed."""
        middle = (centre[0], centre[1]) if centre else None
        job = studio.survey(centre=middle, near=near, size=(width, depth), dimension=dimension)
        return await awaited(job, wait_seconds)

    @server.tool(title="List the world's changes", annotations=hints(reads=True, outside=True))
    async def history() -> CallToolResult:
        """What was placed and cleared in this world, newest first, with each one's box and status. Those
        with an `id` are ours, and `undo` takes that id."""
        return await awaited(studio.history())


def _add_building(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Place a build", annotations=hints(destroys=True, outside=True))
    async def place(
        build_id: BuildId,
        at: Annotated[
            Point | None,
            Field(
                description="[x, y, z] for the build's anchor. For a house, y is where a player's feet are."
            ),
        ] = None,
        near: Annotated[
            str | None, Field(description="A player, instead: it goes in front of where they then stand.")
        ] = None,
        on_ground: Annotated[
            bool, Field(description="Fit it to the real terrain round that x and z. The y is ignored.")
        ] = False,
        rotate: Annotated[Literal[0, 90, 180, 270], Field(description="Degrees clockwise.")] = 0,
        mirror: Annotated[Literal["x", "z"] | None, Field(description="The axis to flip.")] = None,
        dimension: Dimension = None,
        substitute: Annotated[
            bool, Field(description="Use similar blocks for those the game lacks.")
        ] = False,
        force: Force = False,
        move_players: MovePlayers = False,
        dry_run: DryRun = False,
        token: Token = None,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Put a build in the live world: back up, write, verify. It takes two calls. First dry_run=true,
        which gives the box from `low` to `high`, what is in the way and, if `ok`, a token. Then the same
        arguments with that token and no dry_run. The result's `id` is for `undo`. If it was cut short, the
        same two calls finish it. A plan needs neither `at` nor `near`."""
        job = studio.place(
            build_id,
            at=(at[0], at[1], at[2]) if at else None,
            near=near,
            on_ground=on_ground,
            rotate=rotate,
            mirror=mirror,
            dimension=dimension,
            substitute=substitute,
            force=force,
            move_players=move_players,
            dry_run=dry_run,
            token=token,
        )
        return await awaited(job, wait_seconds)

    @server.tool(title="Undo a change", annotations=hints(destroys=True, outside=True))
    async def undo(
        id: Annotated[
            int | None,
            Field(ge=1, lt=2**53, description="From place, clear or history. Default: the latest."),
        ] = None,
        force: Force = False,
        move_players: MovePlayers = False,
        dry_run: DryRun = False,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Put back what a `place` or a `clear` replaced. It is refused, with `ok` false, if players have
        changed those blocks since."""
        job = studio.undo(id, force=force, move_players=move_players, dry_run=dry_run)
        return await awaited(job, wait_seconds)


def _add_tidying(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Clear a region", annotations=hints(destroys=True, outside=True))
    async def clear(
        corner: Annotated[Point, Field(description="[x, y, z] of one corner.")],
        opposite: Annotated[Point, Field(description="[x, y, z] of the opposite one. Both are included.")],
        blocks: Annotated[
            list[str] | None,
            Field(
                max_length=100,
                description="Remove only these block names, #tags or groups; [] removes nothing. "
                "Left out, EVERYTHING in the region goes, the ground too.",
            ),
        ] = None,
        repair_terrain: Annotated[bool, Field(description="Then fill the air within `layers`.")] = False,
        layers: Annotated[
            list[str] | None,
            Field(max_length=100, description='For repair_terrain: ["dirt=60..62", "grass_block=63"].'),
        ] = None,
        dimension: Dimension = None,
        move_players: MovePlayers = False,
        dry_run: DryRun = False,
        token: Token = None,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Remove blocks from a box of the live world, whoever put them there, after a backup. To remove
        something that `place` made, use `undo`. It takes two calls. First dry_run=true, which counts what
        would go and gives a token: show the user. Then the same arguments with that token and no dry_run."""
        job = studio.clear(
            (corner[0], corner[1], corner[2]),
            (opposite[0], opposite[1], opposite[2]),
            blocks=blocks,
            repair_terrain=repair_terrain,
            layers=layers,
            dimension=dimension,
            move_players=move_players,
            dry_run=dry_run,
            token=token,
        )
        return await awaited(job, wait_seconds)

    @server.tool(title="Lock the time of day", annotations=hints(repeatable=True, outside=True))
    async def lock_time(
        time: Annotated[
            str | int, Field(description=f"{', '.join(TIMES)}, ticks from 0 to 24000, or `unlock`.")
        ] = "day",
        dry_run: DryRun = False,
    ) -> CallToolResult:
        """Stop the world's clock at a time of day, or start it again with `unlock`. It gives the clock
        before and after."""
        is_unlock = str(time).strip().lower() == "unlock"
        return await awaited(studio.lock_time(None if is_unlock else time, dry_run=dry_run))
