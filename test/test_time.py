import pytest
from servers import served, world_of

from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.clock import read_clock
from hearthwright.workshop.live.timekeeping import lock_time, ticks_of, unlock_time


@pytest.mark.parametrize(
    ("version", "rule"),
    [
        *((version, "doDaylightCycle") for version in ("1.20.1", "1.21.1", "1.21.9")),
        *((version, "advance_time") for version in ("1.21.11", "26.1", "26.3")),
    ],
)
def test_a_lock_holds_until_it_is_lifted(version, rule):
    sandbox = Sandbox(version)
    sandbox.faults.drop = 7
    world = world_of(sandbox)
    change = lock_time(world, " Noon")
    assert (change.before.locked, change.after.locked, change.after.rule) == (False, True, rule)
    sandbox.tick(50)
    again = lock_time(world, 6000)
    assert again.before == again.after == change.after and change.after.time == 6000
    assert not unlock_time(world).after.locked
    sandbox.tick(50)
    assert read_clock(world).time >= 6050


@pytest.mark.parametrize("undoing", ["gamerule doDaylightCycle true", "time set 100"])
def test_a_lock_that_something_undoes_is_a_failure(undoing):
    sandbox = Sandbox()
    with pytest.raises(ServerError, match="plugin"):
        lock_time(world_of(sandbox, audit=lambda *_: sandbox.run(undoing)), "night")


@pytest.mark.parametrize("time", ["teatime", "-1", "24001", "1.5", ""])
def test_what_is_no_time_is_refused(time):
    with pytest.raises(HearthwrightError, match="midnight"):
        ticks_of(time)


def test_the_command_shows_before_and_after(command, folder, monkeypatch):
    with served(Sandbox(), monkeypatch):
        code, printed = command("time", "lock", "sunset")
        _, unlocked = command("time", "unlock", "--json")
    assert code == 0 and "After: time 12000, locked (doDaylightCycle is false)" in printed
    assert (unlocked["before"]["locked"], unlocked["after"]["locked"]) == (True, False)
