"""Changes to the door, the attachments and the site."""

from __future__ import annotations

from hearthwright.design.vocabulary import ATTACHMENTS
from hearthwright.language.brief import Wanted
from hearthwright.language.composing.outside import BOUNDARIES
from hearthwright.language.revising.draft import Draft, Table, cannot, lasting, levels_of

GROUNDS = (*BOUNDARIES, "trees", "flowers", "path")


def move_door(draft: Draft, side: str) -> None:
    """Its porch goes with it, if there is room."""
    door = dict(draft.get("entrance"))
    draft.ask("entrance/side", side)
    for path, porch in draft.items(["porch"]) if side != door["side"] else ():
        is_the_doors = (porch["volume"], porch.get("side")) == (door["volume"], door["side"])
        if is_the_doors and draft.is_free(lasting(draft.document, f"{path}/side")):
            draft.give_way(f"{path}/side", side)
            draft.alternatives.append({f"{path}/side": door["side"]})


def _hosts(draft: Draft, kind: str, named: list[Table]) -> list[str]:
    volumes = [volume for volume in named or draft.volumes if "levels" in volume]
    if kind == "balcony":
        volumes = [v for v in volumes if sum(level["kind"] != "cellar" for level in levels_of(v)) > 1]
    if not volumes:
        raise cannot("A balcony needs an upper floor.", "Say 'add another floor and a balcony'.")
    return [volume["name"] for volume in volumes]


def add_item(draft: Draft, wanted: Wanted, named: list[Table]) -> None:
    is_fixed = wanted.name in ATTACHMENTS
    hosts = _hosts(draft, wanted.name, named) if is_fixed else [None]
    at = "attachments" if is_fixed else "site/features"
    items = draft.get(at) or []
    stated = {key: value for key, value in (("side", wanted.side), ("crop", wanted.kind)) if value}
    draft.give_way(at, [*items, {"kind": wanted.name, **stated} | ({"volume": hosts[0]} if is_fixed else {})])
    path = f"{at}/{len(items)}"
    name = lasting(draft.document, path)
    draft.meant.add(name)
    draft.asked |= {name, *(f"{name}/{key}" for key in (*stated, *["volume"] * bool(named)))}
    draft.alternatives += [{f"{path}/volume": host} for host in hosts[1:]]
    if wanted.name == "jetty" and draft.get("site/terrain") not in ("shore", "water"):
        draft.give_way("site/terrain", "shore")


def _existing(draft: Draft, kind: str, side: str | None = None) -> list[tuple[str, Table]]:
    found = [(path, item) for path, item in draft.items([kind]) if side in (None, item.get("side"))]
    if not found:
        raise cannot(f"There is no {kind.replace('_', ' ')}{f' on the {side}' if side else ''}.")
    return found


def alter_item(draft: Draft, wanted: Wanted) -> None:
    """Moves the last of that kind, or sows it with another crop."""
    path, item = _existing(draft, wanted.name)[0]
    if wanted.side and wanted.side != item.get("side"):
        draft.ask(f"{path}/side", wanted.side)
        draft.choose(f"{path}/align", None)
    if wanted.kind:
        draft.ask(f"{path}/crop", wanted.kind)
    draft.asked.add(lasting(draft.document, path))


def resow(draft: Draft, old: str | None, new: str) -> None:
    fields = [path for path, field in _existing(draft, "field") if old in (None, field.get("crop"))]
    if not fields:
        raise cannot(f"There is no field of {old}.")
    for path in fields:
        draft.ask(f"{path}/crop", new)


def remove_items(draft: Draft, kind: str, side: str | None = None, most: int | None = None) -> None:
    for path, _ in _existing(draft, kind, side)[:most]:
        # Those of its kind that come after it take its name.
        draft.meant |= {lasting(draft.document, other) for other, _ in draft.items([kind])}
        draft.choose(path, None)
        draft.alternatives.clear()  # their paths have moved


def resize_item(draft: Draft, kind: str, keys: tuple[str, ...], blocks: int) -> None:
    """Where it cannot change both ways, one will do."""
    path, item = _existing(draft, kind)[0]
    keys = tuple(key for key in keys if key in item and item[key] + blocks > 0)
    if not keys:
        raise cannot(f"The {kind.replace('_', ' ')} has no such size to change.")
    draft.alternatives += [{f"{path}/{key}": item[key]} for key in reversed(keys) if len(keys) > 1]
    draft.asked.add(lasting(draft.document, path))
    for key in keys:
        draft.ask(f"{path}/{key}", item[key] + blocks)


def set_grounds(draft: Draft, name: str, wanted: bool, kind: str | None = None) -> None:
    site = draft.get("site")
    if name in BOUNDARIES:
        if not wanted and site.get("boundary") != BOUNDARIES[name]:
            raise cannot(f"There is no {name.replace('_', ' ')}.")
        draft.ask("site/boundary", BOUNDARIES[name] if wanted else "none")
    elif name == "trees":
        usual = site.get("trees") if site.get("trees") != "none" else "oak"
        if wanted and not kind and site.get("trees") != "none":  # there are some, so more are meant
            draft.ask("site/planting", "lush")
        draft.ask("site/trees", kind or usual if wanted else "none")
    elif name == "flowers":
        more = "garden" if site.get("planting") in ("none", "sparse") else "lush"
        draft.ask("site/planting", more if wanted else "none")
    elif not wanted:
        raise cannot("The path is the way to the door.")
