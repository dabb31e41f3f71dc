"""The least RCON client there can be, so that tests of a server owe nothing to the client under test."""

import socket
import struct

LOGIN, COMMAND = 3, 2


def packet(number, kind, text):
    body = text.encode()
    return struct.pack("<iii", len(body) + 10, number, kind) + body + b"\0\0"


class BareRcon:
    def __init__(self, host, port, password=None):
        self.socket = socket.create_connection((host, port), 30)
        self.stream = self.socket.makefile("rb")
        if password is not None:
            assert self.exchange(1, LOGIN, password) == (1, 2, ""), "the password was refused"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def receive(self):
        """A packet's id, type and text; None if the server has hung up."""
        try:
            head = self.stream.read(4)
        except ConnectionResetError:
            return None
        if not head:
            return None
        rest = self.stream.read(struct.unpack("<i", head)[0])
        assert rest.endswith(b"\0\0")
        return (*struct.unpack("<ii", rest[:8]), rest[8:-2].decode())

    def exchange(self, number, kind, text):
        self.socket.sendall(packet(number, kind, text))
        return self.receive()

    def __call__(self, command):
        """The reply, which must fit in one packet."""
        number, kind, text = self.exchange(7, COMMAND, command)
        assert (number, kind) == (7, 0)
        assert len(text) < 4096
        return text
