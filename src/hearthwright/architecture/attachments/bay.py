"""A glazed projection of a room, under a little roof of its own."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.floors import STONY, Fabric
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan, Storey
from hearthwright.blocks.sides import Cell, Side, beside, turned
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.rect import Rect
from hearthwright.model.layout import WindowRecord

_CLEAR = 3  # blocks of air inside it


class Bay(Fixture):
    """The core floors and seals it with the room; this only dresses it."""

    kind = "bay"
    least = 3, 1
    covers = ("roof",)
    liking = 1, 0, 0.5
    needs = "a straight, free wall that is clear of eaves and doors, with a full-height room behind it"

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (5, 4, 3), (2, 1)

    def storeys(self) -> list[Storey]:
        return [storey for storey in self.wish.mass.storeys if storey.kind != "cellar"]

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        plan, storey, frame = survey.plan, spot.storey, spot.frame
        grounded = storey is storey.mass.storeys[0] or storey is storey.mass.ground_storey
        behind = spot.row(-1)[1:-1]
        if not all(storey.footprint[column] and not storey.interior[column] for column in spot.row(0)):
            return False
        if not set(behind) <= storey.standing() or any(storey.headroom[column] < _CLEAR for column in behind):
            return False
        if not survey.clear(spot.rect, spot.y - 1, spot.y + _CLEAR) or survey.drop(spot.row(1), spot.y) < 0:
            return False
        if not survey.clear(spot.roofed, 0 if grounded else spot.y - 1, spot.y + _CLEAR + 2, survey.held):
            return False
        if not survey.clear(spot.roofed, spot.y + 1, spot.y + 2, survey.walls):
            return False
        if grounded and plan.taken[spot.rect.slices].any():
            return False
        self.cover = "roof"
        room = Rect.around((frame.column(1, 0), frame.column(spot.width - 2, spot.depth - 1)))
        # Storeys may share their masks, so these are replaced rather than changed.
        storey.footprint, storey.interior = storey.footprint.copy(), storey.interior.copy()
        storey.footprint[spot.rect.slices] = plan.footprint[spot.rect.slices] = True
        storey.interior[room.slices], storey.headroom[room.slices] = True, _CLEAR
        storey.keep |= {frame.column(spot.width // 2, w) for w in range(-1, spot.depth)}
        plan.held.append((spot.roofed, 0 if grounded else spot.y - 2, spot.y + _CLEAR + 2))
        return True

    def construct(self, works: Works) -> None:
        spot, frame, palette = self.spot, self.spot.frame, works.palette
        fabric = Fabric.stone(palette, spot.storey) if spot.storey.walls in STONY else Fabric.timber(palette)
        last, depth = spot.width - 1, spot.depth
        for u in 0, last:
            for y in range(1, _CLEAR + 1):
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
            for cell in (beside(foot, "up", y) for foot in feet for y in range(2, _CLEAR + 1))
            if canvas.empty(beside(cell, inward)) and canvas.empty(beside(cell, out))
        ]
        for cell in panes:
            works.put(cell, block("glass_pane"))
            canvas.claim((beside(cell, inward), beside(cell, out)), Claim.VIEW)
        if panes:
            works.scene.windows.append(WindowRecord(component=self.name, cells=tuple(panes), facing=out))

    def _roof(self, works: Works) -> None:
        spot, frame, palette = self.spot, self.spot.frame, works.palette
        y = _CLEAR + 1
        for u in range(-1, spot.width + 1):
            for w in range(1, spot.depth + 2):
                ring = min(u + 1, spot.width - u, spot.depth + 1 - w)
                if ring == 0:
                    works.add(frame.cell(u, y, w), palette.trim.slab(), Surface.TRIM)
                    continue
                works.put(frame.cell(u, y, w), block(palette.roof.shapes.cube), Surface.ROOF)
                if ring > 1:
                    works.add(frame.cell(u, y + 1, w), palette.roof.slab(), Surface.ROOF)
