"""display_hand: the one line whose format the assignment itself fixes."""

import re

from harness import Failure, Program, Run, Undecided, check, diagnosis, remembered

from .cards import DECK, hand_line, name, total

ITEM = "display_hand"
Case = tuple[str, tuple[str, ...]]
_PLAYER, _DEALER = "\nPlayer's hand is", "Dealer's hand is"
_OTHER_CARDS = [card for card in DECK if card[0] != "T"]
WITHOUT_TENS: list[Case] = [
    (_DEALER, ("KS",)),
    (_PLAYER, ("9C", "4D")),
    ("The test hand is", ("AH", "7S")),
    (_PLAYER, ("5S", "5H", "AC")),
    *((_DEALER, tuple(_OTHER_CARDS[start::7])) for start in range(7)),
]
WITH_TENS: list[Case] = [
    (_DEALER, ("TH",)),
    (_PLAYER, ("4D", "TS", "KD")),
    (_PLAYER, ("TC", "AS", "TD")),
]


@remembered
def _displayed(program: Program, case: Case) -> Run:
    return program.call(ITEM, case[0], list(case[1]), strict=False)


def _line(program: Program, case: Case) -> str:
    run = _displayed(program, case)
    program.require_end(run)
    return run.output.rstrip().lstrip("\n")


def _right_line(case: Case) -> str:
    return hand_line(*case).lstrip("\n")


def _wrong(program: Program, case: Case, problem: str, cause: str = "line") -> Failure:
    run, line = _displayed(program, case), _line(program, case)
    message = f"{run.label} {problem if line else 'printed nothing'}."
    return Failure(
        message, expected=_right_line(case), actual=line, cause=cause if line else "line"
    )


@check(ITEM, cases=WITHOUT_TENS)
def text_first(program: Program, case: Case) -> None:
    """Starts with the text that it is given."""
    if not _line(program, case).startswith(case[0].strip()):
        raise _wrong(program, case, "did not start with the text that it was given")


@check(ITEM, cases=WITHOUT_TENS)
def shows_total(program: Program, case: Case) -> None:
    """Shows the hand's total."""
    if not re.search(rf"(?<!\d){total(case[1])}(?!\d| of)", _line(program, case)):
        raise _wrong(program, case, "did not show the hand's total")


@check(ITEM, cases=WITHOUT_TENS, weight=2)
def names_cards(program: Program, case: Case) -> None:
    """Names every card, in order."""
    places = [_line(program, case).find(name(card)) for card in case[1]]
    if min(places) < 0 or places != sorted(places):
        raise _wrong(program, case, "did not name its cards as the assignment does")


@check(ITEM, cases=WITH_TENS, weight=1.5)
def tens(program: Program, case: Case) -> None:
    """Shows a ten as 10."""
    line = _line(program, case)
    if not all(name(card) in line for card in case[1] if card[0] == "T"):
        named = name(WITHOUT_TENS[0][1][0]) in _line(program, WITHOUT_TENS[0])
        raise _wrong(program, case, "did not show the ten as 10", "tens" if named else "line")


@check(ITEM, cases=WITHOUT_TENS + WITH_TENS, weight=2.5)
def layout(program: Program, case: Case) -> None:
    """Lays the line out exactly."""
    line = _line(program, case)
    if case in WITH_TENS and not all(name(card) in line for card in case[1]):
        raise Undecided("Its tens are misnamed.")
    if line != _right_line(case):
        raise _wrong(program, case, "did not print the line exactly as the assignment does")
    run = _displayed(program, case)
    if not run.output.rstrip(" ").endswith("\n"):
        raise Failure(f"{run.label} did not end its line, so the next output would join it.")
    if program.settings["exact"] and run.written.strip(" ").count("\n") != 1 + ("\n" in case[0]):
        raise _wrong(program, case, "printed other blank lines than those in its text")


@check(ITEM, cases=WITHOUT_TENS + WITH_TENS)
def only_shows(program: Program, case: Case) -> None:
    """Returns nothing, and leaves the hand as it was."""
    run = _displayed(program, case)
    if not run.ended_well or not re.search(r"\d", run.output):
        raise Undecided("It shows nothing.")
    if run.returned is not None:
        raise Failure(f"{run.label} returned {run.returned!r}. It should return nothing.")
    if (after := run.call.args_after[1]) != list(case[1]):
        before = repr(list(case[1]))
        raise Failure(f"{run.label} changed the hand.", expected=before, actual=repr(after))


@check(ITEM, cases=WITHOUT_TENS[1:3])
def calls_get_hand_total(program: Program, case: Case) -> None:
    """Calls get_hand_total."""
    run = _displayed(program, case)
    if not run.calls_to("get_hand_total"):
        if not program.defines("get_hand_total"):
            raise Undecided("There is no get_hand_total to call.")
        program.require_end(run)
        raise Failure(f"{run.label} did not call get_hand_total, as the assignment requires.")


def _always(program: Program, pattern: str, cases: list[Case] = WITHOUT_TENS) -> bool:
    return all(re.search(pattern, _line(program, case)) for case in cases)


@diagnosis(ITEM)
def ten_shown_as_t(program: Program) -> bool:
    """A ten is shown as T.

    T is only how the card module spells it. On the screen the card is "10 of Spades".
    """
    return _always(program, r"\bT of", WITH_TENS)


@diagnosis(ITEM)
def space_before_colon(program: Program) -> bool:
    """There is a space between the total and the colon.

    The colon follows the total directly. Remember that print puts a space between its arguments.
    """
    return _always(program, r"\d +:")


@diagnosis(ITEM)
def bar_after_the_last_card(program: Program) -> bool:
    """There is a bar after the last card.

    Bars go between cards, so a hand has one bar fewer than it has cards.
    """
    return _always(program, r"\|$")


@diagnosis(ITEM)
def raw_list(program: Program) -> bool:
    """The list itself is printed.

    Each card has to be turned into words, with its suit spelt out.
    """
    return all(repr(list(case[1])) in _line(program, case) for case in WITHOUT_TENS)


@diagnosis(ITEM)
def returns_the_line(program: Program) -> bool:
    """The line is returned, not printed.

    This function's job is to put the line on the screen. It returns nothing.
    """
    runs = [_displayed(program, case) for case in WITHOUT_TENS]
    return all(it.ended_well and isinstance(it.returned, str) and not it.output for it in runs)
