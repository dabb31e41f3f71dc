"""`item replace block`, for plain items."""

import re

from nbtlib import Byte, Compound

from hearthwright.blocks.items import items
from hearthwright.sandbox.coordinates import read_cell
from hearthwright.sandbox.nbt_values import listed
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender

_SLOT = re.compile(r"container\.([1-4]?[0-9]|5[0-3])")
_SLOTS = {
    **dict.fromkeys(("chest", "trapped_chest", "barrel", "shulker_box"), 27),
    **dict.fromkeys(("dispenser", "dropper", "crafter"), 9),
    **dict.fromkeys(("furnace", "blast_furnace", "smoker", "shelf"), 3),
    **dict.fromkeys(("hopper", "brewing_stand"), 5),
    "chiseled_bookshelf": 6,
}


def item(reader: Reader, realm: Realm) -> Action:
    reader.next().literal(("replace",))
    reader.next().literal(("block",))
    where = read_cell(reader.next())
    typed = reader.next().token()
    if not (found := _SLOT.fullmatch(typed)):
        raise reader.error(f"Unknown slot '{typed}'")
    slot = int(found[1])
    reader.next().literal(("with",))
    start = reader.next().at
    name = reader.identifier()
    empty = name == "minecraft:air"
    kind = items(realm.release.game).get(name.removeprefix("minecraft:"))
    if kind is None and not empty:
        raise reader.error(f"Unknown item '{name}'", start)
    count = reader.integer(1, 99 if realm.release.has("components") else 64) if reader.more() else 1

    def act(sender: Sender) -> int:
        x, y, z = cell = sender.loaded(where)
        if kind and count > kind.stack_size:
            raise RefusedError(f"{name} can only stack up to {kind.stack_size}")
        tags = sender.world.block_data(cell)
        slots = tags and _SLOTS.get(tags["id"].removeprefix("minecraft:"))
        if not slots:
            raise RefusedError(f"Target position {x}, {y}, {z} is not a container")
        if slot >= slots:
            raise RefusedError(f"The target does not have slot {slot}")
        stacks = [stack for stack in tags.get("Items", ()) if stack["Slot"] != slot]
        stacks += [] if empty else [Compound(realm.stack(name, count), Slot=Byte(slot))]
        if not realm.faults.deaf:
            sender.world.set_block_data(cell, Compound(tags, Items=listed(stacks)))
        return sender.say(f"Replaced a slot at {x}, {y}, {z} with [{kind.title if kind else 'Air'}]")

    return act
