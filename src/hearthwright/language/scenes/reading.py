"""From a request to the Scene for its kind."""

import re
from dataclasses import replace
from pathlib import Path

from hearthwright.language.brief import Brief
from hearthwright.language.reading import Reading, UnknownSubjectError, read
from hearthwright.language.scenes.gardens import garden_scene
from hearthwright.language.scenes.land import terrain_scene
from hearthwright.language.scenes.monuments import lacking_input, monument_scene, without_text
from hearthwright.language.scenes.routes import route_scene
from hearthwright.language.scenes.said import Said
from hearthwright.language.scenes.scene import Scene
from hearthwright.language.scenes.settlements import settlement_scene
from hearthwright.model.errors import RequestError


def read_scene(text: str, file: Path | None = None) -> tuple[Reading, Scene] | None:
    """None for one building, and for what only a model can try. `file` is a picture or a 3D model."""
    rest, written = without_text(text)
    if written and not Said(rest).unused():  # the request itself is in quotes
        rest, written = text, None
    try:
        reading = read(rest)
    except UnknownSubjectError:
        reading = Reading(rest, "landmark", Brief())
        if _opens_with_a_way(rest):
            reading = Reading(rest, "transit", Brief(), subject="road")
    except RequestError:
        return None
    if reading.kind in ("landmark", "monument") and _is_only_land(rest):
        reading = Reading(rest, "terrain", Brief(), subject=rest)
    if reading.kind == "house" or not (scene := _scene(reading, said := Said(rest), written, file)):
        return None
    if written and not {"text", "inscription"} & scene.fields.keys():
        scene.fields["name"] = written[:200]
        said.understood.append((written, "its name"))
    return replace(
        reading,
        text=text,
        brief=scene.look or reading.brief,
        understood=tuple(dict.fromkeys(said.understood)),
        unused=tuple(dict.fromkeys((*said.unused(), *said.unmet, *scene.unused))),
    ), scene


def _opens_with_a_way(text: str) -> bool:
    """As "a dirt path through a forest" does, whose noun is otherwise a block."""
    said = Said(text)
    links = [term.place for term in said.terms if term.has("link") and term.get("link") != "want"]
    return any(each.places.stop == min(links, default=each.places.stop) for each in said.mentions("route"))


def _has_a_way(said: Said) -> bool:
    return any(not each.negated for each in said.mentions("route")) and not said.mentions("other_route")


def _is_only_land(text: str) -> bool:
    """As "a desert" is, whose noun is otherwise a house's style."""
    return bool(terrain_scene(said := Said(text))) and not said.unused()


def _scene(reading: Reading, said: Said, written: str | None, file: Path | None) -> Scene | None:
    subject = Said(reading.subject)
    match reading.kind:
        case "village" | "city" if subject.mentions("settlement") or not subject.mentions("other_settlement"):
            return settlement_scene(said)
        case "transit" if said.mentions("settlement") and re.search(r"(?i)\bstreet of\b", reading.text):
            return settlement_scene(said)
        case "terrain" if _has_a_way(said) and not subject.mentions("other_land"):
            return route_scene(said, "road", reading.text)  # "a valley with a railway"
        case "terrain" if not subject.mentions("other_land"):
            return terrain_scene(said)
        case "transit":
            return route_scene(said, reading.subject, reading.text)
        case "garden":
            return garden_scene(said, reading.subject)
        case "monument" if subject.mentions("monument") or subject.mentions("form"):
            return monument_scene(said, written, file)
        case "monument":
            return garden_scene(said, reading.subject)  # "a fountain"
    return None


def what_is_lacking(text: str) -> RequestError | None:
    """For a request that has no Scene, but would have with a picture, a model or its text."""
    try:
        reading = read(text)
    except UnknownSubjectError:
        return None
    return lacking_input(Said(reading.subject)) if reading.kind == "monument" else None
