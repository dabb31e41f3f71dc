"""Two ways to reach a sandbox that a test has made itself."""

from contextlib import contextmanager

from hearthwright.server.channel import NoReplyError
from hearthwright.server.world import World

PASSWORD = "s3cret-Hearth"


class DirectChannel:
    """No socket, but the same limit. A sandbox that hangs up or stays silent raises an OSError."""

    longest = 1446

    def __init__(self, sandbox):
        self.sandbox = sandbox

    def send(self, command):
        assert len(command.encode()) <= self.longest, "a server would hang up"
        try:
            return self.sandbox.run(command)
        except OSError as error:
            raise NoReplyError("The sandbox did not reply.") from error

    def close(self):
        pass


def world_of(sandbox, **options):
    return World(DirectChannel(sandbox), **{"backoff": 0, "address": "sandbox"} | options)


@contextmanager
def served(sandbox, monkeypatch=None, *, timeout=2):
    """Real RCON on a free loopback port. Gives the settings as variables, and sets them if it can."""
    from hearthwright.sandbox.rcon import serve

    with serve(sandbox, port=0, password=PASSWORD) as port:
        variables = {
            "MINECRAFT_HOST": "127.0.0.1",
            "MINECRAFT_RCON_PORT": str(port),
            "MINECRAFT_RCON_PASSWORD": PASSWORD,
            "MINECRAFT_RCON_TIMEOUT": str(timeout),
        }
        for name, value in variables.items() if monkeypatch else ():
            monkeypatch.setenv(name, value)
        yield variables
