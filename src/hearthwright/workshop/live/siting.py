"""From a source and a wish for a place to checked blocks at world coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import STEP, Cell
from hearthwright.checks.validate import validate
from hearthwright.commands.privileges import privilege_notes
from hearthwright.formats.extras import untouched_of
from hearthwright.formats.nbt import serialise
from hearthwright.model.boxes import as_cell, moved
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.server.occupants import locate
from hearthwright.server.patches import Patch
from hearthwright.server.world import World
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live.promises import Promise
from hearthwright.workshop.sources import DesignSource, Made, Source

_GAP = 3
_GAP_ON_GROUND = 10
"""On a slope, paths and terraces reach further than on the flat."""


@dataclass(frozen=True, kw_only=True)
class Wish:
    """A source, and where and how it is to stand."""

    source: Source
    at: Cell | None
    near: str | None
    on_ground: bool
    dimension: str | None
    seed: int
    amendments: Amendments
    conversion: Conversion
    trust: bool


@dataclass(frozen=True, kw_only=True)
class Sited:
    world: World
    """In the dimension where it goes."""
    build: Build
    at: Cell
    report: Report
    promise: Promise | None
    request: str
    """Equal for two runs of one command, even if the player has moved or the ground has changed."""

    @property
    def corner(self) -> Cell:
        return moved(self.at, (-each for each in self.build.anchor))


def sited(world: World, wish: Wish) -> Sited:
    """For the flat: `on_ground` is left to whoever holds the world's lock."""
    conversion = replace(wish.conversion, game=world.game.name)
    made = wish.source.make(wish.seed, replace(wish.amendments, game=conversion.design_game))
    build, plan = conversion.applied(made.build), made.plan
    _refuse_untrusted(build, made, wish)
    dimension = wish.dimension or (plan.dimension if plan else world.dimension)
    if wish.near is not None:
        player = locate(world, wish.near)
        if wish.dimension and world.within(dimension).dimension != player.dimension:
            raise HearthwrightError(
                f"{player.name} is in {player.dimension}.", remedy="Leave out --dimension."
            )
        dimension, at = player.dimension, _before(player.cell, player.facing, build, wish.on_ground)
    else:
        at = as_cell(wish.at or (plan.at if plan else ()))
    world = world.within(dimension)
    is_moved = plan and (at != plan.at or conversion.rotate or conversion.mirror or wish.on_ground)
    if plan and plan.raw and is_moved:
        raise HearthwrightError(
            "A plan's run steps cannot be moved or turned with it.", remedy="Place it where the plan says."
        )
    report = validate(build, rules=wish.source.rules if isinstance(wish.source, DesignSource) else None)
    where = wish.near.lower() if wish.near else (at[0], None if wish.on_ground else at[1], at[2])
    return Sited(
        world=world,
        build=build,
        at=at,
        report=Report((*report.findings, *privilege_notes(build))),
        promise=Promise.of(plan, conversion) if plan else None,
        request=_digest(fingerprint(patch_of(build, (0, 0, 0), world), world), where, wish.on_ground),
    )


def patch_of(build: Build, corner: Cell, world: World) -> Patch:
    """With complete states, so that they compare equal to those read from the world."""
    palette = tuple(map(registry(world.game).complete, build.palette))
    whole = Patch(replace(build, palette=palette, untouched=untouched_of(build)), corner)
    return Patch(replace(whole.only(whole.known).build, entities=build.entities, anchor=build.anchor), corner)


def fingerprint(patch: Patch, world: World) -> str:
    build = patch.build
    data: Mapping[str, Any] = {str(cell): tags for cell, tags in sorted(build.block_entities.items())}
    tags = serialise({"blocks": data, "entities": {str(n): each for n, each in enumerate(build.entities)}})
    ranks = np.argsort(np.argsort([str(state) for state in build.palette])).astype(np.uint16)
    blocks = sha256(ranks[build.grid].tobytes() + patch.known.tobytes() + tags).hexdigest()
    return _digest(blocks, sorted(map(str, build.palette)), patch.box, world.dimension)


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _before(feet: Cell, facing: str, build: Build, on_ground: bool) -> Cell:
    """Where the anchor goes for the build to stand in front of a player, on the level of their feet."""
    gap, at = _GAP_ON_GROUND if on_ground else _GAP, list(feet)
    for axis in (0, 2):
        size = build.size[axis]
        at[axis] += build.anchor[axis] + {0: -(size // 2), 1: gap, -1: 1 - size - gap}[STEP[facing][axis]]
    return at[0], at[1], at[2]


def _refuse_untrusted(build: Build, made: Made, wish: Wish) -> None:
    remedy = "Add --trust if you trust where it came from."
    if not wish.trust and (notes := privilege_notes(build)):
        raise HearthwrightError(notes[0].message, remedy=remedy)
    if not wish.trust and made.plan and (raw := made.plan.raw):
        raise HearthwrightError(
            f"The plan would run commands as an operator ({len(raw):,} in all), first {raw[0][:80]!r}.",
            remedy=remedy,
        )
