"""From a Scene and a seed to its composition."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle
from random import Random

from hearthwright.design.document import parsed
from hearthwright.design.parts import Design, Volume
from hearthwright.language.brief import Rooms
from hearthwright.language.composing.compose import compose
from hearthwright.language.composing.finishes import materials_of
from hearthwright.language.scenes.scene import Scene
from hearthwright.model.errors import DesignError, RequestError
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.document import class_of
from hearthwright.settlement.village import repertoire as village

_OWN = {
    "cottage": village.COTTAGE,
    "farmhouse": village.FARMHOUSE,
    "shop": village.SHOP,
    "smithy": village.SMITHY,
    "inn": village.INN,
    "chapel": village.CHAPEL,
    "watchtower": village.LOOKOUT,
    "workshop": village.WEAVER,
    "hut": village.CROFT,
}
_SIZES = ("small", "small", "medium", "tiny", "small", "medium")


def composition_of(scene: Scene, seed: int) -> Composition:
    """Raises RequestError."""
    fields = {name: value for name, value in scene.fields.items() if value is not None}
    if (look := scene.look) and (look.finishes or look.tints or not scene.plain):
        fields["materials"] = materials_of(look, Random(f"{seed}/materials"))
    if scene.buildings:
        fields["designs"] = tuple(_designs(scene, seed))
    try:
        return parsed(class_of(scene.kind), fields)
    except DesignError as error:
        raise refusal_of(error) from error


def refusal_of(error: DesignError) -> RequestError:
    """Without paths that the user never saw."""
    about = error.fields[0].rpartition("/")[2].replace("_", " ") if error.fields else ""
    message = error.message.replace("does not suit this field", f"will not do for its {about}")
    return RequestError(f"This cannot be built as asked. {message}", remedy=error.remedy)


def _designs(scene: Scene, seed: int) -> Iterator[Design]:
    """Someone sleeps in each. A draft with the masses of an earlier one is drawn again."""
    seen, numbers = set[object](), count(Random(f"{seed}/buildings").randrange(1 << 30))
    homes = cycle((village.FISHER,) * (scene.fields.get("trade") == "fishing") + village.DWELLINGS)
    for brief in scene.buildings:
        if scene.plain and (own := next(homes) if brief.purpose == "house" else _OWN.get(brief.purpose)):
            yield own
            continue
        has_bed = any(each.purpose == "sleeping" for each in brief.rooms)
        rooms = brief.rooms if has_bed else (*brief.rooms, Rooms(purpose="sleeping"))
        for size in _SIZES:
            sized = brief.model_copy(update={"rooms": rooms, "size": brief.size or size})
            design = compose(sized, next(numbers))
            if (masses := _masses(design)) not in seen:
                break
        seen.add(masses)
        yield replace(design, materials=None, site=None)


def _masses(design: Design) -> object:
    assert isinstance(design.volumes, tuple)
    return tuple((each.width, each.depth, each.shape) for each in design.volumes if isinstance(each, Volume))
