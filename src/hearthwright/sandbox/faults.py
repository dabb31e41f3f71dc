"""Ways in which a server and its network go wrong, for trying a client against."""

from dataclasses import dataclass, field
from enum import Enum
from random import Random


class Fate(Enum):
    ANSWERED = "answered"
    DROPPED = "dropped"
    CUT_OFF = "cut off"
    UNANSWERED = "unanswered"


@dataclass(kw_only=True)
class Faults:
    """Any of these may be changed while the sandbox runs. Zero turns one off."""

    delay: float = 0.0
    """Seconds before each reply."""
    drop: int = 0
    """One command in so many is not run, and its reply is empty."""
    disconnect: int = 0
    """One command in so many is run, and then the connection closes in place of the reply."""
    silence: int = 0
    """One command in so many is run, and never answered."""
    deaf: bool = False
    """Commands that write blocks report success and change nothing."""
    seed: int = 0
    struck: int = field(default=0, init=False)
    """How many commands were dropped, cut off or left unanswered."""
    _commands: int = field(default=0, init=False, repr=False)

    def fate(self) -> Fate:
        """Of the next command. Each run of N commands has exactly one victim, at a seeded place."""
        number = self._commands
        self._commands += 1
        for fate, period in (
            (Fate.DROPPED, self.drop),
            (Fate.CUT_OFF, self.disconnect),
            (Fate.UNANSWERED, self.silence),
        ):
            if (
                period
                and Random(f"{self.seed} {fate.value} {number // period}").randrange(period)
                == number % period
            ):
                self.struck += 1
                return fate
        return Fate.ANSWERED
