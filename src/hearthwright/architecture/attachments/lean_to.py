"""An open shed against a wall, holding firewood, hay or barrels."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments import covers
from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import divisions
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.trellis import rafters
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.rect import Rect

_MOST_DROP = 4
_STORES = {"workshop": "barrels", "storage": "barrels", "kitchen": "firewood", "living": "firewood"}


class LeanTo(Fixture):
    kind = "lean_to"
    covers = ("roof", "pergola")
    liking = 6, 0, 0.5
    needs = "free wall at ground level, on dry land"

    levels: tuple[int, ...]

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        roomy = max(self.wish.mass.rect.width, self.wish.mass.rect.depth) > 9
        return ((7, 5, 4, 3), (3, 2)) if roomy else ((5, 4, 3), (2,))

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        plan, drop = survey.plan, survey.drop(spot.rect.columns(), spot.y)
        if (
            plan.setting.terrain == "water"
            or not 0 <= drop <= _MOST_DROP
            or plan.taken[spot.rect.slices].any()
        ):
            return False
        if not survey.clear(spot.rect, spot.y - drop + 1, spot.y + 2):
            return False
        if not survey.clear(spot.roofed, spot.y + 1, spot.y + 5, survey.held):
            return False
        if survey.ceiling(spot.row(spot.depth), spot.y + 1, spot.y + 4) is not None:
            return False
        self.cover = self.wish.cover or "roof"
        self.levels = covers.lean_levels(
            survey, spot, 2 * covers.PLATE + 2, lowest=2 * covers.PLATE + (drop == 0)
        )
        plan.taken[spot.rect.slices] = True
        plan.held.append((spot.roofed, 0, spot.y + covers.layer(self.levels[1])))
        if any(mass.envelope != "none" for mass in plan.masses):
            self._keep_open(plan, spot)
        return True

    @staticmethod
    def _keep_open(plan: Plan, spot: Spot) -> None:
        """Leaves a yard under the sky before it, or earth and roots would close it into a cave."""
        yard = Rect.around((*spot.row(spot.depth + 1), *spot.row(spot.depth + 2)))
        plan.taken[yard.slices] |= ~plan.footprint[yard.slices]
        plan.held.append((yard, 0, plan.size[1] - 1))

    def construct(self, works: Works) -> None:
        spot, frame, palette = self.spot, self.spot.frame, works.palette
        wood, front = palette.timber, spot.row(spot.depth)
        works.excavate(spot.rect.columns(), spot.y)
        top = covers.layer(self.levels[spot.depth]) if self.cover == "roof" else covers.PLATE
        if self.cover == "roof":
            covers.lean_roof(works, spot, self.levels, front)
        else:
            works.add_each(
                frame, {(u, top, spot.depth): wood.log("x", stripped=True) for u in range(spot.width)}
            )
            rafters(works, spot, top + 1)
        for u in divisions(spot.width - 1, central_bay=spot.width <= 7):
            works.found(front[u], spot.y + top - 1, wood.fence)
            works.put((front[u][0], works.ground(front[u]) + 1, front[u][1]), palette.base.wall)
            works.posts.append(frame.cell(u, top - 1, spot.depth))
        eaves = (frame.cell(u, top - 1, spot.depth) for u in works.random.sample((spot.width, -1), 2))
        any(works.hang_lantern(cell, 0) for cell in (*eaves, frame.cell(1, top - 1, spot.depth)))
        self._stock(works, top)

    def _stock(self, works: Works, beam: int) -> None:
        """A heap that is tallest against the wall at one end, on a trodden floor."""
        spot, random, frame = self.spot, works.random, self.spot.frame
        purposes = [purpose for wish in spot.storey.wishes for purpose in wish.purposes]
        store = random.choice(
            ["firewood", "firewood", "hay", *(_STORES[each] for each in purposes if each in _STORES)]
        )
        tall_end = random.choice((0, spot.width - 1))
        for u in range(spot.width):
            for w in range(1, spot.depth + 1):
                x, z = frame.column(u, w)
                ground = works.ground((x, z))
                if works.surface((x, z)) > ground or not works.canvas.free((x, ground + 1, z)):
                    continue
                works.put(
                    (x, ground, z),
                    block(random.choice(("coarse_dirt", "coarse_dirt", "packed_mud"))),
                    Surface.TERRAIN,
                )
                height = round(
                    3.2 - 2.4 * abs(u - tall_end) / spot.width - 0.9 * (w - 1) + random.uniform(-0.3, 0.3)
                )
                for y in range(ground + 1, min(ground + height + 1, spot.y + beam)):
                    works.add((x, y, z), frame.state(self._goods(works, store)))

    @staticmethod
    def _goods(works: Works, store: str) -> BlockState:
        choices = {
            "firewood": [block("oak_log", axis="z")] * 3 + [block("spruce_log", axis="z")],
            "hay": [block("hay_block", axis=axis) for axis in "xyz"],
            "barrels": [block("barrel", facing=facing) for facing in ("up", "south", "south")],
        }
        return works.random.choice(choices[store])
