"""The RCON channel. mctools frames the packets; the advice for each way to fail is here."""

import socket
import struct

from mctools import RCONClient
from mctools.errors import MCToolsError
from pydantic import SecretStr

from hearthwright.commands.java import RCON_LONGEST
from hearthwright.model.errors import UnreachableError
from hearthwright.server.channel import NoReplyError, NotSentError

_FAULTS = OSError, MCToolsError, struct.error, UnicodeError
_SET_UP = (
    "1. Start the server. "
    "2. In server.properties set enable-rcon=true and a rcon.password, and restart it. "
    "3. Set MINECRAFT_HOST to its address and MINECRAFT_RCON_PORT to its rcon.port, not the game's port. "
    "4. Let that port through the firewall or container, or tunnel it over SSH."
)
_PASSWORD = (
    "1. Find rcon.password in the server's server.properties. "
    "2. Set MINECRAFT_RCON_PASSWORD to it, in the environment or in .env. "
    "3. If you changed that file, restart the server."
)


class RconChannel:
    """For one thread at a time: a server drops a client that sends before it has been answered."""

    longest = RCON_LONGEST

    def __init__(self, host: str, port: int, password: SecretStr, *, timeout: float) -> None:
        self._host, self._port, self._password, self._timeout = host, port, password, timeout
        self._client: RCONClient | None = None
        self.address = f"{host}:{port}"

    def open(self) -> RCONClient:
        if self._client:
            return self._client
        self._client = client = RCONClient(
            self._host, self._port, format_method=RCONClient.RAW, timeout=self._timeout
        )
        try:
            if client.login(self._password.get_secret_value()):
                return client
            error = UnreachableError(f"{self.address} refused the RCON password.", remedy=_PASSWORD)
        except _FAULTS as fault:
            error = NotSentError(f"No RCON at {self.address}: {self._reason(fault)}.", remedy=_SET_UP)
        # Raised out here, so that it does not hold on to the frames that held the password.
        self.close()
        raise error

    def send(self, command: str) -> str:
        client = self.open()
        try:
            # mctools' own check of the length refuses the longest command that a server takes.
            return str(client.command(command, length_check=False))
        except BaseException as fault:
            # A late reply would be taken for the next command's, also after Ctrl-C.
            self.close()
            if not isinstance(fault, _FAULTS):
                raise
            raise NoReplyError(
                f"{self.address} did not reply: {self._reason(fault)}.",
                remedy="Check that the server runs and is not overloaded, and run it again.",
            ) from None

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.stop()

    def _reason(self, fault: BaseException) -> str:
        match fault:
            case TimeoutError():
                return f"it timed out after {self._timeout:g} s"
            case ConnectionRefusedError():
                return "the port is closed"
            case socket.gaierror():
                return "no host of that name has an IPv4 address"
            case OSError(strerror=str(reason)):
                return reason.lower()
        return "it hung up, or does not speak RCON"
