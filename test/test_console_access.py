"""The console's gate, round a stand-in application. Every request stays inside this process."""

import socket

import ifaddr
import pytest
import socketio
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from hearthwright.console.access import FORM_ALLOWANCE, Access, Guard

LOCAL = Access(8080)
LAN = Access(8080, ("192.0.2.7",), "sesame")
LIMIT = 1000
SOCKETS = ["/socket", "/live/socket.io/?EIO=4&transport=websocket"]
PATHS = ["/", "/missing", "/live/socket.io/?EIO=4&transport=polling"]


@pytest.fixture
def reached():
    return []


@pytest.fixture
def visit(reached):
    async def page(request):
        return PlainTextResponse(str(len(await request.body())))

    async def greet(websocket):
        await websocket.accept()
        await websocket.send_text("hello")
        await websocket.close()

    # As NiceGUI sets it up: open to every origin.
    live = socketio.ASGIApp(
        socketio.AsyncServer(async_mode="asgi", cors_allowed_origins="*"), None, None, None
    )
    routes = [
        Route("/", page, methods=["GET", "POST"]),
        WebSocketRoute("/socket", greet),
        Mount("/live", live),
    ]

    async def application(scope, receive, send):
        reached.append(scope["type"])
        await Starlette(routes=routes)(scope, receive, send)

    def client(access, **headers):
        headers = {"host": "127.0.0.1:8080"} | {key.replace("_", "-"): text for key, text in headers.items()}
        guard = Guard(application, access=access, max_upload=LIMIT)
        return TestClient(guard, base_url="http://127.0.0.1:8080", headers=headers, follow_redirects=False)

    return client


def assert_shut_out(client, reached):
    for path in PATHS:
        assert client.get(path).status_code == 403
        assert client.post(path, content=b"x").status_code == 403
    for path in SOCKETS:
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(path):
            pass
    assert reached == []


def assert_let_in(client):
    assert client.post("/", content=b"abc").text == "3"
    assert '"sid"' in client.get(PATHS[2]).text
    with client.websocket_connect("/socket") as websocket:
        assert websocket.receive_text() == "hello"


def test_the_default_is_this_machine_alone():
    assert (LOCAL.bind, LOCAL.urls) == ("127.0.0.1", ["http://127.0.0.1:8080/"])


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8080", "LocalHost:8080", "[::1]:8080", "localhost:9000", "[::1]"]
)
def test_its_own_page_gets_in(visit, host):
    assert_let_in(visit(LOCAL, host=host, origin=f"http://{host}", sec_fetch_site="same-origin"))


def test_the_application_starts_and_stops(visit, reached):
    with visit(LAN):
        assert reached == ["lifespan"]


@pytest.mark.parametrize("access", [LOCAL, LAN])
@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example:8080", "origin": "http://other.example:8080"},
        {"host": "localhost.other.example"},
        {"host": "localhost:8080@other.example"},
        {"host": "192.0.2.8:8080"},
        {"host": ""},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:8081"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site", "sec_fetch_dest": "image"},
        {"sec_fetch_site": "same-site", "sec_fetch_dest": "iframe"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused_even_with_the_token(visit, reached, access, headers):
    assert_shut_out(visit(access, cookie=f"{LAN.cookie}=sesame", **headers), reached)


def test_a_link_may_lead_to_the_console(visit):
    assert visit(LOCAL, sec_fetch_site="cross-site", sec_fetch_dest="document").get("/").status_code == 200


@pytest.mark.parametrize("access", [LOCAL, LAN])
def test_neither_page_nor_refusal_can_be_framed(visit, access):
    headers = visit(access).get("/").headers
    assert headers["x-frame-options"] == "DENY"
    assert "frame-ancestors 'none'" in headers["content-security-policy"]


@pytest.mark.parametrize("host", ["192.0.2.7:8080", "127.0.0.1:8080"])
@pytest.mark.parametrize("cookie", ["", f"{LAN.cookie}=", f"{LAN.cookie}=sesam", "hearthwright_1=sesame"])
def test_on_a_network_every_route_needs_the_token(visit, reached, host, cookie):
    assert_shut_out(visit(LAN, host=host, cookie=cookie), reached)


@pytest.mark.parametrize("token", ["", "wrong", "s%C3%A9same", "%FF"])
def test_a_wrong_token_earns_no_cookie(visit, token):
    answer = visit(LAN).get(f"/?token={token}")
    assert answer.status_code == 403
    assert "set-cookie" not in answer.headers
    assert "sesame" not in answer.text


def test_the_token_becomes_a_cookie_and_leaves_the_address(visit):
    answer = visit(LAN, host="192.0.2.7:8080", cookie=f"{LAN.cookie}=stale").get("/?token=sesame")
    assert (answer.status_code, answer.headers["location"]) == (303, "/")
    cookie, *flags = answer.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(flags)
    assert_let_in(visit(LAN, host="192.0.2.7:8080", origin="http://192.0.2.7:8080", cookie=cookie))


def test_the_printed_address_comes_from_the_adapters_with_a_fresh_token(monkeypatch):
    addresses = ["127.0.0.1", "169.254.3.4", ("2001:db8::7", 0, 0), "192.0.2.7"]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(address, 24, "eth0") for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.delattr(socket, "socket")
    access, other = Access.lan(8080), Access.lan(8080)
    assert access.urls[1:] == [f"http://192.0.2.7:8080/?token={access.token}"]
    assert access.token != other.token
    assert len(access.token) >= 22
    assert access.token not in repr(access)


def test_a_file_at_the_limit_fits_with_its_form(visit):
    assert visit(LOCAL).post("/", files={"file": ("house.json", b"x" * LIMIT)}).status_code == 200


def test_a_large_or_unmeasured_body_never_reaches_the_application(visit, reached):
    client = visit(LOCAL)
    answer = client.post("/", content=b"x" * (LIMIT + FORM_ALLOWANCE + 1))
    assert (answer.status_code, "1,000 bytes" in answer.text) == (413, True)
    assert client.post("/", headers={"content-length": "9" * 5000}).status_code == 413
    assert client.post("/", content=iter([b"x"])).status_code == 411
    assert client.post("/", headers={"content-length": "-1"}).status_code == 411
    assert reached == []
