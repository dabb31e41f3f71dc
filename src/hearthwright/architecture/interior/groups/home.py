"""Groups for sitting, cooking, eating, sleeping, reading and washing."""

from hearthwright.architecture.interior.drawing import group

# The fire is to the north of these.
FIRESIDE = (
    group(
        ". _ _ _ .",
        "sofa> ~ ~ ~ sofa<",
        "sofa> ~ top+trinket ~ sofa<",
        "_ ~ ~ ~ _",
        "panel< sofa^ sofa^ sofa^ panel>",
        at="hearth",
    ),
    group(". _ _ _ .", "sofa> ~ = ~ .", "_ ~ = ~ _", "cask+lamp sofa^ sofa^ sofa^ panel>", at="hearth"),
    group(". ~ = ~ .", ". ~ = ~ .", "panel< sofa^ sofa^ sofa^ panel>", at="hearth"),
    group("~ = ~", "~ = ~", "sofa^ sofa^ cask+candles", at="hearth"),
    group(". _ _ _ .", "sofa> ~ ~ ~ sofa<", at="hearth"),
    group("~ = ~", "sofa^ sofa^ cask+candles", at="hearth"),
    group("_ _ _", "seat^ ~ seat^", at="hearth"),
    group("_ _", "seat^ seat^", at="hearth"),
    group("_", "seat^", at="hearth"),
)
LOUNGE = group(
    "panel< sofa | sofa | sofa panel>",
    "= ~ | ~ | ~ =",
    "= ~ | top+trinket | ~ =",
    "= ~ | ~ | ~ =",
    "panel< sofa^ | sofa^ | sofa^ panel>",
    at="island",
    repeat=(1, 2),
)
SOFA_AND_TABLE = group(
    "cask+lamp sofa | sofa | sofa panel>",
    ". ~ | ~ | ~ .",
    "sofa> ~ | top+trinket | ~ .",
    repeat=(1, 2),
)
CORNER_SOFA = group(
    "cask+lamp sofa sofa panel>", "sofa> ~ ~ .", "sofa> ~ post+plate! .", "panel _ . .", at="corner"
)
SOFA = group("panel< | sofa | cask+trinket", ". | ~ | .", ". | ~ | .", repeat=(2, 3))
SETTLE = group("| sofa | cask+candles", "| _ | .", repeat=(1, 2))
ISLAND_SOFA = group("panel< | sofa | cask+lamp", ". | ~ | .", ". | ~ | .", at="island", repeat=(2, 3))
MUSIC = group("jukebox+plant note_block+candles", "_ .")

KITCHEN_CORNER = group(
    "cask+herb+cupboard smoker+hood+flue | unit+dish+cupboard | sink+tap",
    "crafting_table+shelf+mug _ | _ | _",
    "barrel>+mug _ | . | .",
    at="corner",
    repeat=(0, 3),
)
KITCHEN_RUN = group(
    "barrel+shelf+herb smoker+hood+flue | unit+dish+cupboard | sink+tap crafting_table+shelf+mug",
    "_ _ | _ | _ _",
    repeat=(0, 3),
)
RANGE = group(
    "barrel+mug ledge>+flue+hood> smoker+-+stone furnace+-+stone ledge<+flue+hood< sink+tap",
    "_ . _ _ . _",
)
GALLEY = group("smoker+hood+flue barrel+shelf+mug | sink+tap |", "_ _ | _ |", repeat=(0, 1))
STOVE = group("smoker+cupboard!", "_")
COUNTER = group("barrel+dish+cupboard | desk+shelf+herb | drawers+mug+cupboard", "_ | _ | _", repeat=(0, 2))
KITCHEN_ISLAND = group("desk>+dish | top+mug | desk<+herb", ". | _ | _", at="island", repeat=(1, 3))
PRODUCE = group("food+shelf+jar bin cask+herb", "_ _ .")
LARDER = group(
    "barrel+cupboard+herb | desk+shelf+jar | food+shelf+jar barrel+cupboard+jar", "_ | _ | _ _", repeat=(0, 3)
)
PRODUCE_TABLE = group("desk>+dish | top+jar | desk<+herb", "urn | _ | bin", at="island", repeat=(1, 2))

DINING_TABLE = group(
    ". seat | _ seat | _ seat .",
    "seat> desk>+mug | top+candles top+dish | top+flower desk<+mug seat<",
    ". seat^ | _ seat^ | _ seat^ .",
    at="island",
    repeat=(0, 3),
)
TRESTLE = group(
    "seat | seat | seat",
    "desk>+mug | top+trinket | desk<+dish",
    "seat^ | seat^ | seat^",
    "_ | _ | _",
    at="island",
    repeat=(0, 2),
)
NARROW_TABLE = group(
    "seat> desk>+candles | top+dish | desk<+flower seat<", ". _ | _ | _ .", at="island", repeat=(0, 2)
)
BOOTH = group("seat> desk+candles seat<", "seat> desk^+mug seat<", "_ . _")
WINDOW_TABLE = group("seat> desk>+flower desk<+mug seat<", "_ seat^ . _")
TABLE_FOR_ONE = group("seat> post+plate!", "_ .")
DEAD_END_TABLE = group("seat", "top+candles!", "_", at="anywhere")

CANOPY_BED = group(
    "post+post!+post!+lid! head+-+banner+lid! head+-+banner+lid! post+post!+post!+lid!",
    "_ foot+-+-+lid! foot+-+-+lid! _",
    ". _ _ .",
)
BED_AND_TRUNK = group(
    "cask+plant head+-+banner head+-+banner cask+lamp",
    "_ foot foot _",
    ". trunk_w trunk_e .",
    ". _ _ .",
)
DOUBLE_BED = group(
    "drawers+lamp head+-+banner head+-+banner drawers+flower", "_ foot foot _", ". stool stool ."
)
SNUG_DOUBLE_BED = group(
    "head+shelf+plant head+shelf+candles drawers+lamp", "foot foot _", "_ . .", at="corner"
)
SINGLE_BED = group("head+shelf+trinket drawers+candles", "foot _", "chest> _", at="corner")
COT = group("head cask+candles", "foot _")
SIDE_BED = group("cask+candles head>+-+banner foot>", ". _ _")
TWIN_BEDS = group("head drawers+lamp head", "foot _ foot", "chest _ chest")
DORMITORY = group("| head drawers+trinket | head", "| foot _ | foot", repeat=(1, 2))
WARDROBE = group("planks+planks!+cap planks+planks!+cap", "panel+panel! panel+panel!", "_ _")
TALLBOY = group("| drawers+barrel!+cap |", "| _ |", repeat=(1, 2))
WASHSTAND = group("sink+tap desk+flower", "_ .")

LIBRARY_WALL = group(
    "bookshelf+books+books+books | books+books+books+books | books+books+books+books lectern",
    "_ | _ | _ _",
    repeat=(0, 5),
)
SHELF_WALL = group(
    "block+block+block | books+books+books+books | block+block+block", ". | _ | .", repeat=(2, 4)
)
BOOK_CORNER = group(
    "books+books+books books+books+books books+plant",
    "books>+books>+books> _ _",
    "books>+candles _ .",
    at="corner",
)
AISLES = group(
    "block+block+lamp | books+books+cap | block+block+cap",
    "_ | ~ | _",
    "_ | ~ | _",
    "block+block+cap | books^+books^+cap | block+block+lamp",
    at="island",
    repeat=(2, 5),
)
STACK = group("block+block+cap | books+books+cap | block+block+cap", ". | _ | .", at="island", repeat=(2, 4))
ENCHANTER = group(
    "bookshelf+candles bookshelf+bookshelf bookshelf+bookshelf bookshelf+bookshelf bookshelf+candles",
    "bookshelf ~ ~ ~ bookshelf",
    "bookshelf+plant ~ enchanting_table ~ bookshelf+plant",
    ". ~ ~ ~ .",
)
LECTERN = group("bookshelf+books+plant lectern", "_ _")
SCHOLARS_DESK = group(
    "bookshelf+books+books desk>+candles top+linen cartography_table+lamp | lectern |",
    "_ . seat^ _ | _ |",
    repeat=(0, 1),
)
GREAT_DESK = group(
    ". seat _", "cartography_table+lamp top+linen bookshelf+plant", "~ ~ ~", "~ ~ ~", at="island"
)
MAP_TABLE = group("cartography_table+candles top+linen", "desk>+linen desk<+lamp", "_ _", at="island")

BATHTUB = group("tub> | sink+tap | tub<", ". | _ | .", ". | = | .", repeat=(1, 2))
VANITY = group("tile+candles+towel sink+tap tile+plant+towel", ". _ .")
BASIN = group("sink+tap", "_")
LINEN_PRESS = group("barrel+linen cubby+cubby+plant", "_ _")
PLUNGE = group(". tub tub .", "tub> sink sink tub<", ". tub^ tub^ .", ". _ _ .", at="island")
