"""What each step of a plan does to the blocks."""

import re
from collections.abc import Callable, Mapping
from math import dist, prod
from typing import Any

import nbtlib

from hearthwright.blocks.block_entities import block_entity_id
from hearthwright.blocks.games import GAMES, ITEM_COMPONENTS
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.plans.cells import merged, place_of, point_of, point_text, tags_of
from hearthwright.blueprint.plans.document import fault, shown
from hearthwright.blueprint.plans.editions import read_block, read_entity
from hearthwright.blueprint.plans.structures import Library
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.placement import FILL_LIMIT
from hearthwright.formats.contents import entity_at, without
from hearthwright.model.boxes import size_of
from hearthwright.model.contract import Row
from hearthwright.model.errors import HearthwrightError, StepError, suggest
from hearthwright.model.finding import Severity
from hearthwright.model.layout import Box
from hearthwright.translation.passage import bare

BLOCK_OPERATIONS = ("fill", "set", "replace")

_TERRAIN = ("columns", "strata", "fillbiome", "scatter", "erode")
_FIRST_BLOCK = re.compile(r"[\w:#]++(?:\[[^\]]*+\])?")
_THREE_NUMBERS = re.compile(r"(?<![\w.~^+-])[+-]?[0-9][0-9.]*+(?:[ ,]++[+-]?[0-9][0-9.]*+){2,}+")
_SLOTS = {
    "ender_chest": 0,
    ".*chest|barrel|.*shulker_box": 27,
    "dispenser|dropper|crafter": 9,
    "chiseled_bookshelf": 6,
    "hopper|brewing_stand": 5,
    ".*campfire": 4,
    ".*furnace|smoker|.*_shelf": 3,
}

Cells = Mapping[str, str]


def operation_of(step: Row) -> str:
    return re.sub("[ _]", "-", step.cells.get("op", "").lower())


class Worker:
    """Carries out steps, one at a time."""

    def __init__(self, work: Workpiece, library: Library, edition: str, game: str) -> None:
        self.work, self.library, self.edition, self.game = work, library, edition, game
        self.raw: list[str] = []
        self._line: int | None = None
        self._blocks: dict[str, BlockState] = {}

    def carry_out(self, step: Row) -> None:
        self._line, name = step.line, operation_of(step)
        if name in _TERRAIN:
            raise fault(
                step.line,
                f"{name} shapes terrain from a payload file, which cannot be read.",
                "Write the terrain as fill steps or a structure, or take its steps out.",
            )
        if name not in _OPERATIONS:
            raise fault(step.line, f"There is no op {shown(name)}.", suggest(name[:60], _OPERATIONS))
        try:
            _OPERATIONS[name](self, {"a": "", "b": "", "block": "", "note": "", **step.cells})
        except HearthwrightError as error:
            raise fault(step.line, f"{name}: {error.message}", error.remedy) from None

    def _say(self, message: str, at: Cell | None, severity: Severity = "warning", remedy: str = "") -> None:
        self.work.note(f"Line {self._line}: {message}", at, severity=severity, rule="plan", remedy=remedy)

    def _block(self, text: str) -> BlockState:
        if not text:
            raise StepError("block is empty.", remedy="Name one, such as stone_bricks.")
        if text not in self._blocks:
            self._blocks[text], remark = read_block(text, self.edition, self.game)
            if remark:
                self._say(remark, None, "note")
        return self._blocks[text]

    def _box(self, cells: Cells) -> Box:
        box = point_of(cells["a"], "a"), point_of(cells["b"], "b")
        if (volume := prod(size_of(box))) > FILL_LIMIT:
            message = f"It covers {volume:,} cells, and the game takes at most {FILL_LIMIT:,} at once."
            self._say(message, box[0], remedy="Split it into several steps.")
        return box

    def _spot(self, cells: Cells) -> Cell:
        at = point_of(cells["a"], "a")
        if cells["b"] and point_of(cells["b"], "b") != at:
            raise StepError("It takes one point, and b gives another.", remedy="Leave b empty, or use fill.")
        return at

    def _fill(self, cells: Cells) -> None:
        self.work.fill(self._box(cells), self._block(cells["block"]))

    def _set(self, cells: Cells) -> None:
        self.work.put(self._spot(cells), self._block(cells["block"]))

    def _replace(self, cells: Cells) -> None:
        remedy = "Begin note with the id of the block to be replaced."
        first = _FIRST_BLOCK.match(cells["note"])
        if not first:
            raise StepError("note names no block.", remedy=remedy)
        try:
            old = self._block(first[0])
        except StepError as error:
            raise StepError(error.message, remedy=remedy) from None
        box, old = self._box(cells), old if "[" in first[0] else BlockState(old.name)
        if not self.work.replace(box, old, self._block(cells["block"])):
            message = f"The steps before it put no {old.name} there, so it replaces nothing."
            self._say(message, box[0], remedy="Use fill for blocks that stand in the world already.")

    def _clone(self, cells: Cells) -> None:
        points = _THREE_NUMBERS.findall(cells["note"])
        if len(points) != 1:
            raise StepError(
                f"note is {shown(cells['note'])}, which does not give one destination.",
                remedy="Put the lowest corner of the copy in note, such as 140 64 -340.",
            )
        box = self._box(cells)
        if not self.work.where(box, lambda state: state.name != "air").any():
            self._say("The steps before it put no block there, so it copies none.", box[0])
        to = point_of(points[0].rstrip("."), "note")
        _check_top(to, size_of(box))
        self.work.clone(box, to)

    def _place_structure(self, cells: Cells) -> None:
        at, known = self._spot(cells), cells["block"] in self.library.found
        structure = self.library[cells["block"]]
        _check_top(at, structure.size)
        self.work.paste(structure, at)
        for note in () if known else structure.notes:
            self._say(f"{cells['block']}: {note.message}", at, note.severity, note.remedy)

    def _spawn(self, cells: Cells) -> None:
        """A whole x or z means the middle of that block, as it does to the game."""
        x, y, z = place_of(cells["a"], "a")
        place = [x + 0.5 * x.is_integer(), y, z + 0.5 * z.is_integer()]
        tags = _tags_in(cells["note"])
        exact = tags.get("Pos")
        if isinstance(exact, nbtlib.List[nbtlib.Double]) and len(exact) == 3 and dist(exact, place) < 2:
            place = list(exact)
        try:
            entity = entity_at({**tags, "id": read_entity(cells["block"], self.game)}, place)
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            raise StepError("Its NBT is not an entity's.", remedy="Check Passengers and facing.") from None
        self.work.add_entity(entity, place)

    def _run(self, cells: Cells) -> None:
        if not (command := cells["note"] or cells["block"]):
            raise StepError("It gives no command.", remedy="Put the command in note.")
        self.raw.append(command)
        self._say(f"The command {shown(command)} is not run, and is not part of the blocks.", None)

    def _block_nbt(self, cells: Cells) -> None:
        at = self._spot(cells)
        self._merge(at, without(tags_of(cells["note"]), "id", "x", "y", "z"))

    def _set_slot(self, cells: Cells) -> None:
        at, item = point_of(cells["a"], "a"), bare(cells["block"].lower())
        name = self._holder(at).name
        slots = next((count for names, count in _SLOTS.items() if re.fullmatch(names, name)), 0)
        slot = cells["b"].removeprefix("container.")
        if slot not in map(str, range(slots)):
            remedy = f"Give b a number from 0 to {slots - 1}." if slots else "Place a container there first."
            raise StepError(f"{name} has no slot {shown(slot)}.", remedy=remedy)
        if ":" not in item and item not in (items := registry(self.game).item_names):
            raise StepError(f"{shown(item)} is not an item of {self.game}.", remedy=suggest(item[:60], items))
        stack: dict[str, Any] = {"Slot": nbtlib.Byte(int(slot)), "id": BlockState(item).id}
        modern = GAMES[self.game].data_version >= ITEM_COMPONENTS
        stack |= {"count": nbtlib.Int(1)} if modern else {"Count": nbtlib.Byte(1)}
        if components := _tags_in(cells["note"]):
            stack["components" if modern else "tag"] = components
        held = self.work.block_entities.get(at, {}).get("Items", [])
        if not isinstance(held, list) or not all(isinstance(each, Mapping) for each in held):
            raise StepError(f"The Items of the {name} are not a list of items.", remedy="Correct its NBT.")
        self._merge(at, {"Items": [*(each for each in held if each.get("Slot") != int(slot)), stack]})

    def _holder(self, at: Cell) -> BlockState:
        state = self.work[at]
        if state is None or not may_hold_data(state):
            raise StepError(
                f"The steps before it leave {state.name if state else 'no block'} at {point_text(at)}, "
                "which holds no data.",
                remedy="Place a chest, a sign or the like there first.",
            )
        return state

    def _merge(self, at: Cell, tags: Mapping[str, Any]) -> None:
        held = {"id": block_entity_id(self._holder(at)), **self.work.block_entities.get(at, {})}
        self.work.block_entities[at] = merged(held, tags)


def _check_top(low: Cell, size: Cell) -> None:
    point_of(point_text((low[0], low[1] + size[1] - 1, low[2])), "Its top")


def _tags_in(note: str) -> dict[str, Any]:
    """A note with no bracket is a hint for people."""
    start = re.search(r"\{|^\[", note)
    return tags_of(note[start.start() :]) if start else {}


_OPERATIONS: dict[str, Callable[[Worker, Cells], None]] = {
    "fill": Worker._fill,
    "set": Worker._set,
    "replace": Worker._replace,
    "clone": Worker._clone,
    "place-structure": Worker._place_structure,
    "spawn": Worker._spawn,
    "run": Worker._run,
    "block-nbt": Worker._block_nbt,
    "set-slot": Worker._set_slot,
}
