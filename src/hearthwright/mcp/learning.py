"""Tools that say what can be asked for."""

from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult
from pydantic import Field

from hearthwright.mcp.replies import BuildId, hints, reply
from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.workshop.studio import Studio

Topic = Literal[
    "words", "beyond", "revising", "designs", "vocabulary", "blueprints", "operations", "plans", "clearing"
]


def add_tools(server: MCPServer, studio: Studio) -> None:
    @server.tool(title="Read the manual", annotations=hints(reads=True))
    def get_guide(topic: Topic) -> CallToolResult:
        """A page of the manual. `words` and `revising`: what a request may say. `designs` and `vocabulary`:
        a design's fields and their values. `blueprints` and `operations`: steps that place blocks.
        `plans`: plan.toon. `clearing`: block groups and terrain layers. `beyond`: villages, gardens, roads,
        terrain and monuments."""
        return reply({"topic": topic, "markdown": studio.guide(topic)})

    @server.tool(title="Get the design schema", annotations=hints(reads=True))
    def get_design_schema(
        part: Annotated[
            str,
            Field(description="`Design`, one of the `parts` such as `village`, or `all` (50 kB)."),
        ] = "Design",
    ) -> CallToolResult:
        """The JSON Schema of a design, a part at a time. A design states only what matters, and the seed
        chooses the rest: {"name": "Hut", "volumes": [{"name": "hall"}]} is enough. Changing one from
        get_examples is usually quicker than reading this."""
        whole = studio.schema()
        top = {key: value for key, value in whole.items() if key != "$defs"}
        parts = {"Design": top, **whole["$defs"], **studio.composition_schema()["$defs"], "all": whole}
        if not (found := {name.lower(): each for name, each in parts.items()}.get(part.strip().lower())):
            raise HearthwrightError(f"The schema has no part {part!r:.40}.", remedy=suggest(part[:40], parts))
        return reply({"schema": found, "parts": list(parts)})

    @server.tool(title="Get examples", annotations=hints(reads=True))
    def get_examples(
        name: Annotated[str | None, Field(description="Leave it out to list them all.")] = None,
    ) -> CallToolResult:
        """List the example designs and blueprints, or get one as a JSON document to change and give to
        `build`. To build one as it is, give its name to `build` as `example`."""
        if name is not None:
            return reply({"document": studio.example_document(name)})
        listed = [
            {"name": each.name, "kind": each.kind, "summary": each.summary} for each in studio.examples()
        ]
        return reply({"examples": listed})

    @server.tool(title="Get a build's design", annotations=hints(reads=True))
    def get_design(build_id: BuildId) -> CallToolResult:
        """The design of a house with every choice made, and its seed. Edit it and give both to `build`, for
        a change that `revise` has no words for."""
        piece = studio.piece(build_id)
        if not piece.design:
            raise HearthwrightError(
                f"{piece.name:.80} records no design.",
                remedy="Edit its blueprint or plan, and build it again.",
            )
        return reply({"design": piece.design, "seed": piece.seed})
