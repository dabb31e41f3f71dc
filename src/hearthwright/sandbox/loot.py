"""What a block leaves on the ground when it is broken without a tool. Chance drops are left out."""

from dataclasses import dataclass

from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState

_NOTHING = (
    ".*air|water|lava|(soul_)?fire|(?!tinted).*glass(_pane)?|.*ice|.*_leaves|(short_|tall_)?(sea)?grass"
    "|(large_)?fern|vine|glow_lichen|snow|.*cake|bedrock|barrier|light|.*spawner|.*_coral.*"
)
_OTHERWISE = {
    "stone": "cobblestone",
    "deepslate": "cobbled_deepslate",
    "wheat": "wheat_seeds",
    "carrots": "carrot",
    "potatoes": "potato",
    "beetroots": "beetroot_seeds",
    "redstone_wire": "redstone",
    **dict.fromkeys(("grass_block", "podzol", "mycelium", "farmland", "dirt_path"), "dirt"),
}


@dataclass(frozen=True)
class Drop:
    cell: Cell
    item: str
    count: int = 1


def loot(state: BlockState) -> str | None:
    """Of two halves only one drops: a door's or a plant's lower, and a bed's head."""
    if named(state, _NOTHING) or state.get("half") == "upper" or state.get("part") == "foot":
        return None
    name = "flower_pot" if state.name.startswith("potted_") else state.name.replace("wall_", "")
    return f"minecraft:{_OTHERWISE.get(name, name)}"
