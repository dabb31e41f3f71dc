"""Who may reach the console: one gate before every page, file and websocket."""

import secrets
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Self

import ifaddr
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
FORM_ALLOWANCE = 64 * 1024  # An upload's body also holds its name and boundaries.
BROWSER_RULES = {
    # Vue compiles its templates in the browser, so inline and evaluated scripts have to stay.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def lan_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses, read from its adapters: nothing is sent or looked up."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return tuple(dict.fromkeys(str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)))


@dataclass(frozen=True)
class Access:
    """Where the console listens, the names that it answers to, and the token that it asks for."""

    port: int
    addresses: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)

    @classmethod
    def lan(cls, port: int) -> Self:
        return cls(port, lan_addresses(), secrets.token_urlsafe(16))

    @property
    def bind(self) -> str:
        return "0.0.0.0" if self.token else "127.0.0.1"

    @property
    def urls(self) -> list[str]:
        """The addresses to print, this machine's own first."""
        query = f"?token={self.token}" if self.token else ""
        return [f"http://{name}:{self.port}/{query}" for name in ("127.0.0.1", *self.addresses)]

    @property
    def cookie(self) -> str:
        # Browsers share cookies between ports, and two consoles must not sign each other out.
        return f"hearthwright_{self.port}"

    def answers_to(self, host: str) -> bool:
        # Any port will do, so that a tunnel works. It is the name that a rebinding site cannot fake.
        name, _, port = host.rpartition(":")
        return (name if port.isdecimal() else host) in (*LOOPBACK_NAMES, *self.addresses)

    def accepts(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())


class Guard:
    """ASGI middleware that answers for `app` whenever a request may not reach it."""

    def __init__(self, app: ASGIApp, *, access: Access, max_upload: int) -> None:
        self.app, self.access, self.max_upload = app, access, max_upload

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                message.setdefault("headers", [])
                MutableHeaders(scope=message).update(BROWSER_RULES)
            await send(message)

        request = HTTPConnection(scope)
        answer = self._check_sender(request) or self._check_token(request) or self._check_size(request)
        if answer and scope["type"] == "websocket":
            await WebSocketClose(code=1008)(scope, receive, send)
        else:
            await (answer or self.app)(scope, receive, send_with_rules)

    def _check_sender(self, request: HTTPConnection) -> Response | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self.access.answers_to(host):
            return PlainTextResponse("The console has no such name. Open the address that it printed.", 403)
        other_origin = headers.get("origin", f"http://{host}").lower() != f"http://{host}"
        # Pictures, scripts and frames are fetched without an Origin. Only a link may lead here.
        embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        if other_origin or embedded:
            return PlainTextResponse("The console answers its own page only.", 403)
        return None

    def _check_token(self, request: HTTPConnection) -> Response | None:
        offered = request.query_params.get("token", "")
        if self.access.token and self.access.accepts(offered):
            # The token leaves the address bar. A Strict cookie would not survive this from a link.
            welcome = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
            welcome.set_cookie(self.access.cookie, offered, httponly=True, samesite="lax")
            return welcome
        if self.access.accepts(request.cookies.get(self.access.cookie, "")):
            return None
        return PlainTextResponse(
            "Open the whole address that the console printed, with its token. Each start makes a new one.",
            403,
        )

    def _check_size(self, request: HTTPConnection) -> Response | None:
        # The server reads no more than the stated length, so no body is touched to judge it.
        length = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or not length.isdecimal():
            return PlainTextResponse("A request has to state its length.", 411)
        if float(length) > self.max_upload + FORM_ALLOWANCE:
            return PlainTextResponse(f"That is too large. The limit is {self.max_upload:,} bytes.", 413)
        return None
