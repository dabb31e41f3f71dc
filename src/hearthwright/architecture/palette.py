"""Materials bound to their roles, each able to give its stairs, slabs and joinery."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from math import dist

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.limits.materials import allows, allows_palette, within_limits
from hearthwright.blocks.families import WOODS, Family, family, log_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState, block
from hearthwright.blocks.tones import chroma, lightness, tones
from hearthwright.design.limits import Limits
from hearthwright.design.materials import PALETTES, ROLES, Ramp, ramp_of, roof_ramp_of
from hearthwright.design.parts import Design, Materials
from hearthwright.design.values import Choice

_HOMELY = (
    "merchant",
    "red_farm",
    "dune",
    "verdigris",
    "fieldstone",
    "nordic",
    "harvest",
    "redbrick",
    "burgher",
)
_CUTS = (
    *("smooth_quartz", "smooth_sandstone", "smooth_red_sandstone", "polished_granite", "mud_bricks"),
    *("polished_andesite", "polished_deepslate", "red_nether_bricks", "purpur_block", "cherry_planks"),
)
_ALIKE = 50
_ONE_TONE = 45
_FOILS = {"roof": ("slate", "tile"), "wall": ("plaster", "stone")}


class Surface(IntEnum):
    """Canvas tags. Blocks tagged BASE, WALL or ROOF are weathered at the end."""

    BASE = 1
    WALL = 2
    ROOF = 3
    TRIM = 4
    FRAME = 5
    FLOOR = 6
    TERRAIN = 7


@dataclass(frozen=True)
class Material:
    ramp: Ramp
    shapes: Family
    """Where its stairs and slabs come from; the material's own family if that has them."""
    whole: bool = field(default=False, kw_only=True)
    """Full blocks take the place of its stairs and slabs."""

    @staticmethod
    def named(word: str, stand_in: str = "stone_bricks") -> Material:
        ramp = ramp_of(word)
        own = family(ramp.cut or ramp.main)
        return Material(ramp, own if own.stairs else family(stand_in))

    @property
    def cube(self) -> BlockState:
        return block(self.ramp.main)

    @property
    def roofing(self) -> Material:
        """A roof keeps its colour: what has no stairs of its own is laid in full blocks."""
        if family(self.ramp.cut or self.ramp.main).stairs:
            return self
        return replace(self, shapes=replace(self.shapes, cube=self.ramp.main), whole=True)

    @property
    def wooden(self) -> bool:
        return _species_in(self.ramp.main) is not None

    def stairs(self, facing: str, *, top: bool = False) -> BlockState:
        """`facing` is the side with the full back, so uphill."""
        if self.whole:
            return self.cube
        return block(str(self.shapes.stairs), facing=facing, half="top" if top else "bottom")

    def slab(self, *, top: bool = False) -> BlockState:
        return self.cube if self.whole else block(str(self.shapes.slab), type="top" if top else "bottom")

    @property
    def wall(self) -> BlockState:
        """The low wall block, or the nearest stone that has one."""
        sandy = any(word in self.ramp.main for word in ("sand", "mud"))
        pale = any(word in self.shapes.cube for word in ("quartz", "diorite"))
        return block(
            self.shapes.wall or ("sandstone_wall" if sandy else "diorite_wall" if pale else "andesite_wall")
        )


@dataclass(frozen=True)
class Wood(Material):
    species: str

    @staticmethod
    def of(species: str) -> Wood:
        return Wood(ramp_of(species), family(f"{species}_planks"), species)

    def part(self, kind: str, **properties: str | int | bool) -> BlockState:
        """Any other block of this wood: `fence_gate`, `door`, `button`, `pressure_plate`, `wall_sign`."""
        return block(f"{self.species}_{kind}", **properties)

    @property
    def fence(self) -> BlockState:
        return self.part("fence")

    def log(self, axis: str = "y", *, stripped: bool = False, bark: bool = False) -> BlockState:
        return block(log_of(self.species, stripped=stripped, bark=bark), axis=axis)

    def panel(self, facing: str) -> BlockState:
        """An open trapdoor, standing against the block behind it and showing its face to `facing`."""
        return self.part("trapdoor", facing=facing, open=True, half="top")

    def shelf(self, facing: str, *, top: bool = True) -> BlockState:
        """A closed trapdoor."""
        return self.part("trapdoor", facing=facing, open=False, half="top" if top else "bottom")


@dataclass(frozen=True)
class Palette:
    base: Material
    wall: Material
    roof: Material
    trim: Material
    floor: Material
    frame: Material
    """Brackets and braces that match `post`."""
    frame_block: str
    timber: Wood
    """The frame's wood, or the joinery's where the frame is not wood. For rails and rafters."""
    joinery: Wood
    """Doors, shutters and furniture."""
    accent: str
    """A dye colour, for beds, rugs and awnings."""
    walls: str
    """The wall style that suits these materials."""

    @property
    def is_brick(self) -> bool:
        return self.wall.ramp.main == "bricks"

    @property
    def logs(self) -> Wood:
        """What a log wall is laid in."""
        species = _species_in(self.wall.ramp.main)
        return Wood.of(species) if species else self.timber

    @property
    def dressing(self) -> Material:
        """The cut stone of lintels and string courses."""
        return self.trim if self.is_brick and not self.trim.wooden else self.base

    @property
    def pane(self) -> BlockState:
        """Clear glass vanishes in a pale wall, and in brick."""
        pale = any(
            word in self.wall.ramp.main for word in ("calcite", "quartz", "white", "mushroom", "diorite")
        )
        if self.wall.ramp.main.endswith("stained_glass"):
            return block(f"{self.wall.ramp.main}_pane")
        if self.is_brick:
            return block("white_stained_glass_pane")
        return block("gray_stained_glass_pane" if pale else "glass_pane")

    def post(self, axis: str = "y") -> BlockState:
        """A length of the frame along an axis."""
        turns = "axis" in registry().records[self.frame_block]["properties"]
        return block(self.frame_block, axis=axis) if turns else block(self.frame_block)


def _species_in(name: str) -> str | None:
    return next((wood for wood in WOODS if name.removeprefix("stripped_").startswith(wood)), None)


def _cut_like(word: str) -> str:
    """The block whose stairs suit one that has none: its like, or else plain white or dark."""
    name = ramp_of(word).main
    if species := _species_in(name):
        return f"{species}_planks"
    tone = tones().get(name, (255, 255, 255))
    like = min(_CUTS, key=lambda cut: dist(tones()[cut], tone))
    if dist(tones()[like], tone) < _ALIKE:
        return like
    return "polished_blackstone" if lightness(tone) + chroma(tone) < 90 else "smooth_quartz"


def _nearest_palettes(stated: dict[str, str]) -> Choice:
    """The palettes that agree most with what the design names, so that the rest harmonises."""

    def agreement(name: str) -> int:
        weights = {"wall": 3, "roof": 2}
        return sum(weights.get(role, 1) for role, word in stated.items() if word in PALETTES[name][role])

    best = max(map(agreement, PALETTES))
    return Choice(
        *(name for name in (PALETTES if best > 1 else _HOMELY) if best <= 1 or agreement(name) == best)
    )


def _foils(words: dict[str, str], preset: dict[str, str]) -> dict[str, str]:
    """Another roof or wall than the palette's, where that would be of one tone with the one that is named."""

    def alike(one: str, other: str) -> bool:
        ours, theirs = tones().get(ramp_of(one).main), tones().get(ramp_of(other).main)
        return bool(ours and theirs and dist(ours, theirs) < _ONE_TONE)

    return {
        free: next((foil for foil in _FOILS[free] if not alike(foil, words[named])), preset[free])
        for named, free in (("wall", "roof"), ("roof", "wall"))
        if named in words and free not in words and alike(words[named], preset[free])
    }


def bind_palette(design: Design, dice: Dice) -> Palette:
    materials = dice.pick("materials", design.materials, Materials())
    given = {role: getattr(materials, role) for role in ROLES}
    limits, stated = design.limits or Limits(), [role for role in ROLES if given[role] is not None]
    words: dict[str, str] = {
        role: dice.pick(f"materials/{role}", given[role], "", allowed=partial(allows, limits, role))
        for role in stated
    }
    suits = partial(allows_palette, limits)
    preset = PALETTES[
        dice.pick("materials/palette", materials.palette, _nearest_palettes(words), allowed=suits)
    ]
    if materials.palette is None:
        words |= _foils(words, preset)
    if "trim" not in words and words.get("roof") == preset["trim"]:  # the outline must contrast
        words["trim"] = "spruce" if preset["trim"] == "dark_oak" else "dark_oak"
    if "trim" not in words and words.get("frame") == preset["trim"] == "spruce":
        words["trim"] = "dark_oak"
    words = within_limits(limits, {role: words.get(role, preset[role]) for role in ROLES}, stated)
    for role, word in words.items():
        dice.settle(f"materials/{role}", word)

    joinery, frame = Wood.of(words["joinery"]), words["frame"]
    species = _species_in(frame)
    timber = Wood.of(species) if species else joinery
    base = Material.named(words["base"])
    trim = Material.named(words["trim"], _cut_like(words["trim"]))
    roof = Material.named(words["roof"], _cut_like(words["roof"]))
    return Palette(
        base=base,
        wall=Material.named(words["wall"], _cut_like(words["wall"])),
        roof=replace(roof, ramp=roof_ramp_of(words["roof"])).roofing,
        trim=trim,
        floor=Material.named(words["floor"], joinery.shapes.cube),
        frame=timber if species else Material.named(frame, trim.shapes.cube),
        frame_block=log_of(frame, stripped=True) if frame in WOODS else ramp_of(frame).main,
        timber=timber,
        joinery=joinery,
        accent=words["accent"],
        walls=preset["walls"],
    )
