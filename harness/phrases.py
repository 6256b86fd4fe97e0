"""Phrases and figures that reports, review entries and messages share."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from harness.results import (
    Difference,
    Explanation,
    Flag,
    LineComment,
    NewPrice,
    Override,
    Place,
    Result,
    Settled,
)
from harness.text import printable

STAND_IN_MARK = "*"
HELD = "There is no mark yet: a person will look at this submission."
MISSING = "There is no mark: nothing was found to grade."
MANY_ALIKE = (
    "So many may be copies, or all be the code that was handed out. Their pairs are not listed."
)
NOTHING = "(nothing)"

_MOST_NAMED = 5
_RULES = {
    "break": "a break statement",
    "continue": "a continue statement",
    "exit": "a call that exits the program",
    "return-in-loop": "a return from inside a loop",
    "raise-out-of-loop": "an exception raised to leave a loop",
}
_REWRITES = {
    "break": "Put the reason for stopping in the loop's condition. In place of `while True:` and "
    "`if answer == 'n': break`, ask once before the loop and write `while answer != 'n':`. "
    "A `for` loop that stops early becomes a `while` loop with an index.",
    "continue": "Turn the test round, and put the rest of the loop's body under it. In place of "
    "`if skip: continue`, write `if not skip:` and indent what follows.",
    "exit": "Let the program reach its last line. Set a variable such as `playing = False`, test "
    "it in the loop's condition, `while playing:`, and put what must not run under an `else`.",
    "return-in-loop": "Keep the answer in a variable, let the loop's condition end the loop, as in "
    "`while not found:`, and write one `return` after it.",
    "raise-out-of-loop": "In place of the `raise`, set a variable such as `done = True`, and test "
    "it in the loop's condition, `while not done:`. The `try` round the loop can then go.",
}


def number(value: float) -> str:
    """A figure to at most two decimal places, with no zeros after the point."""
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def signed(change: float) -> str:
    return f"{'+' * (change > 0)}{number(change)}"


def mark(score: float | None) -> str:
    return "no mark" if score is None else number(score)


def count(amount: float, noun: str) -> str:
    """Such as "1 mark" or "2.5 marks"."""
    figure = number(amount)
    return f"{figure} {noun}" if figure == "1" else f"{figure} {noun}s"


def out_of(score: float, max_score: float) -> str:
    return f"{number(score)} / {number(max_score)}"


def listed(words: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def first_few(names: Sequence[str]) -> str:
    """The names as a list in words, with only a count of the rest if there are many."""
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return listed(names)


def one_line(text: str) -> str:
    """A name or id that cannot pass itself off as a further line of the report."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def who(submission: str, name: str) -> str:
    """A student's name, with the submission's id after it if that is different."""
    return one_line(f"{name} ({submission})" if name and name != submission else submission)


def where(place: Place) -> str:
    return f"{one_line(place.file)}, line {place.line}"


def places(found: Iterable[Place]) -> str:
    return "; ".join(map(where, found))


def context_of(row: Difference) -> str:
    """When a line that differs is printed, and where it goes, as far as those are known."""
    seen = f"Seen {row.occasion}." if row.occasion else ""
    goes = f'It goes after "{row.follows}".' if row.follows else ""
    return f"{seen} {goes}".strip()


def construct(rule: str) -> str:
    """What a rule bans, in words."""
    return _RULES.get(rule, rule)


def rule_title(rule: str) -> str:
    return f"Does not use {construct(rule)}"


def how_to_rewrite(rule: str) -> str:
    return _REWRITES.get(rule, "Rewrite the code without it.")


def flag_raised(flag: Flag) -> str:
    cost = "not allowed" if flag.penalised else "costs nothing"
    return f"{where(Place(flag.file, flag.line))}: {construct(flag.rule)} ({cost})"


def capitalised(text: str) -> str:
    """With a capital first, unless it is a name from the code."""
    return text if "_" in text else text[:1].upper() + text[1:]


def set_up(shown: Explanation) -> list[tuple[str, str]]:
    """The labelled values that an example starts from, and the keys that were typed."""
    rows = [(capitalised(label), value) for label, value in shown.given.items()]
    return [*rows, ("Keys typed", ", ".join(map(key_name, shown.keys)))] if shown.keys else rows


def key_name(key: str) -> str:
    """A typed line, in a form that is clear in a list."""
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
    meaning = "are its output, or yours with its result in them"
    marked = f" (lines marked {STAND_IN_MARK} {meaning})" * is_marked
    return f"Your program, with a working {listed(shown.stand_ins)} standing in{marked}"


def fails_even_so(names: Iterable[str]) -> str:
    return f"This happens even {given_working(names)}."


def lateness(result: Result) -> str:
    """A sentence on how late the work was. Empty if it was on time."""
    if result.days_late:
        return f"Handed in {count(result.days_late, 'day')} late."
    if not result.is_late:
        return ""
    if result.is_changed or result.unfinished or result.score is None:  # it may cost, or has
        return "Handed in late."
    return "Handed in late. Nothing has been taken off this mark for that."


def override_made(override: Override) -> str:
    return f"{override.item or 'total'} set to {number(override.score)}: {override.reason}"


def price_set(what: str, price: NewPrice) -> str:
    """Words that follow "A tutor", on a waiver or a new price."""
    done = f"set the price of {what} to {number(price.price)}" if price.price else f"waived {what}"
    was = "" if price.was is None else f", which had cost {number(price.was)}"
    return f"{done}{was}: {price.reason}"


def changes_by_tutors(result: Result) -> list[str]:
    titles = {each.id: f'"{each.title}"' for each in result.findings}
    titles |= {each.id: f'the comment "{each.text}"' for each in result.comments}
    titles |= {rule: f"the penalty for {construct(rule)}" for rule in result.penalties}
    changes = [
        f"A tutor {price_set(titles.get(name, 'the late penalty'), price)}"
        for name, price in result.new_prices.items()
    ]
    changes += [f"The checks marked a tutor's edited copy of {file}." for file in result.edits]
    changes += [
        f"{it.label}, {signed(it.marks)}: {it.reason}"
        for it in result.adjustments
        if it.kind in ("given", "edit", "adjust")
    ]
    return [*changes, *map(override_made, result.overrides)]


def still_to_mark(result: Result) -> str:
    """A sentence on what is not marked yet. Empty for a mark that is complete."""
    if not result.unfinished or result.score is None:
        return ""
    return f"This mark is not complete. Still to come: {listed(result.unfinished)}."


def comment_made(comment: LineComment) -> str:
    place = f"{where(comment.place)}: " if comment.place else ""
    cost = f" (costs {count(comment.cost, 'mark')})" if comment.cost else ""
    return f"{place}{comment.text}{cost}"


def date_and_time(time: datetime) -> str:
    """How every time is shown, such as "2027-03-08 17:00", with its zone if it has one."""
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()


def local_time(stored: str) -> str:
    """A time from the log of decisions or releases, on this machine's clock."""
    return date_and_time(datetime.fromisoformat(stored).astimezone().replace(tzinfo=None))


def settled_by(settled: Settled) -> str:
    why = f": {settled.reason}" if settled.reason else "."
    return f"Accepted by {settled.author}, {local_time(settled.time)}{why}"


def automatic_mark(score: float | None) -> str:
    return "no automatic mark" if score is None else f"automatic mark {number(score)}"
