"""Which fields the user has stated, so that they never give way to a later change."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hearthwright.design.document import design_to_dict
from hearthwright.design.parts import Design
from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES
from hearthwright.language.brief import Brief
from hearthwright.language.composing.finishes import stated_roles
from hearthwright.language.revising.draft import Table, items_of

_OPEN = {"choice", "between", "maybe"}


def _plain(path: str, value: Any) -> Iterator[str]:
    if not isinstance(value, dict):
        yield path
    elif not _OPEN & value.keys():
        for key, each in value.items():
            yield from _plain(f"{path}/{key}", each)


def stated_in_design(design: Design) -> frozenset[str]:
    """Its plain values outside the levels. What it leaves to a Choice may be chosen again."""
    document = design_to_dict(design)
    site = document.get("site", {})
    parts = {name: document.get(name, {}) for name in ("materials", "entrance", "site")}

    def certain(items: Any) -> list[Table]:
        listed = (
            [{"kind": item} if isinstance(item, str) else item for item in items]
            if isinstance(items, list)
            else []
        )
        return [item for item in listed if not _OPEN & item.keys() and isinstance(item.get("kind", ""), str)]

    parts |= {volume["name"]: volume for volume in certain(document["volumes"])}
    lists = {
        "attachments": certain(document.get("attachments")),
        "site": {"features": certain(site.get("features"))},
    }
    items = {name: item for _, name, item in items_of({"volumes": [], **lists})}
    return frozenset(
        (*items, *(path for name, part in (parts | items).items() for path in _plain(name, part)))
    )


def stated_in_brief(brief: Brief, main: str) -> frozenset[str]:
    """`main` names the main volume."""
    fields = {
        f"{main}/width": brief.width,
        f"{main}/depth": brief.depth,
        f"{main}/stair": brief.stair,
        f"{main}/walls": brief.walls,
        f"{main}/roof/kind": brief.roof,
        f"{main}/roof/profile": brief.roof == "gambrel",
        f"{main}/roof/pitch": brief.pitch,
        "entrance/side": brief.facing,
    }
    paths = {path for path, said in fields.items() if said} | {
        f"rooms/{each.purpose}" for each in brief.rooms
    }
    paths |= {f"materials/{role}" for role in stated_roles(brief)}
    others = {name: f"{main}/roof/{name}" for name in ("dormers", "cross_gables", "cupola")}
    others |= dict.fromkeys(("chimney", "fireplace"), f"{main}/chimney")
    others |= dict.fromkeys(("fence", "hedge", "garden_wall"), "site/boundary")
    others |= {"trees": "site/trees", "flowers": "site/planting"}
    paths |= {
        others[name] for name in (*brief.without, *(wish.name for wish in brief.features)) if name in others
    }
    for wish in (each for each in brief.features if each.name in (*ATTACHMENTS, *FEATURES)):
        at = f"{'attachments' if wish.name in ATTACHMENTS else 'site/features'}/{wish.name}"
        for name in (at, *(f"{at}-{number}" for number in range(2, (wish.count or 1) + 1))):
            paths |= {name, *[f"{name}/side"] * bool(wish.side)}
    return frozenset(paths)
