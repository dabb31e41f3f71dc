"""Summoning a Build's entities exactly once each, however often it is tried."""

from contextlib import suppress
from dataclasses import replace
from math import floor

from hearthwright.blocks.state import AIR
from hearthwright.commands.java import UNFINISHED, Target, java_commands
from hearthwright.commands.placement import Origin, Placement, Stage
from hearthwright.model.errors import ServerError
from hearthwright.server.exchange import RETRIES
from hearthwright.server.occupants import remove_tagged
from hearthwright.server.patches import Patch
from hearthwright.server.replies import Kind
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World


def summons(world: World, wanted: Patch, tag: str) -> dict[str, tuple[str, ...]]:
    """Each entity's commands, by a tag of its own. All have `tag` too. Raises CommandError."""
    target = Target(game=world.game, origin=Origin(wanted.corner), longest=world.room, line_breaks=True)
    commands = {}
    for number, entity in enumerate(wanted.build.entities):
        x, y, z = map(floor, entity["Pos"])
        own = f"{tag}.{number}"
        data = {**entity, "Tags": [*entity.get("Tags", ()), own]}
        placement = Placement((x, y, z), (x, y, z), AIR, Stage.ENTITIES, data)
        commands[own] = java_commands(placement, replace(target, tag=tag))
    return commands


def missing(world: World, commands: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    return {tag: steps for tag, steps in commands.items() if not _stands(world, tag)}


def summon(world: World, commands: dict[str, tuple[str, ...]], watcher: Watcher) -> int:
    """Returns how many are still missing."""
    absent = 0
    for done, (tag, steps) in enumerate(commands.items()):
        watcher.step("Summoning", done, len(commands))
        for _ in range(1 + RETRIES):
            if _stands(world, tag):
                break
            if len(steps) > 1:
                remove_tagged(world, tag)
            with suppress(ServerError):  # the next look tells whether it ran
                for step in steps:
                    world.run(step, repeatable=False)
        else:
            absent += not _stands(world, tag)
    return absent


def _stands(world: World, tag: str) -> bool:
    return world.run(f"execute if entity @e[tag={tag},tag=!{UNFINISHED}]").kind is Kind.PASSED
