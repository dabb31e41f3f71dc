"""Which groups furnish each purpose."""

from __future__ import annotations

from dataclasses import dataclass

from hearthwright.architecture.interior.drawing import Group
from hearthwright.architecture.interior.groups import common, home, trades


@dataclass(frozen=True, kw_only=True)
class Recipe:
    focal: tuple[tuple[Group, ...], ...]
    """Tiers from grand to compact. One group is placed, from the first tier that fits."""
    islands: tuple[Group, ...]
    sides: tuple[Group, ...]
    """Along the walls, in order of importance."""
    extras: tuple[Group, ...]
    """After those, in any order."""
    spacious: tuple[Group, ...] = ()
    """More of what the room is for, along the walls of a large one."""
    fireside: tuple[Group, ...] = ()
    """The focal group instead, where there is a hearth."""
    rugs: bool = False
    hanging: str = "banner"

    @property
    def homely(self) -> bool:
        """Whether the room is for show or for ease, and so has curtains."""
        return self.hanging == "banner"


_HOMELY = (common.HOUSEPLANT, common.SIDE_TABLE, common.SHRUB, common.CHEST, common.URNS)
_STORES = (common.BARRELS, common.CHEST, common.URNS, common.CASK_AND_CANDLE, common.BARREL_CORNER)

RECIPES = {
    "living": Recipe(
        fireside=home.FIRESIDE,
        focal=((home.LOUNGE, home.SOFA_AND_TABLE, home.CORNER_SOFA), (home.SOFA,), (home.SETTLE,)),
        islands=(common.READING_NOOK, home.NARROW_TABLE, home.ISLAND_SOFA, common.SQUARE_TABLE),
        sides=(common.BOOKCASE, common.HOUSEPLANT, common.SIDEBOARD),
        extras=(
            *_HOMELY,
            common.ARMCHAIR,
            home.MUSIC,
            common.WALL_TABLE,
            common.LAMP_TABLE,
            common.DRESSER,
        ),
        rugs=True,
    ),
    "kitchen": Recipe(
        focal=((home.KITCHEN_CORNER, home.KITCHEN_RUN, home.RANGE), (home.GALLEY,), (home.STOVE,)),
        islands=(home.KITCHEN_ISLAND, home.TRESTLE, home.PRODUCE_TABLE),
        spacious=(home.COUNTER, home.LARDER),
        sides=(home.COUNTER, common.WALL_TABLE, home.PRODUCE),
        extras=(*_STORES, home.LARDER, common.WOODPILE, common.DRESSER),
        hanging="tap",
    ),
    "dining": Recipe(
        focal=(
            (home.DINING_TABLE,),
            (home.TRESTLE, home.NARROW_TABLE),
            (home.BOOTH, home.WINDOW_TABLE),
            (common.CAFE_TABLE, common.WALL_TABLE),
            (home.TABLE_FOR_ONE,),
            (home.DEAD_END_TABLE,),
        ),
        islands=(home.DINING_TABLE, common.SQUARE_TABLE, home.TRESTLE),
        sides=(common.DRESSER, common.HOUSEPLANT, common.SIDEBOARD),
        extras=(*_HOMELY, trades.KEGS, common.LAMP_TABLE, common.BENCH),
        rugs=True,
    ),
    "sleeping": Recipe(
        focal=(
            (home.CANOPY_BED, home.BED_AND_TRUNK, home.DOUBLE_BED),
            (home.SNUG_DOUBLE_BED, home.TWIN_BEDS),
            (home.SINGLE_BED,),
            (home.COT, home.SIDE_BED),
        ),
        islands=(common.READING_NOOK,),
        sides=(home.WARDROBE, common.SMALL_DESK, common.HOUSEPLANT, common.LOW_BOOKCASE, common.CHEST),
        spacious=(home.SOFA, home.DORMITORY),
        extras=(
            *_HOMELY,
            home.TALLBOY,
            home.WASHSTAND,
            common.ARMCHAIR,
            common.TRUNK,
        ),
        rugs=True,
    ),
    "study": Recipe(
        focal=((home.SCHOLARS_DESK, home.GREAT_DESK), (home.LECTERN,)),
        islands=(home.MAP_TABLE, common.READING_NOOK, home.STACK),
        sides=(common.BOOKCASE, common.ARMCHAIR, home.BOOK_CORNER),
        extras=(*_HOMELY, common.LOW_BOOKCASE, common.WRITING_DESK, home.LECTERN, common.LAMP_TABLE),
        rugs=True,
    ),
    "library": Recipe(
        focal=((home.ENCHANTER, home.LIBRARY_WALL), (home.LECTERN,)),
        islands=(home.AISLES, home.STACK, home.NARROW_TABLE, common.READING_NOOK),
        spacious=(home.SHELF_WALL, home.SHELF_WALL),
        sides=(home.BOOK_CORNER, common.ARMCHAIR, home.SHELF_WALL, common.BOOKCASE),
        extras=(common.LOW_BOOKCASE, common.WRITING_DESK, common.HOUSEPLANT, common.SIDE_TABLE, home.LECTERN),
        rugs=True,
    ),
    "workshop": Recipe(
        focal=((trades.WORKBENCH, trades.JOINERS_CORNER), (trades.SHORT_BENCH,)),
        islands=(trades.WORK_TABLE, trades.SAWBENCH, trades.SORTING_TABLE),
        sides=(trades.WEAVING, common.WOODPILE, common.SHELVING),
        extras=(*_STORES, trades.FLETCHING, trades.SMITHS_BENCH, common.TRUNK),
        rugs=True,
        hanging="tap",
    ),
    "smithy": Recipe(
        focal=((trades.FORGE,), (trades.SMALL_FORGE,), (trades.ANVIL_AND_FIRE,)),
        islands=(trades.ANVIL_ISLAND, trades.WORK_TABLE, trades.SPEAR_RACK),
        sides=(trades.SMITHS_BENCH, trades.ORE_HEAP, trades.WEAPON_RACK),
        extras=(*_STORES, common.WOODPILE, common.CRAFT_CORNER),
        hanging="tap",
    ),
    "storage": Recipe(
        focal=((trades.STORE_WALL,), (common.BARREL_STACK, common.BARREL_CORNER), (common.BARRELS,)),
        islands=(trades.SORTING_TABLE, trades.STORE_AISLES, common.STOCKPILE, common.BARREL_RACK),
        sides=(trades.CLERKS_DESK, common.SHELVING, common.TRUNK, common.BARREL_STACK),
        extras=(*_STORES, common.HAY, common.DRESSER, trades.STORE_WALL),
        rugs=True,
        hanging="tap",
    ),
    "pantry": Recipe(
        focal=((home.LARDER,), (common.SHELVING,), (common.BARRELS,)),
        islands=(home.PRODUCE_TABLE, trades.SORTING_TABLE, common.BARREL_RACK),
        sides=(home.COUNTER, home.PRODUCE, common.SHELVING, trades.KEGS),
        extras=(*_STORES, common.DRESSER, common.WALL_TABLE),
        rugs=True,
        hanging="tap",
    ),
    "hall": Recipe(
        fireside=home.FIRESIDE,
        focal=((trades.CONSOLE,), (common.SIDE_TABLE,)),
        islands=(common.PLANTER, home.ISLAND_SOFA, home.NARROW_TABLE),
        sides=(common.HOUSEPLANT, common.BENCH, trades.COAT_HOOKS),
        extras=(*_HOMELY, common.LAMP_TABLE, common.LOW_BOOKCASE, common.SIDEBOARD),
        rugs=True,
    ),
    "shop": Recipe(
        focal=((trades.SHOP_COUNTER,), (trades.STALL,)),
        islands=(trades.DISPLAY, home.PRODUCE_TABLE),
        sides=(trades.WARES, common.SHELVING, trades.WEAVING),
        extras=(*_STORES, common.HOUSEPLANT, common.DRESSER, trades.STALL),
        rugs=True,
    ),
    "tavern": Recipe(
        focal=((trades.BAR,), (trades.TAPROOM,)),
        islands=(home.TRESTLE, common.SQUARE_TABLE, common.CAFE_TABLE),
        spacious=(home.BOOTH, home.WINDOW_TABLE),
        sides=(home.BOOTH, trades.KEGS, common.WALL_TABLE, home.BOOTH),
        extras=(home.TABLE_FOR_ONE, home.MUSIC, common.BARREL_CORNER, common.HOUSEPLANT, common.BENCH),
        rugs=True,
    ),
    "alchemy": Recipe(
        focal=((trades.LABORATORY,), (trades.STILL,)),
        islands=(trades.ALCHEMY_TABLE, trades.RITUAL, home.STACK),
        sides=(common.BOOKCASE, trades.CRYSTALS, trades.NETHER_GARDEN),
        extras=(common.SHELVING, home.LECTERN, common.CHEST, common.URNS, common.SMALL_DESK, trades.STILL),
        rugs=True,
    ),
    "fishing": Recipe(
        focal=((trades.SMOKEHOUSE,), (trades.SMOKER,)),
        islands=(home.KITCHEN_ISLAND, trades.DRYING_RACK, common.STOCKPILE),
        sides=(trades.TACKLE, trades.KELP, common.BARREL_STACK),
        extras=(*_STORES, home.TABLE_FOR_ONE, common.CRAFT_CORNER, common.SHELVING),
        hanging="tap",
    ),
    "bath": Recipe(
        focal=((home.BATHTUB,), (home.BASIN,)),
        islands=(home.PLUNGE, common.PLANTER),
        sides=(home.VANITY, home.LINEN_PRESS, common.HOUSEPLANT),
        extras=(common.SHRUB, common.URNS, common.BENCH, common.CASK_AND_CANDLE, home.TALLBOY),
        rugs=True,
        hanging="towel",
    ),
    "armoury": Recipe(
        focal=((trades.ARMOURERS_BENCH,),),
        islands=(trades.SPEAR_RACK, trades.BUTTS, home.MAP_TABLE),
        sides=(trades.WEAPON_RACK, trades.DUMMY, trades.FLETCHING),
        extras=(*_STORES, common.TRUNK, trades.SMITHS_BENCH, common.BENCH),
    ),
}
