"""Outside stairs from an outlet down to the ground, or to a deck over water."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Outlet
from hearthwright.architecture.site.finishes import boards, in_place_of
from hearthwright.architecture.site.soil import clear_down_to, masonry
from hearthwright.architecture.site.ways import HEADROOM, Tread, Ways
from hearthwright.blocks.kinds import WATER, named
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, Side, ahead, beside, turned
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame

LONGEST_RUN = 5
"""Risers between landings."""
RAILED_FROM = 3
_DEAD_END = 100.0
_ELBOW_ROOM = 40


@dataclass
class Descent:
    """A way down, not yet built."""

    heading: Side
    foot: Column = (0, 0)
    foot_y: int = 0
    treads: dict[Column, tuple[int, Side | None]] = field(default_factory=dict)
    """The y of each block walked on, with uphill for a stair."""
    route: list[Column] = field(default_factory=list)
    apron: list[Column] = field(default_factory=list)
    """The row at the foot."""
    risers: int = 0


def descend(ways: Ways, outlet: Outlet, others: set[Column]) -> tuple[Column, list[Cell]]:
    """Builds the best stair that fits, off the columns of `others`. Returns its foot and the places above."""
    best: tuple[float, Descent] | None = None
    for penalty, descent in _descents(ways, outlet):
        if best and penalty >= best[0]:
            continue
        cost = _cost(ways, descent, others)
        if cost is not None and (not best or cost + penalty < best[0]):
            cost += penalty + _DEAD_END * _hemmed_in(ways, descent)
            best = (cost, descent) if not best or cost < best[0] else best
    if not best:  # the path sets out from the outlet itself, on whatever embankment it needs
        x, y, z = outlet.place
        ways.centre.setdefault((x, z), Tread(2 * y, outlet.facing))
        return (x, z), []
    descent = best[1]
    _build(ways, descent, outlet, others)
    tread = ways.centre.setdefault(descent.foot, Tread(2 * descent.foot_y + 2, descent.heading))
    for column in descent.apron:
        if tread.level in ways.levels(column):
            ways.verges[column] = tread
            ways.claim(column, tread.y)
    ways.claim(descent.foot, tread.y)
    return descent.foot, [outlet.place, *((x, descent.treads[x, z][0] + 1, z) for x, z in descent.route)]


def _descents(ways: Ways, outlet: Outlet) -> Iterator[tuple[float, Descent]]:
    """Every shape worth trying, each with how much it is disliked."""
    canvas, frame = ways.scene.canvas, Frame(outlet.place, outlet.facing)
    rng = ways.scene.dice.stream(f"site/steps/{outlet.component}")
    hands, top = rng.sample((1, -1), 2), outlet.place[1] - 1
    sill, first = canvas[beside(outlet.place, "down")], frame.column(0, 1)
    if not ways.holds(first):
        return
    sunk = sill.get("type") == "bottom" or sill.get("facing") == OPPOSITE[outlet.facing]
    top -= bool(sunk and named(sill, ".*_(slab|stairs)") and ways.surface[first] < top)
    for width in range(min(outlet.width, 7), 0, -1):
        # An even opening has no middle: it lies to whichever side is open.
        spans = {range(-(width // 2), (width + 1) // 2), range(-((width - 1) // 2), width // 2 + 1)}
        span = min(spans, key=lambda us: (sum(not _stands(ways, frame.cell(u, 0, 0)) for u in us), us.start))
        narrowed = 5.0 * (min(outlet.width, 7) - width)
        straight = _traced(ways, frame, span, top, {})
        tall = straight is None or straight.risers > LONGEST_RUN
        if straight:
            yield narrowed + 3 * tall, straight
        turns: list[tuple[float, dict[int, int]]] = [
            (abs(after - 2) * 0.5 if tall else 4 + after, {after: hand})
            for after, hand in product(range(5), hands)
        ]
        turns += [
            (6, {0: hand, after: hand * again}) for hand in hands for after in (2, 4) for again in (1, -1)
        ]
        for penalty, turn in turns:
            descent = _traced(ways, frame, span, top, turn)
            if descent and descent.risers > max(turn):
                yield narrowed + penalty, descent


def _stands(ways: Ways, place: Cell) -> bool:
    return ways.scene.canvas.empty(place) and not ways.scene.canvas.empty(beside(place, "down"))


def _traced(ways: Ways, frame: Frame, span: range, y: int, turns: dict[int, int]) -> Descent | None:
    """Steps down until the ground is met. `turns` gives the hand of the turn after so many risers."""
    descent, run, turns = Descent(frame.out), 0, dict(turns)

    def lay(stair: Side | None) -> None:
        descent.treads |= {frame.column(u, 1): (y, stair) for u in span}

    while ways.holds(onward := frame.column(0, 1)):
        if ways.surface[onward] >= y:
            descent.heading, descent.foot, descent.foot_y = frame.out, onward, y
            descent.apron = [frame.column(u, 1) for u in span]
            return descent
        if hand := turns.pop(descent.risers, 0):
            # A square landing, left by its side; the route keeps to the middle of both runs.
            middle = (len(span) + 1) // 2
            rows = [frame.moved(0, 0, w) for w in range(len(span))]
            descent.treads |= {row.column(u, 1): (y, None) for row in rows for u in span}
            descent.route += [row.column(0, 1) for row in rows[:middle]]
            corner = Frame(frame.cell(0, 0, middle), turned(frame.out, hand))
            square = [corner.local(row.column(u, 1)) for row in rows for u in span]
            reach = max(w for _, w in square)
            descent.route += [corner.column(0, w) for w in range(1, reach + 1)]
            span = range(min(u for u, _ in square), max(u for u, _ in square) + 1)
            frame, run = corner.moved(0, 0, reach), 0
            continue
        rest = run >= LONGEST_RUN - 1 and y - ways.surface[onward] > 1
        lay(None if rest else turned(frame.out, 2))
        descent.route.append(onward)
        frame = frame.moved(0, 0, 1)
        run, y, descent.risers = (0, y, descent.risers) if rest else (run + 1, y - 1, descent.risers + 1)
    return None


def _cost(ways: Ways, descent: Descent, others: set[Column]) -> float | None:
    """None if it does not fit."""
    scene, foot, level = ways.scene, descent.foot, 2 * descent.foot_y + 2
    laid = ways.centre.get(foot)
    if foot in ways.flights or (laid.level != level if laid else level not in ways.levels(foot)):
        return None
    if descent.risers and ways.low(foot, descent.foot_y):
        return None
    cost = (
        ways.levels(foot).get(level, 0) + 0.4 * descent.risers + 2.0 * ways.wet[foot] * bool(descent.risers)
    )
    cost += 12 * sum(not ways.levels(ahead(foot, descent.heading, step)) for step in (1, 2))
    for (x, z), (y, _) in descent.treads.items():
        if not ways.holds((x, z)) or (x, z) in others or (x, z) in ways.flights or (x, z) in ways.centre:
            return None
        # The top step is level with the outlet, so it may be under the eaves.
        clear = HEADROOM - (y == descent.treads[descent.route[0]][0])
        if ways.built[x, y : y + 1 + clear, z].any():
            return None
        if y < ways.surface[x, z] - 2 or (ways.wet[x, z] and y < ways.surface[x, z]):
            return None
        claims = scene.canvas.claims[x, ways.surface[x, z] + 1 : y + 1, z]
        if (claims & Claim.VIEW.value).any():
            return None
        cost += 0.3 * (not scene.plan.taken[x, z]) + 2 * bool((claims & Claim.ROUTE.value).any())
    return float(cost)


def _hemmed_in(ways: Ways, descent: Descent) -> bool:
    """Whether the foot would lie in a pocket between the stair, its rails and the walls."""
    shut = {ahead(column, side) for column in descent.treads for side in SIDES} - set(descent.apron)
    shut |= descent.treads.keys() | ways.flights
    found = [descent.foot]
    for column in found:
        for onward in (ahead(column, side) for side in SIDES):
            if onward not in shut and onward not in found and ways.levels(onward):
                found.append(onward)
        if len(found) > _ELBOW_ROOM:
            return False
    return True


def _build(ways: Ways, descent: Descent, outlet: Outlet, others: set[Column]) -> None:
    scene = ways.scene
    canvas, palette = scene.canvas, scene.palette
    on_stilts = scene.plan.entrance.storey.mass.base == "stilts" and descent.risers > 1
    afloat = any(ways.wet[column] for column in (*descent.treads, descent.foot))
    sleek = scene.plan.entrance.storey.walls == "glass" and not afloat
    light = on_stilts or afloat or sleek
    material = palette.wall if sleek else boards(palette) if light else palette.base
    rng = scene.dice.stream(f"site/steps/{outlet.component}/stone")

    def under(column: Column, y: int, state: BlockState | None = None) -> None:
        for level in range(y, int(scene.land.heights[column]), -1):
            cell = column[0], level, column[1]
            if ways.built[cell]:
                break
            canvas.put(cell, in_place_of(canvas[cell], state or masonry(palette, rng)), Surface.BASE)
            ways.built[cell] = True

    for (x, z), (y, uphill) in descent.treads.items():
        clear_down_to(scene, (x, z), y)
        canvas.put((x, y, z), material.stairs(uphill) if uphill else material.cube, Surface.BASE)
        ways.built[x, y, z] = True
        ways.claim((x, z), y)
        if not light:
            under((x, z), y - 1)
        elif uphill:
            canvas.add(
                (x, y - 1, z), (material if sleek else palette.timber).stairs(OPPOSITE[uphill], top=True)
            )
    ways.flights |= descent.treads.keys()

    rails = _rails(ways, descent, outlet, others)
    lowest = min((y for y, _ in rails.values()), default=0)
    for (x, z), (y, corner) in rails.items():
        newel = y == lowest
        if sleek:
            canvas.fill((x, slice(y, y + 2), z), block("glass_pane"))
        elif not light:
            under((x, z), y)
            canvas.put((x, y + 1, z), palette.base.wall)
        elif newel or corner:
            under((x, z), y + 1, palette.timber.fence if afloat else palette.timber.log())
        else:
            canvas.fill((x, slice(y, y + 2), z), palette.timber.fence)
        ways.built[x, y : y + 2, z] = True
        if newel and descent.risers >= RAILED_FROM and not sleek:
            ways.built[x, y + 2, z] |= canvas.add((x, y + 2, z), block("lantern"))
    ways.flights |= rails.keys()


def _rails(
    ways: Ways, descent: Descent, outlet: Outlet, others: set[Column]
) -> dict[Column, tuple[int, bool]]:
    """The columns beside the treads that have room for a rail: its y, and whether a post belongs there."""
    if descent.risers < RAILED_FROM - 1 + (len(descent.treads) == len(descent.route)):
        return {}
    canvas, frame = ways.scene.canvas, Frame(outlet.place, outlet.facing)
    found: dict[Column, tuple[int, bool]] = {}
    for (x, z), (y, uphill) in descent.treads.items():
        flanks = [turned(uphill, hand) for hand in (1, -1)] if uphill else SIDES
        beside_it = [(ahead((x, z), side), False) for side in flanks]
        if not uphill:
            corners = [(x + dx, z + dz) for dx, dz in product((1, -1), repeat=2)]
            outer = [c for c in corners if not {(c[0], z), (x, c[1])} & descent.treads.keys()]
            beside_it += [(column, True) for column in outer]
        for column, post in beside_it:
            if column in descent.treads or column in descent.apron or frame.local(column)[1] < 1:
                continue
            if not ways.holds(column) or column in ways.centre or column in ways.flights or column in others:
                continue
            ground = int(ways.surface[column])
            cells = [(column[0], level, column[1]) for level in range(min(ground + 1, y + 1), y + 2)]
            if all(canvas.free(cell, Claim.RESERVED) or named(canvas[cell], WATER) for cell in cells):
                landed = not uphill and any(descent.treads.get(ahead((x, z), s), (0, None))[1] for s in SIDES)
                if y >= found.get(column, (0, False))[0]:
                    found[column] = y, post or landed
    return found
