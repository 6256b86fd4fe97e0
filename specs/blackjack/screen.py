"""Reads a run as rows on the screen, each with the cards that it shows or the question it asks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from harness import Call, Program, Prompt, Question, Text, on_screen, question_of, setting

from .cards import DEALER, DISPLAY, HIT_CHOICE, PLAY_CHOICE, PLAYER, is_hand, mentioned

_LONGEST_ROW = 1000  # so that no pattern can be made to take for ever
_A_NUMBER = r"\b(bet|chips|wager|stake|age|how (many|much|old))\b"
_OFFERS = setting("FIRST_PROMPT"), setting("AGAIN_PROMPT")
_QUESTIONS = [
    Question("hit", r"\b(hit|stand)\b|\bh\b.{1,8}\bs\b", HIT_CHOICE, (setting("HIT_PROMPT"),)),
    Question(
        "play",
        r"\by(es)?\b.{1,8}\bno?\b|(?<!to )\bplay\b|(like|want) to play",
        PLAY_CHOICE,
        _OFFERS,
    ),
]


@dataclass(frozen=True, slots=True)
class Row:
    written: str  # with its colours
    text: str
    cards: list[str]
    prompt: Prompt | None = None  # the one that ends it
    garbled: bool = False  # by a faulty display_hand, so `cards` is what it was asked to show
    by_stand_in: bool = False


def kind_of(prompt: Prompt) -> str | None:
    """What is being asked: "hit", "play", "other" or, if there is no telling, None."""
    if found := question_of(prompt, _QUESTIONS):
        return "other" if found == "pause" else found
    # A program that asks through its two functions would have used one of them for this.
    in_a_turn = prompt.within(PLAYER) and any(it.within(HIT_CHOICE) for it in prompt.run.prompts)
    wordless = prompt.text.strip() and not re.search(r"\w", prompt.line)
    aside = in_a_turn or wordless or prompt.within(DEALER)
    return (
        "other"
        if aside or re.search(rf"\b(name|continue)\b|{_A_NUMBER}", prompt.line.lower())
        else None
    )


def other_answer(prompt: Prompt) -> str:
    line = prompt.line.lower()
    if "name" not in line and re.search(_A_NUMBER, line):
        return next(iter(re.findall(r"[1-9]\d*", line)), "1")  # its own figure is likely allowed
    return "Sam" if "name" in line else ""


def rows_of(program: Program, events: Iterable[Text | Prompt | Call]) -> list[Row]:
    rows: list[Row] = []
    unfinished = ""
    absorbed: Call | None = None
    mistrusted = program.is_faulty(DISPLAY)
    for event in events:
        if isinstance(event, Call):
            hands = [arg for arg in event.args if is_hand(arg)] if event.name == DISPLAY else []
            # A further argument may be there to hide a card.
            if mistrusted and not event.stood_in and len(hands) == 1 and len(event.args) <= 2:
                text = " ".join((on_screen(unfinished) + event.output).split())
                rows.append(Row(text, text, list(hands[0]), garbled=True))
                unfinished, absorbed = "", event
        elif isinstance(event, Prompt) or not (event.is_stderr or _is_in(event, absorbed)):
            *whole, unfinished = (unfinished + event.text).split("\n")
            rows += (_row(it, _by_a_stand_in(event)) for it in whole)
            if isinstance(event, Prompt):
                asked, unfinished = _row(unfinished), ""
                rows.append(
                    Row(asked.written, asked.text, asked.cards, event, False, _by_a_stand_in(event))
                )
    return [*rows, _row(unfinished)] if unfinished else rows


def hands_shown(rows: Iterable[Row]) -> list[list[str]]:
    return [row.cards for row in rows if row.cards]


def remarks(rows: Iterable[Row]) -> list[str]:
    """Whatever is said that is neither a hand nor a prompt."""
    return [it.text.strip() for it in rows if it.text.strip() and not (it.cards or it.prompt)]


@lru_cache(maxsize=1024)
def _row(written: str, by_stand_in: bool = False) -> Row:
    text = on_screen(written)[:_LONGEST_ROW]
    return Row(written, text, mentioned(text), by_stand_in=by_stand_in)


def _by_a_stand_in(event: Text | Prompt) -> bool:
    """The other functions print the words that their callers give them."""
    call = event.inside
    while call and not (call.stood_in and call.name in (PLAYER, DEALER, HIT_CHOICE)):
        call = call.inside
    return call is not None


def _is_in(text: Text, call: Call | None) -> bool:
    inside = text.inside
    while inside and inside is not call:
        inside = inside.inside
    return inside is not None
