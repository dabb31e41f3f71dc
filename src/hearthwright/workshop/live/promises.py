"""What a plan asks for beyond its blocks: raw commands, and a contract that must hold in the world."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blueprint.plans.reading import Plan
from hearthwright.checks.contract.inspect import inspect, regions_of
from hearthwright.model.boxes import moved
from hearthwright.model.contract import Row
from hearthwright.model.finding import Finding
from hearthwright.model.layout import Box
from hearthwright.server.patches import Patch
from hearthwright.server.replies import Kind, parse
from hearthwright.server.site import read_into, with_data
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live.telling import shifted

_REACH = 64
"""A row that looks further than this from the plan's blocks is reported as not checked."""


@dataclass(frozen=True, kw_only=True)
class Promise:
    """Plain data, so that it can wait in the history for a resume."""

    rows: tuple[Row, ...]
    raw: tuple[str, ...]
    bedrock: bool
    at: Cell
    box: Box
    """This and `at` are where the plan has them, wherever it is placed."""
    rotate: int
    mirror: Literal["x", "z"] | None

    @staticmethod
    def of(plan: Plan, conversion: Conversion) -> Promise:
        return Promise(
            rows=plan.contract,
            raw=plan.raw,
            bedrock=plan.bedrock,
            at=plan.at,
            box=Patch(plan.build, plan.origin).box,
            rotate=conversion.rotate,
            mirror=conversion.mirror,
        )

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Promise:
        return Promise(**{**data, "rows": tuple(Row(**row) for row in data["rows"])})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def inspect(self, world: World, at: Cell, likely: Patch, watcher: Watcher) -> tuple[Finding, ...]:
        """Reads all that the rows look at. `at` is where the plan's anchor went."""
        if not self.rows:
            return ()
        scope, turn = self._scope(world.game.data_version), Conversion(rotate=self.rotate, mirror=self.mirror)
        turned = turn.applied(replace(scope.build, anchor=moved(self.at, (-each for each in scope.corner))))
        site = Patch(turned, moved(at, (-each for each in turned.anchor)))
        with world.loaded(site.box, watcher=watcher):
            ys, (bottom, top) = np.arange(turned.size[1])[None, :, None] + site.corner[1], world.heights
            mask = site.known & (ys >= bottom) & (ys <= top)
            empty = Patch.unknown(site.box, turned.data_version)
            read = read_into(world, empty, mask, watcher, likely.build.palette)
            build = with_data(world, read, mask, watcher).build
        build = (build.mirrored(self.mirror) if self.mirror else build).rotated(-self.rotate)
        findings = inspect(build, self.rows, scope.corner, bedrock=self.bedrock).findings
        return shifted(turn.applied(replace(build, notes=findings)).notes, site.corner)

    def _scope(self, data_version: int) -> Patch:
        near, far = np.subtract(self.box[0], _REACH), np.add(self.box[1], _REACH)
        boxes = np.clip([self.box, *regions_of(self.rows)], near, far)
        low, high = boxes[:, 0].min(0), boxes[:, 1].max(0)
        known = np.zeros(high - low + 1, bool)
        for start, end in boxes - low:
            known[tuple(map(slice, start, end + 1))] = True
        return Patch.whole((tuple(low.tolist()), tuple(high.tolist())), data_version, known)


def run_raw(world: World, command: str) -> Finding:
    """Once, since nothing is known of it. A reply that is not known is shown, and is no error."""
    command = command.strip().removeprefix("/")
    reply = parse(command, world.ask(command, repeatable=False))
    is_error = reply.is_error and reply.kind not in (Kind.UNKNOWN, Kind.LOST)
    return Finding(
        rule="run",
        severity="error" if is_error else "note",
        message=f"To {command[:80]!r} the server replied {reply.text[:200]!r}.",
        remedy="Correct that step." if is_error else "Undo does not cover what it did outside the build.",
    )
