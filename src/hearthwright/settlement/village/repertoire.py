"""The buildings that a village has when it is given no designs. Someone sleeps in each."""

# Written as users write designs, with a lone item in place of a list.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

from random import Random

from hearthwright.design.parts import Attachment, Design, Entrance, Join, Level, Roof, Room, Volume
from hearthwright.design.values import Between, Choice, Maybe

_FLANK = Choice("east", "west", link="hand")
_OTHER_FLANK = Choice("west", "east", link="hand")
_GABLED = Choice("gable", "half_hip", weights=(3, 1))
_STEEP = Choice(1, 1.5)
_HOME = Room(("living", "kitchen"))
_LOFT = Level(Choice("sleeping", Room(("sleeping", "storage"))), kind="loft", height=Choice(1, 2))


def _working(purpose: str, *blocks: str) -> Room | Choice:
    """A room with one of the job sites that villagers look for."""
    return Choice(*(Room(purpose, furnishings=block) for block in blocks))


def _extras(volume: str, porch: float = 0.35) -> tuple[Maybe, ...]:
    return (
        Maybe(Attachment("porch", volume), chance=porch),
        Maybe(Choice(Attachment("lean_to", volume), Attachment("bay", volume)), chance=0.65),
    )


COTTAGE = Design(
    "Cottage",
    volumes=Volume(
        "cottage",
        width=Choice(7, 9, 11, 7, link="plan"),
        depth=Choice(9, 7, 7, 11, link="plan"),
        levels=(Level(_HOME, height=4), _LOFT),
        roof=Roof(kind=_GABLED, pitch=_STEEP),
        chimney=True,
    ),
    attachments=_extras("cottage"),
)
CROFT = Design(
    "Croft",
    volumes=Volume(
        "croft",
        width=Choice(9, 11, 13),
        depth=7,
        levels=Level(Room(("living", "kitchen", "sleeping")), height=4),
        walls=Choice("masonry", "half_timber"),
        roof=Roof(kind=_GABLED, pitch=1, dormers=0),
        chimney=True,
    ),
    attachments=_extras("croft", 0.2),
)
WEAVER = Design(
    "Weaver's house",
    volumes=(
        Volume(
            "house",
            width=7,
            depth=Choice(9, 11),
            levels=(Level(_HOME, height=4), _LOFT),
            roof=Roof(kind="gable", ridge="z", pitch=1.5),
            chimney=True,
        ),
        Volume(
            "shed",
            width=Choice(6, 7),
            depth=Choice(5, 7),
            join=Join("house", _FLANK, "front"),
            levels=Level(_working("workshop", "loom", "fletching_table", "stonecutter"), height=4),
            roof=Roof(kind=_GABLED, pitch=1, dormers=0),
        ),
    ),
    entrance=Entrance(volume="house"),
    attachments=Maybe(Attachment("bay", "house"), chance=0.4),
)
SHOP = Design(
    "Shop",
    volumes=Volume(
        "shop",
        width=Choice(7, 9, 11, link="plan"),
        depth=Choice(9, 9, 7, link="plan"),
        levels=(
            Level(_working("shop", "smoker", "cartography_table", "cauldron"), walls="masonry", height=4),
            Level(Room(("sleeping", "living")), height=4),
        ),
        roof=Roof(kind=_GABLED, pitch=_STEEP),
        chimney=True,
    ),
    attachments=Maybe(Attachment("lean_to", "shop")),
)
FARMHOUSE = Design(
    "Farmhouse",
    volumes=(
        Volume(
            "house",
            width=Choice(11, 13),
            depth=7,
            levels=(Level(_HOME, height=4), Level(("sleeping", Maybe("sleeping")), kind="loft", height=2)),
            roof=Roof(kind=_GABLED, pitch=1.5, dormers=Between(1, 2)),
            chimney=True,
        ),
        Volume(
            "barn",
            width=7,
            depth=Choice(7, 9),
            join=Join("house", Choice("north", "east", "west")),
            levels=Level(_working("storage", "composter"), height=4),
            roof=Roof(kind=_GABLED, pitch=1, dormers=0),
        ),
    ),
    entrance=Entrance(volume="house"),
    attachments=Maybe(Attachment("porch", "house"), chance=0.6),
)
SMITHY = Design(
    "Smithy",
    volumes=(
        Volume(
            "home",
            width=7,
            depth=9,
            levels=(Level(_HOME, walls="masonry", height=4), _LOFT),
            roof=Roof(kind=_GABLED, ridge="z", pitch=1.5),
            chimney=False,
        ),
        Volume(
            "forge",
            width=Choice(7, 9),
            depth=7,
            walls="arcade",
            join=Join("home", _FLANK, Choice("front", "center")),
            levels=Level(Room("smithy", furnishings=("blast_furnace", "grindstone")), height=5),
            roof=Roof(kind="gable", pitch=Choice(0.5, 1), dormers=0),
            chimney=True,
        ),
    ),
    attachments=Attachment("lean_to", "forge"),
)
INN = Design(
    "Inn",
    volumes=(
        Volume(
            "inn",
            width=Choice(13, 15),
            depth=Choice(7, 9),
            levels=(
                Level("tavern", walls="masonry", height=4),
                Level(("sleeping", "sleeping"), height=4),
            ),
            roof=Roof(kind=_GABLED, pitch=_STEEP, cross_gables=Choice(0, 1)),
            chimney=True,
        ),
        Volume(
            "kitchen",
            width=7,
            depth=Choice(5, 7),
            join=Join("inn", "north", Choice("front", "back")),
            levels=Level("kitchen", height=4),
            roof=Roof(kind="gable", pitch=1, dormers=0),
        ),
    ),
    entrance=Entrance(volume="inn"),
    attachments=Attachment("porch", "inn"),
)
CHAPEL = Design(
    "Chapel",
    volumes=(
        Volume(
            "tower",
            width=7,
            depth=7,
            walls="masonry",
            stair="spiral",
            levels=(Level("hall", height=5), Level("sleeping", height=4), Level("study", height=5)),
            roof=Roof(kind="spire", pitch=Choice(2.5, 3)),
            chimney=False,
        ),
        Volume(
            "nave",
            width=Choice(11, 13),
            depth=Choice(7, 9),
            walls="masonry",
            join=Join("tower", _OTHER_FLANK, "center"),
            levels=Level(Room("hall", furnishings=("lectern", "brewing_stand")), height=6),
            roof=Roof(kind="gable", ridge="x", pitch=_STEEP, dormers=0, cross_gables=0),
            chimney=False,
        ),
    ),
    entrance=Entrance(volume="tower"),
    attachments=(),
)
LOOKOUT = Design(
    "Lookout",
    volumes=(
        Volume(
            "tower",
            width=7,
            depth=7,
            shape=Choice("octagon", "rectangle"),
            stair="spiral",
            levels=(
                Level("storage", walls="masonry", height=5),
                Level("hall", walls="masonry", height=5),
                Level(_working("study", "cartography_table"), walls="half_timber", overhang=1, height=4),
            ),
            roof=Roof(kind="spire", pitch=2),
            chimney=False,
        ),
        Volume(
            "lodge",
            width=9,
            depth=7,
            join=Join("tower", _FLANK, "center"),
            levels=Level(Room(("living", "sleeping")), height=4),
            roof=Roof(kind="gable", pitch=1, dormers=0),
            chimney=True,
        ),
    ),
    attachments=(),
)
FISHER = Design(
    "Fisher's hut",
    volumes=Volume(
        "hut",
        width=Choice(7, 9, 7, 11, link="plan"),
        depth=Choice(7, 7, 9, 7, link="plan"),
        base=Choice("stilts", "plinth"),
        elevation=2,
        walls=Choice("framed", "half_timber", weights=(1, 3)),
        levels=(Level(Room(("fishing", "living")), height=4), _LOFT),
        roof=Roof(kind=_GABLED, pitch=_STEEP, overhang=1),
        chimney=True,
    ),
    attachments=Maybe(Attachment("deck", "hut", side="south"), chance=0.6),
)

DWELLINGS = (COTTAGE, WEAVER, CROFT, SHOP)


def repertoire(count: int, trade: str, rng: Random) -> list[Design]:
    """In the order in which they choose their plots, so those that need the shore or the green come first."""
    own = FISHER if trade == "fishing" else FARMHOUSE
    landmark = LOOKOUT if rng.random() < (0.6 if trade == "fishing" else 0.2) else CHAPEL
    as_it_grows = (
        *(
            own,
            COTTAGE,
            FISHER if trade == "fishing" else WEAVER,
            INN,
            landmark,
            FISHER if trade == "fishing" else CROFT,
            SMITHY,
            COTTAGE,
        ),
        *(SHOP, own, CROFT, COTTAGE, WEAVER, FISHER if trade == "fishing" else SHOP, COTTAGE),
    )
    central = [FISHER, landmark, INN, SHOP, SMITHY]
    return sorted(as_it_grows[:count], key=lambda it: central.index(it) if it in central else len(central))
