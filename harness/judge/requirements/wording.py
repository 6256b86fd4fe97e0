"""Compares what a program prints with a sample, message by message.

Each message counts once however often it is printed, and all the differences are one finding. A
message that no run could show is looked for in the source, whole or in parts.
"""

import ast
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from harness.judge.failure import Failure
from harness.judge.program import Program
from harness.judge.requirements.assembling import can_be_assembled
from harness.results import Difference, Place
from harness.runner.observation import Run
from harness.runner.screen import on_screen
from harness.text import spaced

_CLEARLY_MEANT = 0.4  # how alike two lines must be for one to be a try at the other
_A_TYPO = 0.9
_MOST_EXTRA_LINES = 300  # comparing takes quadratic time
_MOST_EXTRAS_SHOWN = 4
# For each degree: the share of the marks that it costs, and the most wrong messages that it covers,
# as a number or as a share of them all. A typo counts as half a message.
_DEGREES = {
    "one typo": (0.05, 0.5, 0.0),
    "one line": (0.1, 1, 0.0),
    "two or three lines": (0.2, 3, 0.0),
    "a few lines": (0.3, 5, 0.0),
    "many lines": (0.4, 5, 0.45),
    "most lines": (0.65, 5, 0.75),
    "nearly all": (0.9, math.inf, 1.0),
}
_BLANK = re.compile(r"\{([^\W\d]\w*)(?:[:!][^{}]*)?\}")
_NO_OUTPUT = "no output at all"
_Kind = Literal["typo", "reworded", "missing", "extra", "out of order"]


class Line(NamedTuple):
    text: str
    is_prompt: bool = False
    is_own: bool = True  # False where a stand-in chose the words


class _Screens(NamedTuple):
    """One run's lines, beside the reference's."""

    run: Run
    expected: list[str]
    actual: list[str]
    occasion: str


class _Row(NamedTuple):
    difference: Difference
    seen: _Screens | None = None  # None for one that was found in the source


class Wording:
    """`messages` has the sample's messages by name, each with its {blanks}.

    An empty one is not in the sample. Those in `free` may be worded in any way, or left out.
    """

    def __init__(
        self, program: Program, messages: Mapping[str, str], free: Collection[str] = ()
    ) -> None:
        self._program = program
        self._messages = {name: text for name, text in messages.items() if text.strip()}
        self._free = set(free)
        self._shown: set[str] = set()
        self._compared: list[_Screens] = []
        self._wrong: dict[str, _Row] = {}  # by message
        self._extra: dict[str, _Row] = {}

    @staticmethod
    def costs(marks: float) -> dict[str, float]:
        return {degree: share * marks for degree, (share, *_) in _DEGREES.items()} | {
            _NO_OUTPUT: marks
        }

    @staticmethod
    def match(template: str, line: str) -> re.Match[str] | None:
        """Whether a line is this message, with anything in its blanks."""
        return _pattern(template).fullmatch(spaced(line))

    def compare(
        self, run: Run, expected: Sequence[Line], actual: Sequence[Line], occasion: str = ""
    ) -> None:
        """Add a run that played rightly, with the reference's lines and its own.

        `occasion` tells this run from the others, such as "after a draw".
        """
        actual = actual[: len(expected) + _MOST_EXTRA_LINES]
        ours, theirs = [it.text for it in expected], [it.text for it in actual]
        self._compared.append(screens := _Screens(run, ours, theirs, occasion))
        borrowed = {it.text for it in actual if not it.is_own}
        matcher = SequenceMatcher(None, ours, theirs, False)
        changes = [("equal", 0, len(ours), 0, len(ours))] if ours == theirs else None
        for kind, start, stop, their_start, their_stop in changes or matcher.get_opcodes():
            wanted, found = expected[start:stop], actual[their_start:their_stop]
            is_same = kind == "equal" or self._is_rewrapped(wanted, found)
            pairs = zip(wanted, wanted, strict=True) if is_same else _paired(wanted, found)
            free = [it for it in wanted if self._free.intersection(self._names(it.text))]
            for line, instead in pairs:
                if line in free or (free and line is None):
                    self._shown.update(self._names(line.text) if line else ())
                elif instead is None or instead.text not in borrowed:
                    before = ours[: expected.index(line, start)] if line else []
                    follows = next(filter(str.strip, reversed(before)), "").strip()
                    self._add(screens, line and line.text, instead and instead.text, follows)

    def require_same(self, excused: Collection[str] = (), *, final: bool = False) -> None:
        """`excused` has the messages whose absence another finding has paid for."""
        for name in self._messages:
            lines = () if name in self._shown | self._free else _lines(self._messages[name])
            if difference := next(filter(None, map(self._in_the_source, lines)), None):
                self._wrong[name] = _Row(difference)
        unpaid = {
            name: row
            for name, row in self._wrong.items()
            if name not in excused or (row.seen and row.difference.kind in ("typo", "reworded"))
        }
        # With so much of the output never written, the other findings no longer pay for it.
        is_bare = len(self._wrong) - len(unpaid) > len(self._messages) / 2
        # A line that holds two messages is one row, and so is one that is also printed needlessly.
        wrong = {it.difference: it for it in (self._wrong if is_bare else unpaid).values()}
        listed = {it.actual for it in wrong if it.kind in ("typo", "reworded")}
        extra = [it for it in self._extra.values() if it.difference.actual not in listed]
        extra = extra[:_MOST_EXTRAS_SHOWN]
        if not (rows := [*wrong.values(), *extra]):
            return
        size = sum(0.5 if it.kind == "typo" else 1 for it in {it for it, _ in unpaid.values()})
        size = max(size + (len(extra) + 1) // 2, _DEGREES["a few lines"][1] * is_bare)
        count = "One line differs" if len(rows) == 1 else f"{len(rows)} lines differ"
        raise Failure(
            f"{count} from the sample output.",
            seen=next((it.seen.run for it in rows if it.seen), None),
            degree=self._degree(size, len(self._messages) - len(self._wrong) + len(unpaid)),
            final=final,
            differences=list(map(self._with_its_occasion, rows)),
        )

    def _with_its_occasion(self, row: _Row) -> Difference:
        """A line that differs in every run needs none."""
        difference, seen = row
        if difference.expected:
            is_usual = all(difference.expected in it.expected for it in self._compared)
        else:
            is_usual = all(difference.actual in it.actual for it in self._compared)
        return replace(difference, occasion=seen.occasion) if seen and not is_usual else difference

    def _is_rewrapped(self, wanted: Sequence[Line], found: Sequence[Line]) -> bool:
        """Whether lines of one message are run together. A pasted sample may have wrapped it."""
        if self._program.settings.get("exact") or len(wanted) <= len(found):
            return False
        ours, theirs = (" ".join(it.text for it in lines) for lines in (wanted, found))
        return ours == theirs and len({tuple(self._names(it.text)[:1]) for it in wanted}) == 1

    def _degree(self, size: float, among: int) -> str:
        is_all_absent = all(not it.actual for it, _ in self._wrong.values())
        if is_all_absent and len(self._wrong) >= len(self._messages):
            return _NO_OUTPUT
        return next(
            name for name, (_, most, share) in _DEGREES.items() if size <= max(most, share * among)
        )

    def _add(self, seen: _Screens, line: str | None, instead: str | None, follows: str) -> None:
        """Notes one expected line beside what was printed instead. Either may be absent."""
        ours, theirs = seen.expected, seen.actual
        if line is None:
            assert instead is not None
            if theirs.count(instead) > ours.count(instead):
                row = Difference(expected="", actual=instead, kind="extra", place=self._at(instead))
                # Lines that one print statement makes count once.
                source = self._names(instead)[:1] or row.place or re.sub(r"\w+", "", instead)
                self._extra.setdefault(str(source), _Row(row, seen))
            return
        names = self._names(line)
        self._shown.update(names)
        if line == instead:
            return
        if instead is None:
            is_elsewhere = theirs.count(line) >= ours.count(line)
            kind: _Kind = "out of order" if is_elsewhere else "missing"
            row = Difference(expected=line, actual=line * is_elsewhere, kind=kind, follows=follows)
            self._wrong.setdefault(next(iter(names), ""), _Row(row, seen))
            return
        outer, *inner = names or [""]
        for name in inner:  # a message that fills a blank in this line
            template = next(
                it for it in _lines(self._messages[outer]) if self.match(it, on_screen(line))
            )
            sample, found = (self.match(template, it) for it in (line, instead))
            if (text := spaced(self._messages[name])) in instead:
                continue
            if not found and any(text in it for it in self._strings()):
                continue  # the program has those words for another line, so only this one is wrong
            if sample and found:
                filled = found.groups()[sample.groups().index(text)]
                self._wrong.setdefault(name, _Row(self._difference(text, filled), seen))
                return
            self._wrong.setdefault(name, _Row(self._difference(line, instead), seen))
        self._wrong.setdefault(outer, _Row(self._difference(line, instead), seen))

    def _difference(self, line: str, instead: str) -> Difference:
        is_typo = _words(line) == _words(instead) or _likeness(line, instead) >= _A_TYPO
        kind: _Kind = "typo" if is_typo else "reworded"
        return Difference(expected=line, actual=instead, kind=kind, place=self._at(instead))

    def _names(self, line: str) -> list[str]:
        return _names(tuple(self._messages.items()), line)

    def _strings(self) -> dict[str, ast.AST]:
        nodes = (it for it in self._program.source.nodes if isinstance(it, ast.Constant))
        return {
            spaced(line): node
            for node in nodes
            if isinstance(node.value, str)
            for line in node.value.split("\n")
        }

    def _at(self, line: str) -> Place | None:
        """The string in the source that makes up most of a printed line."""
        strings = self._strings() if line else {}
        inside = [it for it in strings if len(it) > 3 and it in spaced(line)]
        return self._program.source.place(strings[max(inside, key=len)]) if inside else None

    def _in_the_source(self, template: str) -> Difference | None:
        strings = self._strings()
        pieces = [it.strip() for it in _BLANK.split(template)[::2] if it.strip()]
        absent = (piece for piece in pieces if not any(piece in it for it in strings))
        if all(can_be_assembled(piece, strings) for piece in absent):
            return None
        closest = max(strings, key=lambda it: _likeness(template, it), default="")
        is_typo = _likeness(template, closest) >= _A_TYPO and closest not in template
        # What stands round its words may be worked out, as `center` does with dashes.
        words = " ".join(map(_words, strings))
        if (len(pieces) > 1 or not is_typo) and all(_words(it) in words for it in pieces):
            return None
        shown = _BLANK.sub("...", template)
        if _likeness(template, closest) < 1.5 * _CLEARLY_MEANT or self._names(closest):
            return Difference(expected=shown, actual="", kind="missing")
        return self._difference(shown, closest)


def _paired(
    wanted: Sequence[Line], found: Sequence[Line]
) -> Iterator[tuple[Line | None, Line | None]]:
    """The likest first, and then what is left in order. A prompt pairs only with a prompt."""
    scores = [
        (_likeness(one.text, other.text), -ours, -theirs)
        for ours, one in enumerate(wanted)
        for theirs, other in enumerate(found)
        if one.is_prompt == other.is_prompt
    ]
    partners: dict[int, int] = {}
    for _, ours, theirs in sorted(
        scores, key=lambda it: (it[0] * (it[0] >= _CLEARLY_MEANT), *it[1:]), reverse=True
    ):
        if -ours not in partners and -theirs not in partners.values():
            partners[-ours] = -theirs
    for at, line in enumerate(wanted):
        yield line, found[partners[at]] if at in partners else None
    yield from ((None, line) for at, line in enumerate(found) if at not in partners.values())


@lru_cache(maxsize=4096)
def _names(messages: tuple[tuple[str, str], ...], line: str) -> list[str]:
    """The message that a line is, and then any that fills one of its blanks."""
    readings = []
    for name, template in messages:
        for found in filter(None, (Wording.match(it, on_screen(line)) for it in _lines(template))):
            inner = [it for it, text in messages if spaced(text) in found.groups()]
            known = {spaced(text) for it, text in messages if it in inner}
            unexplained = sum(len(it) for it in found.groups() if it not in known)
            if unexplained < len(found[0]):  # a blank alone would fit any line
                readings.append((unexplained, [name, *inner]))
    return min(readings, key=lambda it: it[0], default=(0, []))[1]


def _lines(template: str) -> list[str]:
    return [spaced(it) for it in template.split("\n") if it.strip()]


@lru_cache(maxsize=256)
def _pattern(template: str) -> re.Pattern[str]:
    first, *rest = _BLANK.split(spaced(template))
    pattern = _literal(first) if rest else re.escape(first)
    for blank, after in zip(rest[::2], rest[1::2], strict=True):
        pattern += ".+?" if f"(?P<{blank}>" in pattern else f"(?P<{blank}>.+?)"
        pattern += _literal(after)
    return re.compile(pattern)


def _literal(text: str) -> str:
    """Beside a blank, a brace is written twice."""
    return re.escape(re.sub(r"([{}])\1", r"\1", text))


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other[:200].lower()).ratio()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.lower()))
