"""Groups for making, keeping and selling things."""

from hearthwright.architecture.interior.drawing import group

WORKBENCH = group(
    "barrel+cupboard crafting_table+tap | desk+shelf+mug | smithing_table+lamp grindstone",
    "_ _ | _ | _ _",
    repeat=(0, 3),
)
JOINERS_CORNER = group(
    "logs+logs+jar crafting_table+shelf+candles desk+tap stonecutter",
    "barrel>+lamp _ _ _",
    "loom> _ . .",
    at="corner",
)
SHORT_BENCH = group("crafting_table+shelf+candles smithing_table+tap", "_ _")
WEAVING = group("bolt+shelf+jar loom+shelf+plant desk+cloth", ". _ .")
FLETCHING = group("fletching_table+tap target+shelf+jar", "_ .")
SAWBENCH = group("logs> logs> stonecutter desk<+lamp", ". _ _ .", at="island")
WORK_TABLE = group(
    "crafting_table | top+mug | desk<+lamp",
    "desk>+plate | top | barrel",
    "_ | _ | _",
    at="island",
    repeat=(1, 2),
)

FORGE = group(
    "stone+flue+hood> blast_furnace+iron_bars+stone furnace+iron_bars+stone stone+flue+hood< sink",
    ". _ _ . _",
    ". _ anvil _ .",
)
SMALL_FORGE = group("sink+tap blast_furnace+hood+flue anvil", "_ _ _")
ANVIL_AND_FIRE = group("blast_furnace+hood+flue anvil", "_ _")
SMITHS_BENCH = group("smithing_table+lamp | ledge+tap | grindstone", "_ | _ | _", repeat=(0, 2))
ORE_HEAP = group("coal_block+ore ore", "ore _", at="corner")
ANVIL_ISLAND = group("sink anvil smithing_table+lamp", "_ _ _", at="island")

WEAPON_RACK = group("block+post+cap | barrel+blade+banner | block+post+cap", ". | _ | .", repeat=(1, 3))
ARMOURERS_BENCH = group(
    "chest+-+banner smithing_table+lamp | grindstone anvil |", "_ _ | _ _ |", repeat=(0, 1)
)
DUMMY = group("post+hay_block!+carved_pumpkin!", "_")
SPEAR_RACK = group("block+lamp | top+blade | block+post", ". | _ | .", at="island", repeat=(2, 4))
BUTTS = group("post+hay_block!+carved_pumpkin . post+target!", "_ _ _", at="island")

STORE_WALL = group(
    "barrel+cupboard+jar | desk+shelf+jar chest+-+cupboard | goods+shelf+jar barrel+cupboard+herb",
    "_ | _ _ | _ _",
    repeat=(1, 2),
)
STORE_AISLES = group(
    "cask+lamp | top+jar barrel+mug | urn",
    "_ | ~ ~ | _",
    "_ | ~ ~ | _",
    "bin | barrel^+jar top+dish | cask+candles",
    at="island",
    repeat=(1, 3),
)

SHOP_COUNTER = group(
    "barrel+cubby+cap | barrel+shelf+trinket | barrel+cubby+cap .",
    "_ | _ | _ _",
    "block+lamp | desk+dish | block+flower _",
    ". | _ | . .",
    repeat=(1, 3),
)
STALL = group("barrel+shelf+wares | desk+wares | chest", "_ | _ | _", repeat=(0, 2))
DISPLAY = group("desk>+wares | top+wares | desk<+candles", ". | _ | .", at="island", repeat=(0, 3))
WARES = group("books+shelf+wares | desk+shelf+wares | barrel+shelf+wares", "_ | _ | _", repeat=(0, 2))

BAR = group(
    "barrel+cupboard+cupboard | barrel+shelf+mug desk+brewing_stand+cupboard | barrel+cupboard+cupboard .",
    "_ | _ _ | _ _",
    "block+lamp | desk+mug desk | block+mug _",
    "seat^ | _ seat^ | _ .",
    repeat=(1, 3),
)
TAPROOM = group("barrel+cupboard desk+mug+cupboard barrel+shelf+mug", "_ seat^ _")
KEGS = group("barrel+barrel+mug | barrel+shelf+jar | barrel+mug", "_ | _ | _", repeat=(0, 2))

LABORATORY = group(
    "books+books+fungus ledge+brewing_stand! | ledge+tapers+cupboard | sink+tap barrel+shelf+fungus",
    "_ _ | _ | _ _",
    repeat=(0, 2),
)
STILL = group("cask+brewing_stand! sink+shelf+fungus", "_ _")
NETHER_GARDEN = group("| soul_sand+nether_wart[age=3]! |", "| panel |", repeat=(2, 3))
CRYSTALS = group("amethyst_block+crystal books+tapers")
RITUAL = group("~ = ~", "= sink =", "~ = ~", at="island")
ALCHEMY_TABLE = group(
    "desk>+brewing_stand | top+fungus | desk<+tapers", "_ | _ | _", at="island", repeat=(1, 2)
)

SMOKEHOUSE = group(
    "barrel+cupboard smoker+hood+flue | desk+tap | sink+tap dried_kelp_block+lamp",
    "_ _ | _ | _ .",
    repeat=(0, 2),
)
SMOKER = group("smoker+hood+flue barrel+tap", "_ _")
KELP = group("dried_kelp_block+shelf+jar bin cask+mug", ". _ .")
TACKLE = group("chest+-+tap cask+tap", "_ _")
DRYING_RACK = group(
    "post+post!+post! | top+jar+chain[axis=x]! | post+post!+post!", ". | _ | .", at="island", repeat=(2, 3)
)

CONSOLE = group("desk>+flower | top+candles+banner | desk<+plant", ". | _ | .", repeat=(0, 1))
COAT_HOOKS = group("stool+-+tap stool+-+tap cask+lamp", "_ _ .")
SORTING_TABLE = group(
    "desk>+candles | top+cloth | desk<+jar", "cask+herb | seat^ | _", at="island", repeat=(1, 2)
)
CLERKS_DESK = group("books+books+plant desk+candles cartography_table+shelf+jar", ". seat^ _")
