"""What stands at a site: a shelter that bears its name, with buffers for a railway or a signpost for a road.

Written with the way running from west to east through the origin, and the shelter to its south.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product

from nbtlib import Byte, Compound, Int, List, String

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.finishes import boards
from hearthwright.architecture.site.lamps import standard
from hearthwright.architecture.site.soil import masonry
from hearthwright.blocks.games import DEFAULT_GAME, game_named
from hearthwright.blocks.sides import Cell, Side
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.frame import Frame
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.bridges import dressed_stone
from hearthwright.settlement.transit.siting import Halt
from hearthwright.settlement.transit.spec import sign_lines
from hearthwright.translation.text import sign_side

BUFFER = 1
"""How far each buffer stands from the middle of a station."""

Blocks = dict[Cell, BlockState]
_HANDS: dict[int, Side] = {1: "east", -1: "west"}
_SPARE_CARTS = 3
_HANGING_WIDTH = 10
"""The letters that fit across a hanging sign."""


def build_station(country: Country, palette: Palette, halt: Halt, bound: Mapping[Side, str]) -> list[Cell]:
    """`bound` names the next site on each side. Returns where passengers stand, the yard first."""
    frame, stone, wood = halt.frame, dressed_stone(palette), palette.timber
    rng = country.random(f"route/platform/{halt.name}")
    blocks: Blocks = {}
    for u, w in product(range(-5, 6), range(1, 7)):
        blocks[u, 0, w] = (
            stone.cube if w == 1 else boards(palette).cube if abs(u) < 3 else masonry(palette, rng)
        )
    for hand, side in _HANDS.items():
        blocks |= {(5 * hand, 0, w): stone.stairs(_HANDS[-hand]) for w in (2, 3, 4)}
        blocks |= {(5 * hand, y + 1, 1): state for (_, y, _), state in standard(palette).items()}
        blocks |= {(5 * hand, 1, w): block("flowering_azalea_leaves", persistent=True) for w in (5, 6)}
        if frame.side(side) in bound:
            blocks[BUFFER * hand, 0, 0] = wood.log("z", stripped=True)
            blocks[BUFFER * hand, 1, 0] = block("stone_button", face="floor", facing=side)
            blocks[hand, 2, 0] = palette.joinery.part("wall_sign", facing=side)
            _write(country, frame.cell(hand, 2, 0), ["To", *sign_lines(bound[frame.side(side)])])
        else:
            blocks |= {(u * hand, 0, 0): block("azalea_leaves", persistent=True) for u in (1, 2, 3)}
    blocks |= {
        (0, 0, 0): stone.cube,
        (0, 1, 0): wood.fence,
        (0, 2, 0): wood.fence,
        (0, 3, 0): block("lantern"),
    }
    _put(country, frame, blocks)
    shelter = frame.moved(0, 0, 1)
    _shelter(country, palette, shelter, halt.name)
    carts = [
        Compound(Slot=Byte(n), id=String("minecraft:minecart"), count=Int(1)) for n in range(_SPARE_CARTS)
    ]
    country.block_entities[shelter.cell(2, 1, 4)] = Compound(
        id=String("minecraft:barrel"), Items=List[Compound](carts)
    )
    return [frame.cell(6, 0, 3), frame.cell(-2, 1, 1), frame.cell(2, 1, 1), shelter.cell(1, 1, 3)]


def build_wayside(country: Country, palette: Palette, halt: Halt, bound: Mapping[Side, str]) -> list[Cell]:
    """Returns where travellers stand: on the road, then in the shelter."""
    frame, wood = halt.frame, palette.timber
    shelter, post = frame.moved(0, -1, 2), frame.moved(0, 0, -3)
    _put(country, shelter, {(u, 0, w): boards(palette).cube for u, w in product(range(-3, 4), range(1, 6))})
    _shelter(country, palette, shelter, halt.name)
    blocks = {(0, 0, 0): palette.base.wall, (0, 1, 0): wood.fence, (0, 2, 0): wood.fence}
    blocks |= {(0, 3, 0): wood.fence, (0, 4, 0): block("lantern")}
    for hand, side in _HANDS.items():
        if frame.side(side) in bound:
            blocks[hand, 3, 0] = wood.fence
            blocks[hand, 2, 0] = palette.joinery.part("hanging_sign", rotation=0, attached=True)
            lines = ["To", *sign_lines(bound[frame.side(side)])]
            if max(map(len, lines)) > _HANGING_WIDTH:
                blocks[hand, 2, 0] = palette.joinery.part("wall_sign", facing=side)
            _write(country, post.cell(hand, 2, 0), lines, hanging="hanging" in blocks[hand, 2, 0].name)
    _put(country, post, blocks)
    return [frame.origin, shelter.cell(0, 1, 3)]


def _shelter(country: Country, palette: Palette, frame: Frame, name: str) -> None:
    """Open to the north, with its floor at y = 0, posts at w = 1 and 5, and a gablet over the name."""
    wood, joinery, blocks = palette.timber, palette.joinery, Blocks()
    for u, w in product(range(-3, 4), range(1, 6)):
        corner, walled = abs(u) == 3 and w in (1, 5), w == 5 or (abs(u) == 3 and w > 2)
        if corner or (abs(u), w) in ((0, 5), (3, 3)):
            blocks |= {(u, y, w): palette.post() for y in range(1, 5)}
        elif walled:
            blocks |= {(u, 1, w): palette.base.cube, (u, 2, w): palette.pane, (u, 3, w): palette.wall.cube}
        if w in (1, 5) or abs(u) == 3:
            blocks.setdefault((u, 4, w), palette.post("x" if w in (1, 5) else "z"))
    for hand, side in _HANDS.items():
        blocks |= {(3 * hand, y, w): palette.wall.cube for y, w in ((5, 2), (5, 3), (5, 4))}
        blocks[2 * hand, 3, 1] = wood.stairs(side, top=True)
        blocks[3 * hand, 3, 2] = wood.stairs("north", top=True)
        blocks[3 * hand, 1, 2] = wood.fence
    blocks |= {(u, 1, 4): joinery.stairs("south") for u in (-1, 0)}
    blocks |= {(-2, 1, 4): joinery.panel("west"), (1, 1, 4): joinery.panel("east")}
    blocks |= {(2, 1, 4): block("barrel", facing="north"), (2, 2, 4): block("potted_red_tulip")}
    blocks |= {(0, 5, 3): block("chain"), (0, 4, 3): block("lantern", hanging=True)}
    blocks |= _roof(palette)
    blocks[0, 4, 0] = joinery.part("wall_sign", facing="north")
    _put(country, frame, blocks)
    lines = sign_lines(name)
    _write(country, frame.cell(0, 4, 0), [""] * (len(lines) < 3) + lines)


def _roof(palette: Palette) -> Blocks:
    blocks: Blocks = {}
    for u in range(-4, 5):
        skin = palette.trim if abs(u) == 4 else palette.roof
        for step in range(3):
            blocks[u, 4 + step, step] = skin.stairs("south")
            blocks[u, 4 + step, 6 - step] = skin.stairs("north")
            if abs(u) == 4 and step:
                blocks[u, 3 + step, step] = skin.stairs("north", top=True)
                blocks[u, 3 + step, 6 - step] = skin.stairs("south", top=True)
        blocks[u, 6, 3] = skin.cube
        blocks[u, 7, 3] = (
            palette.trim.stairs("east" if u > 0 else "west") if abs(u) == 4 else palette.trim.slab()
        )
    for hand, side in _HANDS.items():
        inwards = _HANDS[-hand]
        blocks[hand, 4, 0] = palette.trim.stairs(side, top=True)
        blocks[hand, 5, 0] = palette.trim.stairs(inwards)
        blocks[hand, 5, 1] = palette.roof.cube
    blocks |= {(0, 5, 0): palette.trim.slab(top=True), (0, 5, 1): palette.wall.cube}
    return blocks | {
        (0, 6, 0): palette.trim.stairs("north"),
        (0, 6, 1): palette.trim.slab(),
        (0, 6, 2): palette.roof.cube,
    }


def _put(country: Country, frame: Frame, blocks: Blocks) -> None:
    for cell, state in frame.blocks(blocks).items():
        country.canvas.put(cell, state)


def _write(country: Country, cell: Cell, lines: list[str], *, hanging: bool = False) -> None:
    """The words are stored as text, so nothing in them is read as a component or a command."""
    front, back = (sign_side(side, game_named(DEFAULT_GAME)) for side in (lines, lines * hanging))
    front["has_glowing_text"], front["color"] = back["has_glowing_text"], back["color"] = (
        Byte(1),
        String("white"),
    )
    kind = "minecraft:hanging_sign" if hanging else "minecraft:sign"
    country.block_entities[cell] = Compound(
        id=String(kind), front_text=front, back_text=back, is_waxed=Byte(1)
    )
