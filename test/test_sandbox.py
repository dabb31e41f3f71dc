"""The stand-in server: what the conformance tests cannot ask of a real one."""

import os
import re
import signal
import subprocess
import sys

import numpy as np
import pytest
from bare_rcon import COMMAND, BareRcon, packet

from hearthwright import load, save
from hearthwright.blocks.state import AIR, block
from hearthwright.model.build import Build
from hearthwright.sandbox.faults import Faults
from hearthwright.sandbox.game import Sandbox
from hearthwright.sandbox.rcon import serve
from hearthwright.workshop.live.rehearsing import save_changes


def converse(sandbox, script):
    """Each line is a command and, after ` => `, its reply. A `*` there stands for anything."""
    for line in script.strip().splitlines():
        command, checked, expected = line.strip().partition(" =>")
        reply = sandbox.run(command)
        pattern = re.escape(expected.strip()).replace(r"\*", ".*")
        assert not checked or re.fullmatch(pattern, reply), f"{command} => {reply}"


@pytest.mark.parametrize(
    ("version", "script"),
    {
        "1.21.1": r"""
            gamerule doDaylightCycle true => Gamerule doDaylightCycle is now set to: true
            gamerule advance_time => Incorrect argument for command*
            gamerule doDaylightCycle no => Invalid boolean, expected 'true' or 'false' but found 'no'*
            gamerule doDaylightCycle false
            time set noon => Set the time to 6000
            time add 1d => Set the time to 6000
            time query day => The time is 1
            setblock 0 64 0 stone strict => Incorrect argument for command...4 0 stone strict<--[HERE]
            data merge storage a:b {x:[1,"2"]} => Can't insert TAG_String into list of TAG_Int*
            data merge storage a:b {x:"\n"} => Invalid escape sequence '\n' in quoted string*
            version => Unknown or incomplete command, see below for errorversion<--[HERE]
            """,
        "1.21.11": r"""
            gamerule doDaylightCycle => Incorrect argument for command*
            gamerule minecraft:advance_time true => Gamerule advance_time is now set to: true
            setblock 0 64 0 stone => That position is not loaded
            forceload add 0 0
            fill 0 64 0 1 64 0 stone replace air strict => Successfully filled 2 block(s)
            execute unless blocks 0 64 0 1 64 0 0 64 0 all => Test failed. Count: 2
            data merge storage a:b {x:[1,"\u00e9\n"]}
            data get storage a:b x => * [1, "é\n"]
            version => Server version info:id = 1.21.11*
            """,
        "26.1": """
            time query daytime => Can't find element 'minecraft:daytime'*
            time pause => Paused clock minecraft:overworld
            time set 30000 => Set minecraft:overworld to 30000 tick(s)
            time set 30000 => Set minecraft:overworld to 30000 tick(s)
            time query day => Timeline minecraft:day is at 6000 tick(s)
            time of overworld query time => Clock minecraft:overworld is at 30000 tick(s)
            time set night => Set minecraft:overworld to time marker minecraft:night
            execute in the_nether run time set 0 => There is no default clock in dimension *the_nether
            """,
        "26.3": """
            gamerule advance_time false => Game rule advance_time is now set to false
            gamerule advance_time false => Game rule advance_time is already set to false
            time set 6000
            time set 6000 => Clock minecraft:overworld is already set to 6000 tick(s)
            time set noon => Clock minecraft:overworld is already at time marker minecraft:noon
            """,
    }.items(),
    ids=lambda value: value[:7].strip(),
)
def test_each_version_has_its_own_words(version, script):
    converse(Sandbox(version), script)


def test_data():
    converse(
        Sandbox(),
        """
        data modify storage a:b x.y[0] set value 1 => Nothing changed*
        data modify storage a:b x.y append value {k:1b,v:0.1f} => Modified storage a:b
        data modify storage a:b x.y prepend value {k:2b}
        data modify storage a:b x.y append value 3 => Nothing changed*
        data modify storage a:b x.y[{k:2b}].v set value [I;1,2]
        data get storage a:b x.y[0].v => * [I; 1, 2]
        data get storage a:b x.y[-1].v 100 => x.y[-1].v in storage a:b after scale factor of 100.00 is 10
        data modify storage a:b x.y[1].k set value 1b => Nothing changed*
        data modify storage a:b x.y[1].k set value 1 => Modified*
        execute if data storage a:b x.y[] => Test passed, count: 2
        execute store result storage a:b n long 2 run data get storage a:b x.y
        data remove storage a:b x => Modified*
        data get storage a:b => Storage a:b has the following contents: {n: 4L}
        data modify storage a:b n merge value {} => Expected object, got: 4L
        data modify storage a:b s set string storage a:b n 0 1
        data get storage a:b s => * "4"
        data modify storage a:b s set value 'say "hi"'
        data get storage a:b s => * 'say "hi"'
        data modify storage a:b s set value 12345678.0
        data get storage a:b s => * 1.2345678E7d
        setblock 0 64 0 chest
        item replace block 0 64 0 container.3 with apple 5 => Replaced a slot at 0, 64, 0 with [Apple]
        item replace block 0 64 0 container.27 with apple => The target does not have slot 27
        execute if block 0 64 0 chest{Items:[{Slot:3b,count:5}]} => Test passed
        scoreboard objectives add n dummy => Created new objective [n]
        execute store success score #a n run setblock 0 63 0 grass_block => Could not set the block
        scoreboard players add #a n 3 => Added 3 to [n] for #a (now 3)
        execute if score #a n matches 3.. => Test passed
        """,
    )


def test_entities_and_selectors():
    sandbox = Sandbox()
    sandbox.join("Alex", (8.5, 64, 8.5))
    converse(
        sandbox,
        """
        summon cow 1 64 1 {CustomName:'"Daisy"'} => Summoned new Daisy
        summon pig 4 64 4 {UUID:[I;1,2,3,4]}
        summon pig 4 64 4 {UUID:[I;1,2,3,4]} => Unable to summon entity due to duplicate UUIDs
        summon unicorn => Can't find element 'minecraft:unicorn'*
        execute if entity @e[x=0,y=65,z=0,dx=4,dy=0,dz=4] => Test passed, count: 1
        execute in the_nether if entity @e[distance=..99] => Test failed
        data get entity @e Pos => Only one entity is allowed*
        execute at alex run tp @e[type=!player,sort=nearest,limit=1] ^ ^ ^2 => Teleported Pig to 8.5*10.5*
        tag @e[name=Daisy] add pet => Added tag 'pet' to Daisy
        tp @e[tag=pet] Alex => Teleported Daisy to Alex
        data merge entity Alex {Health:1f} => Unable to modify player data
        gamemode spectator Alex
        execute if entity @a[gamemode=!spectator] => Test failed
        tellraw @a ["a",{"text":"b"}] =>
        tellraw @a {"colour":"red"} => Invalid chat component*
        tellraw Steve "c" => No player was found
        kill 00000001-0000-0002-0000-000300000004 => Killed Pig
        give Alex apple => The game has the command 'give', but the sandbox does not*
        """,
    )
    assert sandbox.realm.chat == ["ab"]
    assert [entity.kind for entity in sandbox.realm.killed] == ["pig"]


def test_a_crowd_of_markers_answers_as_each_would_alone():
    sandbox = Sandbox(terrain="forest")
    sandbox.run("summon marker 40 0 0 {Tags:[T]}")
    for step in ("~1 ~ ~", "~2 ~ ~", "~4 ~ ~", "~8 ~ ~", "~ ~ ~1", "~ ~ ~2", "~ ~ ~4"):
        sandbox.run(f"execute at @e[tag=T] run summon marker {step} {{Tags:[T]}}")
    y = sandbox.dimension().height(52, 0, "motion_blocking_no_leaves") - 1
    # The last of these columns are not loaded, and so pass neither test.
    ask = f"execute as {{}} at @s positioned ~12 {y} ~ {{}} block ~ ~ ~ air run data get entity @s Pos"
    for word in ("if", "unless"):
        singly = "".join(sandbox.run(ask.format(marker.uuid, word)) for marker in sandbox.entities)
        assert sandbox.run(ask.format("@e[tag=T]", word)) == singly
    assert sum(sandbox.run(ask.format("@e", word)).count("Marker") for word in ("if", "unless")) == 12 * 8


def test_an_empty_server_pauses_and_its_saved_entities_stay_hidden():
    sandbox = Sandbox("1.21.4")
    sandbox.run("summon cow 500 64 500")
    sandbox.wait(100)
    converse(
        sandbox,
        """
        time query gametime => The time is 1200
        forceload add 500 500
        setblock 500 70 500 sand
        summon marker 500 64 500
        execute if loaded 500 64 500 => Test failed
        execute if entity @e => Test passed, count: 1
        execute if block 500 70 500 sand => Test passed
        """,
    )
    sandbox.join("Alex")
    sandbox.wait(3)
    converse(
        sandbox,
        """
        execute if loaded 500 64 500 if entity @e[type=cow] if block 500 64 500 sand => Test passed
        forceload remove all
        kill @e[type=cow] => No entity was found
        """,
    )


def test_templates_and_their_misses_are_cached_until_a_reload(tmp_path):
    sandbox = Sandbox(folder=tmp_path)
    converse(sandbox, 'place template a:hut 0 64 0 => There is no template with id "a:hut"')
    hut = Build(
        grid=np.array([[[1]], [[2]]], np.uint16), palette=(AIR, block("stone"), block("oak_log", axis="x"))
    )
    (tmp_path / "generated/a/structures").mkdir(parents=True)
    save(hut, tmp_path / "generated/a/structures/hut.nbt")
    functions = tmp_path / "datapacks/mine/data/a/function"
    functions.mkdir(parents=True)
    (tmp_path / "datapacks/mine/pack.mcmeta").write_text("{}")
    (functions / "good.mcfunction").write_text("# a note\nsetblock 900 0 0 stone\nsetblock ~ 80 ~ stone\n")
    (functions / "bad.mcfunction").write_text("seed\nsetblock 0 0 0 nothing\n")
    converse(
        sandbox,
        """
        place template a:hut 0 64 0 => There is no template*
        reload => Reloading!
        place template a:hut 0 64 0 => Loaded template "a:hut" at 0, 64, 0
        place template a:hut 5 64 5 clockwise_90
        execute if block 1 64 0 oak_log[axis=x] if block 5 64 6 oak_log[axis=z] => Test passed
        place template a:hut 62 64 0 => That position is not loaded
        place template a:../structures/hut 0 64 0 => There is no template*
        function a:good => Running function a:good
        execute if block 0 80 0 stone => Test passed
        function a:bad => Unknown function a:bad
        """,
    )


def test_one_command_in_so_many_is_dropped_by_the_seed():
    def lost(seed):
        sandbox = Sandbox(faults=Faults(drop=10, seed=seed))
        silent = [x for x in range(40) if not sandbox.run(f"setblock {x} 64 0 stone")]
        assert silent == [x for x in range(40) if sandbox.dimension().get((x, 64, 0)) == AIR]
        return silent

    assert len(lost(1)) == 4
    assert lost(1) == lost(1) != lost(2)


def test_a_deaf_server_reports_success_and_changes_nothing():
    sandbox = Sandbox(worldedit=True, faults=Faults(deaf=True))
    converse(sandbox, "fill 0 64 0 1 64 0 stone => Successfully filled 2 block(s)")
    replies = [sandbox.run(line) for line in ("/world world", "/pos1 0,64,0", "/pos2 1,64,0", "/set stone")]
    assert replies[-1].startswith("Operation completed")
    assert sandbox.dimension().get((0, 64, 0)) == AIR


def test_a_command_whose_reply_is_lost_has_still_run():
    sandbox = Sandbox(faults=Faults(disconnect=1))
    with serve(sandbox, password="p") as port:
        with BareRcon("127.0.0.1", port, "p") as rcon:
            assert rcon.exchange(2, COMMAND, "setblock 0 64 0 stone") is None
        sandbox.faults = Faults(silence=1)
        with BareRcon("127.0.0.1", port, "p") as rcon:
            rcon.socket.sendall(packet(2, COMMAND, "setblock 1 64 0 stone"))
            rcon.socket.shutdown(1)
            assert rcon.receive() is None
    assert {sandbox.dimension().get((x, 64, 0)).name for x in (0, 1)} == {"stone"}


def test_no_cut_or_garbled_command_raises():
    sandbox = Sandbox("1.21.8")
    sandbox.join("Alex")
    for whole in (
        "execute as @e[type=!cow,distance=..5,nbt={a:[B;1b]}] at @s rotated ~ 5 run tp @s ^1 ^ ^ ~ ~",
        'data modify storage a:b x[{a:"\\u0041"}].b[0] insert 1 from entity @p Pos[]',
        "execute store result block 0 64 0 a byte 1.5 run fill ~ ~ ~ ~1 ~ ~ chest{a:1} replace #logs",
        'summon item_frame 1 2 3 {Facing:9b,Rotation:[1f,2f],Tags:["a"],CustomName:{text:"a"}}',
    ):
        for at in range(0, len(whole), 2):
            for text in (whole[:at], whole[:at] + whole[at + 1 :], whole[:at] + "9" * 400 + whole[at:]):
                assert "unexpected" not in sandbox.run(text) or "999" in text


def test_changes_too_far_apart_for_one_file_get_one_each(tmp_path):
    sandbox = Sandbox()
    converse(sandbox, "forceload add 90000 90000\nsetblock 90000 70 90000 stone\nsetblock 0 64 0 oak_log")
    saved = save_changes(sandbox, tmp_path / "w.schem")
    assert [(each.path.name, each.corner) for each in saved] == [
        ("w.schem", (0, 64, 0)),
        ("w-2.schem", (90000, 70, 90000)),
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_the_command_serves_and_saves_its_world_when_terminated(tmp_path):
    words = ["sandbox", "--port", "0", "--password", "s3cret", "--player", "Alex=900,64,0", "-o", "w.schem"]
    with subprocess.Popen(
        [sys.executable, "-m", "hearthwright", *words], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            port = re.match(r"Sandbox ready on 127\.0\.0\.1:(\d+)", process.stdout.readline())[1]
            with BareRcon("127.0.0.1", int(port), "s3cret") as rcon:
                assert rcon("fill 900 64 2 902 65 3 bricks") == "Successfully filled 12 block(s)"
                process.send_signal(signal.SIGTERM)
                assert process.wait(60) == 0
            assert "3x2x2 from 900 64 2" in process.stdout.read()
        finally:
            process.kill()
    assert load(tmp_path / "w.schem").map(lambda state: state.name == "bricks").sum() == 12


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs a password"),
        (["--password", "p", "--game", "1.8"], "not a supported Java version"),
        (["--password", "p", "--terrain", "forrest"], "'forest'"),
        (["--password", "p", "-o", "w.txt"], "names no format"),
        (["--password", "p", "--world-folder", "nowhere"], "not a folder"),
        (["--password", "p", "--player", "two words"], "not a player's name"),
    ],
)
def test_bad_flags_are_refused_before_it_listens(command, folder, monkeypatch, words, message):
    monkeypatch.delenv("MINECRAFT_RCON_PASSWORD", raising=False)
    code, printed = command("sandbox", "--port", "0", *words)
    assert code == 2
    assert message in printed


def test_a_port_in_use_is_refused(command):
    with serve(Sandbox(), password="p") as port:
        code, printed = command("sandbox", "--port", port, "--password", "p")
    assert code == 2
    assert "Cannot listen" in printed
