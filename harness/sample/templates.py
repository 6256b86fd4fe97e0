"""Turns the lines that were placed under each message into its text, with its {blanks}."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from harness.sample.lines import SampleLine, is_wrapped, likeness
from harness.sample.placing import Expected, Placed
from harness.sample.slots import Slot
from harness.text import shared_start, spaced

_WORD = r"[^\W_]+(?:['-][^\W_]+)*"
_TOKEN = re.compile(rf"\{{\w+\}}|\{{\{{|\}}\}}|{_WORD}(?: {_WORD}|, {_WORD})*[!.]*|\s+|.")
_Use = tuple[Slot, str]  # a message as it was printed once


@dataclass
class Learnt:
    texts: dict[str, str] = field(default_factory=dict)  # "" for a message that the sample lacks
    unsure: set[str] = field(default_factory=set)  # of those, the ones that are only a guess


def learnt(placed: Sequence[Placed], expected: Expected) -> Learnt:
    """The text of each message. One that no run of the sample would print is left out."""
    width = max((len(it.text) for _, lines in placed for it in lines), default=0)
    uses: defaultdict[str, list[_Use]] = defaultdict(list)
    for slot, lines in placed:
        uses[slot.message].append((slot, _joined(lines, width)))
    found = Learnt()
    for name in (it for it in expected.texts if it in uses):
        printed = [it for it in uses[name] if it[1]]
        if len(printed) <= len(uses[name]) / 2 and name not in expected.required:
            found.texts[name] = ""
        elif printed and expected.blanks[name]:
            _learn_blanks(name, printed, expected, found)
        elif printed:
            found.texts[name] = _commonest(text for _, text in printed)
    return found


def _joined(lines: Sequence[SampleLine], width: int) -> str:
    """The lines as one text, with those that the page wrapped joined up again."""
    text = ""
    for before, line in zip([None, *lines], lines, strict=False):
        if before and is_wrapped(before.text, line, width):
            text += " " + line.text.lstrip()
        else:
            text += "\n" * (line.blanks_above + bool(before)) + line.text
    return text


def _commonest(texts: Iterable[str]) -> str:
    """The commonest text: by its words first, and then by its spacing."""
    counts = Counter(texts)
    words = Counter(map(spaced, counts.elements()))
    return max(counts, key=lambda it: (words[spaced(it)], counts[it]))


def _learn_blanks(name: str, uses: list[_Use], expected: Expected, found: Learnt) -> None:
    """Adds the text of a message that has blanks to `found`."""
    by_inner: defaultdict[tuple[str, str] | None, list[str]] = defaultdict(list)
    uses = [(slot, re.sub(r"([{}])", r"\1\1", text)) for slot, text in uses]
    uses = _with_numbers_blank(uses, expected)
    # A number may stand for one blank beside one inner message, and for another beside the next.
    groups = (
        [it for it in uses if it[0].inner == inner]
        for inner in dict.fromkeys(it.inner for it, _ in uses)
    )
    for slot, text in (it for group in groups for it in _with_numbers_blank(group, expected)):
        if all(f"{{{it}}}" in text for it in expected.needed[name] & slot.values.keys()):
            by_inner[slot.inner].append(text)
    if None in by_inner:
        found.texts[name] = _commonest(by_inner[None])
    elif by_inner:
        ranked = sorted(filter(None, by_inner), key=lambda it: -len(by_inner[it]))
        texts = {inner: _commonest(by_inner[blank, inner]) for blank, inner in ranked}
        _learn_inner(name, f"{{{ranked[0][0]}}}", texts, expected, found)


def _with_numbers_blank(uses: list[_Use], expected: Expected) -> list[_Use]:
    """Puts a {blank} in place of each number that stands for one.

    A number is a blank if it has that blank's value. Where two would do, the words decide.
    """
    split = [(slot, re.split(r"(\d+)", text)) for slot, text in uses]
    for size in {len(pieces) for _, pieces in split}:
        alike = [(slot, pieces) for slot, pieces in split if len(pieces) == size]
        text = "".join(alike[0][1])
        clues = {blank: expected.clue(blank, text) for blank in alike[0][0].values}
        unused = sorted(clues, key=lambda it: clue.start() if (clue := clues[it]) else len(text))
        unused = [it for it in unused if f"{{{it}}}" not in text]
        for at in range(1, size, 2):
            varies = len({pieces[at] for _, pieces in alike}) > 1
            right = {it: sum(s.values[it] == pieces[at] for s, pieces in alike) for it in clues}
            blank = max([*unused, *clues] if varies else unused, key=right.__getitem__, default="")
            if right.get(blank, 0) > len(alike) / 2:
                unused = [it for it in unused if it != blank]
                for _, pieces in alike:
                    pieces[at] = f"{{{blank}}}"
    return [(slot, "".join(pieces)) for slot, pieces in split]


def _learn_inner(
    name: str, blank: str, texts: dict[str, str], expected: Expected, found: Learnt
) -> None:
    """Adds to `found` a message whose blank other messages fill, and those others.

    `texts` has the message as it is with each of the other messages that fill its blank.
    """
    known = {it: found.texts[it] for it in texts if it in found.texts}
    frames = [texts[it].rpartition(words) for it, words in known.items() if words in texts[it]]
    if frames:
        before, _, after = frames[0]
    elif known or not (frame := _frame(list(texts.values())) or _guessed_frame(texts, expected)):
        return
    else:
        before, after = frame
    is_second_hand = not frames and any(blank in it for it in found.texts.values())
    found.texts[name] = before + blank + after
    pattern = r"(.+?)".join(r"\s*".join(map(re.escape, it.split())) for it in (before, after))
    for inner in (it for it in texts if it not in known):
        filled = re.fullmatch(pattern, texts[inner].strip(), re.DOTALL)
        if filled and filled[1].strip() and not re.search("[{}]", filled[1]):
            found.texts[inner] = filled[1].strip()
            found.unsure.update([inner] * is_second_hand)


def _frame(texts: list[str]) -> tuple[str, str] | None:
    """What stands before and after the phrases in which the texts differ."""
    tokens = [_TOKEN.findall(it.strip()) for it in texts]
    plain = [[spaced(it) or " " for it in each] for each in tokens]
    start = shared_start(*plain)
    end = shared_start(*(each[start:][::-1] for each in plain))
    middles = ["".join(each[start : len(each) - end]) for each in tokens]
    if not all(it.strip() and "{" not in it for it in middles):
        return None
    return _around(texts[0], tokens[0], start, len(tokens[0]) - end)


def _guessed_frame(texts: dict[str, str], expected: Expected) -> tuple[str, str] | None:
    """From the commonest text alone: what stands round the phrase that is likest the message."""
    inner, text = next(iter(texts.items()))
    tokens = _TOKEN.findall(text.strip())
    scores = [
        (bool(expected.clue(inner, it)), likeness(it, expected.texts[inner]), at)
        for at, it in enumerate(tokens)
        if it[0].isalpha()
    ]
    return _around(text, tokens, max(scores)[2], max(scores)[2] + 1) if scores else None


def _around(text: str, tokens: list[str], start: int, stop: int) -> tuple[str, str]:
    indent = text[: len(text) - len(text.lstrip())]
    return indent + "".join(tokens[:start]), "".join(tokens[stop:])
