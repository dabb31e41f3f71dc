"""From words to a house through a real model: SmolLM2 on llama.cpp. It asserts validity, not taste."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest
from prerequisites import require

from hearthwright import load, validate

# conda-forge's build has no instructions for 16-bit floats, so a 32-bit cache is the quicker.
FLAGS = "-c 4096 -t 1 -np 1 -ctk f32 -ctv f32 -fa off -ub 128 --temp 0 --no-warmup --offline"


@pytest.fixture
def address(tmp_path):
    program = require(shutil.which("llama-server"), "llama-server is not on PATH")
    model = require(os.environ.get("HEARTHWRIGHT_TEST_MODEL"), "HEARTHWRIGHT_TEST_MODEL names no GGUF file")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log, url = tmp_path / "llama.log", f"http://127.0.0.1:{port}"
    words = [program, "-m", model, "--host", "127.0.0.1", "--port", str(port), *FLAGS.split()]
    with log.open("w") as output, subprocess.Popen(words, stdout=output, stderr=output) as server:
        try:
            assert came_up(server, url), log.read_text("utf-8")
            yield url
        finally:
            server.kill()


def came_up(server, url):
    for _ in range(600):
        with suppress(OSError), urlopen(f"{url}/health", timeout=5):
            return True
        if server.poll() is not None:
            break
        time.sleep(0.1)
    return False


def test_a_local_model_with_no_key_gives_a_valid_house(address, folder, command):
    code, result = command(
        "build", "a small stone cottage", "--model-url", address, "-o", "a.litematic", "--json"
    )
    assert code == 0, result
    request = result["request"]
    assert request["usage"]["output_tokens"] > 50
    assert request["brief"]["purpose"] == "cottage"
    build = load("a.litematic")
    assert build.layout.rooms
    assert validate(build).ok
