"""RCON as vanilla serves it, on loopback alone."""

import os
import socket
import socketserver
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hmac import compare_digest

from hearthwright.model.errors import HearthwrightError
from hearthwright.sandbox.game import Sandbox

HOST = "127.0.0.1"
_READ = 1460
_FRAGMENT = 4096
_HEADER = struct.Struct("<iii")
_LOGIN, _COMMAND, _LOGIN_REPLY, _REPLY = 3, 2, 2, 0


def _fragments(reply: str) -> Iterator[bytes]:
    """Cut by UTF-16 units, as Java counts. A character cut in two becomes question marks."""
    units = reply.encode("utf-16-le", "surrogatepass")
    for start in range(0, max(len(units), 1), 2 * _FRAGMENT):
        yield (
            units[start : start + 2 * _FRAGMENT].decode("utf-16-le", "surrogatepass").encode(errors="replace")
        )


class _Listener(socketserver.ThreadingTCPServer):
    # On Windows this option would let it share a real server's port.
    allow_reuse_address = os.name == "posix"
    request_queue_size = 50

    def __init__(self, sandbox: Sandbox, port: int, password: str) -> None:
        self.sandbox, self.password = sandbox, password.encode(errors="replace")
        self.clients: set[socket.socket] = set()
        self.stopping = threading.Event()
        super().__init__((HOST, port), _Client)

    def accept_until_stopped(self) -> None:
        while not self.stopping.is_set():
            self.handle_request()


class _Client(socketserver.BaseRequestHandler):
    server: _Listener
    logged_in = False

    def handle(self) -> None:
        self.server.clients.add(self.request)
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while not self.server.stopping.is_set():
                packet = self.request.recv(_READ)
                if len(packet) < _HEADER.size:
                    break
                length, number, kind = _HEADER.unpack_from(packet)
                if length != len(packet) - 4:
                    break
                self._answer(number, kind, packet[_HEADER.size :].partition(b"\0")[0])
        self.server.clients.discard(self.request)

    def _answer(self, number: int, kind: int, body: bytes) -> None:
        if kind == _LOGIN:
            self.logged_in = compare_digest(body, self.server.password)
            self._send(number if self.logged_in else -1, _LOGIN_REPLY, b"")
        elif kind != _COMMAND:
            self._send(number, _REPLY, f"Unknown request {kind & 0xFFFFFFFF:x}".encode())
        elif not self.logged_in:
            self._send(-1, _LOGIN_REPLY, b"")
        else:
            with suppress(TimeoutError):
                reply = self.server.sandbox.run(body.decode(errors="replace"))
                self.server.stopping.wait(self.server.sandbox.faults.delay)
                for fragment in _fragments(reply):
                    self._send(number, _REPLY, fragment)

    def _send(self, number: int, kind: int, body: bytes) -> None:
        self.request.sendall(_HEADER.pack(len(body) + 10, number, kind) + body + b"\0\0")


@contextmanager
def serve(sandbox: Sandbox, *, port: int = 0, password: str, speed: float = 1.0) -> Iterator[int]:
    """Give the port, which 0 leaves to the system. Meanwhile the world ticks in real time, times `speed`."""
    if not password:
        raise HearthwrightError("An empty password turns RCON off.", remedy="Give a password.")
    try:
        listener = _Listener(sandbox, port, password)
    except (OSError, OverflowError) as error:
        raise HearthwrightError(
            f"Cannot listen on {HOST}:{port} ({error}).", remedy="Give another port, or 0 for any free one."
        ) from error
    port = listener.server_address[1]
    accepting = threading.Thread(target=listener.accept_until_stopped, daemon=True)
    with listener, sandbox.timed_by(lambda: time.monotonic() * speed):
        accepting.start()
        try:
            yield port
        finally:
            listener.stopping.set()
            with suppress(OSError):
                socket.create_connection((HOST, port), 1).close()  # wakes the accepting thread
            accepting.join()
            for client in list(listener.clients):
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)
