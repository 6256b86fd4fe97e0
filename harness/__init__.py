"""Fairdeal's public API: all that an assignment's checks need. The rest is private."""

from importlib import import_module

TYPE_CHECKING = False  # pytest loads this package on every run, so it imports nothing up front
if TYPE_CHECKING:
    from harness.judge.checks import check, diagnosis, preparation
    from harness.judge.failure import Failure, Undecided
    from harness.judge.outcomes import Outcomes
    from harness.judge.program import Program, remembered
    from harness.judge.requirements.calls import must_call
    from harness.judge.requirements.prompts import Question, question_of
    from harness.judge.requirements.shrinking import simpler
    from harness.judge.requirements.style import style_requirements
    from harness.judge.settings import setting
    from harness.runner.observation import Call, Prompt, Run, Text
    from harness.runner.scenario import Reply
    from harness.runner.screen import on_screen

__all__ = [
    "Call",
    "Failure",
    "Outcomes",
    "Program",
    "Prompt",
    "Question",
    "Reply",
    "Run",
    "Text",
    "Undecided",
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
]
_HOMES = (
    "runner.screen",
    "runner.observation",
    "runner.scenario",
    "judge.failure",
    "judge.program",
    "judge.checks",
    "judge.outcomes",
    "judge.settings",
    "judge.requirements.prompts",
    "judge.requirements.calls",
    "judge.requirements.shrinking",
    "judge.requirements.style",
)


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{home}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
