"""From a job to what the caller is told."""

from __future__ import annotations

import asyncio
import json
from base64 import b64encode
from collections.abc import Mapping
from typing import Annotated, Any

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent, ToolAnnotations
from pydantic import Field

from hearthwright.mcp import summaries
from hearthwright.workshop.live.builds import Builds
from hearthwright.workshop.studio import Job, Piece

USUAL_WAIT = 20
"""Well under the minute after which clients give up."""

BuildId = Annotated[str, Field(description="The build_id that `build` or `revise` gave.")]
Coordinate = Annotated[int, Field(ge=-30_000_000, le=30_000_000)]
Point = Annotated[list[Coordinate], Field(min_length=3, max_length=3)]
Wait = Annotated[
    float, Field(ge=0, le=50, description="How long to wait for the result before giving a job to poll.")
]


def hints(
    *, reads: bool = False, destroys: bool = False, repeatable: bool = False, outside: bool = False
) -> ToolAnnotations:
    return ToolAnnotations(
        read_only_hint=reads,
        destructive_hint=destroys,
        idempotent_hint=reads or repeatable,
        open_world_hint=outside,
    )


def reply(told: Mapping[str, Any], png: bytes | None = None) -> CallToolResult:
    text = json.dumps(told, ensure_ascii=False, separators=(",", ":"))
    content: list[ContentBlock] = [TextContent(text=text)]
    if png:
        content.append(ImageContent(data=b64encode(png).decode(), mime_type="image/png"))
    return CallToolResult(content=content, structured_content=dict(told))


async def awaited(job: Job[Any], seconds: float = USUAL_WAIT) -> CallToolResult:
    """For a job that this request started: if the request is withdrawn, nobody would learn its id."""
    try:
        await job.finished(seconds)
    except asyncio.CancelledError:
        job.cancel()
        raise
    return of_job(job)


def heading(job: Job[Any]) -> dict[str, Any]:
    return {"job_id": job.id, "work": job.kind, "state": job.state}


def of_job(job: Job[Any]) -> CallToolResult:
    told = heading(job)
    if told["state"] in ("waiting", "running"):
        progress = {"progress": summaries.bounded(job.progress._asdict())} if job.progress else {}
        return reply(told | progress | {"next": "Call get_job with this job_id. Do not repeat the request."})
    if job.error and job.state == "cancelled":
        return reply(told | {"message": summaries.explained(job.error)})
    result = job.outcome()
    if isinstance(result, bytes):
        return reply(told, result)
    is_needed = job.token and job.kind in ("place", "clear")
    return reply(told | _summary(result) | ({"token": job.token} if is_needed else {}))


def _summary(result: Any) -> dict[str, Any]:
    if isinstance(result, dict):
        return result
    if isinstance(result, Piece):
        return summaries.of_piece(result)
    told = result.to_dict()
    if isinstance(result, Builds):
        ours = [each for each in told["builds"] if each["id"] is not None]
        told["builds"] = [*ours[::-1], *told["builds"][len(ours) :]]
        return summaries.of_report(told, 50)
    return summaries.of_report(told)
