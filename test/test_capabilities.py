"""Every compatible pair of capabilities builds a valid house."""

import pytest
from capabilities import compatible_pairs, covering_rows, design_of, pairs_in

from hearthwright import generate, validate

ROWS = covering_rows()


def test_the_rows_hold_every_compatible_pair_and_no_other():
    assert set().union(*map(pairs_in, ROWS)) == compatible_pairs()


@pytest.mark.sweep(every=8)
@pytest.mark.parametrize("seed", range(len(ROWS)))
def test_capabilities_combine(seed):
    findings = validate(generate(design_of(ROWS[seed]), seed)).findings
    assert [finding for finding in findings if finding.severity == "error"] == [], ROWS[seed]
