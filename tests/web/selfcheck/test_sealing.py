"""An example that cannot be sealed is left out in silence, so the built-in games must have none."""

from dataclasses import replace

import pytest

from benchmarks.faults import PROGRAMS, files_in
from harness.intake.submission import Contents
from harness.judge import spec as specs
from harness.judge.grading import grade
from harness.web.selfcheck.sealing import Sealed, seal, unseal
from tests.support import conditions

QUICK = ("display-returns-string", "most-books-wins")
WITH_NO_RUN_TO_SHOW = ("part-one-only", "syntax-error-in-dealer", "syntax-error-in-score")
FAULTY = [
    pytest.param(it, id=it.name, marks=[pytest.mark.slow] * (it.name not in QUICK))
    for it in sorted(PROGRAMS.glob("*/faulty/*/"))
    if it.name not in WITH_NO_RUN_TO_SHOW
]


@pytest.mark.parametrize("folder", FAULTY)
def test_every_example_of_a_sample_program_comes_back_from_the_browser(folder):
    spec, examples = specs.named(folder.parts[-3].replace("_", "-")), []

    def keep(marker, result):
        examples.extend(filter(None, (marker.example(it.check) for it in result.findings)))

    selfcheck = replace(conditions(), is_selfcheck=True)
    grade("student", Contents(files_in(folder)), [spec], selfcheck, then=keep)
    assert examples
    for example in examples:
        opened = unseal(seal(Sealed(example, {}), b"ours"), b"ours").example
        assert opened.model.keys == example.model.keys
