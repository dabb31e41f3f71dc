"""What the villagers share: stalls and a tree on the green, carts by the lanes, a mill, a pen, an orchard."""

from __future__ import annotations

from hearthwright.architecture.site.measures import distance_from
from hearthwright.geometry.masks import Field, Mask, columns_of, grown
from hearthwright.settlement.measures import distance_to
from hearthwright.settlement.village.green import Green
from hearthwright.settlement.village.seating import settle
from hearthwright.settlement.works.planting import plant
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

MILL_FROM = 6
_FARM_WORKS = (("pen", 4), ("orchard", 9))
"""Each with the fewest houses that have one."""


def plan_market(site: Worksite, houses: int) -> None:
    far = distance_from(site.country.area, site.centre)
    near = far < 30
    for _ in range((houses + 1) // 4):
        room = site.free(2) & near
        if (
            mask := settle(site, "stall", drawn(site, "stall"), 0.6 * far, room, give=1, way=True)
        ) is not None:
            near &= ~grown(mask, 3)
    for number in range(1 + houses // 7):
        cost = 0.15 * far + 6 * site.country.noise(f"village/cart/{number}", 9)
        settle(site, "cart", drawn(site, "cart"), cost, site.free(4) & (distance_to(site.lanes.mask) < 8))


def plan_mill(site: Worksite, *, built: Mask, spared: Mask) -> bool:
    """It takes high ground, clear of the roofs."""
    cost, room = _outskirts(site) - 1.3 * site.country.heights, site.free(2) & ~spared & ~grown(built, 4)
    mill = drawn(site, "windmill")
    return settle(site, "windmill", mill, cost, room, give=1.4, way=True, sides=("south", "east")) is not None


def plan_farm_works(site: Worksite, houses: int, *, spared: Mask) -> None:
    for kind in (kind for kind, fewest in _FARM_WORKS if houses >= fewest):
        settle(site, kind, drawn(site, kind), _outskirts(site), site.free(2) & ~spared, give=1.4, way=True)


def _outskirts(site: Worksite) -> Field:
    return 0.1 * distance_from(site.country.area, site.centre) + site.marginal


def dress_green(site: Worksite, green: Green) -> None:
    country, lawn = site.country, green.lawn.copy()
    elbow_room = distance_to(~lawn) + 0.35 * distance_from(country.area, site.centre)
    for column in sorted(columns_of(lawn), key=lambda at: -elbow_room[at])[:24:2]:
        if country.grow_tree(column, height=10):
            lawn &= distance_from(country.area, column) > 1.5
            break
    for number in range(2):
        cost = country.noise(f"village/bench/{number}", 3)
        if (mask := settle(site, "bench", drawn(site, "bench"), cost, lawn)) is not None:
            lawn &= ~grown(mask, 4)
    site.put_up()
    drifts = country.noise("village/green/flowers", 3)
    plant(site, green.lawn & (drifts > 0.66), ("poppy", "red_tulip"), 0.6)
    plant(site, green.lawn & (drifts < 0.3), ("oxeye_daisy", "dandelion", "short_grass"), 0.6)
    plant(site, green.lawn, ("short_grass",), 0.15)
