"""What a room can be for: the floor it needs and the blocks that make it that kind of room."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Purpose:
    least_floor: int
    """Cells with standing room, stairs not counted."""
    share: float
    """Weight when a level's floor is divided."""
    needs: tuple[str, ...]
    """Patterns over block names. The room holds a usable block for each."""


_STORE = "barrel|chest"
_SHELF = "(chiseled_)?bookshelf"
_STOVE = "smoker|furnace|campfire"

PURPOSES = {
    "living": Purpose(9, 1.5, (".*_stairs",)),
    "kitchen": Purpose(9, 1.1, (_STOVE, _STORE)),
    "dining": Purpose(9, 1.2, (".*_stairs", ".*_(slab|pressure_plate|trapdoor)")),
    "sleeping": Purpose(9, 1.2, (".*_bed",)),
    "study": Purpose(6, 0.9, ("lectern|cartography_table", _SHELF)),
    "library": Purpose(9, 1.2, (_SHELF, "lectern|enchanting_table")),
    "workshop": Purpose(6, 1.2, ("crafting_table", "smithing_table|.*anvil|grindstone|loom|stonecutter")),
    "smithy": Purpose(9, 1.2, ("(blast_)?furnace", ".*anvil|smithing_table|grindstone")),
    "storage": Purpose(4, 0.7, (_STORE,)),
    "pantry": Purpose(4, 0.6, (_STORE,)),
    "hall": Purpose(4, 0.7, ()),
    "shop": Purpose(9, 1.3, (_STORE,)),
    "tavern": Purpose(15, 2.0, ("barrel", ".*_stairs")),
    "alchemy": Purpose(9, 1.0, ("brewing_stand", ".*cauldron")),
    "fishing": Purpose(6, 1.0, (_STOVE, "barrel")),
    "bath": Purpose(6, 0.7, ("water_cauldron",)),
    "armoury": Purpose(6, 0.9, (_STORE, "smithing_table|grindstone|fletching_table|.*anvil")),
}
