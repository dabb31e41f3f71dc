"""What differs on Windows and macOS, as far as any system can show it."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from manual import BLOCKS

from hearthwright import Design, FileError, Volume, load_design, load_plan, save_design
from hearthwright.preview.sheet import describe
from hearthwright.workshop.files.destinations import stem_of
from hearthwright.workshop.settings import QualitySettings
from hearthwright.workshop.studio.workspace import Workspace

pytestmark = pytest.mark.usefixtures("folder")

PLAN = next(block.text for block in BLOCKS if block.language == "toon")


def redirected(name, text):
    """As `>` writes it in Windows PowerShell."""
    Path(name).write_text(text, "utf-16", newline="\r\n")
    return name


@pytest.fixture
def hut():
    return load_plan(redirected("hut.toon", PLAN)).build


def test_utf_16_files_read_as_plain_ones(hut, monkeypatch):
    save_design(design := Design("Château", volumes=Volume("étage")), "plain.toml")
    assert load_design(redirected("wide.toml", Path("plain.toml").read_text("utf-8"))) == design
    Path("plain.toon").write_text(PLAN, "utf-8")
    assert (load_plan("plain.toon").build.grid == hut.grid).all()
    monkeypatch.delenv("MIN_QUALITY_SCORE", raising=False)
    redirected(".env", "MIN_QUALITY_SCORE=0.9\n")
    assert QualitySettings.read().min_quality_score == 0.9


def test_a_tilde_that_the_shell_left_is_the_home_folder(folder, command, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
    redirected("ma cabane.toon", PLAN)
    assert command("build", "~/ma cabane.toon", "-o", "~/été/hut.schem")[0] == 0
    assert (folder / "été/hut.schem").is_file()
    assert not (folder / "~").exists()


def test_no_file_is_named_for_a_device(hut, folder):
    assert stem_of(replace(hut, name="Con", layout=None)) == "con-build"
    with pytest.raises(FileError, match="device"):
        Workspace(folder).path("houses/NUL.schem")


def test_a_pictures_title_is_legible_whatever_its_letters(hut):
    assert describe(replace(hut, name="Château Ålesund")).startswith("Chateau Alesund")


def test_a_script_without_a_guard_is_told_so_where_workers_are_spawned():
    Path("script.py").write_text(
        "import multiprocessing\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "from hearthwright.workshop.batching.pool import house_builders\n"
        "with house_builders(1, start=None) as pool:\n"
        "    pool.submit(int).result()\n",
        "utf-8",
    )
    ended = subprocess.run([sys.executable, "script.py"], capture_output=True, timeout=120)
    assert b'put the call under `if __name__ == "__main__":`' in ended.stderr.splitlines()[-1]
