"""`hearthwright console` in a real browser, with a sandbox whose blocks prove what the page says."""

import re
from itertools import cycle

import pytest
from browsing import PATIENCE, HeldSandbox, Visit, chromium, console
from playwright.sync_api import expect
from servers import served, world_of
from sweep_placing import leftovers, wrong_cells

import hearthwright
from hearthwright.blueprint.document import build_blueprint
from hearthwright.console.remedies import in_our_terms
from hearthwright.workshop.live import placing
from hearthwright.workshop.sources import Finished
from hearthwright.workshop.studio.uploads import MOST_BYTES

HERE, THERE = (0, 64, 0), (8, 64, 0)
ROUND = (-4, 60, -4), (14, 70, 8)
COLOURS = "red", "blue", "green", "black", "white", "pink", "cyan", "brown", "purple", "yellow"
MARKUP = '<img src=x onerror="window.ran=1"> **b** {{ 6*7 }}'
TIME_THE_ALERT = """() => {
    let shown;
    new MutationObserver(() => {
        if (document.querySelector(".alert[data-kind=success]")) shown ??= performance.now();
        else if (shown) window.alertLasted ??= performance.now() - shown;
    }).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""


def cube(name="Cube", block="gold_block"):
    return {"name": name, "steps": [{"op": "fill", "block": block, "from": [0, 0, 0], "to": [2, 2, 2]}]}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def sandbox():
    return HeldSandbox("1.21.4", pause_after=0)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("console")


@pytest.fixture(scope="module")
def address(browser, sandbox, home):
    with (
        served(sandbox, timeout=PATIENCE) as variables,
        console(home, variables) as address,
    ):
        yield address


@pytest.fixture(scope="module")
def tab(browser, address):
    return Visit(browser, address)


@pytest.fixture
def arrive(tab):
    """In no test may the page throw, or ask another origin for anything."""
    yield tab.arrive
    assert tab.faults + tab.from_elsewhere() == []


@pytest.fixture
def visit(arrive):
    return arrive()


@pytest.fixture
def builder(visit, sandbox):
    """A visitor who is about to place a cube."""
    expect(visit.control("status", "Connection")).to_contain_text("Connected")
    visit.open(cube())
    visit.aim_at(HERE)
    yield visit
    sandbox.faults.deaf = False
    if gold(sandbox):
        visit.button("Clear").click()
        expect(visit.alert).to_have_attribute("data-kind", "success")


def gold(sandbox):
    return int(sandbox.snapshot(ROUND).map(lambda state: "gold_block" in str(state), bool).sum())


def place(visit, corner):
    visit.aim_at(corner)
    with visit.answer():
        visit.button("Place").click()


def test_from_request_to_download(visit, tmp_path):
    with visit.answer() as exchange:
        visit.ask("a tiny one-storey stone cottage")
    expect(exchange).to_contain_text("a tiny one-storey stone cottage")
    visit.button("More seeds").click()
    visit.button("Seed 1").click()
    expect(visit.button("Seed 1")).to_have_attribute("aria-pressed", "true")
    visit.control("tab", "Materials").click()
    expect(visit.page.get_by_role("tabpanel")).to_contain_text(re.compile("door", re.IGNORECASE))
    house = hearthwright.load(visit.download("litematic", tmp_path))
    assert hearthwright.validate(house).ok
    assert any(state.name.endswith("_bed") for state in house.palette)


def test_the_model_is_drawn_from_the_consoles_own_files(arrive):
    visit = arrive(webgl=True)
    visit.open(cube())
    expect(visit.page.locator(".viewer")).to_have_attribute("data-loaded", re.compile(r"model\.glb"))
    assert visit.from_elsewhere() == []


def test_from_place_to_undo_and_clear(builder, sandbox):
    first = sandbox.snapshot(ROUND)
    place(builder, HERE)
    assert gold(sandbox) == 27
    place(builder, THERE)
    assert gold(sandbox) == 54
    undo = builder.control("list", "History").get_by_role("button", name=re.compile("^Undo"))
    expect(undo).to_have_count(2)
    with builder.answer():
        undo.first.click()
    assert gold(sandbox) == 27
    assert "gold_block" in str(sandbox.snapshot((HERE, HERE))[0, 0, 0])

    said, clear = builder.conversation(), builder.page.get_by_role("button", name="Clear")
    expect(clear).to_have_count(1)
    builder.page.evaluate(TIME_THE_ALERT)
    with sandbox.held():
        clear.dblclick()
        expect(clear).to_have_attribute("aria-busy", "true")
        expect(clear.locator(".spinner")).to_be_visible()
        assert gold(sandbox) == 27
    expect(builder.alert).to_have_attribute("data-kind", "success")
    assert (wrong_cells(sandbox, first, ROUND[0]), leftovers(sandbox)) == ([], {})
    expect(clear.locator(".spinner")).to_be_hidden()
    expect(undo).to_have_count(0)
    # A busy machine may draw the alert late, so only a far shorter life is a fault.
    assert builder.page.wait_for_function("window.alertLasted", polling=100).json_value() > 3000
    expect(builder.alert).to_have_count(0)
    expect(clear).to_have_count(1)
    assert builder.conversation() == said


def test_clear_asks_before_it_takes_back_what_the_console_did_not_place(builder, sandbox, home, monkeypatch):
    monkeypatch.setenv("HEARTHWRIGHT_HOME", str(home / "home"))
    assert placing.place(world_of(sandbox), Finished(build_blueprint(cube("Older"))), at=THERE).ok
    builder.button("Clear").click()
    expect(builder.alert).to_contain_text("(Older)")
    assert gold(sandbox) == 27
    builder.alert.get_by_role("button", name="Take back all").click()
    expect(builder.alert).to_have_attribute("data-kind", "success")
    assert gold(sandbox) == 0


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("First run hearthwright undo 3, or add --force.", "First undo build 3."),
        ("Place there with --at X Y Z.", 'Place with "Exactly at".'),
        ("Make it smaller, or raise the limit with --max-size or Limits(max_size=...).", "Make it smaller."),
        ("Try again. Leave out --dimension.", "Try again."),
        ("See hearthwright builds --audit 50.", "See hearthwright builds --audit 50."),
    ],
)
def test_remedies_name_no_flag_that_the_page_lacks(typed, shown):
    assert in_our_terms(typed) == shown


def test_a_failed_clear_stays_until_its_retry_works(builder, sandbox):
    place(builder, HERE)
    said = builder.conversation()
    sandbox.faults.deaf = True
    builder.button("Clear").click()
    expect(builder.alert).to_have_attribute("data-kind", "error")
    builder.page.evaluate("setTimeout(() => window.outlived = true, 6000)")
    builder.page.wait_for_function("window.outlived", polling=100)
    assert builder.alert.get_attribute("data-kind") == "error"
    assert (gold(sandbox), builder.button("Clear").count()) == (27, 1)
    sandbox.faults.deaf = False
    builder.alert.get_by_role("button", name="Retry").click()
    expect(builder.alert).to_have_attribute("data-kind", "success")
    assert (gold(sandbox), builder.conversation()) == (0, said)


def test_a_cancelled_placing_leaves_nothing(builder, sandbox):
    with sandbox.held():
        builder.button("Place").click()
        expect(builder.control("progressbar", "Progress")).to_be_visible()
        builder.button("Cancel").click()
        expect(builder.control("region", "World")).to_contain_text("cancelling")
    expect(builder.exchanges.first).to_contain_text(re.compile("cancel", re.IGNORECASE))
    assert (gold(sandbox), leftovers(sandbox)) == (0, {})


def test_a_double_click_is_one_request(builder, sandbox):
    with builder.answer(), sandbox.held():
        builder.button("Place").dblclick()
        expect(builder.exchanges.first).to_have_attribute("data-state", "busy")
    builder.control("textbox", "Describe a building").fill("qqq zzz")
    with builder.answer("failed"):
        builder.button("Build").dblclick()
    builder.open(cube("Last"))  # whatever the clicks caused has arrived before this
    assert (builder.exchanges.count(), gold(sandbox)) == (4, 27)


def test_a_response_changes_in_place_and_survives_reconnecting_once(builder, sandbox):
    with builder.answer() as exchange, sandbox.held():
        builder.button("Place").click()
        expect(exchange).to_have_attribute("data-state", "busy")
        builder.page.reload()
        builder.ready()
        expect(exchange).to_have_attribute("data-state", "busy")
        element, busy = exchange.element_handle(), exchange.inner_text()
        builder.drop_websocket()
    assert element.evaluate("each => each.isConnected")
    assert element.inner_text() != busy
    said = builder.conversation()
    builder.drop_websocket()
    builder.open(cube("Last"))
    assert builder.conversation()[1:] == said
    said = builder.conversation()
    builder.page.reload()
    builder.ready()
    assert builder.conversation() == said
    assert (len(dict(said)), len(said), gold(sandbox)) == (3, 3, 27)


def test_ten_requests_at_once_neither_mix_nor_freeze_the_page(builder, browser, address, sandbox):
    other = Visit(browser, address).arrive()
    with sandbox.held():
        builder.button("Place").click()
        expect(builder.exchanges).to_have_count(2)
        for visit, colours in (other, COLOURS[1::2]), (builder, COLOURS[::2]):
            visit.ask_at_once([f"tiny hut with {colour} concrete walls" for colour in colours])
        builder.control("tab", "Materials").click()
        # The page still answers while houses are being built, and while the server does not.
        expect(builder.control("tabpanel", "Materials")).to_be_visible()
        assert builder.page.locator("article[data-state=busy]").count() > 1
        other.control("tab", "Materials").click()
        for visit, colour in zip(cycle([builder, other]), COLOURS):
            exchange = visit.exchanges.filter(has_text=f"with {colour} concrete")
            exchange.get_by_role("button", name="Show").click()
            materials = visit.control("tabpanel", "Materials")
            expect(materials).to_contain_text(f"{colour} concrete", ignore_case=True)
            assert re.findall(r"(\w+) concrete\t", materials.inner_text().lower()) == [colour]
    expect(builder.page.locator("article[data-state=done]")).to_have_count(7)
    assert (builder.exchanges.count(), other.exchanges.count()) == (7, 5)
    other.page.close()


def test_the_time_is_locked_and_freed(visit, sandbox):
    expect(visit.control("status", "Connection")).to_contain_text("Connected")
    for time, told, cycles in ("noon", "locked at noon", "false"), ("unlocked", "runs again", "true"):
        visit.control("combobox", "Time").select_option(time)
        expect(visit.alert).to_contain_text(told)
        assert sandbox.run("gamerule doDaylightCycle").endswith(cycles)


def test_users_text_stays_text(visit):
    visit.open(cube(MARKUP))
    expect(visit.page.get_by_role("heading", name=MARKUP)).to_be_visible()
    with visit.answer("failed") as exchange:
        visit.ask(MARKUP)
    expect(exchange).to_contain_text(MARKUP)
    visit.page.reload()  # now it travels inside the page's own source
    visit.ready()
    expect(visit.exchanges.first).to_contain_text(MARKUP)
    assert visit.page.locator("img[src=x]").count() == 0
    assert visit.page.evaluate("window.ran") is None


def test_python_and_oversize_uploads_are_refused(visit, tmp_path):
    proof = tmp_path / "ran"
    with visit.answer("failed") as exchange:
        visit.upload("house.py", f"open({str(proof)!r}, 'w').close()".encode())
    expect(exchange).to_contain_text("Python")
    assert not proof.exists()
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(2 * MOST_BYTES)
    with visit.answer("failed") as exchange:
        visit.page.locator("input[type=file]").set_input_files(huge)
    expect(exchange).to_contain_text(f"{MOST_BYTES >> 20} MiB")
    visit.open(cube())


def test_a_phone_never_scrolls_sideways(arrive):
    visit = arrive(window={"width": 360, "height": 740})
    assert visit.overflow() == 0
    visit.open(cube("W" * 80))
    for tab in "Overview", "Findings", "Materials":
        visit.control("tab", tab).click()
        expect(visit.control("tab", tab)).to_have_attribute("aria-selected", "true")
        assert visit.overflow() == 0


def test_the_running_console_is_behind_its_guard(browser, address):
    for path in "", "_nicegui_ws/socket.io/?EIO=4&transport=polling":
        assert browser.request.get(address + path, headers={"Origin": address[:-1]}).ok
        assert browser.request.get(address + path, headers={"Origin": "null"}).status == 403
