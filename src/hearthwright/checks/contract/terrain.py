"""The rows that keep terrain from looking made: relief, edges, symmetry, foundations, water and seams."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from hearthwright.blocks.kinds import EMPTY, named, wet
from hearthwright.blocks.sides import Cell
from hearthwright.checks.cells import Numbers, counted, within
from hearthwright.checks.contract.fields import MOST_SAMPLES, Fields, UncheckableError, line_between, spelt
from hearthwright.checks.contract.survey import SET_THEM, Survey
from hearthwright.checks.scene import Fault
from hearthwright.geometry.masks import Mask, top_of
from hearthwright.model.boxes import as_cell

EDGE_REACH = 16
LANDFORM_RADIUS = 64
FOUNDATION_STRIDE = 4
NO_LAND = -1


def _samples(columns: Mask, count: int) -> Numbers:
    """Up to `count` columns spread over a mask, the same every time. The golden ratio avoids rows."""
    found = np.argwhere(columns)
    if len(found) <= count:
        return found
    turns = np.arange(count)
    return np.asarray(found[((turns + (0.5 + turns * 0.6180339887) % 1) * len(found) / count).astype(int)])


def _no_land(where: str) -> UncheckableError:
    return UncheckableError(f"the plan sets no ground {where}.", remedy=SET_THEM)


def silhouette(survey: Survey, row: Fields) -> Iterator[Fault]:
    count, least = row.whole("sample_count", 2, MOST_SAMPLES), row.whole("min_y_variance", 0, 4096)
    box = survey.region(row.box("region"), whole=False)
    heights = top_of(survey.land[within(box)])
    x, z = _samples(heights != NO_LAND, count).T
    if not len(x):
        raise _no_land(f"in the region {survey.span(box)}")
    low, high = int(heights[x, z].min()), int(heights[x, z].max())
    if high - low < least:
        base = box[0][1] + survey.origin[1]
        message = (
            f"The ground that the plan sets in {survey.span(box)} is too flat: {counted(len(x), 'sample')} "
            f"lie from y={base + low} to y={base + high}, a relief of {high - low} and not {least}."
        )
        position = as_cell(np.add(box[0], (x[0], heights[x[0], z[0]], z[0])))
        yield Fault(position, message, "Add a rise or a hollow, or roughen the whole surface.")


def edge_irregularity(survey: Survey, row: Fields) -> Iterator[Fault]:
    start, end = survey.own(row.point("from")), survey.own(row.point("to"))
    most = row.whole("max_collinear_run", 1, 4096)
    across = 2 if abs(start[0] - end[0]) >= abs(start[2] - end[2]) else 0
    line = line_between(start, end)
    offsets = np.arange(-EDGE_REACH, EDGE_REACH + 1)
    cells = np.repeat(line[:, None], len(offsets), axis=1)
    cells[..., across] += offsets
    inside = ((cells >= 0) & (cells < survey.blocks.size)).all(axis=2)
    land = np.zeros_like(inside)
    land[inside] = survey.land[tuple(cells[inside].T)]
    borders = land[:, 1:] != land[:, :-1]
    if not (found := borders.any(axis=1)).all():
        point = as_cell(line[found.argmin()])
        raise UncheckableError(
            f"the ground has no edge within {EDGE_REACH} blocks of {survey.world(point)}, at that height.",
            remedy="Put `from` and `to` on the edge, at the height of its ground.",
            position=point,
        )
    nearest = np.where(borders, np.abs(offsets[:-1] + 0.5), np.inf).argmin(axis=1)
    steps = np.arange(len(line))
    edge = [as_cell(cell) for cell in cells[steps, nearest + ~land[steps, nearest]]]
    runs = [list(run) for _, run in groupby(edge, key=lambda cell: cell[across])]
    # Where the edge jumps sideways, it runs straight across the line.
    for step in steps[1:]:
        first, last = sorted(nearest[step - 1 : step + 1])
        between = slice(first + 1, last + 1)
        if last > first and (land[step, between] != land[step - 1, between]).all():
            runs.append([as_cell(cell) for cell in cells[step - int(not land[step, last]), between]])
    if len(run := max(runs, key=len)) > most:
        message = (
            f"The edge runs dead straight for {len(run)} blocks, from {survey.span((run[0], run[-1]))}, "
            f"and {most} is the most allowed."
        )
        yield Fault(run[0], message, "Move the edge in or out by a block or two every few blocks.")


def asymmetry(survey: Survey, row: Fields) -> Iterator[Fault]:
    centre = row.whole("center_x"), row.whole("center_z")
    count, least = row.whole("sample_count", 1, MOST_SAMPLES), row.ratio("min_differ_ratio")
    x, _, z = survey.own((centre[0], 0, centre[1]))
    heights = top_of(survey.land)
    if not survey.blocks.holds((x, 0, z)):
        raise _no_land(f"at the centre, {spelt(centre)}: it covers {survey.extent}")
    reach = LANDFORM_RADIUS
    near = np.pad(heights, reach, constant_values=NO_LAND)[x : x + 2 * reach + 1, z : z + 2 * reach + 1]
    for axis, halves in enumerate(("east and west", "north and south")):
        mirrored = np.flip(near, axis)
        paired = (near != NO_LAND) & (mirrored != NO_LAND) & (np.indices(near.shape)[axis] < reach)
        if not paired.any():
            raise _no_land(f"both {halves} of {spelt(centre)}")
        # The plain round a landform is not part of it.
        raised = paired & (np.maximum(near, mirrored) > near[near != NO_LAND].min())
        samples = tuple(_samples(raised if raised.any() else paired, count).T)
        differ = near[samples] != mirrored[samples]
        if differ.mean() < least:
            message = (
                f"The ground {halves} of {spelt(centre)} is a mirror image: heights differ at {differ.sum()} "
                f"of {counted(len(differ), 'sample')}, and {100 * least:g}% must."
            )
            yield Fault((x, max(0, int(heights[x, z])), z), message, "Make one flank steeper, or add a spur.")


def foundation_naturalised(survey: Survey, row: Fields) -> Iterator[Fault]:
    (x0, z0), (x1, z1) = row.column("perimeter_a"), row.column("perimeter_b")
    least = row.whole("min_unique_blocks", 1, 4096)
    corners = (x0, z0), (x1, z0), (x1, z1), (x0, z1), (x0, z0)
    ring = np.concatenate([line_between(*corners[at : at + 2])[::FOUNDATION_STRIDE] for at in range(4)])
    for y in sorted({row.whole("y_lo"), row.whole("y_hi")}):
        cells = [survey.own((x, y, z)) for x, z in ring.tolist()]
        names = sorted({survey.blocks[c].name for c in cells if survey.knows(c) and survey.land[c]})
        if len(names) < least:
            for cell in cells:
                survey.require(cell, "a cell of the perimeter")
            message = (
                f"At y={y} the perimeter from {x0} {z0} to {x1} {z1} shows {counted(len(names), 'kind')} of "
                f"block ({', '.join(names) or 'it misses the foundation'}), and {least} are asked for."
            )
            yield Fault(cells[0], message, "Break up the face with a skirt of rubble in other blocks.")


def water_continuity(survey: Survey, row: Fields) -> Iterator[Fault]:
    line = line_between(row.column("from"), row.column("to"))
    count = min(len(line), row.whole("sample_count", 1, MOST_SAMPLES))
    sea = row.whole("sea_level") if row.has("sea_level") else row.point("from")[1]
    bed = row.whole("seabed", most=sea - 1) if row.has("seabed") else None
    tops = [
        survey.own((x, sea, z)) for x, z in line[np.linspace(0, len(line) - 1, count, dtype=int)].tolist()
    ]
    columns = [list(_down_to_bed(survey, top, None if bed is None else sea - bed)) for top in tops]
    blocks = survey.blocks
    voids = [[cell for cell in column if named(blocks[cell], EMPTY)] for column in columns]
    if dry := [cells[0] for cells in voids if cells]:
        message = (
            f"There is air at {survey.world(dry[0])}, where water should reach from y={sea} to the seabed. "
            f"Dry: {len(dry)} of {counted(count, 'sampled column')}."
        )
        yield Fault(dry[0], message, "Fill those columns with water, or carry the ground down to the seabed.")
    elif not any(wet(blocks[cell]) for column in columns for cell in column):
        message = (
            f"No sampled column holds water at or under y={sea}: the first is {survey.block_at(tops[0])}."
        )
        yield Fault(tops[0], message, "Put `from` and `to` just off the coast, or add the water.")


def _down_to_bed(survey: Survey, top: Cell, depth: int | None) -> Iterator[Cell]:
    """Unless its depth is given, the bed is the first ground under water, or the foot of solid ground."""
    (x, y, z), afloat = top, False
    for at in range(y, y - depth if depth else min(y - 1, -2), -1):
        if not depth and at < y and not afloat and not survey.knows((x, at, z)):
            return
        survey.require((x, at, z), "a cell of the water column")
        yield x, at, z
        if not depth and afloat and survey.land[x, at, z] and not wet(survey.blocks[x, at, z]):
            return
        afloat |= not survey.land[x, at, z]


def seam(survey: Survey, row: Fields) -> Iterator[Fault]:
    line, most = line_between(row.column("a"), row.column("b")), row.whole("max_step", 0, 4096)
    heights, tops = top_of(survey.land), []
    for column in line.tolist():
        x, _, z = survey.own((column[0], 0, column[1]))
        if not survey.blocks.holds((x, 0, z)) or heights[x, z] == NO_LAND:
            raise _no_land(f"at {spelt(column)}, so only the world can say how high the seam is there")
        tops.append((x, int(heights[x, z]), z))
    steps = np.abs(np.diff([y for _, y, _ in tops]))
    if steps.max(initial=0) > most:
        at = int(steps.argmax())
        message = (
            f"The ground steps by {steps[at]} between the {survey.block_at(tops[at])} and the "
            f"{survey.block_at(tops[at + 1])}, and {most} is the most allowed."
        )
        yield Fault(tops[at], message, "Grade the ground between the two heights.")
