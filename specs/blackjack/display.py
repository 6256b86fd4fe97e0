"""Checks display_hand, the one line whose format the assignment itself fixes."""

import re
from dataclasses import dataclass
from functools import partial

from harness import (
    Failure,
    Program,
    Run,
    Undecided,
    check,
    diagnosis,
    must_call,
    remembered,
    uncompared_value,
)

from .cards import DECK, DISPLAY, SUITS, TOTAL, hand_line, mentioned, total

_PLAYER, _DEALER = "\nPlayer's hand is", "Dealer's hand is"
_SUIT = r"(?i:heart|diamond|spade|club)"
_NAMED = re.compile(rf"([^\W_]+?) *of *([A-Za-z]+)|([^\W_]+)[^\w:|]{{1,3}}({_SUIT}s?)")
Case = tuple[str, tuple[str, ...]]
CASES: list[Case] = [
    (_PLAYER, ("9C", "4D")),
    (_DEALER, ("KS",)),
    (_DEALER, ("TH",)),
    ("The test hand is", ("AH", "7S")),
    (_PLAYER, ("5S", "5H", "AC")),
    *((_DEALER, DECK[start::7]) for start in range(7)),
]


@dataclass(frozen=True)
class Shown:
    text: str
    hand: tuple[str, ...]
    run: Run

    @property
    def given(self) -> dict[str, str]:
        return {}

    @property
    def line(self) -> str:
        return self.run.output.rstrip().lstrip("\n")

    @property
    def names(self) -> list[tuple[str, str]]:
        """Each card's face and suit, as the program spells them."""
        return [(a or c, b or d) for a, b, c, d in _NAMED.findall(self.line)]

    def require(self, holds: object, problem: str, degree: str | None = None) -> None:
        if not holds:
            right = hand_line(self.text, self.hand).lstrip("\n")
            message = f"{self.run.label} {problem}."
            raise Failure(message, expected=right, actual=self.line, degree=degree, seen=self.run)


@remembered
def _displayed(program: Program, case: Case) -> Shown:
    return Shown(*case, program.call(DISPLAY, case[0], list(case[1]), strict=False))


def _finished(program: Program, case: Case) -> Shown:
    if not (shown := _displayed(program, case)).run.ended_well:
        raise Undecided("It did not finish.")
    return shown


def _all(program: Program) -> list[Shown]:
    finished = [it for case in CASES if (it := _displayed(program, case)).run.ended_well]
    return finished or [_finished(program, CASES[0])]


@check(DISPLAY, costs=10)
def shows_the_hand(program: Program) -> None:
    """Prints the hand that it is given.

    Print the text, the total and then the cards, all on one line.
    """
    finished = (it for case in CASES if (it := _displayed(program, case)).run.ended_well)
    if not any(it.names or mentioned(it.line) or re.search(r"\d", it.line) for it in finished):
        program.require_end((first := _displayed(program, CASES[0])).run)
        first.require(False, "did not show the hand")


@check(DISPLAY, costs=3, needs=shows_the_hand, cases=CASES)
def any_hand(program: Program, case: Case) -> None:
    """Copes with any cards, and any number of them.

    The dealer's first hand has one card, and a hand can grow to ten or more.
    """
    program.require_end(_displayed(program, case).run)


rule = partial(check, DISPLAY, cases=CASES, observe=_finished, needs=shows_the_hand)


@rule(costs=3)
def text_first(shown: Shown) -> None:
    """Starts with the text that it is given.

    The caller says whose hand it is, through the first parameter.
    """
    shown.require(shown.line.lstrip().startswith(shown.text.strip()), "did not start with its text")


@rule(costs=2.5)
def shows_total(shown: Shown) -> None:
    """Shows the hand's total.

    The total comes after the text and before the colon.
    """
    found = re.search(rf"(?<!\d){total(shown.hand)}(?!\d| of)", shown.line)
    shown.require(found, "did not show the hand's total")


@check(DISPLAY, costs={"shows codes such as KS": 5, "suits as letters": 3}, needs=shows_the_hand)
def in_words(program: Program) -> None:
    """Spells the cards out in words.

    Turn each code into words, so that KS is shown as K of Spades.
    """
    shown = _all(program)
    degree = "suits as letters" if any(it.names for it in shown) else "shows codes such as KS"
    shown[0].require(any(re.search(_SUIT, it.line) for it in shown), "named no suit", degree)


@rule(costs=4, needs=in_words)
def every_card(shown: Shown) -> None:
    """Shows each card of the hand once.

    Loop over the whole hand, and add each card's name to the line.
    """
    shown.require(len(shown.names) == len(shown.hand), "did not show each card once")


@rule(costs=2, needs=every_card)
def faces(shown: Shown) -> None:
    """Shows the faces in order, as A, 2 to 10, J, Q and K.

    T is only how the card module spells a ten. On the screen it is 10.
    """
    right = [card[0].replace("T", "10") for card in shown.hand]
    shown.require([face for face, _ in shown.names] == right, "did not give the right faces")


@check(DISPLAY, costs={"several wrong": 2, "one wrong": 1}, needs=every_card)
def suits(program: Program) -> None:
    """Names the suits Hearts, Diamonds, Spades and Clubs.

    Check the name that each of H, D, S and C is turned into.
    """
    wrong = {}
    for shown in reversed(_all(program)):
        named = [suit for _, suit in shown.names]
        # The order of the cards is judged with their faces.
        if sorted(named) != sorted(SUITS[card[1]] for card in shown.hand):
            pairs = zip(shown.hand, named, strict=False)
            wrong.update({card[1]: shown for card, suit in pairs if suit != SUITS[card[1]]})
    for shown in sorted(wrong.values(), key=lambda it: len(it.hand)):
        shown.require(False, "misnamed a suit", "several wrong" if len(wrong) > 1 else "one wrong")


@check(
    DISPLAY,
    costs={"several lines": 2, "a bar or colon": 1, "only spacing": 0.5},
    needs=every_card,
    cases=CASES,
)
def layout(program: Program, case: Case) -> None:
    """Puts a colon after the total, and bars between the cards, on one line.

    Compare the two lines character by character. print puts a space between its arguments.
    """
    shown = _finished(program, case)
    line = _NAMED.sub(lambda it: "#" if " of " in it[0] else "?", shown.line)
    right = re.sub(r"\w+ of \w+", "#", hand_line(*case).lstrip("\n"))
    # The text, the total and the names have requirements of their own.
    if program.breaks(text_first.id) or program.breaks(shows_total.id):
        line, right = (re.sub(r"^[^#?]*", "", it) for it in (line, right))
    degree = "several lines" if "\n" in line else "a bar or colon"
    degree = "only spacing" if line.replace(" ", "") == right.replace(" ", "") else degree
    shown.require(line == right, "did not lay the line out as the assignment does", degree)
    shown.require(
        shown.run.output.rstrip(" ").endswith("\n"), "did not end its line", "a bar or colon"
    )
    breaks = shown.run.written.count("\n") == 1 + ("\n" in shown.text)
    shown.require(
        breaks or not program.settings["exact"], "printed other blank lines", "only spacing"
    )


@rule(costs=1)
def only_shows(shown: Shown) -> str | None:
    """Returns nothing, and leaves the hand as it was.

    Build the names in a new list or string.
    """
    if (after := shown.run.call.args_after[1]) != list(shown.hand):
        return f"changed the hand to {after!r}"
    return None if shown.run.returned is None else f"returned {shown.run.returned!r}"


calls = must_call(DISPLAY, TOTAL, lambda it: [_displayed(it, CASES[0]).run], needs=shows_total)


@diagnosis(layout)
def bar_after_the_last_card(program: Program) -> bool:
    """There is a bar after the last card.

    Bars go between cards, so a hand has one bar fewer than it has cards.
    """
    return all(it.line.endswith("|") for it in _all(program))


uncompared = uncompared_value(every_card, faces, suits)
