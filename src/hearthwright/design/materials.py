"""The words for materials and palettes. Any full block's own name is a material too."""

from dataclasses import dataclass

from hearthwright.blocks.families import WOODS
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState
from hearthwright.design.fields import refusal, tidied
from hearthwright.model.errors import suggest


@dataclass(frozen=True)
class Ramp:
    """A material's main block, with what it weathers to low down and high up."""

    main: str
    low: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    cut: str = ""
    """The block whose stairs and slabs stand in when `main` has none."""
    mended: bool = False
    """Its patches are repairs, small and at any height."""


MATERIALS = {
    "plaster": Ramp("calcite", ("diorite",), ("white_concrete",), cut="smooth_quartz"),
    "whitewash": Ramp("smooth_quartz", ("calcite",), ()),
    "daub": Ramp("mushroom_stem", ("calcite",), (), cut="smooth_sandstone"),
    "concrete": Ramp("white_concrete", cut="smooth_quartz"),
    "adobe": Ramp("packed_mud", ("mud_bricks",), (), cut="mud_bricks"),
    "stone": Ramp("stone_bricks", ("andesite", "cobblestone"), ("stone",)),
    "fieldstone": Ramp("cobblestone", ("mossy_cobblestone",), ("andesite",)),
    "mossy_stone": Ramp("mossy_cobblestone", (), ("cobblestone",)),
    "dark_stone": Ramp("cobbled_deepslate", (), ("deepslate_bricks", "polished_deepslate")),
    "sandstone": Ramp("sandstone", (), ("smooth_sandstone",)),
    "pale_stone": Ramp("smooth_sandstone", ("sandstone",), ()),
    "brick": Ramp("bricks", ("granite",), ("polished_granite",)),
    "slate": Ramp("deepslate_tiles", (), ("deepslate_bricks", "cobbled_deepslate")),
    "tile": Ramp("bricks", ("granite",), ("polished_granite",)),
    "red_tile": Ramp("mangrove_planks"),
    "thatch": Ramp("bamboo_mosaic", (), ("bamboo_planks",)),
    "shingle": Ramp("spruce_planks", ("dark_oak_planks",), ()),
    "copper": Ramp("waxed_oxidized_cut_copper", (), ("waxed_weathered_cut_copper",)),
    "boards": Ramp("oak_planks", ("stripped_oak_wood",), ()),
    **{wood: Ramp(f"{wood}_planks") for wood in WOODS},
}
_MENDED_WITH = {
    "oak": "spruce_planks",
    "spruce": "oak_planks",
    "birch": "oak_planks",
    "dark_oak": "spruce_planks",
    "jungle": "granite",
    "pale_stone": "birch_planks",
}
"""Materials of one even tone, of which a whole roof slope would be blank."""

ROLES = ("base", "frame", "wall", "roof", "trim", "joinery", "floor", "accent")
_PALETTES = {
    "whitewash": "pale_stone spruce whitewash tile whitewash warped jungle cyan plaster",
    "merchant": "stone stripped_dark_oak_log plaster slate spruce spruce spruce red half_timber",
    "red_farm": "fieldstone spruce_log boards red_tile birch spruce spruce yellow framed",
    "rootwood": "mossy_stone dark_oak_log adobe shingle dark_oak oak spruce green half_timber",
    "dune": "stone spruce sandstone pale_stone dark_oak spruce spruce orange framed",
    "marsh": "mossy_stone dark_oak birch spruce dark_oak oak spruce green half_timber",
    "verdigris": "dark_stone spruce plaster copper dark_stone dark_oak dark_oak cyan half_timber",
    "fieldstone": "fieldstone dark_oak stone birch spruce spruce oak red masonry",
    "nordic": "fieldstone dark_oak_log spruce dark_oak stone spruce oak blue framed",
    "harvest": "fieldstone dark_oak daub thatch spruce spruce oak orange half_timber",
    "redbrick": "stone dark_oak brick slate pale_stone spruce oak white masonry",
    "blossom": "stone dark_oak plaster cherry dark_oak dark_oak birch pink half_timber",
    "burgher": "stone dark_oak daub tile dark_oak spruce spruce green half_timber",
    "modern": "polished_andesite gray_concrete concrete polished_andesite polished_deepslate "
    "spruce birch gray glass",
}
PALETTES = {name: dict(zip((*ROLES, "walls"), row.split(), strict=True)) for name, row in _PALETTES.items()}

_UNFIT = (
    "sand",
    "gravel",
    "powder",
    "leaves",
    "ice",
    "tnt",
    "magma_block",
    "barrier",
    "shulker_box",
    "coral_block",
)


def ramp_of(material: str) -> Ramp:
    return MATERIALS.get(material) or Ramp(material)


def roof_ramp_of(material: str) -> Ramp:
    ramp, patch = ramp_of(material), _MENDED_WITH.get(material)
    return Ramp(ramp.main, (patch,), mended=True) if patch else ramp


def is_unfit(name: str) -> bool:
    """Whether a block would fall, melt or do harm in a building."""
    return name.endswith(_UNFIT)


def _is_cube(name: str) -> bool:
    return name in registry() and registry().shape(BlockState(name)) == FULL_CUBE


def check_material(word: str) -> str:
    name = tidied(word)
    if name in MATERIALS:
        return name
    if not _is_cube(name):
        known = [*MATERIALS, *filter(_is_cube, registry().names)]
        raise refusal(f"{word!r} is neither a material nor a full block.", suggest(name, known))
    if is_unfit(name):
        raise refusal(f"{word!r} would fall, melt or do harm in a building.", "Choose another block.")
    return name
