"""A real console process, and a real browser that can reach nothing else."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from threading import Event, Timer

from playwright.sync_api import expect, sync_playwright
from prerequisites import require

from hearthwright.sandbox.game import Sandbox

PATIENCE = 120
"""Seconds before a condition counts as never coming true. Nothing waits for them to pass."""
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
]
WINDOW = {"width": 1200, "height": 640}
# Without a graphics card, WebGL and spinners would be most of the cost.
SPARE_THE_PROCESSOR = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const spared = kind.includes("webgl") && location.search !== "?webgl";
    return spared ? null : getContext.call(this, kind, ...rest);
};
const still = new CSSStyleSheet();
still.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
document.adoptedStyleSheets = [still];
"""


class HeldSandbox(Sandbox):
    """It can keep a client waiting, so that a busy page stays busy for as long as a test looks at it."""

    _released = None

    @contextmanager
    def held(self):
        self._released = released = Event()
        try:
            yield
        finally:
            released.set()

    def run(self, command):
        if self._released:
            self._released.wait()
        return super().run(command)


@contextmanager
def chromium():
    name = os.environ.get("HEARTHWRIGHT_TEST_CHROMIUM", "chromium")
    path = require(shutil.which(name), "no chromium on PATH, and none in HEARTHWRIGHT_TEST_CHROMIUM")
    expect.set_options(timeout=PATIENCE * 1000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        context = browser.new_context(viewport=WINDOW, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(SPARE_THE_PROCESSOR)
        yield context


@contextmanager
def console(folder, variables):
    """Gives its address. It sees none of the developer's servers, keys or history."""
    theirs = "MINECRAFT|HEARTHWRIGHT|OPENAI|ANTHROPIC|GOOGLE|GEMINI|PYTEST|NICEGUI"
    environment = {name: value for name, value in os.environ.items() if not re.match(theirs, name)}
    environment |= {"HEARTHWRIGHT_HOME": str(folder / "home"), "HEARTHWRIGHT_MODEL": "none"} | variables
    command = [sys.executable, "-m", "hearthwright", "console", "--port", "0", "--assets", "builtin"]
    command += ["--seeds", "1"]
    errors = folder / "errors.txt"
    with (
        errors.open("w") as stderr,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True
        ) as process,
    ):
        try:
            with killed_if_stuck(process):
                address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
            assert address, errors.read_text("utf-8")
            yield address[0]
        finally:
            process.terminate()
            with killed_if_stuck(process):
                process.wait()
    assert "Traceback" not in errors.read_text("utf-8"), errors.read_text("utf-8")


@contextmanager
def killed_if_stuck(process):
    timer = Timer(PATIENCE, process.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


class Visit:
    """One person at the console, who finds each control by its role and name."""

    def __init__(self, context, address):
        self.page = page = context.new_page()
        self.address, self.asked_for, self.faults = address, [], []
        page.on("request", lambda request: self.asked_for.append(request.url))
        page.on("websocket", lambda socket: self.asked_for.append(socket.url.replace("ws", "http", 1)))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked)
        self.exchanges = self.control("log", "Conversation").get_by_role("article")
        self.alert = page.get_by_role("alert")

    def arrive(self, *, webgl=False, window=WINDOW):
        """As someone new, with an empty conversation. The tab and its cache are kept, being dear."""
        self.asked_for, self.faults = [], []
        self.page.context.clear_cookies()
        self.page.set_viewport_size(window)
        self.page.goto(self.address + "?webgl" * webgl)
        self.ready()
        return self

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def from_elsewhere(self):
        return [url for url in self.asked_for if not url.startswith((self.address, "data:", "blob:"))]

    def ready(self):
        self.page.locator("body[data-ready]").wait_for(state="attached")

    def control(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.control("button", name)

    def ask(self, words):
        box = self.control("textbox", "Describe a building")
        box.fill(words)
        box.press("Enter")

    def ask_at_once(self, requests):
        self.control("textbox", "Describe a building").evaluate(
            "(box, all) => all.forEach(words => { box.value = words; box.form.requestSubmit(); })", requests
        )

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def open(self, blueprint):
        with self.answer():
            self.upload("blueprint.json", json.dumps(blueprint).encode())
        expect(self.button("Download")).to_be_enabled()

    def exchange(self, earlier):
        """The one that has so many before it. The page lists the newest first."""
        return self.page.locator(f"article:nth-last-of-type({earlier + 1})")

    @contextmanager
    def answer(self, state="done"):
        """What is done inside adds exactly one exchange, which ends in this state."""
        before = self.exchanges.count()
        exchange = self.exchange(before)
        yield exchange
        expect(exchange).to_have_attribute("data-state", re.compile("done|failed"))
        assert exchange.get_attribute("data-state") == state, exchange.inner_text()
        assert self.exchanges.count() == before + 1, self.conversation()

    def conversation(self):
        return self.exchanges.evaluate_all("all => all.map(each => [each.dataset.key, each.textContent])")

    def aim_at(self, corner):
        self.control("combobox", "Where").select_option("at")
        self.control("textbox", "Coordinates").fill(" ".join(map(str, corner)))

    def download(self, format, folder):
        self.button("Download").click()
        self.control("combobox", "Format").select_option(format)
        with self.page.expect_download() as started:
            self.button("Save file").click()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def drop_websocket(self):
        """As a lost network does: the page finds its own way back."""
        self.page.evaluate(
            "window.back = false; socket.once('connect', () => back = true); void socket.io.engine.close()"
        )
        self.page.wait_for_function("window.back !== false", polling=100)

    def overflow(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )
