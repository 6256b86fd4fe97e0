"""Names each difference between two lines, so that one mistake is known again in another run.

A change of wording is named by the edit, whatever else its line says: "Hello Ann" for "Hello, Ann"
is the same symptom as "Hello Bob" for "Hello, Bob". A wrong number is named by how far out it is.
Any other wrong answer is named by the two lines.
"""

import ast
import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from harness.judge.comparing.aligning import likeness
from harness.judge.comparing.screens import Fact, Pair
from harness.judge.failure import Failure, Symptom

_NUMBER = re.compile(r"-?\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?")
_WORD = re.compile(r"[^\W\d]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|.")
_NEGATIONS = frozenset({"no", "not", "non", "never", "cannot", "t"})  # the last is from "isn't"
_LONGEST = 300  # characters of a line that are looked at
_NEARLY = 0.6
_MOST_SYMPTOMS = 20


class StrayLine(Failure):
    """A line that is no answer was printed. It is raised only where nothing else is wrong."""


@dataclass
class Tally:
    """Collects a comparison's symptoms, up to the first that may be the cause of all the rest."""

    reference: str  # its source
    symptoms: list[Symptom] = field(default_factory=list)
    is_partly_right: bool = False
    stray: StrayLine | None = None  # the first, which is not among the symptoms
    _has_diverged: bool = False

    def add(
        self, failure: Failure, *, is_particular: bool, is_harmless: bool = False, source: str = ""
    ) -> None:
        if not self._is_closed:
            self.symptoms.append(Symptom(failure, is_particular, source))
        self._has_diverged |= not is_harmless

    def add_lines(self, pairs: Sequence[Pair], where: str, *, shows_work: bool = True) -> None:
        """`where` starts each message. Without `shows_work`, a right line is no evidence."""
        if _is_reordered(pairs):
            wanted = "\n".join(filter(None, (_whole(it.expected) for it in pairs)))
            shown = "\n".join(filter(None, (_whole(it.actual) for it in pairs)))
            message = f"{where} the lines are in the wrong order."
            self.add(
                Failure(message, expected=wanted, actual=shown, cause="order"), is_particular=False
            )
        for pair in pairs:
            if pair.is_stray:
                self.stray = self.stray or StrayLine(
                    f"{where} {_described(pair)}.", expected="", actual=pair.actual, cause="stray"
                )
            elif pair.is_same:
                self.is_partly_right |= shows_work and not pair.is_prompt and bool(pair.expected)
            elif not self._is_closed:
                self._add_line(pair, where, shows_work)

    @property
    def _is_closed(self) -> bool:
        return self._has_diverged or len(self.symptoms) == _MOST_SYMPTOMS

    def _add_line(self, pair: Pair, where: str, shows_work: bool) -> None:
        change = _change(pair, _words_of(self.reference))
        self.is_partly_right |= shows_work and change.is_near
        failure = Failure(
            f"{where} {_described(pair)}.",
            expected=_whole(pair.expected),
            actual=_whole(pair.actual) or pair.shown_in,
            cause=change.name,
        )
        self.add(failure, is_particular=change.is_particular, is_harmless=change.is_harmless)


@dataclass(frozen=True)
class _Change:
    name: str
    is_particular: bool = False  # two mistakes would hardly both give it
    is_harmless: bool = False  # what follows can still be right
    is_near: bool = False  # the line has the right answer


def _is_reordered(pairs: Sequence[Pair]) -> bool:
    wanted = [it.expected for it in pairs if it.expected and not it.is_same]
    shown = [it.actual for it in pairs if it.actual and not it.is_same]
    return bool(wanted) and sorted(wanted) == sorted(shown)


def _whole(line: str | None) -> str:
    return line.line if isinstance(line, Fact) else line or ""


def _described(pair: Pair) -> str:
    if isinstance(pair.expected, Fact) or isinstance(pair.actual, Fact):
        if pair.expected is None:
            return f'"{pair.actual}" should not be shown'
        if pair.shown_in:
            return f'"{pair.expected}" is shown, but not in the form that is asked for'
        instead = f', and not "{pair.actual}"' if pair.actual else ""
        return f'"{pair.expected}" should be shown{instead}'
    if pair.is_prompt and pair.expected is not None:
        return "the prompt is missing" if pair.actual is None else "the prompt is not right"
    if pair.expected is None:
        return "there is a line that should not be there"
    return "a line is missing" if pair.actual is None else "a line is not right"


def _change(pair: Pair, known_words: frozenset[str]) -> _Change:
    """What kind of difference the two lines have, under a name that is the same in other runs."""
    expected, actual = ((it or "")[:_LONGEST] for it in (pair.expected, pair.actual))
    wanted, shown = (_NUMBER.sub("0", it) for it in (expected, actual))
    if pair.is_prompt:
        return _Change(f"prompt {wanted!r} {shown!r}", True, True)
    if pair.actual is None:
        return _Change(f"missing {wanted!r}", is_harmless=True)
    if pair.expected is None:
        start = " ".join(shown.split()[:2]).partition(":")[0]
        return _Change(f"extra {start!r}", True, True)
    right, given = (numbers_in(it) for it in (expected, actual))
    if wanted == shown and len(right) == len(given):
        if all(map(_rounds_alike, right, given)):
            return _Change("digits", True, True, True)
        errors = {str(b - a) for a, b in zip(right, given, strict=True) if a != b}
        return _Change(f"out by {sorted(errors)} in {wanted!r}", True)
    edits = _edits(wanted, shown)
    gone, new = ({*_WORD.findall(" ".join(it).casefold())} for it in zip(*edits, strict=True))
    # One of the reference's words for another is a wrong answer, as "lower" is for "higher".
    is_wording = gone <= known_words and (gone == new or not new <= known_words)
    # So is a word left out, unless the line's numbers are its answer and it still means the same.
    is_wording |= bool(right) and not new and gone <= known_words - _NEGATIONS
    is_spacing = "".join(expected.split()).casefold() == "".join(actual.split()).casefold()
    # In a line with no number and none of those words, the case or the spacing may be the answer.
    is_worded = bool(right or known_words.intersection(_WORD.findall(expected.casefold())))
    if is_worded and (is_spacing or (is_wording and right == given)):
        is_near = likeness(expected, actual) >= _NEARLY or bool(right)
        name = "letter case" if expected.casefold() == actual.casefold() else f"wording {edits}"
        return _Change(name, True, True, is_near)
    return _Change(f"answer {expected!r} {actual!r}")


def numbers_in(line: str) -> list[Decimal]:
    return [Decimal(it.replace(",", "")) for it in _NUMBER.findall(line)]


def _rounds_alike(one: Decimal, other: Decimal) -> bool:
    """Whether they are one number, written to more or fewer places."""
    places = max(int(it.as_tuple().exponent) for it in (one, other))
    return one == other or (places < 0 and 2 * abs(one - other) <= Decimal(10) ** places)


def wording_edits(expected: str, actual: str) -> set[tuple[str, str]]:
    """What was changed into what, apart from numbers."""
    return {*_edits(*(_NUMBER.sub("0", it[:_LONGEST]) for it in (expected, actual)))} - {("", "")}


def _edits(before: str, after: str) -> list[tuple[str, str]]:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    steps = difflib.SequenceMatcher(None, old, new, False).get_opcodes()
    edits = (("".join(old[a:b]), "".join(new[c:d])) for it, a, b, c, d in steps if it != "equal")
    return sorted(set(edits)) or [("", "")]


@cache
def _words_of(source: str) -> frozenset[str]:
    """Those in a program's strings, leaving out its docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    unused = {it.value for it in nodes if isinstance(it, ast.Expr)}
    values = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in unused)
    text = " ".join(it for it in values if isinstance(it, str))
    return frozenset(_WORD.findall(text.casefold()))
