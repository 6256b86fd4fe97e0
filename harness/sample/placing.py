"""Decides which of a sample's lines belong to which message, whatever their words.

Prompts, and lines whose ending the reference fixes, pair up by themselves. They cut the sample into
gaps. A line in a gap belongs to the message that is printed in just the gaps where that line is.
Where the sample is too short to tell, the words decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache

from harness.sample.lines import SampleLine, by_turn, likeness
from harness.sample.slots import Slot
from harness.text import spaced

_LONGEST_GAP = 60  # lines; sharing them out takes quadratic time
_A_TRY = 0.5  # how alike two lines must be for one to be a try at the other
Placed = tuple[Slot, list[SampleLine]]


@dataclass(frozen=True)
class Expected:
    """What is known of the messages beforehand."""

    texts: Mapping[str, str]  # as the assignment has them now
    blanks: Mapping[str, Sequence[str]]  # by message, all that it may have
    needed: Mapping[str, set[str]]  # by message, the blanks that it must have
    required: set[str]  # the messages that cannot be removed
    clues: Mapping[str, str]  # by message or blank, a pattern for words that it is likely to have

    def clue(self, name: str, text: str) -> re.Match[str] | None:
        return re.search(self.clues[name], text, re.I | re.M) if name in self.clues else None


@dataclass
class _Gap:
    """The messages that come between two fixed lines, and the sample's lines there."""

    slots: list[Slot] = field(default_factory=list)
    lines: list[SampleLine] = field(default_factory=list)
    prompt: SampleLine | None = None  # the line that ends it, if its last slot is a prompt
    is_cut_short: bool = False  # the sample stops before the program does


def placed(
    runs: Sequence[tuple[Sequence[SampleLine], Sequence[Slot], bool]], expected: Expected
) -> list[Placed]:
    """Gives each message that the reference prints its lines of the sample.

    Each run is its lines, the reference's, and whether the reference got to its end.
    """
    found: list[Placed] = []
    gaps: list[_Gap] = []
    for lines, slots, is_whole in runs:
        turns = (by_turn([it.key for it in each]) for each in (lines, slots))
        for theirs, ours in zip(*turns, strict=False):
            gaps += _gaps([lines[at] for at in theirs], [slots[at] for at in ours], found)
        gaps[-1].is_cut_short = not is_whole
    evidence = _Evidence(gaps)
    for gap in gaps:
        shared = _shared_out(gap, evidence, expected)
        while gap.is_cut_short and shared and not shared[-1][1]:
            shared.pop()
        found += shared
    return found


def _gaps(lines: list[SampleLine], slots: list[Slot], fixed: list[Placed]) -> Iterator[_Gap]:
    """The gaps of one turn. The lines that pair up by their endings are added to `fixed`."""
    prompt = lines.pop() if lines and lines[-1].key and slots and slots[-1].key else None
    tails = sorted({it.tail for it in slots if it.tail}, key=len, reverse=True)
    ours = [it.tail or at for at, it in enumerate(slots)]
    theirs = [next((it for it in tails if _ends_with(line, it)), None) for line in lines]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    start = their_start = 0
    for at, their_at in ((it.a + n, it.b + n) for it in blocks for n in range(it.size)):
        slot, line = slots[at], lines[their_at]
        label = line.text.rsplit(maxsplit=len(slot.tail.split()))[0]
        if slot.message and spaced(line.text) != slot.tail:
            fixed.append((slot, [replace(line, text=label, blanks_above=0)]))
        yield _gap(slots[start:at], lines[their_start:their_at], theirs[their_start:their_at])
        start, their_start = at + 1, their_at + 1
    yield replace(_gap(slots[start:], lines[their_start:], theirs[their_start:]), prompt=prompt)


def _ends_with(line: SampleLine, tail: str) -> bool:
    return f" {spaced(line.text)}".endswith(f" {tail}")


def _gap(slots: list[Slot], lines: list[SampleLine], tails: list[str | None]) -> _Gap:
    """Makes a gap, leaving out any line that is a garbled copy of one that the reference fixes."""
    fixed = [it.tail for it in slots if it.tail]
    loose = [
        line
        for line, tail in zip(lines, tails, strict=True)
        if tail is None and all(likeness(line.text, it) < _A_TRY for it in fixed)
    ]
    return _Gap([it for it in slots if not it.tail], loose[:_LONGEST_GAP])


class _Evidence:
    """The gaps that each line, and each message, is found in."""

    def __init__(self, gaps: list[_Gap]) -> None:
        self._gaps: defaultdict[Hashable, set[int]] = defaultdict(set)
        self._texts: defaultdict[str, set[str]] = defaultdict(set)  # by shape
        for number, gap in enumerate(gaps):
            for line in gap.lines:
                self._texts[line.shape].add(spaced(line.text))
            keys = [key for slot in gap.slots for key in _kinds(slot)]
            for key in () if gap.is_cut_short and len(gaps) > 1 and not gap.lines else keys:
                self._gaps[key].add(number)
            for key in _identities(gap.lines):
                self._gaps[key].add(number)

    def fit(self, line: Hashable, slot: Slot) -> float | None:
        """A score for how well a line's gaps agree with a message's.

        None unless the line is there most times that the message is.
        """
        fits = []
        for ours, theirs in ((self._gaps[it], self._gaps[line]) for it in _kinds(slot)):
            if (both := len(ours & theirs)) > len(ours) / 2:
                fits.append(
                    5 * (ours == theirs) + 5 * both / len(ours) + 10 * both / len(ours | theirs)
                )
        return max(fits, default=None)

    def varies(self, line: SampleLine) -> bool:
        """Whether it is also found with other numbers, which takes a message with a blank."""
        return len(self._texts[line.shape]) > 1

    def tells(self, line: Hashable, slot: Slot) -> bool:
        """Whether it comes only with the message that fills this slot's blank."""
        return bool(slot.inner and self._gaps[line] <= self._gaps[slot.inner[1]])


def _kinds(slot: Slot) -> list[Hashable]:
    """The keys under which a slot's gaps are counted: its message, and any that fills its blank."""
    return [slot.message, *([slot.inner[1], (slot.message, slot.inner[1])] if slot.inner else [])]


def _identities(lines: list[SampleLine]) -> Iterator[Hashable]:
    """A key for each line: its shape, and how many of that shape have come so far.

    A row of dashes may come several times in a gap, from different messages.
    """
    seen = Counter[str]()
    for line in lines:
        seen[line.shape] += 1
        yield line.shape, seen[line.shape]


def _shared_out(gap: _Gap, evidence: _Evidence, expected: Expected) -> list[Placed]:
    """The best way to give each slot, in order, a stretch of the lines. Some may be left over."""
    keys = list(_identities(gap.lines))
    table = [[evidence.fit(key, slot) for slot in gap.slots] for key in keys]
    fitting = [at for at, fits in enumerate(table) if any(fits)]
    lines, fits = [gap.lines[at] for at in fitting], [table[at] for at in fitting]

    @cache
    def best(start: int, turn: int) -> tuple[float, list[Placed]]:
        if turn == len(gap.slots):
            return 0, []
        slot, ways, score = gap.slots[turn], [], 0.0
        ending = [gap.prompt] if gap.prompt and slot.key else []
        for stop in range(start, len(lines) + 1):
            own = lines[start:stop]
            if not ending or stop == len(lines):
                words = 0.0 if ending else _by_words(slot, own, gap.slots, expected)
                words += 3 * any(evidence.tells(keys[at], slot) for at in fitting[start:stop])
                words -= 4 * sum(map(evidence.varies, own)) * (not slot.values)
                later, rest = best(stop, turn + 1)
                ways.append((score + words + later, [(slot, own + ending), *rest]))
            if stop == len(lines) or not (fit := fits[stop][turn]):
                break
            score += fit
        skipping = [best(start + 1, turn)] if start < len(lines) else []
        return max([*reversed(ways), *skipping], key=lambda it: round(it[0], 6))

    return list(best(0, 0)[1])


def _by_words(slot: Slot, lines: list[SampleLine], others: list[Slot], expected: Expected) -> float:
    """How much these lines look like the message."""
    if not lines:
        return -4 * (slot.message in expected.required)
    text = "\n".join(it.text for it in lines)
    given = {blank for blank, it in slot.values.items() if it in re.findall(r"\d+", text)}
    has_clue = bool(expected.clue(slot.message, text))
    if needed := expected.needed[slot.message] & slot.values.keys():
        rivals = (it.message for it in others if it.values)
        if needed - given or (not has_clue and any(expected.clue(it, text) for it in rivals)):
            return -1000
    models = expected.texts[slot.message].strip().split("\n")
    alike = max(likeness(line.text, it) for line in lines for it in models)
    breaks = sum(it.blanks_above > 0 for it in lines[1:])
    added = (len(lines) - 1) * bool(slot.values or slot.inner)  # likelier a plain neighbour's
    filled = sum(
        not {*slot.values.values()}.isdisjoint(re.findall(r"\d+", it.text)) for it in lines
    )
    return 0.5 + has_clue + filled + 2 * alike * (alike > _A_TRY) - 0.3 * breaks - 0.1 * added
