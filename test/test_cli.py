import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hearthwright import BlockState, Build, Design, Level, Volume, __version__, load, save, save_design
from hearthwright.cli import hook, main, run

CLIENT = """\
from hearthwright import Between, Design, Join, Level, Roof, Volume
from hearthwright.cli import run

DESIGN = Design(
    "Hut",
    volumes=(
        Volume(
            "hall",
            width=11,
            depth=Between(9, 9),
            levels=(Level(("living", "sleeping")),),
            roof=Roof(kind="gable"),
        ),
    ),
)

if __name__ == "__main__":
    run(DESIGN)
"""
HUT = Design("Hut", volumes=Volume("hall", width=11, depth=9, levels=Level(("living", "sleeping"))))

# Old text, new text, the line at fault, and words of the message.
MISTAKES = {
    "value": ('"gable"', '"gabel"', 12, "Did you mean 'gable'?"),
    "keyword": ("width=", "widht=", 9, "Did you mean 'width'?"),
    "arguments": ("Between(9, 9)", "Between(9)", 10, "high"),
    "name": ("roof=Roof", "roof=Rooof", 12, "Did you mean 'Roof'?"),
    "not imported": ("Between(9, 9)", "Choice(9)", 10, "from hearthwright import Choice"),
    "import": ("import Between,", "import Betwen,", 1, "Did you mean 'Between'?"),
    "module": ("\nDESIGN =", "import randum\nDESIGN =", 3, "randum"),
    "syntax": ("width=11,", "width=11", 9, "SyntaxError"),
}

pytestmark = pytest.mark.usefixtures("folder")


def client(old="", new="", name="client.py"):
    assert old in CLIENT
    Path(name).write_text(CLIENT.replace(old, new, 1), encoding="utf-8")
    return name


def python(*words, **environment):
    return subprocess.run(
        [sys.executable, *words],
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | environment,
    )


def slab(name="stone", path="slab.litematic"):
    grid = np.arange(12, dtype=np.uint16).reshape(4, 1, 3)
    save(Build(grid=grid, palette=tuple(BlockState(name.format(n)) for n in range(12)), name="Slab 🏠"), path)
    return path


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"hearthwright {__version__}\n"


def test_a_schematic_is_checked_saved_and_drawn(command):
    words = "-o", "new/copié.litematic", "--preview", "a.png", "--view", "southeast", "--assets", "builtin"
    code, text = command("build", slab(), *words)
    assert (code, "4 x 1 x 3" in text, "Checks passed" in text) == (0, True, True)
    assert load("new/copié.litematic").name == "Slab 🏠"
    assert Image.open("a.png").format == "PNG"


def test_check_and_preview(command):
    code, report = command("check", slab(), "--json")
    assert (code, report["ok"], report["size"], report["format_version"]) == (0, True, [4, 1, 3], 1)
    assert command("preview", slab(), "-o", "b.png", "--view", "plan", "--assets", "builtin") == (
        0,
        "Wrote b.png\n",
    )
    assert Image.open("b.png").format == "PNG"


def test_a_failing_build_lists_its_findings_and_is_not_saved(command):
    code, text = command("build", slab("no_block_{}"))
    assert (code, "no_block_0" in text, "Checks failed" in text) == (1, True, True)
    assert not Path("output.litematic").exists()
    code, report = command("check", "slab.litematic", "--json")
    assert (code, report["ok"]) == (1, False)
    assert list(report["findings"][0]) == ["rule", "severity", "component", "position", "message", "remedy"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "COMMAND"),
        ("biuld a.py", "build"),
        ("build missing.py", "missing.py"),
        ("build missing.toml", "missing.toml"),
        ("check missing.nbt", "missing.nbt"),
        ("build slab.litematic --seed x", "--seed"),
        ("build slab.litematic --out a.litematic", "--out"),
        ("build slab.litematic -o a.txt", ".litematic"),
        ("build slab.litematic -o slab.litematic", "both the source"),
        ("build slab.litematic --view plan", "--preview"),
        ("build slab.litematic --preview a.png --view plann --assets builtin", "'plan'"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(command, words, reason):
    slab()
    code, text = command(*words.split())
    assert (code, text.startswith("error: "), reason in text) == (2, True, True)
    code, answer = command(*words.split(), "--json")
    assert (code, answer["ok"], answer["error"]["message"] in text) == (2, False, True)
    assert [path.name for path in Path().iterdir()] == ["slab.litematic"]


def test_a_narrow_code_page_does_not_stop_the_output(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp437", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["build", slab(), "-o", "дом.litematic"]) == 0
    assert rb"Slab \U0001f3e0" in console.buffer.getvalue()


@pytest.mark.parametrize(("old", "new", "line", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_shown_at_its_line(command, old, new, line, words):
    code, text = command("build", client(old, new))
    source = CLIENT.replace(old, new, 1).splitlines()[line - 1].strip()
    assert (code, text.splitlines()[:2]) == (2, [f"client.py, line {line}:", f"    {source}"])
    assert words in text

    script = python("client.py")
    assert source in script.stderr
    assert "Traceback" not in script.stderr
    if "Syntax" not in words:  # Python reports that one itself, before any line has run
        assert (script.returncode, script.stderr.splitlines()[1:]) == (2, text.splitlines()[1:])
        assert f"client.py, line {line}:" in script.stderr


def test_a_mistake_in_a_module_beside_the_client(command):
    Path("my_roofs.py").write_text("from hearthwright import Roof\nSTEEP = Roof(pitch=99)\n")
    code, answer = command("build", client("\nDESIGN =", "print(1)\nimport my_roofs\nDESIGN ="), "--json")
    error = answer["error"]
    assert (code, Path(error["file"]).name, error["line"], error["fields"]) == (
        2,
        "my_roofs.py",
        2,
        ["Roof/pitch"],
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("DESIGN =", "HOUSE =", "has no DESIGN"),
        ("\n)\n", "\n),\n", "tuple, not a Design"),
        ("\nDESIGN =", "COMPONENTS = [1]\nDESIGN =", "not a mapping"),
    ],
)
def test_a_client_without_a_usable_design(command, old, new, words):
    code, text = command("build", client(old, new))
    assert (code, words in text) == (2, True)


def test_the_hook_passes_on_what_is_not_a_clients_mistake(monkeypatch, capsys):
    passed = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: passed.append(kind))
    monkeypatch.setattr(hook, "main_script", lambda: Path("script.py"))
    hook.explain_script_mistakes()

    def crash(code):
        Path("script.py").write_text(code, "utf-8")
        with pytest.raises(BaseException) as raised:
            exec(compile(code, "script.py", "exec"), {})
        trace = raised.tb.tb_next  # from the script down
        sys.excepthook(raised.type, raised.value.with_traceback(trace), trace)

    crash("def f(): 1 / 0\nf()")
    crash("import json; json.loads('')")
    crash("raise KeyboardInterrupt")
    assert passed == [ZeroDivisionError, json.JSONDecodeError, KeyboardInterrupt]
    with pytest.raises(SystemExit, match="2"):
        crash("[sizes for _ in 'a']")
    assert "script.py, line 1" in capsys.readouterr().err


def test_a_design_builds_the_same_from_every_face(command, monkeypatch):
    save_design(HUT, "hut.toml")
    code, answer = command("build", "hut.toml", "--seed", "-7", "--json")
    assert (code, answer["seed"], answer["output"]) == (0, -7, "output.litematic")
    assert answer["size"] == list(load("output.litematic").size)
    assert command("check", "output.litematic")[0] == 0
    monkeypatch.setattr(sys, "argv", ["client.py", "--seed", "-7", "--output", "run.litematic"])
    run(HUT)
    assert Path("run.litematic").read_bytes() == Path("output.litematic").read_bytes()


def test_the_default_client_gives_the_same_bytes_in_any_process(command):
    script = str(Path(__file__).parents[1] / "generate.py")
    assert python(script, PYTHONHASHSEED="1").returncode == 0
    assert command("build", script, "--seed", "0", "-o", "again.litematic")[0] == 0
    assert Path("again.litematic").read_bytes() == Path("output.litematic").read_bytes()


def test_a_client_needs_no_main_guard(command):
    assert command("build", client('if __name__ == "__main__":\n    ', ""), "-o", "a.litematic")[0] == 0
    assert {path.name for path in Path().glob("*.litematic")} == {"a.litematic"}


def test_a_contradiction_is_shown_at_its_line_without_the_heavy_imports(command):
    client("    ),\n)", '        Volume("wing", join=Join("hal")),\n    ),\n)')
    code, text = command("build", "client.py")
    assert (code, text.splitlines()[0], "'hall'" in text) == (2, "client.py, line 14:", True)
    script = python("-X", "importtime", "client.py")
    imported = {line.split("|")[-1].strip() for line in script.stderr.splitlines()}
    assert (script.returncode, "client.py, line 14:" in script.stderr) == (2, True)
    assert "pydantic" in imported
    assert not imported & {"scipy", "numba", "nbtlib", "hearthwright.checks"}


def test_freezing_replaces_only_an_earlier_frozen_design(capsys):
    save_design(HUT, "hut.toml")
    Path("mine.toml").write_bytes(mine := Path("hut.toml").read_bytes())
    assert main(["build", "hut.toml", "--freeze", "mine.toml"]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert Path("mine.toml").read_bytes() == mine
    assert main(["build", "hut.toml", "--freeze", "frozen.toml"]) == 0
    saved = Path("output.litematic").read_bytes()
    assert main(["build", "hut.toml", "--seed", "1", "--freeze", "frozen.toml", "-o", "other.litematic"]) == 0
    assert main(["build", "other.litematic", "--freeze", "recovered.toml"]) == 0
    assert Path("recovered.toml").read_bytes() == Path("frozen.toml").read_bytes()
    assert Path("output.litematic").read_bytes() == saved


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("build client.py --avoid coper", "--avoid: 'coper'"),
        ("build client.py --plot 5x5", "--plot: 5"),
        ("build client.py --reroll roof", "reroll: Nothing"),
        ("build hut.toml.txt", "must end in .py, .json or .toml"),
        ("check client.py", "hearthwright build client.py"),
        ("batch typo.json --seeds 0:1 -o out", "In typo.json"),
    ],
)
def test_a_slip_on_the_command_line_is_blamed_on_what_was_typed(words, cause, capsys):
    Path("client.py").write_text(CLIENT, "utf-8")
    Path("hut.toml.txt").write_text('name = "Hut"')
    Path("typo.json").write_text('{"name": "Hut", "volumes": [{"name": "hall", "widht": 9}]}')
    assert main(words.split()) == 2
    printed = capsys.readouterr().err
    assert cause in printed
    assert "line" not in printed


def test_a_reader_that_leaves_early_gets_no_traceback(tmp_path, monkeypatch):
    save(
        Build(grid=np.zeros((1, 1, 1), np.uint16), palette=(BlockState("stone"),)),
        path := tmp_path / "a.schem",
    )
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["check", str(path)]) == 0
