"""The command line. Importing it makes a script's own mistakes end in a short message and exit code 2."""

from hearthwright.cli.commands import main as main
from hearthwright.cli.commands import run
from hearthwright.cli.hook import explain_script_mistakes

__all__ = ["run"]

explain_script_mistakes()
