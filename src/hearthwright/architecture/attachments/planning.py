"""Turns a design's attachments into components, and sees that the entrance has a way to it."""

from __future__ import annotations

from hearthwright.architecture.attachments.bay import Bay
from hearthwright.architecture.attachments.deck import Deck
from hearthwright.architecture.attachments.defaults import suitable_attachments
from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.kinds import Balcony, Porch, Terrace
from hearthwright.architecture.attachments.landing import Landing
from hearthwright.architecture.attachments.lean_to import LeanTo
from hearthwright.architecture.attachments.loggia import Loggia
from hearthwright.architecture.attachments.pergola import Pergola
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.component import Component, Components
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.makers import make_components
from hearthwright.architecture.plan import Plan
from hearthwright.design.parts import Attachment, Design
from hearthwright.model.errors import DesignError

KINDS: dict[str, type[Fixture]] = {
    kind.kind: kind for kind in (Porch, Loggia, Terrace, Deck, Balcony, Pergola, Bay, LeanTo)
}
"""In the order in which they are offered the entrance."""
_WAYS_IN = Porch, Loggia, Terrace, Deck


def plan_attachments(design: Design, plan: Plan, custom: Components) -> list[Component[Attachment]]:
    """The components in the order to build them. Exactly one has the main outlet."""
    invited = design.attachments is not None
    items = plan.dice.items("attachments", design.attachments, () if invited else suitable_attachments(plan))
    parts = make_components(plan, items, {**custom, **KINDS}, "attachment", Landing.kind)
    ours = [part for part in parts if isinstance(part, Fixture)]
    for fixture in ours:
        fixture.invited = invited
        fixture.read(plan)

    way_in = _see_to_entrance(plan, ours if invited else ours[:1])
    planned: list[Component[Attachment]] = [way_in]
    for part in sorted((part for part in parts if part is not way_in), key=_turn):
        hosts = [host for host in planned if isinstance(host, Terrace | Deck)]
        try:
            if not (isinstance(part, Pergola) and any(part.stand_on(plan, host) for host in hosts)):
                part.plan(plan)
            planned.append(part)
        except DesignError:
            if invited:
                raise
            plan.dice.settle(part.path, None)
    if sum(outlet.main for outlet in plan.outlets) > 1:
        raise conflict(
            "An attachment of your own adds a second main outlet.",
            *(part.path for part in parts if part not in ours),
            remedy="Add its Outlet with main=False: the entrance already has the main one.",
        )
    # A door's hood gives way to everything else, such as a balcony above it.
    return sorted(planned, key=lambda part: isinstance(part, Landing))


def _turn(part: Component[Attachment]) -> tuple[bool, bool]:
    """Those bound to a side choose first, and pergolas last so that they can stand on the others."""
    return isinstance(part, Pergola), part.spec.side is None


def _see_to_entrance(plan: Plan, parts: list[Fixture]) -> Platform:
    order = list(KINDS)
    for part in sorted(
        (part for part in parts if part.kind in KINDS),
        key=lambda part: (part.kind != "porch", part.wish.side is None, order.index(part.kind)),
    ):
        if not isinstance(part, Platform) or not part.may_take_entrance(plan):
            continue
        on_its_wall = part.wish.side is not None and (
            part.wish.level is not None or isinstance(part, Pergola)
        )
        if (isinstance(part, _WAYS_IN) or on_its_wall) and part.take_entrance(plan):
            return part
        if isinstance(part, Porch) and part.invited and part.wish.side is None:
            raise part.refusal(plan, at_entrance=True)
    door = plan.entrance
    landing = Landing(Landing.kind, "entrance/landing", Attachment("porch", door.storey.mass.name))
    landing.plan(plan)
    return landing
