"""Gradescope's results.json."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from harness.report import wording
from harness.report.plain import item_text
from harness.results import ItemResult, Result

PLACEHOLDER = "Gradescope needs a number, so it shows 0 until then. That is not your mark."
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def waiting(message: str) -> dict[str, Any]:
    """For a submission with no mark."""
    return {"score": 0, "output": message, **_AS_TEXT, "stdout_visibility": "hidden", "tests": []}


def results(result: Result) -> dict[str, Any]:
    if result.status == "held":
        return waiting(" ".join([wording.HELD, PLACEHOLDER, *result.review]))
    if result.score is None:
        return waiting(wording.no_mark(result))
    tests = [test for item in result.items for test in _tests(item)]
    if result.flags:
        lost = sum(result.penalties.values())
        lines = [wording.flag_raised(flag) for flag in result.flags]
        lines += [f"{wording.count(lost, 'mark')} came off the total."] if lost else []
        status = "failed" if lost else "passed"
        tests.append({"name": "Flagged lines", "status": status, "output": "\n".join(lines)})
    # A score here overrides the sum of the tests, which is how a penalty is applied.
    return {**waiting("\n".join(result.notes)), "score": result.score, "tests": tests}


def _tests(item: ItemResult) -> Iterator[dict[str, Any]]:
    """An item's hidden checks are a test of their own, so that the open one gives nothing away."""
    whole = sum(check.weight for check in item.checks)
    hidden = [check for check in item.checks if check.hidden]
    shown = [check for check in item.checks if not check.hidden]
    most, score = item.max_score, item.score
    if shown:
        share = sum(check.weight for check in shown) / whole
        passed = sum(check.weight for check in shown if check.passed) / whole
        open_most = round(most * share, 2)
        open_score = min(score, round(most * passed, 2)) if hidden else score
        part = replace(item, checks=shown)
        if not all(check.passed for check in hidden):  # a hint may be about one of those
            part = replace(part, hints=[], notes=part.notes * (open_score < open_most))
        yield _test(item.name, part, open_score, open_most)
        most, score = round(most - open_most, 2), round(score - open_score, 2)
    if hidden:
        test = _test(
            f"{item.name} (hidden checks)", replace(item, checks=hidden, hints=[]), score, most
        )
        if test["status"] == "failed":  # its explanation may be that of an open check
            test["output"] = item_text(item)
        yield {**test, "visibility": "after_published"}


def _test(name: str, item: ItemResult, score: float, most: float) -> dict[str, Any]:
    return {
        "name": name,
        "score": score,
        "max_score": most,
        "status": "passed" if all(check.passed for check in item.checks) else "failed",
        "output": item_text(item) or f"{wording.capitalised(wording.verdict(item))}.",
        "visibility": "visible",
    }
