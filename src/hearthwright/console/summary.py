"""Everything that the page says about one build, gathered off the event loop."""

from collections import Counter
from dataclasses import dataclass

from hearthwright.gathering.listing import MaterialList
from hearthwright.model.finding import Report
from hearthwright.model.layout import Box
from hearthwright.workshop.studio import Studio


@dataclass(frozen=True, kw_only=True, eq=False)
class Summary:
    id: str
    name: str
    facts: str
    report: Report
    sentences: list[str]
    wishes: dict[str, bool | None]
    """Whether each was found in the blocks. None for what blocks cannot show."""
    features: Counter[str]
    levels: dict[int, str]
    rooms: dict[int, Counter[str]]
    """By level."""
    room_bounds: dict[int, list[Box]]
    materials: MaterialList
    raw_materials: MaterialList
    revisable: bool
    has_place: bool
    """A plan says where in the world it goes."""


def summary_of(studio: Studio, id: str) -> Summary:
    piece, assessment = studio.piece(id), studio.assessment(id)
    size = " \u00d7 ".join(map(str, piece.build.size))
    rooms: dict[int, Counter[str]] = {}
    room_bounds: dict[int, list[Box]] = {}
    for room in piece.build.layout.rooms if piece.build.layout else ():
        rooms.setdefault(room.level, Counter()).update(each.replace("_", " ") for each in room.purposes)
        room_bounds.setdefault(room.level, []).append(room.box)
    return Summary(
        id=id,
        name=piece.name,
        facts=f"Seed {piece.seed} \u00b7 " * bool(piece.design) + f"{size} blocks",
        report=piece.report,
        sentences=piece.sentences(),
        wishes=dict(piece.grade.features) if piece.grade else {},
        features=Counter(each.kind.replace("_", " ") for each in (assessment.features if assessment else ())),
        levels=studio.levels(id),
        rooms=dict(sorted(rooms.items())),
        room_bounds=room_bounds,
        materials=studio.materials(id),
        raw_materials=studio.materials(id, raw=True),
        revisable=piece.revisable,
        has_place=bool(piece.made.plan),
    )
