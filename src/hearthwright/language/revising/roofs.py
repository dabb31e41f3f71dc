"""Changes to roofs."""

from __future__ import annotations

from random import Random

from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.language.composing.demands import ON_RIDGES
from hearthwright.language.revising.draft import Draft, Table, cannot, is_rounded

_RIDGED = ("gable", "hip", "half_hip")


def roof_fields(kind: str) -> Table:
    return {"kind": "gable", "profile": "gambrel"} if kind == "gambrel" else {"kind": kind}


def suits(volume: Table, kind: str) -> bool:
    return not (is_rounded(volume) and kind in ("gable", "gambrel", "half_hip", "shed"))


def _roof_as(volume: Table, kind: str) -> Table:
    """Keeps what the new kind has a use for."""
    old, new = volume["roof"], roof_fields(kind)
    if new["kind"] in _RIDGED and old.get("kind") in _RIDGED:
        was_gambrel = {"profile": "straight"} if old.get("profile") == "gambrel" else {}
        return dict(old | was_gambrel | new)
    eaves = {"overhang": old["overhang"]} if "overhang" in old and kind not in FLAT_ROOFS else {}
    bare = {"dormers": 0, "cross_gables": 0} if new["kind"] in _RIDGED else {}
    return old if old.get("kind") == kind else eaves | bare | new


def set_roof(draft: Draft, volume: Table, kind: str) -> None:
    name, roof = volume["name"], _roof_as(volume, kind)
    for key in volume["roof"] | roof:
        write = (
            draft.ask if key in roof_fields(kind) else draft.give_way if key in ON_RIDGES else draft.choose
        )
        write(f"{name}/roof/{key}", roof.get(key))
    draft.meant |= {f"{name}/roof/{key}" for key in ("ridge", "pitch", "profile", "overhang")}
    top = volume["levels"][-1]
    if kind in FLAT_ROOFS and top.get("kind") == "loft":
        top |= {"kind": "storey", "height": 4}  # its rooms are kept


def set_roofs(draft: Draft, volumes: list[Table], kind: str) -> None:
    """A spire or a dome goes on the towers, if there are any."""
    towers = [volume for volume in volumes if is_rounded(volume)]
    fitting = (towers or volumes[:1]) if kind in ("spire", "dome") else [v for v in volumes if suits(v, kind)]
    if not fitting:
        raise cannot(f"A {kind} roof needs straight walls.", "Ask for a spire, a dome or a flat roof.")
    for volume in fitting:
        set_roof(draft, volume, kind)


def tilt(draft: Draft, volumes: list[Table], by: float) -> None:
    pitched = [
        volume for volume in volumes if "pitch" in volume["roof"] and volume["roof"].get("kind") != "dome"
    ]
    if not pitched:
        raise cannot("The roof has no slope to change.", "Ask for a gable or a hip roof first.")
    pitches = {volume["name"]: min(3, max(0.5, volume["roof"]["pitch"] + by)) for volume in pitched}
    changed = [volume["name"] for volume in pitched if pitches[volume["name"]] != volume["roof"]["pitch"]]
    if not changed:
        raise cannot(f"The roof is already as {'steep' if by > 0 else 'shallow'} as a roof can be.")
    for name in changed:
        (draft.ask if name == changed[0] else draft.choose)(f"{name}/roof/pitch", pitches[name])


def another_roof(draft: Draft, volume: Table) -> None:
    roof, name = volume["roof"], volume["name"]
    now = "gambrel" if roof.get("profile") == "gambrel" else roof.get("kind")
    kinds = ["spire", "dome"] if is_rounded(volume) else ["gable", "hip", "half_hip", "gambrel"]
    kinds = [kind for kind in kinds if kind != now]
    Random(f"{draft.seed}/{name}/{now}").shuffle(kinds)
    draft.alternatives += [{f"{name}/roof": _roof_as(volume, kind)} for kind in kinds[1:]]
    set_roof(draft, volume, kinds[0])


def set_ornament(draft: Draft, volumes: list[Table], key: str, number: int | None, *, more: bool) -> None:
    """Dormers, cross-gables or a cupola. `more` adds the number to those that there are."""
    if number == 0:
        for volume in volumes:
            if volume["roof"].get(key):
                draft.ask(f"{volume['name']}/roof/{key}", False if key == "cupola" else 0)
        return
    ridged = [
        volume for volume in volumes if volume["roof"].get("kind") in _RIDGED and not is_rounded(volume)
    ]
    if not ridged:
        raise cannot(
            f"Only a roof with a ridge can have {key.replace('_', '-')}.", "Ask for a gable roof too."
        )
    now = ridged[0]["roof"].get(key, 0)
    total = now + (number or 2) if more else number or now or (2 if key == "dormers" else 1)
    draft.ask(f"{ridged[0]['name']}/roof/{key}", True if key == "cupola" else total)
