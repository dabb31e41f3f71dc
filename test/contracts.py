"""Small builds in world coordinates, and rows to hold them to."""

import numpy as np

from hearthwright.blocks.state import AIR, BlockState
from hearthwright.checks.contract.inspect import inspect
from hearthwright.model.build import Build
from hearthwright.model.contract import Row

COLUMNS = {
    "acceptance": "at expect",
    "walkability": "from to note",
    "doors": "at facing clearance_blocks",
    "headroom": "over_region_a over_region_b min_clear",
    "block_mix_ratios": "region_a region_b palette max_single_ratio",
    "silhouette": "region_a region_b sample_count min_y_variance",
    "edge_irregularity": "from to max_collinear_run edge_name",
    "connectivity": "site_a site_b via",
    "asymmetry": "center_x center_z sample_count min_differ_ratio",
    "foundation_naturalised": "perimeter_a perimeter_b y_lo y_hi min_unique_blocks",
    "water_continuity": "from to sample_count sea_level seabed",
    "seam": "a b max_step",
    "block_entity_nbt": "at field_path expected_value",
    "event_trigger": "event_types trigger_note expect_type expect_pos_radius",
}


def row(table, *cells, line=None):
    return Row(table, dict(zip(COLUMNS[table].split(), map(str, cells), strict=False)), line)


def planned(*steps):
    """The Build and origin of steps such as "0 63 0 9 63 9 stone" and "2 64 2 torch"."""
    boxes = [np.array(step.split()[:-1], int).reshape(-1, 3) for step in steps]
    low, high = np.concatenate(boxes).min(axis=0), np.concatenate(boxes).max(axis=0)
    grid = np.zeros(high - low + 1, np.uint16)
    for number, box in enumerate(boxes, 1):
        grid[tuple(map(slice, box[0] - low, box[-1] - low + 1))] = number
    palette = (AIR, *(BlockState.parse(step.split()[-1]) for step in steps))
    return Build(grid=grid, palette=palette, untouched=grid == 0), tuple(low.tolist())


def findings(steps, *rows, **options):
    build, origin = planned(*steps)
    found = inspect(build, rows, origin, **options).findings
    return [finding for finding in found if finding.rule != "contract"]


def said(steps, *rows, **options):
    """The errors as one text, which is empty if every row holds."""
    found = findings(steps, *rows, **options)
    assert all(finding.remedy for finding in found)
    return "\n".join(finding.message for finding in found if finding.severity == "error")
