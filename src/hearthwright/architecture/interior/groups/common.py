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
BARREL_STACK = group("barrel+crate+jar barrel+mug urn", "_ _ .")
BARREL_CORNER = group("crate+crate+jar cask+lamp", "urn _", at="corner")
BARRELS = group("barrel+shelf+jar cask+herb", "_ .")
WOODPILE = group("logs+shelf+jar logs+lid", "_ .")
HAY = group("hay_block+lamp bin", "urn _", at="corner")
SHELVING = group("barrel+shelf+jar | top+shelf+jar | desk+shelf+herb", "_ | _ | _", repeat=(0, 2))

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
STOCKPILE = group("cask+lamp urn stool", "chest goods+jar _", "_ . .", at="island")
BARREL_RACK = group(
    "desk>+jar | barrel+mug top+jar | desk<+candles", ". | _ _ | .", at="island", repeat=(1, 2)
)
PLANTER = group(". panel^ .", "panel< moss_block+flowering_azalea! panel>", ". panel .", at="island")
