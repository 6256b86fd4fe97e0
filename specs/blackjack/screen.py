"""A run as the lines on the screen, each with the cards that it shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from harness import Call, Program, Prompt, Text, on_screen

from .cards import is_hand, mentioned

_LONGEST_LINE = 1000  # so that no pattern can be made to take for ever


@dataclass(frozen=True, slots=True)
class Line:
    written: str  # with its colours
    text: str
    cards: list[str]
    prompt: Prompt | None = None  # the one that ends it
    garbled: bool = False  # by a faulty display_hand, so `cards` is what it was asked to show


def lines_of(program: Program, events: Iterable[Text | Prompt | Call]) -> list[Line]:
    lines: list[Line] = []
    unfinished = ""
    absorbed: Call | None = None
    mistrusted = program.is_faulty("display_hand")
    for event in events:
        if isinstance(event, Call):
            if mistrusted and event.name == "display_hand" and not event.stood_in:
                hands = [arg for arg in event.args if is_hand(arg)]
                # A further argument may be there to hide a card.
                if len(hands) == 1 and len(event.args) <= 2:
                    text = " ".join((on_screen(unfinished) + event.output).split())
                    lines.append(Line(text, text, list(hands[0]), garbled=True))
                    unfinished, absorbed = "", event
        elif isinstance(event, Prompt) or not (event.is_stderr or _is_in(event, absorbed)):
            *whole, unfinished = (unfinished + event.text).split("\n")
            lines += map(_line, whole)
            if isinstance(event, Prompt):
                asked = _line(unfinished)
                lines.append(Line(asked.written, asked.text, asked.cards, event))
                unfinished = ""
    return [*lines, _line(unfinished)] if unfinished else lines


def hands_shown(lines: Iterable[Line]) -> list[list[str]]:
    """Showing one hand twice running is a matter of wording, not of play."""
    hands: list[list[str]] = []
    for line in lines:
        if line.cards and hands[-1:] != [line.cards]:
            hands.append(line.cards)
    return hands


def remarks(lines: Iterable[Line]) -> list[str]:
    """Whatever is said that is neither a hand nor a prompt."""
    return [it.text.strip() for it in lines if it.text.strip() and not (it.cards or it.prompt)]


@lru_cache(maxsize=1024)
def _line(written: str) -> Line:
    text = on_screen(written)[:_LONGEST_LINE]
    return Line(written, text, mentioned(text))


def _is_in(text: Text, call: Call | None) -> bool:
    inside = text.inside
    while inside and inside is not call:
        inside = inside.inside
    return inside is not None
