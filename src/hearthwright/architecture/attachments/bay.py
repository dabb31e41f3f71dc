"""A glazed projection of a room, under a little roof of its own."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.floors import SMOOTH, Fabric
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan, Storey
from hearthwright.blocks.sides import Cell, Side, ahead, beside, turned
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.model.layout import WindowRecord


def _headroom(spot: Spot) -> int:
    return max(spot.storey.height - 1, 3)


class Bay(Fixture):
    """The core floors and seals it with the room; this only dresses it."""

    kind = "bay"
    least = 3, 1
    covers = ("roof",)
    liking = 1, 0, 0.5
    needs = "a straight, free wall that is clear of eaves and doors, with a full-height room behind it"

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (5, 4, 3), (2, 1)

    def depths_at(self, storey: Storey, side: Side, usual: Sequence[int]) -> Sequence[int]:
        return usual

    def storeys(self) -> list[Storey]:
        return [storey for storey in self.wish.mass.storeys if storey.kind == "storey"]

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        plan, storey = survey.plan, spot.storey
        grounded = storey is storey.mass.storeys[0] or storey is storey.mass.ground_storey
        behind, clear = spot.row(-1)[1:-1], _headroom(spot)
        # The wall that gives a volume its size has to stay mostly wall, even with a partition against it.
        first, last = storey.rect.along(spot.side)
        gap = min(spot.width - 2, max((last - first - 4) // 2, 1)) if grounded else spot.width - 2
        if gap < spot.width - 2 and self.wish.width is None:
            return False
        if not all(storey.footprint[column] and not storey.interior[column] for column in spot.row(0)):
            return False
        if not set(behind) <= storey.standing() or any(storey.headroom[column] < 3 for column in behind):
            return False
        if not survey.clear(spot.rect, spot.y - 1, spot.y + clear) or survey.drop(spot.row(1), spot.y) < 0:
            return False
        if not survey.clear(spot.roofed, 0 if grounded else spot.y - 1, spot.y + clear + 2, survey.held):
            return False
        if not survey.clear(spot.roofed, spot.y + 1, spot.y + 2, survey.walls):
            return False
        if grounded and plan.taken[spot.rect.slices].any():
            return False
        self.cover = "roof"
        way = spot.row(0)[(spot.width - gap + 1) // 2 :][:gap]
        storey.footprint[spot.rect.slices] = plan.footprint[spot.rect.slices] = True
        for column in (*way, *(column for w in range(1, spot.depth) for column in spot.row(w)[1:-1])):
            storey.interior[column], storey.headroom[column] = True, clear
        storey.keep |= {ahead(way[gap // 2], spot.side, w) for w in range(-1, spot.depth)}
        plan.held.append((spot.roofed, 0 if grounded else spot.y - 2, spot.y + clear + 2))
        return True

    def construct(self, works: Works) -> None:
        spot, frame, palette = self.spot, self.spot.frame, works.palette
        fabric = Fabric.stone(palette, spot.storey) if spot.storey.walls in SMOOTH else Fabric.timber(palette)
        last, depth = spot.width - 1, spot.depth
        for u in 0, last:
            for y in range(1, _headroom(self.spot) + 1):
                works.put(frame.cell(u, y, depth), fabric.post, Surface.FRAME)
        self._glaze(works, [frame.cell(u, 0, depth) for u in range(1, last)], frame.out)
        for u, side in (0, turned(frame.right, 2)), (last, frame.right):
            self._glaze(works, [frame.cell(u, 0, w) for w in range(1, depth)], side)
        sill = fabric.shapes.stairs("north", top=True)
        works.add_each(frame, {(u, 1, depth + 1): sill for u in range(1, last)})
        works.add_each(frame, {(u, -1, depth): sill for u in range(spot.width)})
        self._roof(works)

    def _glaze(self, works: Works, feet: list[Cell], out: Side) -> None:
        canvas, inward = works.canvas, turned(out, 2)
        panes = [
            cell
            for cell in (beside(foot, "up", y) for foot in feet for y in range(2, _headroom(self.spot) + 1))
            if canvas.empty(beside(cell, inward)) and canvas.empty(beside(cell, out))
        ]
        for cell in panes:
            works.put(cell, block("glass_pane"))
            canvas.claim((beside(cell, inward), beside(cell, out)), Claim.VIEW)
        if panes:
            works.scene.windows.append(WindowRecord(component=self.name, cells=tuple(panes), facing=out))

    def _roof(self, works: Works) -> None:
        """A hip that stays under the windows above."""
        spot, frame, palette = self.spot, self.spot.frame, works.palette
        y = _headroom(spot) + 1
        for u in range(-1, spot.width + 1):
            for w in range(1, spot.depth + 2):
                inward = {"north": spot.depth + 1 - w, "east": u + 1, "west": spot.width - u}
                uphill = min(inward, key=inward.__getitem__)
                if inward[uphill] == 0:
                    works.add(frame.cell(u, y, w), frame.state(palette.trim.stairs(uphill)), Surface.TRIM)
                else:
                    state = palette.roof.stairs(uphill) if inward[uphill] == 1 else palette.roof.cube
                    works.add(frame.cell(u, y + 1, w), frame.state(state), Surface.ROOF)
