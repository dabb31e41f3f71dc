"""Groups that suit many kinds of room."""

from hearthwright.architecture.interior.drawing import group

HOUSEPLANT = group("urn+leaves!", at="corner")
SHRUB = group("cask+leaves!")
LAMP_TABLE = group("drawers+lamp", at="corner")
SIDE_TABLE = group("desk+trinket!")
CASK_AND_CANDLE = group("cask+candles", "_")
CHEST = group("chest", "_")
TRUNK = group("trunk_w trunk_e cask+trinket", "_ _ .")
URNS = group("urn cask+plant")
BENCH = group("panel< | seat | panel>", ". | _ | .", repeat=(2, 3))
ARMCHAIR = group("sofa cask+trinket", "_ .")
BOOKCASE = group("bookshelf+books+cap | books+books+cap |", "_ | _ |", repeat=(0, 2))
LOW_BOOKCASE = group("books+books+plant | books+trinket | drawers+candles", "_ | _ | .", repeat=(0, 2))
SIDEBOARD = group("drawers+plant | desk+shelf+trinket | drawers+candles", ". | _ | .", repeat=(1, 2))
DRESSER = group("barrel+cubby+cap | desk+dish+cupboard | barrel+cubby+cap", "_ | _ | _", repeat=(1, 2))
WRITING_DESK = group("desk>+candles top+linen barrel+plant", ". seat^ _")
SMALL_DESK = group("desk+candles books+books", "seat^ _")
CRAFT_CORNER = group("crafting_table+shelf+trinket barrel+lamp", "_ _")
BARREL_STACK = group("crate+crate+goods crate+goods goods", "_ _ _")
BARREL_CORNER = group("crate+crate+crate crate+lamp", "crate+crate _", at="corner")
BARRELS = group("barrel+goods cask", "_ .")
WOODPILE = group("logs+logs+lid logs+lid", "_ .")
HAY = group("hay_block+hay_block hay_block[axis=x]", "hay_block[axis=z] _", at="corner")
SHELVING = group("cask+shelf+trinket | barrel+shelf+mug | cask+shelf+herb", "_ | _ | _", repeat=(0, 2))

READING_NOOK = group("sofa> ~ ~ sofa<", "cask+candles ~ ~ books+plant", at="island")
CAFE_TABLE = group("seat> post+plate! seat<", ". _ .", at="island")
WALL_TABLE = group("seat> desk+trinket seat<", "_ . _")
SQUARE_TABLE = group(
    ". seat seat .",
    "_ desk>+candles desk<+mug _",
    ". desk>+dish desk<+flower .",
    ". seat^ seat^ .",
    at="island",
)
STOCKPILE = group("crate+goods crate+lamp urn", "goods crate+crate _", at="island")
BARREL_RACK = group("post+post | barrel+goods+lid | post+post", ". | _ | .", at="island", repeat=(2, 5))
PLANTER = group(". panel^ .", "panel< moss_block+flowering_azalea! panel>", ". panel .", at="island")
