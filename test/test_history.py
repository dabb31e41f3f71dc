"""The history and its backups: their quota, their lock, and whose they are."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from huts import AT, edit, kinds, place
from servers import world_of
from sweep_placing import leftovers

from hearthwright import FileError, HearthwrightError
from hearthwright.sandbox.game import Sandbox
from hearthwright.workshop.live.builds import builds, release
from hearthwright.workshop.live.undoing import undo


@pytest.fixture
def sandbox():
    return Sandbox(pace=0.25)


def test_no_backup_no_building_and_a_release_makes_room(sandbox, monkeypatch, home):
    place(sandbox)
    used = builds(world_of(sandbox)).backup_bytes
    monkeypatch.setenv("HEARTHWRIGHT_BACKUP_QUOTA_MB", str(1.2 * used / 2**20))
    with pytest.raises(FileError, match="quota"):
        place(sandbox, at=(20, 63, 0))
    assert edit(sandbox, "execute if block 20 63 0 grass_block") == "Test passed"
    assert release(world_of(sandbox), 1).status == "released"
    assert list(home.glob("backups/*")) == []
    with pytest.raises(HearthwrightError, match="released"):
        undo(world_of(sandbox), 1)
    assert place(sandbox, at=(20, 63, 0)).ok


def test_the_history_belongs_to_the_world_and_the_world_remembers_too(sandbox, monkeypatch, home):
    place(sandbox)
    with pytest.raises(HearthwrightError, match="nothing to undo"):
        undo(world_of(Sandbox()))
    assert undo(world_of(sandbox, address="elsewhere:1"), dry_run=True).id == 1
    monkeypatch.setenv("HEARTHWRIGHT_HOME", str(home / "another computer"))
    (listed,) = builds(world_of(sandbox)).builds
    assert (listed.id, listed.source, listed.name, listed.low) == (None, "world", "Hut", AT)
    assert place(sandbox).status == "unchanged"


def test_two_at_once_take_turns(sandbox):
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: place(sandbox), range(2)))
    assert sorted(each.status for each in results) == ["placed", "unchanged"]
    assert (leftovers(sandbox), kinds(sandbox)) == ({}, ["armor_stand"])


def test_a_newer_or_damaged_history_is_refused(sandbox, home):
    builds(world_of(sandbox))
    database = sqlite3.connect(home / "history.sqlite")
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(FileError, match="Upgrade"):
        place(sandbox)
    (home / "history.sqlite").write_text("rubbish" * 100, "utf-8")
    with pytest.raises(FileError, match="Cannot use the history"):
        place(sandbox)
