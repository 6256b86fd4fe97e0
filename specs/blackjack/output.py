"""Wording: each message of the sample is one check, however many games print it."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from harness import Failure, Program, Undecided, check, on_screen, remembered

from .cards import BLACKJACK, LOWEST_STAND, total
from .dialogues import STACKED, Dialogue, Round, smaller
from .games import with_games
from .referee import VERDICTS, given, pattern, shows_one_card, sound, wrong_count
from .screen import Line
from .table import Game, played

ITEM = "output"
EXTRA = "EXTRA"
_HANDS = ("DEALER_HAND", "PLAYER_HAND")
_SUMMARY = ("GAMES_PLAYED", "GAMES_WON", "GAMES_LOST", "GAMES_DRAWN", "GOODBYE")
_MOST_EXTRA_LINES = 300  # comparing takes quadratic time
_CLEARLY_MEANT = 0.4  # how alike two lines must be for one to be a try at the other


def _played_out(game: Round) -> bool:
    return not any(game.blackjacks)


def _always(game: Round) -> bool:
    return True


# Each message's title, and the rounds that print it.
MESSAGES: dict[str, tuple[str, Callable[[Round], bool]]] = {
    "FIRST_PROMPT": ("The first question", _always),
    "START": ("The line that starts a game", _always),
    "DEALER_HAND": ("The dealer's hand", _always),
    "PLAYER_HAND": ("The player's hand", _always),
    "HIT_PROMPT": ("The question to hit or stand", _played_out),
    "CANNOT_STAND": (
        "The refusal to stand",
        lambda it: _played_out(it) and it.early_stands and total(it.player[:2]) < LOWEST_STAND,
    ),
    "PLAYER_BUSTS": ("The player's bust", lambda it: total(it.player) > BLACKJACK),
    "DEALER_BUSTS": ("The dealer's bust", lambda it: total(it.dealer) > BLACKJACK),
    "RESULT": ("The line with both totals", _played_out),
    "PLAYER_WINS": ("The words for a win", lambda it: it.outcome == "win"),
    "DEALER_WINS": ("The words for a loss", lambda it: it.outcome == "lose"),
    "PUSH": ("The words for a push", lambda it: it.outcome == "tie"),
    "TWO_BLACKJACKS": ("The line for two Blackjacks", lambda it: all(it.blackjacks)),
    "BLACKJACK_RESULT": ("The result of a Blackjack", lambda it: any(it.blackjacks)),
    "END": ("The line that ends a game", _always),
    "AFTER_GAME": ("The remark after a game", _always),
    "AGAIN_PROMPT": ("The question to play again", _always),
    "GAMES_PLAYED": ("The number of games", _always),
    "GAMES_WON": ("The number won", _always),
    "GAMES_LOST": ("The number lost", _always),
    "GAMES_DRAWN": ("The number drawn", _always),
    "GOODBYE": ("The last line", _always),
}


@dataclass(frozen=True)
class Slip:
    expected: str
    actual: str


def _comparable(program: Program, game: Game) -> Iterator[Line]:
    """The lines that the sample settles: not a banner, nor what follows an invalid key."""
    skipped: set[int] = set()
    previous = -1
    for at, line in enumerate(game.lines):
        if line.prompt is game.first and line.prompt:
            spoken = [n for n in range(previous + 1, at + 1) if game.lines[n].text.strip()]
            wanted = len(program.wording["FIRST_PROMPT"].strip().split("\n"))
            skipped.update(range(spoken[-wanted:][0] if spoken else at))
        elif line.prompt in game.asides:
            skipped.update(range(previous + 1, at + 1))
        elif line.prompt in game.repeats:
            spoken = [n for n in range(previous + 1, at + 1) if game.lines[n].text.strip()]
            skipped.update(range(spoken[0] + 1 if len(spoken) > 1 else previous + 1, at + 1))
        previous = at if line.prompt else previous
    return (line for at, line in enumerate(game.lines) if at not in skipped)


def _texts(program: Program, game: Game, loose_hands: bool) -> list[str]:
    exact, texts = program.settings["exact"], list[str]()
    labels = [program.wording[key].strip() for key in _HANDS]
    late_card, lone_cards = 3 not in game.habits.order, set[str]()
    for line in _comparable(program, game):
        if line.prompt and line.prompt not in game.held:
            lone_cards.clear()
        text = " ".join(line.text.split())
        label = next((it for it in labels if " ".join(it.split()) in text), None)
        if label and line.cards and loose_hands:
            if late_card and len(line.cards) == 1:  # a dealer with one card shows it a second time
                if line.cards[0] in lone_cards:
                    continue
                lone_cards.add(line.cards[0])
            text = label
        elif exact:
            text = line.written.rstrip() if line.cards or not line.prompt else line.written
        elif line.cards:
            text = line.text.rstrip()
        if text or (exact and not line.garbled):
            texts.append(text)
    return texts


@remembered
def _slips(program: Program, dialogue: Dialogue) -> dict[str, Slip] | None:
    """By message, the first difference from the reference. None if the play was wrong."""
    try:
        game = sound(program, dialogue)
    except Undecided:
        return None
    # What a hand line holds is display_hand's affair if that is faulty, and play's if that is.
    loose = program.is_faulty("display_hand") and not program.is_replaced("display_hand")
    gives_away = shows_one_card(game) or shows_one_card(played(program, STACKED["a push"]))
    loose = loose or bool(gives_away) or 3 not in game.habits.order
    reference = program.reference
    expected = _texts(reference, played(reference, dialogue), loose)
    actual = _texts(program, game, loose)[: len(expected) + _MOST_EXTRA_LINES]
    if wrong_count(program, game):
        expected, actual = ([re.sub(r"\d+", "N", it) for it in its] for its in (expected, actual))
    slips: dict[str, Slip] = {}
    changes = (
        [] if expected == actual else SequenceMatcher(None, expected, actual, False).get_opcodes()
    )
    for kind, start, stop, their_start, their_stop in changes:
        if kind == "equal":
            continue
        wanted, found = expected[start:stop], actual[their_start:their_stop]
        for line, instead in _paired(wanted, found):
            for message in _blamed(program, line, instead):
                slips.setdefault(message, Slip(line, instead))
        moved = [line for line in found if actual.count(line) == expected.count(line)]
        if not wanted and len(moved) < len(found):
            slips.setdefault(EXTRA, Slip("", found[0]))
    return slips


def _paired(wanted: list[str], found: list[str]) -> Iterator[tuple[str, str]]:
    if len(wanted) == len(found):
        yield from zip(wanted, found, strict=True)
        return
    for line in wanted:
        near = [it for it in found if 4 * len(it) >= len(line)]  # or it is too short to be meant
        closest = max(near or found[:1], key=lambda it: _likeness(line, it), default="")
        yield (
            line,
            closest if len(wanted) == 1 or _likeness(line, closest) >= _CLEARLY_MEANT else "",
        )


@lru_cache(maxsize=2048)
def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other[:200].lower()).ratio()


@remembered
def _blamed(program: Program, line: str, instead: str) -> list[str]:
    """The messages that make up a line of the sample, and that its replacement gets wrong."""
    wording, text = program.wording, " ".join(on_screen(line).split())
    for key in _HANDS:
        if text.startswith(" ".join(wording[key].split())):
            return [key]
    for key in [key for key in MESSAGES if key not in VERDICTS.values()]:
        for part in filter(str.strip, wording[key].split("\n")):
            if not (found := pattern(part).fullmatch(text)):
                continue
            verdict = found.groupdict().get("verdict")
            words = [it for it in VERDICTS.values() if wording[it].strip() == verdict]
            if not verdict or not instead or verdict in instead:
                return [key]
            return words if pattern(part).fullmatch(" ".join(instead.split())) else [key, *words]
    return [EXTRA]  # a blank line, when those count


def _message(program: Program, case: tuple[str, Dialogue | None]) -> None:
    key, dialogue = case
    if dialogue is None:
        return _is_there_at_all(program, key)
    slips, game = _slips(program, dialogue), played(program, dialogue)
    cut_short = not game.end or not game.run.ended_well or game.run.slips
    if key == "FIRST_PROMPT" and game.habits.unasked:
        raise Undecided("It is never asked, which is a fault of play.")
    if slips is None or (cut_short and key in (*_SUMMARY, "AGAIN_PROMPT", "AFTER_GAME")):
        raise Undecided("No game was played rightly enough to show this.")
    if not (slip := slips.get(key)):
        return None
    if key == EXTRA:
        problem = "The program prints a line that is not in the sample."
        problem = problem if slip.actual.strip() else "The blank lines differ from the sample's."
    else:
        problem = (
            f"{MESSAGES[key][0]} {'differs from the sample' if slip.actual else 'is missing'}."
        )
    reworded = re.sub(r"\w*\d|None", "", slip.expected) != re.sub(r"\w*\d|None", "", slip.actual)
    raise Failure(
        problem,
        expected=slip.expected,
        actual=slip.actual,
        given=given(game),
        seen=game.run,
        at=_written_at(program, slip.actual),
        cause=key,
        within=["get_play_choice"] if key in ("FIRST_PROMPT", "AGAIN_PROMPT") else [],
        # A stand-in's right words must not cover for the student's own.
        final=key in ("HIT_PROMPT", "CANNOT_STAND", "PLAYER_BUSTS", "DEALER_BUSTS")
        and reworded
        and _likeness(slip.expected, slip.actual) >= _CLEARLY_MEANT,
    )


def _written_at(program: Program, line: str) -> ast.AST | None:
    """The string in the source that makes up most of a printed line."""
    strings = [it for it in program.source.nodes if isinstance(it, ast.Constant)]
    pieces = {it: " ".join(it.value.split()) for it in strings if isinstance(it.value, str)}
    inside = [it for it, text in pieces.items() if len(text) > 3 and text in line]
    return max(inside, key=lambda it: len(pieces[it]), default=None)


def _is_there_at_all(program: Program, key: str) -> None:
    """When play is too wrong to compare, right words in the source or on the screen still count."""
    pieces = [
        it.strip() for it in re.split(r"\{\w+\}|\n", program.wording.get(key, "")) if it.strip()
    ]
    screens = [played(program, STACKED[name]).run.output for name in ("a push", "the player busts")]
    places = [" ".join(it.split()) for it in (program.source.text.replace("\\'", "'"), *screens)]
    if not pieces or not any(
        all(" ".join(it.split()) in place for it in pieces) for place in places
    ):
        raise Undecided("This was never printed.")


def _cases(key: str) -> Callable[[int], list[tuple[str, Dialogue | None]]]:
    shows = MESSAGES[key][1] if key in MESSAGES else _always
    return lambda seed: [
        *((key, each) for each in with_games(seed) if any(map(shows, each.rounds))),
        (key, None),
    ]


def _smaller(case: tuple[str, Dialogue]) -> Iterator[tuple[str, Dialogue]]:
    return ((case[0], each) for each in smaller(case[1]))


messages = [
    check(ITEM, cases=_cases(key), shrink=_smaller, name=key, title=title)(_message)
    for key, (title, _) in {**MESSAGES, EXTRA: ("No lines beyond the sample's", _always)}.items()
]
