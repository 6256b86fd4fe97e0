"""Finding out, by trying it, how much containment this machine gives."""

from contextlib import closing
from typing import NamedTuple

from harness.errors import RefusedError, UsageError
from harness.intake.program import Code
from harness.intake.source import parse
from harness.runner.runner import Runner, Watched
from harness.runner.sandbox import Sandbox

_EVERYWHERE = [
    "step budget",
    "resource limits",
    "clean environment",
    "scratch folder",
    "audit hook",
]
_NAMES = {"landlock": "Landlock", "seccomp": "seccomp", "nobody": "unprivileged user"}


class Containment(NamedTuple):
    layers: list[str]
    gaps: list[str]


def probe(sandbox: Sandbox) -> Containment:
    nothing = Code(parse("probe.py", b""), {})
    try:
        with closing(Runner(nothing, Watched(), sandbox, {}, {})) as runner:
            layers = runner.layers
    except (RefusedError, OSError) as error:
        python = sandbox.interpreter.executable
        raise UsageError(f"Programs cannot be run with {python} here. {error}") from None
    return Containment([*_EVERYWHERE, *(_NAMES[it] for it in layers)], sandbox.gaps(layers))
