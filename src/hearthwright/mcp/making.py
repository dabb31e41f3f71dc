"""Tools that make, show and save builds. None needs a server."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult
from pydantic import Field

from hearthwright.mcp import summaries
from hearthwright.mcp.replies import USUAL_WAIT, BuildId, Point, Wait, awaited, hints
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import Source
from hearthwright.workshop.studio import FORMATS, SUFFIXES, Piece, Studio

View = Literal[
    "southeast", "southwest", "northeast", "northwest", "exterior", "cutaway", "plan", "interior", "sheet"
]
_SIZES = {"sheet": (360, 270), "interior": (360, 270), "exterior": (480, 360), "cutaway": (560, 420)}
_SIZE = (800, 600)
_MOST_FINDINGS = 100
_WRITTEN = ", ".join(f".{suffix} ({label})" for suffix, label in FORMATS.items())


def add_tools(server: MCPServer, studio: Studio) -> None:
    _add_building(server, studio)
    _add_looking(server, studio)
    _add_saving(server, studio)


def _add_building(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Make a build", annotations=hints(reads=True, outside=True))
    async def build(
        words: Annotated[
            str | None, Field(description='Such as "two-storey oak cottage with a porch and a slate roof".')
        ] = None,
        example: Annotated[str | None, Field(description="A name from get_examples.")] = None,
        design: Annotated[
            dict[str, Any] | None,
            Field(description='Of a house, or such as {"composition": "village"}. See get_design_schema.'),
        ] = None,
        blueprint: Annotated[
            dict[str, Any] | None,
            Field(
                description='For anything else: {"name": "Pad", "steps": [{"op": "fill", "block": '
                '"stone", "from": [0,0,0], "to": [4,0,4]}]}. See get_guide("operations").'
            ),
        ] = None,
        plan: Annotated[str | None, Field(description='A plan.toon as text. See get_guide("plans").')] = None,
        file: Annotated[
            str | None, Field(description=f"A path relative to the workspace: {', '.join(SUFFIXES)}.")
        ] = None,
        seed: Annotated[
            int, Field(gt=-(2**53), lt=2**53, description="Each seed gives another house for one request.")
        ] = 0,
        parameters: Annotated[
            dict[str, str | int | float] | None, Field(description="Values for a blueprint's template.")
        ] = None,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Make a building and check it, from exactly one of words, example, design, blueprint, plan or file.
        Words and designs give furnished houses, villages, towns, gardens, roads, terrain and monuments. A
        picture file gives a mural, and a 3D model a statue.
        Nothing is saved or placed: the result has a build_id for
        the other tools. Read `account` for words that were not used. If `ok` is false, the findings say
        why, and it can be previewed but not placed."""
        values = {name: str(value) for name, value in (parameters or {}).items()}
        sources: dict[str, tuple[Any, Callable[[Any], Source]]] = {
            "words": (words, studio.from_words),
            "example": (example, lambda name: studio.from_example(name, parameters=values)),
            "design": (design, studio.from_design),
            "blueprint": (blueprint, lambda document: studio.from_blueprint(document, parameters=values)),
            "plan": (plan, studio.from_plan),
            "file": (file, lambda name: studio.from_file(name, parameters=values)),
        }
        given = [name for name, (value, _) in sources.items() if value not in (None, "")]
        if len(given) != 1:
            raise HearthwrightError(
                f"It was given {' and '.join(given) or 'nothing to build'}.",
                remedy=f"Give exactly one of {', '.join(sources)}.",
            )
        if values and given[0] in ("words", "design", "plan"):
            raise HearthwrightError("Only a blueprint has parameters.", remedy="Leave them out.")
        value, source = sources[given[0]]

        def build() -> Piece:
            return studio.make(source(value), seed)

        return await awaited(studio.start(build), wait_seconds)

    @server.tool(title="Revise a house", annotations=hints(reads=True))
    async def revise(
        build_id: BuildId,
        words: Annotated[str, Field(description='Such as "slate roof, add a porch" or "no chimney".')],
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """Change a house by words and keep the rest as it is. It gives a new build_id, and the old one stays
        good. Only for a build that is `revisable`."""
        return await awaited(studio.start(studio.revise, build_id, words), wait_seconds)


def _add_looking(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Check a build", annotations=hints(reads=True))
    async def check(build_id: BuildId) -> CallToolResult:
        """The full report on a build's blocks: each finding with its position and remedy, a score for its
        looks from 0 to 1 with advice on the weakest parts, and the features found. To check a schematic,
        open it first with `build`."""

        def check() -> dict[str, Any]:
            told = summaries.of_piece(studio.piece(build_id), _MOST_FINDINGS)
            if not (found := studio.assessment(build_id)):
                return told
            looks = {
                "score": found.score,
                "weakest": [asdict(reason) for reason in found.reasons[:3]],
                "features": Counter(feature.kind for feature in found.features),
            }
            return told | {"looks": summaries.bounded(looks)}

        return await awaited(studio.start(check))

    @server.tool(title="Look at a build", annotations=hints(reads=True))
    async def preview(
        build_id: BuildId,
        view: Annotated[
            View,
            Field(
                description="A corner; `exterior` for all four; `cutaway` or `plan` for each level; "
                "`interior` for each room; `sheet` for the corners and levels together."
            ),
        ] = "southeast",
        mark_findings: Annotated[bool, Field(description="Number the findings on the picture.")] = False,
        wait_seconds: Wait = USUAL_WAIT,
    ) -> CallToolResult:
        """A PNG image of a build, from outside or within. Look before you export or place it."""
        job = studio.start(
            studio.picture, build_id, view=view, size=_SIZES.get(view, _SIZE), marks=mark_findings
        )
        return await awaited(job, wait_seconds)

    @server.tool(title="List materials", annotations=hints(reads=True))
    async def materials(
        build_id: BuildId,
        raw: Annotated[bool, Field(description="Reduce it to logs, stone, ore and the like.")] = False,
    ) -> CallToolResult:
        """The items that a survival player must gather for a build, with their counts."""

        def materials() -> dict[str, Any]:
            listed = studio.materials(build_id, raw=raw).to_dict()
            counts = {row["item"]: row["count"] for row in listed["items"]}
            return summaries.of_report(listed | {"items": counts}, summaries.MOST_ROWS)

        return await awaited(studio.start(materials))


def _add_saving(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Save a build", annotations=hints(destroys=True, repeatable=True))
    async def export(
        build_id: BuildId,
        file: Annotated[
            str | None,
            Field(
                description=f"A path relative to the workspace. Its suffix is the format: {_WRITTEN}. "
                "The default is a .litematic named after the build."
            ),
        ] = None,
        game: Annotated[str | None, Field(description="A Java version such as 1.20.1, or bedrock.")] = None,
        at: Annotated[
            Point | None, Field(description="[x, y, z] in the world: for .toon, .mcfunction and .zip only.")
        ] = None,
        substitute: Annotated[
            bool, Field(description="Use similar blocks for those the game lacks.")
        ] = False,
        overwrite: Annotated[
            bool, Field(description="Replace a file that differs. Ask the user first.")
        ] = False,
    ) -> CallToolResult:
        """Write a build to a file in the workspace folder. The result has its path, what the format could
        not hold, and any commands that a player types to load it."""

        def export() -> dict[str, Any]:
            point = (at[0], at[1], at[2]) if at else None
            path, written = studio.save(
                build_id, file, game=game, at=point, substitute=substitute, overwrite=overwrite
            )
            told = {
                "path": str(path),
                "bytes": len(written.content),
                "companions": list(written.companions),
                "commands": written.commands,
                "findings": [asdict(note) for note in written.notes],
            }
            return summaries.of_report(told)

        return await awaited(studio.start(export))
