"""Tests that need another program skip without it, unless every test has to run."""

import os

import pytest


def require(found, reason):
    """Returns `found`. Without it the test skips, or with HEARTHWRIGHT_TEST_ALL=1 fails."""
    if not found:
        if os.environ.get("HEARTHWRIGHT_TEST_ALL") == "1":
            pytest.fail(f"{reason}, and HEARTHWRIGHT_TEST_ALL=1 allows no skipping", pytrace=False)
        pytest.skip(reason)
    return found
