"""The shell command that runs one check again, and how to use it."""

import os
import shlex

from harness.results import RunFacts
from harness.text import printable


def replay_command(facts: RunFacts, submission: str, check: str) -> str:
    arguments = [facts.out, submission, check]
    if any(argument.startswith("-") for argument in arguments):
        arguments.insert(0, "--")
    return " ".join([facts.command, "replay", *map(_quoted, arguments)])


def how_to_replay(facts: RunFacts) -> str:
    """A sentence on where to run the command, whose paths may be relative."""
    folder = facts.working_folder or "the folder where the grading was started"
    return (
        f"Run the command in a terminal, in {folder}. It runs the copy of the program that "
        "was stored with the results, so after a change, grade again."
    )


def _quoted(argument: str) -> str:
    """An argument as a shell would have to be given it."""
    if printable(argument) == argument and "\n" not in argument and "\t" not in argument:
        return shlex.quote(argument)
    # A control character cannot be shown as it is, but bash and zsh read it back from $'...'.
    try:
        raw = os.fsencode(argument)
    except UnicodeEncodeError:
        raw = argument.encode(errors="replace")
    spelt = (chr(byte) if bytes([byte]).isalnum() else f"\\x{byte:02x}" for byte in raw)
    return f"$'{''.join(spelt)}'"
