"""Every client builds sound houses that differ, and the samples are true to the code."""

import json
import re
import runpy
from pathlib import Path

import pytest
from builds import errors

from hearthwright import Design, Join, Level, Roof, Volume, generate, load
from hearthwright.cli.client import load_client

ROOT = Path(__file__).parents[1]
CLIENTS = sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "examples").glob("*.py"))
SAMPLES = json.loads((ROOT / "samples" / "manifest.json").read_text(encoding="utf-8"))["samples"]
signature = runpy.run_path(str(ROOT / "scripts" / "signature.py"))["signature"]


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("client", CLIENTS)
def test_a_clients_seeds_are_sound_and_differ_in_structure(client):
    builds = [load_client(ROOT / client).build(seed) for seed in (0, 1, -(10**20))]
    assert [errors(build) for build in builds] == [[], [], []]
    assert len({signature(build) for build in builds}) > 1


@pytest.mark.parametrize("client", CLIENTS)
def test_a_client_is_short_and_uses_only_the_public_names(client):
    text = (ROOT / client).read_text(encoding="utf-8")
    modules = set(re.findall(r"^(?:from|import) (\S+)", text, re.MULTILINE))
    assert modules <= {"hearthwright", "hearthwright.cli", "hearthwright.extension"}
    assert len(text.splitlines()) < 40


def test_each_client_has_two_samples_that_pass_as_saved():
    assert sorted(sample["client"] for sample in SAMPLES) == sorted(2 * CLIENTS)
    for sample in SAMPLES:
        build = load(ROOT / "samples" / sample["file"])
        assert (build.layout.seed, build.layout.design) == (sample["seed"], sample["design"])
        assert errors(build) == []


def test_a_signature_ignores_sizes_and_turns_but_not_structure():
    def seen(width=13, side="east", kind="gable"):
        wing = Volume("wing", width=7, depth=7, levels=Level("study"), join=Join("house", side, "center"))
        house = Volume("house", width=width, depth=9, levels=Level("sleeping"), roof=Roof(kind=kind))
        return signature(generate(Design("Test", volumes=(house, wing), attachments=())))

    assert seen() == seen(width=15) == seen(side="west")
    assert len({seen(), seen(side="north"), seen(kind="hip")}) == 3
