"""What Hearthwright believes of a vanilla server, asked over bare RCON.

These run against the sandbox, or with `--rcon HOST:PORT` against a real server: see docs/sandbox.md.
"""

import os
import re
import time

import pytest
from bare_rcon import COMMAND, LOGIN, BareRcon, packet

from hearthwright.sandbox.game import Sandbox
from hearthwright.sandbox.rcon import serve

X, Y, Z = 160_000, 288, 160_000
"""The corner of one chunk's worth of sky, which is all that these tests write to."""
ALL = "~ ~ ~ ~15 ~15 ~15"
TAG = "hearthwright_conformance"
STORAGE = "hearthwright:conformance"
MARKERS = f"@e[type=marker,tag={TAG}]"
ITEMS = "@e[type=item,distance=..24]"
ITEM = '{Slot:0b,id:"minecraft:stone",Count:1b,count:1}'


def pytest_generate_tests(metafunc):
    real = metafunc.config.getoption("--rcon")
    metafunc.parametrize(
        "login", [real] if real else ["1.20.1", "1.21.11", "26.3"], indirect=True, scope="module"
    )


@pytest.fixture(scope="module")
def login(request):
    if request.config.getoption("--rcon"):
        host, _, port = request.param.rpartition(":")
        if not (port.isdecimal() and host and os.environ.get("MINECRAFT_RCON_PASSWORD")):
            pytest.exit("Give --rcon HOST:PORT, and set MINECRAFT_RCON_PASSWORD.", 2)
        yield host, int(port), Secret(os.environ["MINECRAFT_RCON_PASSWORD"])
    else:
        with serve(Sandbox(request.param, pause_after=None), password="conform", speed=20) as port:
            yield "127.0.0.1", port, "conform"


class Secret(str):
    def __repr__(self):
        return "***"  # pytest prints a failed test's arguments


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, (
            "Is the server paused? Join it, or set pause-when-empty-seconds=0."
        )
        time.sleep(0.002)


@pytest.fixture(scope="module")
def say(login):
    with BareRcon(*login) as rcon:
        assert rcon(f"forceload add {X} {Z}").startswith("Marked chunk"), "The test chunk is in use."
        try:
            until(lambda: rcon(f"execute if loaded {X} {Y} {Z}") == "Test passed")
            found = rcon(f"execute positioned {X} {Y} {Z} if blocks {ALL} ~ ~ ~ masked")
            assert count_in(found) == 0, "Something is built where the tests would write."
            yield rcon
        finally:
            rcon(f"forceload remove {X} {Z}")


@pytest.fixture
def here(say):
    """Runs a command from the corner of the test area, and empties the area afterwards."""

    def run(command):
        return say(f"execute positioned {X} {Y} {Z} run {command}")

    yield run
    for command in (
        f"fill {ALL} air",
        f"kill {MARKERS}",
        f"kill {ITEMS}",
        f"data remove storage {STORAGE} a",
    ):
        run(command)


def count_in(reply):
    return int(re.fullmatch(r"Test passed(?:, c|\. C)ount: (\d+)", reply)[1])


def holds(here, condition):
    return here(f"execute if {condition}").startswith("Test passed")


def rule(say, old, new):
    return old if "currently set" in say(f"gamerule {old}") else new


def test_a_wrong_password_gets_id_minus_one_and_the_socket_stays_open(login):
    with BareRcon(*login[:2]) as rcon:
        assert rcon.exchange(5, COMMAND, "list") == (-1, 2, "")
        assert rcon.exchange(5, LOGIN, "not the password") == (-1, 2, "")
        assert rcon.exchange(6, LOGIN, login[2]) == (6, 2, "")


def test_a_command_holds_1446_bytes_and_one_more_hangs_up(login):
    with BareRcon(*login) as rcon:
        assert rcon("x" * 1446).endswith("x<--[HERE]")
        assert rcon.exchange(2, COMMAND, "x" * 1447) is None


@pytest.mark.parametrize("sent", [packet(2, COMMAND, "list") * 2, packet(2, COMMAND, "list")[:-3]], ids=len)
def test_one_read_must_be_one_packet(login, sent):
    with BareRcon(*login) as rcon:
        rcon.socket.sendall(sent)
        assert rcon.receive() is None


def test_long_replies_come_in_fragments_of_4096_units(login, here):
    for _ in range(5):
        here(f'data modify storage {STORAGE} a append value "{"é" * 600}{"e" * 100}"')
    here(f'data modify storage {STORAGE} a append value "{"e" * 1000}"')
    with BareRcon(*login) as rcon:
        first = rcon.exchange(8, COMMAND, f"data get storage {STORAGE} a")
        second = rcon.receive()
        assert (first[0], second[0], len(first[2])) == (8, 8, 4096)
        assert second[2].endswith('e"]')
        assert rcon.exchange(9, 100, "") == (9, 0, "Unknown request 64")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("foo", r"Unknown or incomplete command(, s|\. S)ee below for errorfoo<--\[HERE\]"),
        ("fill 0 0 0 1 1 1", r"Unknown or incomplete .*error\.\.\. 0 0 1 1 1<--\[HERE\]"),
        ("gamerule nothing", r"Incorrect argument for commandgamerule nothing<--\[HERE\]"),
        (
            "setblock 0 0 0 nothing",
            r"Unknown block type 'minecraft:nothing'\.\.\.ock 0 0 0 nothing<--\[HERE\]",
        ),
        ("setblock 0 0 0 stone[a=b]", r"Block minecraft:stone does not have property 'a'.*"),
        (
            "setblock 0 0 0 oak_log[axis=q]",
            r"Block minecraft:oak_log does not accept 'q' for axis property.*",
        ),
        ("execute if block 0 0 0 #nothing", r"Unknown block tag 'minecraft:nothing'.*"),
        (f"execute if block {-X} {Y} {-Z} air", "That position is not loaded"),
        (f"execute if block {-X} 9000 {-Z} air", "That position is not loaded"),
        (f"execute if block {X} 9000 {Z} air", "That position is out of this world!"),
        ("forceload remove 900000 0 900500 500", r"Too many chunks .*\(maximum 256, (but )?specified 1024\)"),
        (f"forceload add {X} {Z}", "No chunks were marked for force loading"),
        (
            f"forceload query {X} {Z}",
            r"Chunk at \[10000, 10000\] in minecraft:overworld is marked for force .*",
        ),
        (f"place template {STORAGE} {X} {Y} {Z}", f'There is no template with (id|ID) "{STORAGE}"'),
        (f"function {STORAGE}", f"Unknown function {STORAGE}"),
        ("/list", r"There are \d+ of a max of \d+ players online: .*"),
        ("time query gametime", r"The time is \d+|The game time is \d+ tick\(s\)"),
    ],
)
def test_wording(say, command, reply):
    assert re.fullmatch(reply, say(command))


def test_counts_are_of_changed_blocks(here):
    assert here("setblock ~ ~ ~ stone") == f"Changed the block at {X}, {Y}, {Z}"
    assert here("setblock ~ ~ ~ stone") == "Could not set the block"
    assert here("fill ~ ~ ~ ~2 ~2 ~2 stone") == "Successfully filled 26 block(s)"
    assert here("fill ~ ~ ~ ~2 ~2 ~2 stone") == "No blocks were filled"
    assert here("fill ~ ~ ~ ~2 ~2 ~2 stone hollow") == "Successfully filled 1 block(s)"


def test_the_limit_is_of_volume_whatever_the_filter(say, here):
    name = rule(say, "commandModificationBlockLimit", "max_block_modifications")
    before = say(f"gamerule {name}").split()[-1]
    say(f"gamerule {name} 100")
    try:
        reply = here(f"fill {ALL} air replace sponge")
    finally:
        say(f"gamerule {name} {before}")
    assert re.fullmatch(
        r"Too many blocks in the specified area \(maximum 100, (but )?specified 4096\)", reply
    )


def test_keep_fills_cave_air_and_a_filter_of_air_does_not(here):
    here("setblock ~1 ~ ~ stone")
    here("setblock ~ ~ ~ cave_air")
    assert here("fill ~ ~ ~ ~ ~ ~ stone replace air") == "No blocks were filled"
    assert here("fill ~ ~ ~ ~ ~ ~ stone keep") == "Successfully filled 1 block(s)"


def test_a_forked_chain_fails_silently(here):
    assert here("execute if block ~ ~ ~ air") == "Test passed"
    assert here("execute if block ~ ~ ~ stone") == "Test failed"
    assert here("execute if block ~ ~ ~ air if block ~1 ~ ~ air") == "Test passed"
    assert here("execute if block ~ ~ ~ air if block ~1 ~ ~ stone") == ""
    assert here("execute if block ~ ~ ~ air run setblock ~ ~ ~ air") == ""
    assert here("execute in minecraft:overworld run setblock ~ ~ ~ air") == "Could not set the block"


def test_a_box_compared_with_itself_counts_what_is_not_air(here):
    here("fill ~ ~ ~ ~3 ~ ~ oak_log")
    assert count_in(here(f"execute if blocks {ALL} ~ ~ ~ masked")) == 4
    assert count_in(here("execute if blocks ~ ~ ~ ~2 ~ ~ ~1 ~ ~ all")) == 3
    assert here("execute if blocks ~ ~ ~ ~3 ~ ~ ~1 ~ ~ all") == "Test failed"
    assert holds(here, "block ~ ~ ~ #minecraft:logs[axis=y]")


def test_clone_counts_unchanged_blocks_and_refuses_overlap(here):
    here("setblock ~ ~ ~ stone")
    assert here("clone ~ ~ ~ ~1 ~1 ~1 ~4 ~ ~") == "Successfully cloned 8 block(s)"
    assert here("clone ~ ~ ~ ~1 ~1 ~1 ~8 ~ ~ filtered stone") == "Successfully cloned 1 block(s)"
    assert here("clone ~ ~ ~ ~1 ~1 ~1 ~1 ~ ~") == "The source and destination areas cannot overlap"


def test_markers_double_and_their_replies_are_joined(here):
    assert here(f"summon marker ~ ~ ~ {{Tags:[{TAG}]}}") == "Summoned new Marker"
    here(f"execute at {MARKERS} run summon marker ~1 ~ ~ {{Tags:[{TAG}]}}")
    assert (
        here(f"execute at {MARKERS} run summon marker ~2 ~ ~ {{Tags:[{TAG}]}}") == "Summoned new Marker" * 2
    )
    here("fill ~1 ~3 ~ ~2 ~3 ~ stone")
    reply = here(
        f"execute as {MARKERS} at @s positioned ~ {Y + 3} ~ if block ~ ~ ~ stone run data get entity @s Pos"
    )
    found = [f"Marker has the following entity data: [{X + x}.5d, {Y}.0d, {Z}.5d]" for x in (1, 2)]
    assert reply in ("".join(found), "".join(reversed(found)))
    assert here(f"kill {MARKERS}") == "Killed 4 entities"
    assert here(f"kill {MARKERS}") == "No entity was found"


def test_a_heightmap_can_be_read_without_writing(here):
    here("setblock ~ ~2 ~ stone")
    here("setblock ~ ~5 ~ oak_leaves[persistent=true]")
    ask = f"execute positioned over {{}} if blocks ~ {Y} ~ ~ ~-1 ~ ~ {Y} ~ all"
    assert count_in(here(ask.format("motion_blocking_no_leaves"))) == 3
    assert count_in(here(ask.format("motion_blocking"))) == 6


def test_a_chest_goes_through_storage_and_back(here):
    here(f"setblock ~ ~ ~ chest{{Items:[{ITEM}]}}")
    assert here(f"data modify storage {STORAGE} a set from block ~ ~ ~") == f"Modified storage {STORAGE}"
    here("setblock ~ ~ ~ air")
    assert here("data get block ~ ~ ~") == "The target block is not a block entity"
    assert not holds(here, f"entity {ITEMS}")
    here("setblock ~ ~ ~ chest")
    restore = f"data modify block ~ ~ ~ {{}} merge from storage {STORAGE} a"
    assert here(restore) == f"Modified block data of {X}, {Y}, {Z}"
    assert here(restore) == "Nothing changed. The specified properties already have these values"
    assert holds(here, 'data block ~ ~ ~ Items[{id:"minecraft:stone"}]')


def test_printed_lists_are_cut_after_128(here):
    if not here("setblock ~ ~ ~ tuff_bricks").startswith("Changed"):
        pytest.skip("known only from 1.21 on")
    here(f"data modify storage {STORAGE} a set value {list(range(200))}")
    reply = here(f"data get storage {STORAGE} a")
    assert "127" in reply
    assert "128" not in reply
    assert here(f"data get storage {STORAGE} a[199]") == f"Storage {STORAGE} has the following contents: 199"
    assert here(f"data get storage {STORAGE} a[]") == "This argument accepts a single NBT value"
    assert here(f"data get storage {STORAGE} b.c") == "Found no elements matching b"


def test_what_loses_its_support_breaks_and_drops(here):
    here("fill ~7 ~ ~7 ~9 ~1 ~9 stone")
    here("setblock ~8 ~2 ~8 torch")
    here("setblock ~8 ~1 ~8 air")
    assert holds(here, "block ~8 ~2 ~8 air")
    assert holds(here, f"entity {ITEMS}")
    assert here("setblock ~2 ~8 ~2 torch").startswith("Changed")
    assert holds(here, "block ~2 ~8 ~2 torch")


def test_neighbours_reshape(here):
    here("setblock ~2 ~ ~2 oak_fence")
    here("setblock ~3 ~ ~2 stone")
    assert holds(here, "block ~2 ~ ~2 oak_fence[east=true,west=false]")


def test_sand_falls_when_the_world_ticks(here):
    here("setblock ~2 ~ ~2 stone")
    here("setblock ~2 ~3 ~2 sand")
    until(lambda: holds(here, "block ~2 ~1 ~2 sand"))
    assert holds(here, "block ~2 ~3 ~2 air")
