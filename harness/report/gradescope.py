"""Gradescope's results.json: a test for each item, and another for what is hidden in it.

The visible tests are drawn from a copy of the result that has nothing hidden left in it.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from harness import phrases
from harness.marks import charged, findings_of, item_score
from harness.report import arithmetic, conformance, next_step
from harness.report.deductions import deductions_of
from harness.report.plain import deduction_text, item_text
from harness.results import ItemResult, Result
from harness.text import printable

PLACEHOLDER = "Gradescope needs a number, so it shows 0 until then. That is not your mark."
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def waiting(message: str) -> dict[str, Any]:
    """For a submission with no mark."""
    return {"score": 0, "output": message, **_AS_TEXT, "stdout_visibility": "hidden", "tests": []}


def results(result: Result) -> dict[str, Any]:
    if result.score is None:
        placeholder = f"\n{PLACEHOLDER}" * (result.status == "held")
        return waiting(printable(f"{next_step.notice(result)}{placeholder}"))
    visible = _visible_priced(result) if result.priced else _visible_by_weight(result)
    tests = [
        test
        for item, part in zip(result.items, visible.items, strict=True)
        for test in _tests(result, item, visible, part)
    ]
    if result.flags:
        tests.append(_flagged_lines(result))
    notice = next_step.notice(result)
    output = printable(str(notice) if notice else "\n".join(result.notes))
    # A score here overrides the sum of the tests, which is how a penalty is applied.
    return {**waiting(output), "score": result.score, "tests": tests}


def _visible_priced(result: Result) -> Result:
    """Charged afresh, so that a hidden finding does not show by using up an item's marks."""
    findings = findings_of(result)
    hidden_checks = {check.id for item in result.items for check in item.checks if check.hidden}
    hidden = {each.id for each in findings if each.hidden or each.check in hidden_checks}
    marks = {item.name: item.max_score for item in result.items}
    kept = charged((each for each in findings if each.id not in hidden), marks)
    items = []
    for item in result.items:
        checks = [check for check in item.checks if not check.hidden]
        left = max(item.score, item_score(item.name, item.max_score, kept))
        prices = sum(check.weight for check in item.checks if check.hidden)
        # The hidden test is out of its prices, as far as the visible findings have left them.
        held_back = min(left, max(prices, left - item.score)) if checks or not prices else left
        most, score = round(item.max_score - held_back, 2), round(left - held_back, 2)
        items.append(replace(item, checks=checks, max_score=most, score=score))
    return replace(result, items=items, findings=kept)


def _visible_by_weight(result: Result) -> Result:
    """With no findings, so that their shares are worked out from the visible checks alone."""
    return replace(result, items=list(map(_visible_share, result.items)), findings=[])


def _visible_share(item: ItemResult) -> ItemResult:
    checks = [check for check in item.checks if not check.hidden]
    if len(checks) == len(item.checks):
        return item
    each = item.max_score / sum(check.weight for check in item.checks)
    most = round(each * sum(check.weight for check in checks), 2)
    score = min(item.score, round(each * sum(it.weight for it in checks if it.passed), 2))
    # A hint may be about a hidden check that failed.
    hints = item.hints if all(check.passed for check in item.checks if check.hidden) else []
    return replace(item, checks=checks, max_score=most, score=score, hints=hints)


def _tests(
    result: Result, item: ItemResult, visible: Result, part: ItemResult
) -> Iterator[dict[str, Any]]:
    if part.checks or part.max_score:
        yield _test(part, item_text(visible, part), "visible")
    rest = replace(
        item,
        name=f"{item.name} (hidden checks)",
        checks=[check for check in item.checks if check.hidden],
        max_score=round(item.max_score - part.max_score, 2),
        score=round(item.score - part.score, 2),
    )
    if rest.checks or rest.max_score:
        # Every finding of the item, for a hidden check may fail for a visible one's reason.
        yield _test(rest, item_text(result, item) * _has_failed(rest), "after_published")


def _has_failed(item: ItemResult) -> bool:
    return item.score < item.max_score or any(not it.passed and it.shown for it in item.checks)


def _test(item: ItemResult, findings: str, visibility: str) -> dict[str, Any]:
    return {
        "name": item.name,
        "score": item.score,
        "max_score": item.max_score,
        "status": "failed" if _has_failed(item) else "passed",
        "output": findings or f"{phrases.capitalised(conformance.verdict(item))}.",
        "visibility": visibility,
    }


def _flagged_lines(result: Result) -> dict[str, Any]:
    blocks = [deduction_text(each) for each in deductions_of(result) if each.is_penalty]
    blocks += [phrases.flag_raised(flag) for flag in result.flags if not flag.penalised]
    lost = sum(result.penalties.values())
    if lost > sum(item.score for item in result.items):
        blocks.append(f"That is more than the parts earned, but {arithmetic.FLOOR}.")
    status = "failed" if lost else "passed"
    return {"name": "Flagged lines", "status": status, "output": "\n\n".join(blocks)}
