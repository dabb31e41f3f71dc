"""The web server: its socket, its routes, and its end."""

import logging
import secrets
import socket
from asyncio import CancelledError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from nicegui import ui
from starlette.middleware.sessions import SessionMiddleware

from hearthwright.console.access import Access, Guard
from hearthwright.console.link import Link
from hearthwright.console.page import Pages
from hearthwright.console.routes import add_routes
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.studio import MOST_BYTES, Studio

_STATIC = Path(__file__).parent / "static"


def serve(
    studio: Studio, *, port: int, lan: bool, seeds: int, sandbox: bool, ready: Callable[[list[str]], None]
) -> None:
    """Until Ctrl-C. `ready` is told the addresses to open."""
    with _listening(Access.lan(port).bind if lan else Access(port).bind, port) as listener:
        port = listener.getsockname()[1]
        access = Access.lan(port) if lan else Access(port)
        app = _application(studio, Pages(Link(studio, sandbox=sandbox), seeds=seeds), port)
        config = uvicorn.Config(
            Guard(app, access=access, max_upload=MOST_BYTES),
            log_level="warning",
            ws_max_size=1 << 20,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
        with suppress(KeyboardInterrupt):
            ready(access.urls)
            uvicorn.Server(config).run([listener])


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A picture that was still being drawn at Ctrl-C is none."""
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        raise HearthwrightError(
            f"Cannot listen on port {port}: {reason}.",
            remedy="Give another with --port, or --port 0 for any free one.",
        ) from error


def _application(studio: Studio, pages: Pages, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_exception_handler(HearthwrightError, lambda _, error: PlainTextResponse(str(error), 404))
    add_routes(app, studio)

    @ui.page("/", response_timeout=30)
    def page(request: Request) -> None:
        pages.show(request.session.setdefault("browser", secrets.token_hex(16)))

    ui.run_with(
        app,
        title="Hearthwright",
        favicon=_STATIC / "icon.svg",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=30,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    # NiceGUI's own sessions would keep a folder of files in the working folder.
    app.add_middleware(
        SessionMiddleware, secret_key=secrets.token_hex(32), session_cookie=f"hearthwright-browser-{port}"
    )
    return app
