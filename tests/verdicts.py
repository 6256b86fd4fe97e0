"""Verdicts on the parking assignment, and the results that they come to, with no program run."""

from dataclasses import replace

from hypothesis import strategies as st

from harness import marks
from harness.judge import spec as specs
from harness.judge.attempts import Attempt
from harness.judge.failure import Failure, Undecided
from harness.judge.schemes import ByPrice
from harness.judge.subject import RunOptions
from harness.judge.suite import checks_of
from harness.judge.trail import Trail
from harness.judge.verdicts import Verdict, covered
from harness.results import Explanation, Result
from tests.parking import PARKING

SPEC = specs.named(str(PARKING))
IDS = [each.id for each in checks_of(SPEC, 0)]
WRONG, NOT_SHOWN = Failure("Wrong."), Undecided("Another fault got in first.")

failures = st.sampled_from(
    [WRONG, Failure("Crashed.", cause="line 3"), Failure("Nearly.", degree="a minute out")]
)
troubles = st.dictionaries(st.sampled_from(IDS), failures | st.just(NOT_SHOWN), max_size=6)


def verdict(check, trouble=None):
    shown = Explanation(message=str(trouble)) if trouble else None
    return Verdict(check, Attempt(None, RunOptions(), Trail(), trouble), explanation=shown)


def verdicts_for(troubles, spec=SPEC, changes=None):
    """`troubles` and `changes` to the checks are by requirement. The others are met."""
    verdicts = {}
    for check in checks_of(spec, 0):
        check = replace(check, **(changes or {}).get(check.id, {}))
        unmet = [it for it in check.needs if verdicts[it].decided.trouble]
        own = verdict(check, troubles.get(check.id))
        verdicts[check.id] = covered(check, unmet[0]) if unmet else own
    return list(verdicts.values())


def result_of(verdicts, spec=SPEC, scheme=ByPrice):
    marked = scheme(spec, verdicts, {})
    return Result(
        id="kim",
        assignment=spec.name,
        status="graded",
        score=marks.total((it.score for it in marked.items()), {}),
        max_score=spec.max_score,
        items=marked.items(),
        flags=[],
        review=marked.review(),
        findings=marked.findings(),
        priced=scheme is ByPrice,
    )


def item_scores(result):
    return {item.name: item.score for item in result.items}
