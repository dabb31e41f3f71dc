"""The short words that features are drawn in, bound to a palette."""

from __future__ import annotations

from functools import lru_cache

from hearthwright.architecture.palette import Palette, Wood
from hearthwright.architecture.site.finishes import boards, sandy
from hearthwright.blocks.state import BlockState, block

_MARKS = {
    "^": {"facing": "north"},
    ">": {"facing": "east"},
    "<": {"facing": "west"},
    "-": {"axis": "x"},
    "|": {"axis": "z"},
}
_PAINTED = ("warped", "crimson", "cherry", "mangrove", "acacia")
"""Woods that make fine shutters and odd carts."""
_DRAB = ("white", "light_gray", "gray")


@lru_cache(maxsize=16)
def _words(palette: Palette) -> dict[str, BlockState]:
    wood = palette.timber if palette.joinery.species in _PAINTED else palette.joinery
    dye = "blue" if palette.accent in _DRAB else palette.accent
    words = {
        "post": palette.post(),
        "log": palette.timber.log(),
        "peeled": wood.log(stripped=True),
        "stone.wall": palette.base.wall,
        "cloth": block(f"{dye}_wool"),
        "cloth.carpet": block(f"{dye}_carpet"),
        "cloth.banner": block(f"{dye}_wall_banner", facing="south"),
        "cobbles": block("sandstone" if sandy(palette) else "cobblestone"),
        "flags": block("cut_sandstone" if sandy(palette) else "andesite"),
        "hanging": block("lantern", hanging=True),
        "crate": block("barrel", facing="up"),
        "cask": block("barrel", facing="south"),
        "trough": block("water_cauldron", level=3),
        "leaves": block("azalea_leaves", persistent=True),
        "blossom": block("flowering_azalea_leaves", persistent=True),
        "hedge": block("oak_leaves", persistent=True),
    }
    woods = {"wood": wood, "timber": palette.timber, "paint": palette.joinery, "boards": boards(palette)}
    woods["hull"] = Wood.of("spruce")
    solids = {"stone": palette.base, "wall": palette.wall, "roof": palette.roof, "trim": palette.trim}
    for role, material in (solids | woods).items():
        words[role] = material.cube
        words[f"{role}.stairs"] = material.stairs("south")
        words[f"{role}.corbel"] = material.stairs("south", top=True)
        words[f"{role}.slab"] = material.slab()
        words[f"{role}.top"] = material.slab(top=True)
    for role, species in woods.items():
        words[f"{role}.fence"] = species.fence
        words[f"{role}.gate"] = species.part("fence_gate", facing="south")
        words[f"{role}.panel"] = species.panel("south")
        words[f"{role}.shelf"] = species.shelf("south")
        words[f"{role}.lid"] = species.shelf("south", top=False)
    return words


def state_of(palette: Palette, word: str) -> BlockState:
    """One of the palette's words, or any block state. `^ > <` after it set its facing, and `- |` its axis."""
    mark = _MARKS.get(word[-1])
    bare = word[:-1] if mark else word
    state = _words(palette).get(bare) or BlockState.parse(bare)
    return state.having(**mark) if mark else state
