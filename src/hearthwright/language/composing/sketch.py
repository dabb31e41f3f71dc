"""A building while it is being composed: plain, changeable values that become a Design's volumes."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random

from hearthwright.blocks.sides import Side, turned
from hearthwright.design.parts import Join, Level, Roof, Room, Volume
from hearthwright.geometry.rect import Rect
from hearthwright.language.brief import Brief, Part
from hearthwright.language.composing.forms import Form
from hearthwright.language.composing.traits import Traits


@dataclass(frozen=True)
class Effort:
    """How a try differs from the first. It bears only on what the request leaves open."""

    number: int = 0
    slack: int = 0
    """Steps of extra size, or of less when a plot is too small."""
    plain: bool = False
    """No volume or ornament that was not asked for."""
    touches: bool = True
    """Attachments and site features of our own."""


@dataclass
class Chamber:
    purposes: list[str]
    furnishings: list[str] = field(default_factory=list)


@dataclass
class Floor:
    kind: str
    walls: str
    height: int
    rect: Rect
    overhang: int = 0
    sides: tuple[Side, ...] | None = None
    rooms: list[Chamber] = field(default_factory=list)

    def level(self) -> Level:
        rooms = tuple(
            Room(tuple(room.purposes), furnishings=tuple(room.furnishings))
            if room.furnishings or room.purposes[1:]
            else room.purposes[0]
            for room in self.rooms
        )
        return Level(
            rooms or None,
            kind=self.kind,
            walls=self.walls,
            height=self.height,
            overhang=self.overhang,
            overhang_sides=self.sides,
        )


@dataclass(eq=False)
class Body:
    name: str
    role: str
    """`main`, `wing`, `tower`, `gatehouse`, `aisle` or `apse`."""
    rect: Rect
    shape: str = "rectangle"
    join: Join | None = None
    side: Side | None = None
    part: Part | None = None
    """What the request said of it."""
    floors: list[Floor] = field(default_factory=list)
    roof: Roof = field(default_factory=Roof)
    stair: str | None = None
    chimney: bool | None = None

    @property
    def storeys(self) -> list[Floor]:
        return [floor for floor in self.floors if floor.kind == "storey"]

    @property
    def span(self) -> int:
        return min(self.rect.width, self.rect.depth)


@dataclass(kw_only=True)
class Sketch:
    brief: Brief
    form: Form
    traits: Traits
    effort: Effort
    key: str
    growth: int = 0
    """Steps taken to make room for the rooms."""
    storeys: int | None = None
    """Stated, or worked out from a stated height."""
    squat: int = 0
    """1 and 2 lower the roof and leave out our own towers, to keep under a stated height."""
    stilts: bool = False
    bodies: list[Body] = field(default_factory=list)
    entrance: str | None = None

    def random(self, matter: str) -> Random:
        """A stream for each matter, so that growing the house leaves its other choices alone."""
        return Random(f"{self.key}/{matter}")

    @property
    def main(self) -> Body:
        return self.bodies[0]

    @property
    def front(self) -> Side:
        return self.brief.facing or "south"

    @property
    def back(self) -> Side:
        return turned(self.front, 2)

    @property
    def flanks(self) -> tuple[Side, Side]:
        """The seed's favoured side first."""
        hand = self.random("hand").choice((1, -1))
        return turned(self.front, hand), turned(self.front, -hand)

    def _envelope(self, body: Body) -> str | None:
        """Towers, and wings with a roof to show, stand clear of a mound."""
        covered = body is self.main or (body.role == "wing" and body.roof.kind == "flat")
        return self.form.envelope and (self.form.envelope if covered else "none")

    def volumes(self) -> tuple[Volume, ...]:
        perch = self.random("perch").choice((6, 7)) if self.brief.purpose == "treehouse" else None
        return tuple(
            Volume(
                body.name,
                width=body.rect.width,
                depth=body.rect.depth,
                shape=body.shape,
                join=body.join,
                levels=tuple(floor.level() for floor in body.floors),
                roof=body.roof,
                stair=body.stair,
                chimney=body.chimney,
                base="stilts" if self.stilts else None,
                elevation=perch if self.stilts and body is self.main and not self.squat else None,
                envelope=self._envelope(body),
            )
            for body in self.bodies
        )
