"""Keeps every temporary file under test/ and removes it afterwards."""

import shutil
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    # Parallel workers are handed a folder inside the controller's.
    if config.option.basetemp is None:
        config.option.basetemp = folder = tempfile.mkdtemp(prefix=".tmp", dir=HERE)
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files beside the checkout, which not everyone has."""
    folder = HERE.parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no shared folder beside the checkout")
    return folder
