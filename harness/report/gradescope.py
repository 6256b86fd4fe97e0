"""Gradescope's results.json: a test for each item, and another for what is hidden in it.

All that a student sees before marks are published is drawn from a *preview*: a marking in which
the hidden checks were not run. The real result gives only the total and the hidden tests, so a
hidden check cannot show through a stand-in, a mend or a cost.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from harness import phrases
from harness.report import arithmetic, conformance, next_step
from harness.report.deductions import deductions_of
from harness.report.plain import deduction_text, item_text
from harness.results import ItemResult, Result
from harness.text import printable

PLACEHOLDER = "Gradescope needs a number, so it shows 0 until then. That is not your mark."
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def waiting(message: str) -> dict[str, Any]:
    """The results of a submission that has no mark: a message, and no tests."""
    return {"score": 0, "output": message, **_AS_TEXT, "stdout_visibility": "hidden", "tests": []}


def results(preview: Result, result: Result, hidden_prices: Mapping[str, float]) -> dict[str, Any]:
    """The results of a submission. With no hidden checks, `preview` and `result` are the same.

    hidden_prices: by item, the sum of the prices of its hidden requirements.
    """
    if preview.score is None:
        return waiting(_why_no_mark(preview))
    visible = _visible_part(preview, hidden_prices)
    tests = list(_tests(visible, result))
    if preview.flags:
        tests.append(_flagged_lines(preview))
    notice = next_step.notice(preview)
    output = printable(str(notice) if notice else "\n".join(preview.notes))
    # A score here overrides the sum of the tests, which is how a penalty is applied.
    return {**waiting(output), "score": result.score or 0, "tests": tests}


def _why_no_mark(result: Result) -> str:
    placeholder = f"\n{PLACEHOLDER}" * (result.status == "held")
    return printable(f"{next_step.notice(result)}{placeholder}")


def _visible_part(preview: Result, hidden_prices: Mapping[str, float]) -> Result:
    """The preview, with each item out of only the marks that its hidden checks cannot take."""
    if preview.priced:
        items = [_less_prices(it, hidden_prices.get(it.name, 0)) for it in preview.items]
        return replace(preview, items=items)
    # With no findings, their shares are worked out again from the visible checks alone.
    return replace(preview, items=list(map(_less_hidden_share, preview.items)), findings=[])


def _less_prices(item: ItemResult, hidden_prices: float) -> ItemResult:
    """A priced item, less its hidden prices as far as the visible findings have left them."""
    checks = [check for check in item.checks if not check.hidden]
    held_back = item.score if hidden_prices and not checks else min(item.score, hidden_prices)
    most, score = round(item.max_score - held_back, 2), round(item.score - held_back, 2)
    return replace(item, checks=checks, max_score=most, score=score)


def _less_hidden_share(item: ItemResult) -> ItemResult:
    """An item marked by weight, less its hidden checks and its hints, which may be about them."""
    checks = [check for check in item.checks if not check.hidden]
    if len(checks) == len(item.checks):
        return item
    each = item.max_score / sum(check.weight for check in item.checks)
    most = round(each * sum(check.weight for check in checks), 2)
    score = min(item.score, round(each * sum(it.weight for it in checks if it.passed), 2))
    return replace(item, checks=checks, max_score=most, score=score, hints=[])


def _tests(visible: Result, result: Result) -> Iterator[dict[str, Any]]:
    """Each item's visible test, followed by a hidden one that brings it to its real mark."""
    real = {item.name: item for item in result.items}
    for part in visible.items:
        if part.checks or part.max_score:
            yield _test(part, item_text(visible, part), "visible")
        if part.name in real:
            yield from _hidden_test(result, real[part.name], part)
    if result.score is None:
        held = {"name": "Hidden checks", "status": "failed", "output": _why_no_mark(result)}
        yield {**held, "visibility": "after_published"}


def _hidden_test(result: Result, item: ItemResult, part: ItemResult) -> Iterator[dict[str, Any]]:
    """The difference between an item and its visible part, if there is any.

    Its score may be below 0, or above its maximum: a hidden check can move a mistake's cost from
    the function's caller to the function itself.
    """
    rest = replace(
        item,
        name=f"{item.name} (hidden checks)",
        checks=[check for check in item.checks if check.hidden],
        max_score=round(item.max_score - part.max_score, 2),
        score=round(item.score - part.score, 2),
    )
    if rest.checks or rest.max_score or rest.score:
        whole = f"In all, {item.name} earns {phrases.out_of(item.score, item.max_score)}."
        yield _test(rest, f"{whole}\n\n{item_text(result, item)}".strip(), "after_published")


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
