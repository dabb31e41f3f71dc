"""Running every rule over a Build."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

from hearthwright.checks.in_place import InPlace
from hearthwright.checks.own_rules import Rule, checked_rules, faults_of
from hearthwright.checks.rules import (
    bounds,
    clearance,
    doors,
    dry,
    fire,
    fluids,
    furnishing,
    headroom,
    light,
    pairs,
    reach,
    requirements,
    sealed,
    spawning,
    states,
    support,
    tracks,
    walks,
    windows,
)
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.finding import Finding, Report, Severity
from hearthwright.model.layout import Layout

MOST_CELLS = 8_000_000
"""In a larger Build only the blocks' integrity is checked: its air would take gigabytes."""


@dataclass(frozen=True)
class _Rule:
    name: str
    check: Callable[[Scene], Iterator[Fault]]
    judges: Literal["blocks", "living", "claims", "promises"]
    """Without a Layout, faults in `living` are warnings and rules on `claims` cannot run.

    `promises` are those that only some Layouts make, so no one misses them without one.
    """


_RULES = (
    _Rule("states", states.check, "blocks"),
    _Rule("bounds", bounds.check, "blocks"),
    _Rule("pairs", pairs.check, "blocks"),
    _Rule("support", support.check, "blocks"),
    _Rule("reach", reach.check, "living"),
    _Rule("walks", walks.check, "promises"),
    _Rule("tracks", tracks.check, "promises"),
    _Rule("fluids", fluids.check, "promises"),
    _Rule("headroom", headroom.check, "claims"),
    _Rule("doors", doors.check, "living"),
    _Rule("windows", windows.check, "claims"),
    _Rule("clearance", clearance.check, "claims"),
    _Rule("sealed", sealed.check, "living"),
    _Rule("dry", dry.check, "living"),
    _Rule("light", light.check, "living"),
    _Rule("spawning", spawning.check, "living"),
    _Rule("fire", fire.check, "living"),
    _Rule("furnishing", furnishing.check, "claims"),
    _Rule("requirements", requirements.check, "claims"),
)
_RULES_IN_PLACE = tuple(rule for rule in _RULES if rule.judges != "blocks" or rule.name == "bounds")
"""For each building of a settlement. The blocks are judged once, for the whole."""

_LATEST: WeakKeyDictionary[Build, tuple[object, Report]] = WeakKeyDictionary()


def refuse_malformed(build: Build) -> None:
    if not build.grid.size or int(build.grid.max()) >= len(build.palette):
        raise HearthwrightError(
            f"{build!r} has no cells, or a cell that is not in its palette.",
            remedy="Give a grid of at least one cell whose numbers all index the palette.",
        )


def validate(
    build: Build, *, layout: Layout | None = None, rules: Mapping[str, Rule] | None = None
) -> Report:
    """Judge the placed blocks. `layout`, or else the Build's own, says what they are meant to be.

    `rules` are your own, by name, and run after ours. The report includes the Build's `notes`.
    """
    refuse_malformed(build)
    own = {} if rules is None else checked_rules(rules)
    if own or layout is not None:
        scene = Scene(build, layout or build.layout)
        ours = _judged(scene).findings
        return Report((*ours, *(found for name, rule in own.items() for found in _own(name, rule, scene))))
    # `generate` has just checked what it returns. The arrays are compared, as a caller can write to them.
    cells = build.grid.tobytes(), None if build.untouched is None else build.untouched.tobytes()
    known = _LATEST.get(build)
    if known is None or known[0] != cells:
        _LATEST.clear()
        known = _LATEST[build] = cells, _judged(Scene(build, build.layout))
    return known[1]


def _judged(scene: Scene) -> Report:
    findings = _findings(scene, _RULES)
    if not scene.strays:
        said = {(found.rule, found.position) for found in findings}
        for building in scene.layout.buildings:
            place = InPlace(scene.build, building, scene.layout.buildings)
            own = place.in_the_whole(_findings(place.scene, _RULES_IN_PLACE))
            findings += [found for found in own if (found.rule, found.position) not in said]
    return Report((*findings, *scene.build.notes))


def _findings(scene: Scene, rules: Sequence[_Rule]) -> list[Finding]:
    findings = []
    for rule in rules:
        if rule.judges == "promises" and not scene.declared:
            continue
        severity: Severity = "warning" if rule.judges == "living" and not scene.declared else "error"
        hindrance = _hindrance(rule.judges, scene)
        for fault in [hindrance] if hindrance else rule.check(scene):
            findings.append(
                Finding(
                    rule=rule.name,
                    severity=fault.severity or severity,
                    component=fault.component or scene.component_at(fault.position),
                    position=fault.position,
                    message=fault.message,
                    remedy=fault.remedy,
                )
            )
    return findings


def _own(name: str, rule: Rule, scene: Scene) -> Iterator[Finding]:
    note = _hindrance("living", scene)
    for fault in [note] if note else faults_of(name, rule, scene):
        yield Finding(
            rule=name,
            severity=fault.severity or "error",
            component=scene.component_at(fault.position) if fault.position and not note else "build",
            position=fault.position,
            message=fault.message,
            remedy=fault.remedy,
        )


def _hindrance(judges: str, scene: Scene) -> Fault | None:
    """A note on why a rule cannot run."""
    if judges == "blocks":
        return None
    if scene.build.grid.size > MOST_CELLS:
        why, remedy = f"the build has over {MOST_CELLS:,} cells", "Check each building by itself."
    elif scene.strays:
        why, remedy = "the Layout does not fit the blocks", "Mend what the bounds rule reports."
    elif judges == "claims" and not scene.declared:
        why, remedy = "there is no Layout", "Give a Layout that says what the build is meant to be."
    else:
        return None
    return Fault((0, 0, 0), f"Not checked: {why}.", remedy, "build", "note")
