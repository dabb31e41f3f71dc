"""A cover over an outdoor floor: its form, the posts and braces that carry it, and its lanterns."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hearthwright.architecture.attachments import covers, floors
from hearthwright.architecture.attachments.covers import PLATE
from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.trellis import rafters, trellis_wood
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.plan import Plan
from hearthwright.blocks.sides import Column

_WIDEST_GABLE = 7


@dataclass(frozen=True)
class Canopy:
    spot: Spot
    form: str
    """`gable`, `lean`, `pergola`, or `flat` where another floor lies on top."""
    plate: int
    """The height of its beams or arches above the floor blocks."""
    levels: tuple[int, ...] = ()
    """Of a lean-to, in each row."""

    @staticmethod
    def fit(survey: Survey, spot: Spot, cover: str, *, gable: bool | None = None) -> Canopy | None:
        """As lofty as the storey allows. Eaves may reach over it, but not over the whole of its front.

        `gable` is whether a gable is preferred; if False there is one only where a lean-to would be cramped.
        """
        for plate in range(min(max(spot.storey.height - 1, PLATE), PLATE + 1), PLATE - 1, -1):
            low, high = spot.y + plate, spot.y + plate + 1
            open_air = any(survey.ceiling([column], low - 1, high) is None for column in spot.row(spot.depth))
            if not (open_air and survey.clear(spot.rect, spot.y + PLATE, high + 1, survey.held)):
                continue
            if cover != "roof":
                return Canopy(spot, "pergola" if cover == "pergola" else "flat", plate)
            levels = covers.lean_levels(survey, spot, 2 * plate + 3, lowest=2 * PLATE + 2)
            cramped = levels[-1] < 2 * PLATE + 3 or levels[1] - levels[-1] < 2
            if (gable or (cramped and gable is not None)) and spot.width % 2 and spot.width <= _WIDEST_GABLE:
                for eave in range(plate, PLATE - 1, -1):
                    if covers.gable_fits(survey, spot, eave):
                        return Canopy(spot, "gable", eave)
            return Canopy(spot, "lean", min(plate, covers.layer(levels[spot.depth]) - 1), levels)
        return None

    def hold(self, plan: Plan) -> None:
        spot = self.spot
        top = covers.gable_height(spot, self.plate) if self.form == "gable" else self.plate + 2
        plan.held.append((spot.roofed, spot.y + PLATE, spot.y + top))

    def build(self, works: Works, stage: Stage, fabric: Fabric) -> None:
        spot = self.spot
        if self.form == "gable":
            layers = covers.gable_roof(works, spot, self.plate)
            covers.tympanum(works, spot, self.plate, layers, fabric)
        elif self.form == "lean":
            covers.lean_roof(works, spot, self.levels, stage.rim)
        elif self.form == "pergola" and not (
            fabric.masonry and fabric.shaft == fabric.post
        ):  # an arcade keeps its arches
            wood = trellis_wood(works.palette)
            fabric = replace(fabric, masonry=False, shapes=wood, post=wood.log(stripped=True))
        self.frame_up(works, stage, fabric)
        if self.form == "pergola":
            rafters(works, spot, self.plate + 1)

    def frame_up(self, works: Works, stage: Stage, fabric: Fabric, flat: int = 0) -> None:
        """Raises the posts and braces them. `flat` is the height of the floor on top, if there is one."""
        frame, under = self.spot.frame, self.spot.rect
        for span in stage.spans:
            if self.plate >= PLATE and all(column in under for column in span.columns):
                rounded = fabric.masonry and self.form != "pergola"
                # An eave would hide an arch that reached right up to it.
                spring = PLATE if rounded and self.form == "lean" else self.plate
                floors.arch(works, span, stage.y + spring, fabric.shapes, rounded=rounded)
                for column in span.columns if spring < self.plate else ():
                    works.add(stage.place(column, self.plate), fabric.post)
        for column in sorted(column for column in stage.rim if column in under):
            post, row = column in stage.posts, frame.local(column)[1]
            top = covers.layer(self.levels[row]) if self.levels else flat or self.plate + 1
            for up in range(1 if post else self.plate + 1, top):
                # Even a slender post needs a head for its braces to spring from.
                solid = up >= self.plate and (post or fabric.masonry)
                state = fabric.post if solid else fabric.shaft if post else fabric.rail
                works.add(stage.place(column, up), state)

    def light(self, works: Works, stage: Stage, near: Column) -> None:
        """Lanterns overhead, the first before `near`; and from the eaves if it has none, or has steps."""
        spot = self.spot
        x, z = spot.frame.column(spot.frame.local(near)[0], spot.depth - 1)
        lit: list[Column] = []
        for column in sorted(stage.inner, key=lambda c: (abs(c[0] - x) + abs(c[1] - z), c)):
            if column in spot.rect and floors.spaced([*lit, column])[-1] == column:
                lit += [column] * works.hang_lantern(stage.place(column, self.plate))
        for u in (-1, spot.width) if not lit or stage.gate else ():
            cells = (spot.frame.cell(u, y, spot.depth) for y in range(self.plate + 1, 1, -1))
            any(works.hang_lantern(cell, 0) for cell in cells)
