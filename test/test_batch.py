"""Batches give the bytes of single runs on any executor, and resume."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from hearthwright import Design, FileError, HearthwrightError, Level, Site, Volume, batch, save_design
from hearthwright.cli import main
from hearthwright.model.finding import Finding, Report
from hearthwright.workshop.batching import cluster

HUT = Design(
    "Hut",
    volumes=Volume("hut", width=7, depth=7, levels=Level("sleeping")),
    site=Site(planting="none", features=()),
)
OWN_COMPONENT = Path(__file__).parents[1] / "examples" / "dovecote_cottage.py"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_design(HUT, "hut.toml")


def built_anew(design, seeds):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        samples = batch(
            {"hut": design}, seeds, "out", executor=pool, progress=lambda each, *_: seen.append(each)
        )
    assert [sample.seed for sample in samples] == list(seeds)
    return sorted(sample.seed for sample in seen)


def single_run(source, seed):
    assert main(["build", str(source), f"--seed={seed}", "-o", "single.litematic"]) == 0
    return Path("single.litematic").read_bytes()


def test_processes_give_the_bytes_of_single_runs_and_show_progress(capsys):
    assert main(["batch", "*.toml", str(OWN_COMPONENT), "--seeds", "-1:1", "-o", "out", "--json"]) == 0
    printed = capsys.readouterr()
    answer, manifest = json.loads(printed.out), json.loads(Path("out/manifest.json").read_text("utf-8"))
    assert "4/4 built" in printed.err
    assert answer["ok"]
    assert sorted(map(str, answer["samples"])) == sorted(map(str, manifest["samples"]))
    assert Path("out/hut--1.litematic").read_bytes() == single_run("hut.toml", -1)
    assert Path("out/dovecote_cottage-0.litematic").read_bytes() == single_run(OWN_COMPONENT, 0)


def test_only_what_is_missing_damaged_or_out_of_date_is_built_again():
    assert built_anew(HUT, range(3)) == [0, 1, 2]
    whole = Path("out/hut-1.litematic").read_bytes()
    Path("out/hut-0.litematic").unlink()
    Path("out/hut-1.litematic").write_bytes(whole[:50])
    assert built_anew(HUT, range(4)) == [0, 1, 3]
    assert Path("out/hut-1.litematic").read_bytes() == whole
    assert built_anew(replace(HUT, name="Shed"), range(1)) == [0]
    assert len(json.loads(Path("out/manifest.json").read_text("utf-8"))["samples"]) == 4


def test_an_interrupted_batch_keeps_what_it_finished():
    def interrupt(sample, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(1) as pool:
        batch({"hut": HUT}, range(500), "out", executor=pool, progress=interrupt)
    assert len(list(Path("out").glob("*.litematic"))) == 2
    assert len(built_anew(HUT, range(4))) == 2


def test_a_refused_design_does_not_stop_the_others(capsys):
    save_design(replace(HUT, volumes=Volume("hut", levels=Level(), stair="u")), "bad.json")
    assert main(["batch", "bad.json", "hut.toml", "--seeds", "0:1", "-o", "out", "--jobs", "1"]) == 2
    assert "bad, seed 0: refused: hut/stair" in capsys.readouterr().err
    assert [path.name for path in Path("out").glob("*.litematic")] == ["hut-0.litematic"]


def test_a_seed_that_is_now_refused_has_its_old_file_put_aside_unless_it_was_edited():
    built_anew(HUT, range(2))
    first = Path("out/hut-0.litematic").read_bytes()
    Path("out/hut-1.litematic").write_bytes(b"edited")
    built_anew(replace(HUT, volumes=Volume("hut", levels=Level(), stair="u")), range(2))
    assert [path.name for path in Path("out").glob("*.litematic")] == ["hut-1.litematic"]
    assert Path("out/earlier/hut-0.litematic").read_bytes() == first


def test_a_build_that_fails_its_checks_is_not_saved(monkeypatch):
    fault = Finding(
        rule="reach", severity="error", component="hut", position=(1, 1, 1), message="No.", remedy=""
    )
    monkeypatch.setattr("hearthwright.checks.validate.validate", lambda build, **_: Report((fault,)))
    with ThreadPoolExecutor(1) as pool:
        (sample,) = batch({"hut": HUT}, [0], "out", executor=pool)
    assert (sample.outcome, sample.file, sample.problems) == ("failed", None, ("reach at (1, 1, 1): No.",))
    assert not list(Path("out").glob("*.litematic"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hut.toml --seeds 5:5", "rising range"),
        ("hut.toml --seeds 50", "rising range"),
        ("hut.toml --seeds 0:99999999999999999999999", "at most 1,000,000"),
        ("hut.toml --seeds 0:1 --jobs 0", "above 0"),
        ("hut.toml HUT.json --seeds 0:1", "the same files"),
        ("none*.toml --seeds 0:1", "Cannot read"),
        ("hut.toml --seeds 0:1 --jobs 2 --scheduler tcp://127.0.0.1:1", "Leave out --jobs"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, cause, capsys):
    assert main(["batch", *words.split(), "-o", "out"]) == 2
    assert cause in capsys.readouterr().err
    assert not Path("out").exists()


def test_a_name_cannot_leave_the_folder():
    with pytest.raises(HearthwrightError, match="cannot begin"):
        batch({"../hut": HUT}, [0], "out")


@pytest.mark.parametrize("text", ['{"format_version": 2, "samples": []}', '{"name": "my app"}', ""])
def test_someone_elses_manifest_is_left_alone(text):
    Path("manifest.json").write_text(text, "utf-8")
    with pytest.raises(FileError, match="not the manifest"):
        batch({"hut": HUT}, [0], ".")
    assert Path("manifest.json").read_text("utf-8") == text


def local_cluster(workers):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, processes=True, **loopback)


def test_dask_workers_give_the_bytes_of_single_runs():
    with local_cluster(2) as workers:
        flags = "--seeds", "0:2", "-o", "out", "--scheduler", workers.scheduler_address
        assert main(["batch", "hut.toml", str(OWN_COMPONENT), *flags]) == 0
        assert workers.scheduler.n_tasks == 4
    assert Path("out/hut-1.litematic").read_bytes() == single_run("hut.toml", 1)
    assert Path("out/dovecote_cottage-1.litematic").read_bytes() == single_run(OWN_COMPONENT, 1)


def test_a_scheduler_that_is_absent_or_has_no_workers_is_exit_code_3(monkeypatch, capsys):
    monkeypatch.setattr(cluster, "_PATIENCE", 1)
    words = ["batch", "hut.toml", "--seeds", "0:1", "-o", "out", "--scheduler"]
    with local_cluster(0) as idle, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert main([*words, f"tcp://127.0.0.1:{deaf.getsockname()[1]}"]) == 3
        assert main([*words, idle.scheduler_address]) == 3
    errors = capsys.readouterr().err
    assert "No Dask scheduler answers" in errors
    assert "has no workers" in errors
