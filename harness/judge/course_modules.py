"""Tells whether a student's copy of a module that the course provides behaves as ours does."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import lru_cache, partial
from typing import Any

from harness.intake.filenames import module_name
from harness.intake.program import Code
from harness.intake.source import parse
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.runner.faults import retried
from harness.runner.runner import Installation, Runner
from harness.runner.scenario import Scenario, each

_CALLS = 200


def altered_copies(spec: Spec, files: Mapping[str, bytes], conditions: Conditions) -> Iterator[str]:
    """A review entry for each copy that behaves differently."""
    for name, data in files.items():
        module = module_name(name).lower()
        if module not in spec.provided or not name.lower().endswith(".py"):
            continue
        functions = spec.provided_functions[module]
        compared = tuple(
            it for it in functions if it in spec.spellings and not functions[it].args.args
        )
        ours = spec.provided[module].encode()
        if _behaviour(data, compared, conditions) != _behaviour(ours, compared, conditions):
            yield f"{name} behaves differently from the course's copy, which was used instead."


@lru_cache(maxsize=32)  # nearly everyone hands in the same bytes
def _behaviour(data: bytes, functions: tuple[str, ...], conditions: Conditions) -> list[Any]:
    """What each function of a module returns, over many calls from the same seed."""
    code = Code(parse("module.py", data, conditions.sandbox.interpreter.parser), {})
    installation = Installation(code, {name: name for name in functions})
    steps = [each(name, [()] * _CALLS) for name in functions]
    scenarios = [Scenario(steps=[step], budget=conditions.budget) for step in steps]
    with closing(Runner(installation, conditions.sandbox)) as runner:
        return [repr(retried(partial(runner.run, it)).values) for it in scenarios]
