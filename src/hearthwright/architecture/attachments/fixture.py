"""What our attachments share: reading the design's fields, and searching the walls for a place."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from hearthwright.architecture.attachments.spots import Spot, lows, stretches
from hearthwright.architecture.attachments.survey import FALLING, Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.component import Component
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, SIDES, Side
from hearthwright.design.parts import Attachment
from hearthwright.geometry.rect import outward, position_along
from hearthwright.model.errors import DesignError, suggest

_FIELDS = ("side", "align", "level", "width", "depth", "cover")


@dataclass(frozen=True)
class Wish:
    """An Attachment with its choices drawn. None is still ours to choose."""

    mass: Mass
    side: Side | None = None
    align: str | None = None
    level: int | None = None
    width: int | None = None
    depth: int | None = None
    cover: str | None = None


class Fixture(Component[Attachment]):
    """Tries the possible spots from the handsomest down, and takes the first that fits."""

    kind: ClassVar[str]
    least: ClassVar[tuple[int, int]] = 3, 2
    """The smallest width and depth that work."""
    covers: ClassVar[tuple[str, ...]] = ("none", "roof", "pergola")
    liking: ClassVar[tuple[float, float, float]] = 0, 0, 0
    """What it costs to stand at the front, at a side and at the back of the house."""
    needs: ClassVar[str] = "free wall"

    wish: Wish
    spot: Spot
    cover: str
    invited = True
    """False where the library chose it, and so keeps it off the front unless it is the way in."""

    @abstractmethod
    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        """Widths and depths, best first."""

    @abstractmethod
    def occupy(self, survey: Survey, spot: Spot) -> bool:
        """Takes the spot and sets `cover`, or returns False having changed nothing."""

    @abstractmethod
    def construct(self, works: Works) -> None:
        """Places the blocks."""

    def storeys(self) -> list[Storey]:
        """Where it goes if the design names no level, best first."""
        return [self.wish.mass.ground_storey]

    def narrowing(self) -> float:
        """What each step down its list of widths costs."""
        return 1.2

    def level_count(self, mass: Mass) -> int:
        return len(mass.storeys)

    def plan(self, plan: Plan) -> None:
        self.read(plan)
        survey = Survey(plan)
        if not self.take_first(survey, self.spots(survey)):
            raise self.refusal(plan)

    def build(self, scene: Scene) -> None:
        works = Works(scene, self.name)
        self.construct(works)
        works.record(self.kind, self.path if scene.dice.stated(self.path) else None)

    def read(self, plan: Plan) -> None:
        dice, path = plan.dice, self.path
        masses = {mass.name: mass for mass in plan.masses}
        volume: str = dice.pick(f"{path}/volume", self.spec.volume, "", allowed=masses.__contains__)
        if volume not in masses:
            raise conflict(
                f"There is no volume {volume!r}.", f"{path}/volume", remedy=suggest(volume, masses)
            )
        count = self.level_count(masses[volume])
        limits: dict[str, tuple[Any, str]] = {
            "level": (range(count).__contains__, f"from 0 to {count - 1} on {volume!r}"),
            "width": (self.least[0].__le__, f"of at least {self.least[0]}"),
            "depth": (self.least[1].__le__, f"of at least {self.least[1]}"),
            "cover": (self.covers.__contains__, f"of {' or '.join(map(repr, self.covers))}"),
        }
        drawn: dict[str, Any] = {}
        for name in _FIELDS:
            if (given := getattr(self.spec, name)) is None:
                continue
            allowed, wording = limits.get(name, (None, ""))
            drawn[name] = dice.pick(f"{path}/{name}", given, None, allowed=allowed)
            if allowed and not allowed(drawn[name]):
                raise conflict(
                    f"This {self.kind} cannot have the {name} {drawn[name]!r}.",
                    f"{path}/{name}",
                    *[f"{volume}/levels"] * (name == "level"),
                    remedy=f"Give it a {name} {wording}, or leave that out.",
                )
        self.wish = Wish(masses[volume], **drawn)

    def spots(self, survey: Survey, *, at_entrance: bool = False) -> Iterator[Spot]:
        plan, wish = survey.plan, self.wish
        door, random = plan.entrance, plan.dice.stream(f"search/{self.name}/place")
        whims = {side: 3 * random.random() for side in SIDES}
        leaning = random.choice((0, 0.5, 0.5, 1))
        widths, depths = self.sizes(plan)
        widths, depths = [wish.width] if wish.width else widths, [wish.depth] if wish.depth else depths
        storeys = self.storeys() if wish.level is None else [wish.mass.storeys[wish.level]]
        sides = [wish.side] if wish.side else [s for s in SIDES if self.invited or s != door.facing]
        if at_entrance:
            storeys, sides = [door.storey], [door.facing]
        ranked = []
        for rank, storey in enumerate(storeys):
            for side in sides:
                free = stretches(survey, storey, side)
                joints = {*storey.mass.posts.get(side, ()), *(end for stretch in free for end in stretch)}
                base = 2 * rank + whims[side] + self.aspect(plan, side)
                reaching = depths if wish.depth else self.depths_at(storey, side, depths)
                for choice, width in enumerate(widths):
                    for low, along in lows(free, width, wish.align):
                        high = low + width - 1
                        cost = (
                            base
                            + self.narrowing() * choice
                            + 0.8 * ((low not in joints) + (high not in joints))
                        )
                        if at_entrance:
                            cost += 2 * abs(position_along(side, door.column) - (low + high) / 2)
                        else:
                            cost += 1.5 * abs(along - leaning)
                        for shallower, depth in enumerate(reaching):
                            ranked.append((cost + 2 * shallower, Spot(storey, side, low, width, depth)))
        ranked.sort(key=lambda each: each[0])
        return (spot for _, spot in ranked if not at_entrance or spot.fronts(door))

    def depths_at(self, storey: Storey, side: Side, usual: Sequence[int]) -> Sequence[int]:
        """Under a deep overhang it reaches out beyond that, so that its cover has some sky."""
        above = storey.mass.storeys[storey.level + (not storey.is_top)]
        overhang = (above.rect.edge(side) - storey.rect.edge(side)) * outward(side)
        return usual if overhang < 2 else (max(overhang + 2, usual[0]), overhang + 1, *usual)

    def aspect(self, plan: Plan, side: Side) -> float:
        """The cost of a side: for how it suits this kind, what it has already, and rising ground."""
        front, setting, bounds = plan.entrance.facing, plan.setting, plan.bounds
        cost = self.liking[0 if side == front else 2 if side == OPPOSITE[front] else 1]
        beyond = bounds.grown(2, [side]).with_edge(OPPOSITE[side], bounds.grown(1, [side]).edge(side))
        cost += 3 * any(rect.overlap(beyond) for rect, _, _ in plan.held)
        return cost + 2 * (setting.terrain in FALLING and side == OPPOSITE[setting.downhill])

    def take_first(self, survey: Survey, spots: Iterator[Spot]) -> bool:
        for spot in spots:
            free = survey.within(spot.roofed) and survey.clear(spot.rect, spot.y, spot.y + 2)
            if free and self.occupy(survey, spot):
                self.spot = spot
                self.settle(survey.plan)
                return True
        return False

    def settle(self, plan: Plan) -> None:
        spot = self.spot
        found = {"side": spot.side, "level": spot.storey.level, "width": spot.width, "depth": spot.depth}
        for name, value in (found | {"cover": self.cover}).items():
            plan.dice.settle(f"{self.path}/{name}", value)

    def refusal(self, plan: Plan, *, at_entrance: bool = False) -> DesignError:
        mass = self.wish.mass
        stated = {field: value for field in _FIELDS if (value := getattr(self.wish, field)) is not None}
        wording = ", ".join(f"{field} {value}" for field, value in stated.items())
        what = self.kind + f" ({wording})" * bool(stated)
        place = "round the entrance" if at_entrance else f"on {mass.name}"
        fields = [self.path, *(f"{mass.name}/{field}" for field in ("width", "depth", "levels"))]
        fields += [f"{each.name}/join" for each in plan.masses if each.parent and mass in (each, each.parent)]
        fields += ["entrance"] * at_entrance + ["site/downhill"] * (plan.setting.terrain in FALLING)
        remedy = "Change or leave out what it states" if stated else "Fix it to another volume"
        return conflict(
            f"There is no room for this {what} {place}: it needs {self.needs}.",
            *fields,
            remedy=f"{remedy}, or make {mass.name} larger.",
        )
