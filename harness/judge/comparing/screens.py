"""Pairs the lines of a screen with those that were expected, a turn at a time.

A turn is what is shown up to one read of the keyboard, or after the last. Runs, examples and
dialogue files are all compared here.
"""

import fnmatch
import glob
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from harness.judge.comparing.aligning import likeness, side_by_side
from harness.judge.failure import SpecError
from harness.judge.rubric import Rubric
from harness.judge.tables import about_pattern
from harness.runner.observation import Event, Prompt, Text
from harness.runner.screen import on_screen
from harness.text import spaced

WILDCARD = "..."
_MOST_ALIGNED = 100  # lines, from the first that differs
_LONGEST = 300  # characters of a line that are looked at closely
_ALIKE = 0.5
_ASKS = re.compile(r"[:?>]\s*$|^\s*(please|enter|type|input|choose|pick|select)\b", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_LONG_FLOAT = re.compile(r"(?<![\w.])\d+\.\d{12,17}(?![\w.]\d|\w)")


@dataclass(frozen=True)
class Leniency:
    """What does not count in a screen."""

    free_prompts: bool = False
    extra_lines: bool = False
    ignore_case: bool = False
    exact: bool = False  # blank lines, spaces and colour count
    only: tuple[str, ...] = ()  # patterns for all that does count
    wildcards: bool = False  # in what is expected
    is_drawn: bool = False  # a person drew it, down to each digit and the line that is typed on
    strays: Literal["wrong", "priced", "free"] = "wrong"  # extra lines that are no answer
    is_stray: Callable[[str], bool] | None = None  # tells those, where they are set apart

    @property
    def sets_strays_apart(self) -> bool:
        """That takes whole lines, where an extra one counts but spoils no layout."""
        return self.strays != "wrong" and not (self.extra_lines or self.exact or self.only)

    @property
    def frees_refusals(self) -> bool:
        """Whether `only` describes the answers, and any other words may be a student's own."""
        return bool(self.only) and self.strays == "free"

    def plain(self, line: str) -> str:
        """The form in which a line is compared."""
        if not (self.exact or self.is_drawn):
            line = _LONG_FLOAT.sub(lambda it: repr(float(f"{float(it[0]):.11g}")), line)
        return line.casefold() if self.ignore_case else line

    def fits(self, expected: str, actual: str) -> bool:
        if expected == actual:
            return True
        expected, actual = self.plain(expected), self.plain(actual)
        if not (self.wildcards and WILDCARD in expected):
            return expected == actual
        return fnmatch.fnmatchcase(actual, "*".join(map(glob.escape, expected.split(WILDCARD))))

    def is_gap(self, expected: str) -> bool:
        """Whether it stands for any number of lines."""
        return self.wildcards and expected.strip() == WILDCARD


def leniency_of(rubric: Rubric, **changes: Any) -> Leniency:
    """The rubric's options, but for those of the `changes` that are not None."""

    def option(name: str) -> Any:
        return getattr(rubric, name) if changes.get(name) is None else changes[name]

    frees_strays = option("extra_lines") == "messages"
    prices_strays = rubric.stray_lines is not None and changes.get("extra_lines") is None
    for name in ("prompts",) if frees_strays else ("prompts", "extra_lines"):
        if option(name) not in ("free", "match"):
            raise SpecError(f'{name}: give "free" or "match", not {option(name)!r}.')
    for problem in filter(None, map(about_pattern, option("only"))):
        raise SpecError(f"only: {problem}")
    is_exact = changes.get("exact") is None and bool(rubric.settings.get("exact"))
    return Leniency(
        free_prompts=option("prompts") == "free",
        extra_lines=option("extra_lines") == "free",
        ignore_case=option("ignore_case"),
        exact=option("exact") or is_exact,
        only=tuple(option("only")),
        strays="free" if frees_strays else "priced" if prices_strays else "wrong",
    )


@dataclass(frozen=True)
class Turn:
    printed: str
    prompt: str | None = None  # what was passed to input(); None if nothing was read
    key: str | None = None

    @property
    def waits(self) -> bool:
        return self.prompt is not None


class Fact(str):
    """What a pattern under `only` found. It is compared as a line is."""

    line: str  # all of the line that it was found in


@dataclass(frozen=True)
class Pair:
    """Two lines that stand in the same place. One that is None is not there."""

    expected: str | None
    actual: str | None
    is_same: bool = False
    is_prompt: bool = False
    shown_in: str = ""  # of a missing fact: a line that has it, but that no pattern fits
    is_stray: bool = False  # an extra line that is no answer. It has `is_same` too


def turns_of(events: Iterable[Event], *, stderr: bool = False, message: bool = True) -> list[Turn]:
    """`message` is that of sys.exit. The last turn may be a prompt that was never answered."""
    turns, printed = [], list[str]()
    for event in events:
        if isinstance(event, Prompt):
            turns.append(Turn("".join(printed), event.text, event.key))
            printed = []
        elif isinstance(event, Text):
            is_hidden = (event.is_stderr and not stderr) or (event.is_exit_message and not message)
            printed.append("" if is_hidden else event.text)
    return turns if turns and turns[-1].key is None else [*turns, Turn("".join(printed))]


def paired(
    expected: Sequence[Turn], actual: Sequence[Turn], leniency: Leniency
) -> list[list[Pair]]:
    """For each turn that both have."""
    wanted = [_required_lines(turn, leniency) for turn in expected]
    output = {_without_digits(leniency.plain(line)) for lines in wanted for line in lines}
    turns = []
    for model, lines, turn in zip(expected, wanted, actual, strict=False):
        readings = _readings(turn, model, lines, output, leniency)
        pairs = min((paired_lines(lines, it, leniency) for it in readings), key=differences)
        if model.waits and pairs and _last_line(model).strip() and not _frees_prompts(leniency):
            pairs = _with_prompt_marked(pairs)
        if leniency.only:
            pairs = [_with_sighting(it, turn, leniency) for it in pairs]
        turns.append(pairs)
    return turns


def lines_of(turn: Turn, leniency: Leniency) -> list[str]:
    text = turn.printed + (turn.prompt or "")
    if leniency.only:
        return _facts(text, leniency)
    if leniency.exact and turn.waits:
        *whole, last = text.split("\n")
        return [*(line.rstrip() for line in whole), last]
    if leniency.exact:
        return [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []
    lines = [spaced(line) for line in on_screen(text).split("\n")]
    keeps_last = turn.waits and leniency.is_drawn and not leniency.free_prompts
    return [*filter(None, lines[:-1]), *(lines[-1:] if lines[-1] or keeps_last else ())]


def paired_lines(wanted: Sequence[str], shown: Sequence[str], leniency: Leniency) -> list[Pair]:
    if _all_fit(wanted, shown, leniency):
        return [Pair(line, line, is_same=True) for line in wanted if not leniency.is_gap(line)]
    if leniency.extra_lines or any(WILDCARD in line for line in wanted if leniency.wildcards):
        return list(_in_order(wanted, shown, leniency))
    pairs = list(_aligned(wanted, shown, leniency))
    strays = {*filter(leniency.is_stray, {*shown} - {*wanted})} if leniency.is_stray else set()
    if not strays:
        return pairs
    rest = list(_aligned(wanted, [it for it in shown if it not in strays], leniency))
    rest.append(Pair(None, next(it for it in shown if it in strays), is_same=True, is_stray=True))
    # A misspelt line looks stray too, and is better shown beside the line that it was meant for.
    pairs = [it for it in pairs if it.expected is not None or it.actual not in strays]
    return pairs if 0 < differences(pairs)[0] <= differences(rest)[0] else rest


def differences(pairs: Sequence[Pair]) -> tuple[int, int]:
    """How many lines are wrong, and how many are stray."""
    return sum(not it.is_same for it in pairs), sum(it.is_stray for it in pairs)


def _frees_prompts(leniency: Leniency) -> bool:
    return leniency.free_prompts or bool(leniency.only)


def _with_prompt_marked(pairs: list[Pair]) -> list[Pair]:
    last = max(at for at, it in enumerate(pairs) if it.expected is not None or not at)
    return [*pairs[:last], replace(pairs[last], is_prompt=True), *pairs[last + 1 :]]


def _with_sighting(pair: Pair, turn: Turn, leniency: Leniency) -> Pair:
    """So that nobody is told to show what is there on the screen."""
    if pair.expected is None or pair.actual is not None:
        return pair
    whole = re.compile(rf"(?<![\w.-]){re.escape(pair.expected)}(?!\w|\.\d)")
    lines = filter(whole.search, on_screen(turn.printed).split("\n"))
    unread = (it for it in lines if not _facts(it, leniency))
    return replace(pair, shown_in=next(unread, "").strip()[:_LONGEST])


def _last_line(turn: Turn) -> str:
    return on_screen(turn.printed + (turn.prompt or "")).rpartition("\n")[2]


def _without_digits(line: str) -> str:
    return re.sub(r"-?\d[\d.,]*", "0", line)


def _facts(text: str, leniency: Leniency) -> list[str]:
    """What the patterns find, or else their groups, in the order in which it is shown."""
    text, flags = on_screen(text), re.MULTILINE | (re.IGNORECASE if leniency.ignore_case else 0)
    found = (it for pattern in leniency.only for it in re.finditer(pattern, text, flags))
    facts = []
    for match in sorted(found, key=re.Match.span):
        fact = Fact(spaced(" ".join(filter(None, match.groups())) or match[0]))
        before = text[max(0, match.start() - _LONGEST) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + _LONGEST].partition("\n")[0]
        fact.line = f"{before}{match[0]}{after}".strip()
        facts.append(fact)
    return list(filter(None, facts))


def _prompt_of(turn: Turn, leniency: Leniency) -> list[str]:
    """The lines that are certainly prompt: the unfinished one, and what was passed to input()."""
    return lines_of(Turn(turn.printed.rpartition("\n")[2], turn.prompt), leniency)


def _required_lines(turn: Turn, leniency: Leniency) -> list[str]:
    lines = lines_of(turn, leniency)
    if leniency.only or not (leniency.free_prompts and turn.waits):
        return lines
    prompt = _prompt_of(turn, leniency)
    lines = lines[: len(lines) - len(prompt)]
    is_printed = not _LETTER.search("".join(prompt)) and lines and _ASKS.search(lines[-1])
    return lines[:-1] if is_printed else lines


def _readings(
    turn: Turn, model: Turn, wanted: list[str], output: set[str], leniency: Leniency
) -> Iterator[list[str]]:
    """A turn's lines, without each part that could be its prompt. The likeliest comes first."""
    lines = lines_of(turn, leniency)
    if leniency.only or not (leniency.free_prompts and turn.waits):
        yield lines
        return
    prompt = _prompt_of(turn, leniency)
    before = len(lines) - len(prompt)
    yield lines[:before]
    shortest = min(before, len(lines) - (len(lines_of(model, leniency)) - len(wanted)))
    if before and _without_digits(leniency.plain(lines[before - 1])) in output:
        shortest = before  # that is an answer, even if it is not due here
    elif not _LETTER.search("".join(prompt)):
        shortest = min(shortest, before - 1)
    for length in range(max(0, shortest), min(len(lines), before + _MOST_ALIGNED) + 1):
        yield lines[:length]
    # The last of the output may have the prompt after it, on its line.
    if wanted and prompt and leniency.plain(lines[-1]).startswith(leniency.plain(wanted[-1]) + " "):
        yield [*lines[:-1], wanted[-1]]


def _all_fit(wanted: Sequence[str], shown: Sequence[str], leniency: Leniency) -> bool:
    if leniency.extra_lines:
        left = iter(shown)
        return all(
            leniency.is_gap(it) or any(leniency.fits(it, line) for line in left) for it in wanted
        )
    reached = [0]  # each number of the lines shown that could be accounted for by now
    for line in wanted:
        if leniency.is_gap(line):
            reached = list(range(reached[0], len(shown) + 1))
        else:
            reached = [
                at + 1 for at in reached if at < len(shown) and leniency.fits(line, shown[at])
            ]
        if not reached:
            return False
    return len(shown) in reached


def _in_order(wanted: Sequence[str], shown: Sequence[str], leniency: Leniency) -> Iterator[Pair]:
    """Looks for each line in turn, passing over others where that is allowed."""
    at, may_skip, missed = 0, leniency.extra_lines, 0
    for number, line in enumerate(wanted):
        if leniency.is_gap(line):
            may_skip = True
            continue
        places = range(at, len(shown) if may_skip else min(at + 1, len(shown)))
        found = next((it for it in places if leniency.fits(line, shown[it])), None)
        if found is not None:
            yield Pair(line, shown[found], is_same=True)
            at = found + 1
        elif may_skip:
            later = wanted[number + 1 : number + _MOST_ALIGNED]
            spare = [it for it in shown[at : at + _MOST_ALIGNED] if it not in later]
            alike = [it for it in spare if len(spare) == 1 or likeness(line, it) >= _ALIKE]
            yield Pair(line, max(alike, key=partial(likeness, line), default=None))
        else:
            yield Pair(line, shown[at] if places else None)
            at += 1
        may_skip = leniency.extra_lines
        if (missed := missed + (found is None)) == _MOST_ALIGNED:
            return
    yield from (Pair(None, line) for line in ([] if may_skip else shown[at : at + _MOST_ALIGNED]))


def _aligned(wanted: Sequence[str], shown: Sequence[str], leniency: Leniency) -> Iterator[Pair]:
    """Pairs the lines as a diff would."""
    start = 0
    while start < min(len(wanted), len(shown)) and leniency.fits(wanted[start], shown[start]):
        yield Pair(wanted[start], shown[start], is_same=True)
        start += 1
    wanted, shown = (it[start : start + _MOST_ALIGNED] for it in (wanted, shown))
    yield from (Pair(*it) for it in side_by_side(wanted, shown, leniency.plain))
