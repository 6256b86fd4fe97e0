"""Fairdeal's public API: all that an assignment's checks need. The rest is private."""

from importlib import import_module

TYPE_CHECKING = False  # pytest loads this package on every run, so it imports nothing up front
if TYPE_CHECKING:
    from harness.judge.checks import check, diagnosis, preparation
    from harness.judge.failure import Failure, Undecided
    from harness.judge.outcomes import Outcomes
    from harness.judge.program import Program, remembered
    from harness.judge.requirements.asking import asks_until_valid
    from harness.judge.requirements.calls import must_call
    from harness.judge.requirements.conditions import uncompared_value
    from harness.judge.requirements.prompts import Question, question_of
    from harness.judge.requirements.shrinking import simpler
    from harness.judge.requirements.style import style_requirements
    from harness.judge.requirements.wording import Line, Wording
    from harness.judge.settings import setting
    from harness.runner.observation import Call, Prompt, Run, Text
    from harness.runner.scenario import Reply
    from harness.runner.screen import on_screen
    from harness.sample.lines import SampleLine, SampleRun

__all__ = [
    "Call",
    "Failure",
    "Line",
    "Outcomes",
    "Program",
    "Prompt",
    "Question",
    "Reply",
    "Run",
    "SampleLine",
    "SampleRun",
    "Text",
    "Undecided",
    "Wording",
    "asks_until_valid",
    "check",
    "diagnosis",
    "must_call",
    "on_screen",
    "preparation",
    "question_of",
    "remembered",
    "setting",
    "simpler",
    "style_requirements",
    "uncompared_value",
]
_HOMES = (
    "runner.screen",
    "runner.observation",
    "runner.scenario",
    "judge.failure",
    "judge.program",
    "judge.checks",
    "judge.outcomes",
    "judge.requirements.asking",
    "judge.requirements.wording",
    "judge.settings",
    "judge.requirements.prompts",
    "judge.requirements.calls",
    "judge.requirements.conditions",
    "judge.requirements.shrinking",
    "judge.requirements.style",
    "sample.lines",
)


def __getattr__(name: str) -> object:
    """Imports a public name when it is first used."""
    for home in _HOMES if name in __all__ else ():
        found = getattr(import_module(f"{__name__}.{home}"), name, None)
        if found and found.__module__ == f"{__name__}.{home}":
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
