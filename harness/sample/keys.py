"""Finds what was typed in a sample that does not mark it, and leaves out the invalid tries."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from harness.sample.lines import SampleLine
from harness.text import spaced

_MARKED = re.compile(r"(?:\[\[(\w*)\]\]|\*\*(\w+)\*\*|<(\w)>)$")
_ENTER = re.compile(r" *([↵⏎]|[<\[](enter|return)[>\]])$", re.IGNORECASE)
_ANY_ANSWER = re.compile(r"(.*[?:>\])] ?)\s*\S{0,12}")
_GOES_ON = re.compile(r"(or|to|for|=|/) |\(\w")  # as a wrapped question does after its "h"
_MOST_LINES_OF_A_COMPLAINT = 3


def with_keys(
    lines: Sequence[SampleLine], questions: Sequence[Collection[str]], known: Collection[str]
) -> list[SampleLine]:
    """The lines, with each typed key split from its prompt.

    `questions` has the valid keys of each question, and `known` the lines already expected.

    A question that took several tries becomes one line: its first words, and its last key.
    """
    valid = {key for keys in questions for key in keys}
    typed = list(_typed([_without_key_markup(it) for it in lines], valid))
    prompts = {spaced(it.text) for it in typed if it.key} | set(map(spaced, known))
    kept: list[SampleLine] = []
    for line in typed:
        keys = next((it for it in questions if line.key in set(it)), ())
        while keys and (tried := _last_try(kept, keys, line, prompts)):
            line = replace(tried[1], key=line.key)
            del kept[tried[0] :]
        kept.append(line)
    return kept


def _without_key_markup(line: SampleLine) -> SampleLine:
    text = _MARKED.sub(lambda it: "".join(filter(None, it.groups())), _ENTER.sub("", line.text))
    return replace(line, text=text.rstrip())


def _typed(lines: list[SampleLine], valid: Collection[str]) -> Iterator[SampleLine]:
    """Splits off each valid key that ends a line, or that stands alone on the next."""
    either = "|".join(map(re.escape, valid))
    # After a mere space, it may be the prompt's own "h or s" that has been wrapped.
    ending = re.compile(rf"(.*(?:[?:>\])] *|(?<!\bor)(?<![=/,|]) +))({either})", re.IGNORECASE)
    alone = [it.text.strip().lower() if it.text.strip().lower() in valid else None for it in lines]
    for line, own, next_key, after in zip(
        lines, alone, [*alone[1:], None], [*lines[1:], None], strict=False
    ):
        found = ending.fullmatch(line.text)
        goes_on = re.search(r"\w \w$", line.text) and after and _GOES_ON.match(after.text.strip())
        if own:
            continue
        if next_key:
            yield replace(line, text=f"{line.text} ", key=next_key)
        elif found and found[1].strip() and not goes_on:
            yield replace(line, text=found[1], key=found[2].lower())
        else:
            yield line


def _last_try(
    before: list[SampleLine], keys: Collection[str], valid: SampleLine, prompts: Collection[str]
) -> tuple[int, SampleLine] | None:
    """Where the same question was last given an invalid answer, and its words there."""
    offers = re.compile(r"\b.{1,16}\b".join(map(re.escape, keys)).join((r"\b", r"\b")), re.I)
    own = spaced(valid.text)
    for at in reversed(range(len(before))[-_MOST_LINES_OF_A_COMPLAINT - 1 :]):
        line = before[at]
        if line.key in set(keys) or (line.key and spaced(line.text) != own):
            return None
        if spaced(line.text).startswith(own):
            return at, replace(line, text=valid.text)
        found = _ANY_ANSWER.fullmatch(line.text)
        is_answered = found and line.text != found[1]
        if found and is_answered and (spaced(found[1]) in prompts or offers.search(found[1])):
            return at, replace(line, text=found[1])
    return None
