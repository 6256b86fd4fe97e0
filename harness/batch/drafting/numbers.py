"""Tells whether some runs' answers are their numbers alone, so that wording can be priced apart."""

import re
from collections.abc import Sequence

from harness.runner.observation import Run, Text

NUMBER = r"(-?\d+)\.0\b|(-?\d+(?:\.\d+)?)"  # for `only`; 7.0 is read as 7
_MOST_LINES = 10


def answer_in_numbers(runs: Sequence[Run]) -> bool:
    """Whether each prints the same few labelled lines, and only the numbers in them differ."""
    screens = [printed(run) for run in runs]
    forms = {re.sub(NUMBER, "0", it) for it in screens}
    if len(forms) != 1 or len(set(screens)) < 2:
        return False
    [form] = forms
    # A number in a prompt, which students may word as they like, would be required of them.
    prompts = "".join(it.line + it.text for run in runs for it in run.prompts)
    is_labelled = bool(re.search(r"[^\W\d_]", form)) and form.count("\n") <= _MOST_LINES
    return is_labelled and not (re.search(r"\d", prompts) or any(run.files for run in runs))


def printed(run: Run) -> str:
    """Its output, without what was passed to `input`."""
    return "".join(it.text for it in run.events if isinstance(it, Text) and not it.is_stderr)
