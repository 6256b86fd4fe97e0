"""Phrases that every kind of report shares."""

from collections.abc import Iterable

from harness.results import Explanation, Flag, ItemResult, Override, Place, Result
from harness.text import printable

STAND_IN_MARK = "*"
HELD = "There is no mark yet: a person will look at this submission."
MISSING = "There is no mark: nothing was found to grade."
LATE = "Handed in late. Nothing has been taken off this mark for that."
NOTHING = "(nothing)"

_RULES = {
    "break": "a break statement",
    "continue": "a continue statement",
    "exit": "a call that exits the program",
    "return-in-loop": "a return from inside a loop",
    "raise-out-of-loop": "an exception raised to leave a loop",
}


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def count(amount: float, noun: str) -> str:
    figure = number(amount)
    return f"{figure} {noun}" if figure == "1" else f"{figure} {noun}s"


def out_of(score: float, max_score: float) -> str:
    return f"{number(score)} / {number(max_score)}"


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def one_line(text: str) -> str:
    """A name or id that cannot pass itself off as a further line of the report."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def who(submission: str, name: str) -> str:
    return one_line(f"{name} ({submission})" if name and name != submission else submission)


def where(place: Place) -> str:
    return f"{one_line(place.file)}, line {place.line}"


def construct(rule: str) -> str:
    return _RULES.get(rule, rule)


def flag_raised(flag: Flag) -> str:
    cost = "not allowed" if flag.penalised else "costs nothing"
    return f"{where(Place(flag.file, flag.line))}: {construct(flag.rule)} ({cost})"


def capitalised(text: str) -> str:
    """For a label that is plain words. A name from the code keeps its spelling."""
    return text if "_" in text else text[:1].upper() + text[1:]


def set_up(shown: Explanation) -> list[tuple[str, str]]:
    rows = [(capitalised(label), value) for label, value in shown.given.items()]
    return [*rows, ("Keys typed", ", ".join(map(key_name, shown.keys)))] if shown.keys else rows


def key_name(key: str) -> str:
    if not key:
        return "(just Enter)"
    return key if key == key.strip() and "," not in key else f'"{key}"'


def given_working(names: Iterable[str]) -> str:
    return f"given a working {listed(names)}"


def your_program(shown: Explanation) -> str:
    """The caption of a student's transcript."""
    if not shown.stand_ins:
        return "Your program"
    is_marked = any(chunk.kind == "stand-in" for chunk in shown.transcript)
    marked = f" (lines marked {STAND_IN_MARK} are its doing, not yours)" * is_marked
    return f"Your program, with a working {listed(shown.stand_ins)} standing in{marked}"


def fails_even_so(names: Iterable[str]) -> str:
    return f"This happens even {given_working(names)}."


def stand_ins(item: ItemResult) -> list[str]:
    """The stand-ins that the item's passed checks rest on."""
    passed = (check for check in item.checks if check.passed)
    return list(dict.fromkeys(name for check in passed for name in check.given_working))


def verdict(item: ItemResult) -> str:
    if item.automatic_score is None:
        return _checked(item)
    return f"set by a tutor; {automatic_mark(item.automatic_score)}, {_checked(item)}"


def _checked(item: ItemResult) -> str:
    failed = sum(not check.passed for check in item.checks)
    if failed:
        return f"{failed} of {count(len(item.checks), 'check')} failed"
    if not item.checks:
        return "not checked"
    carried = stand_ins(item)
    return f"right, {given_working(carried)}" if carried else "right"


def no_mark(result: Result) -> str:
    return " ".join([MISSING, *result.review]) if result.status == "missing" else HELD


def override_made(override: Override) -> str:
    return f"{override.item or 'total'} set to {number(override.score)}: {override.reason}"


def automatic_mark(score: float | None) -> str:
    return "no automatic mark" if score is None else f"automatic mark {number(score)}"
