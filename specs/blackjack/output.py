"""Checks the wording, by comparing the games that were played rightly with the reference's."""

import re
from collections.abc import Iterator

from harness import Line, Program, Undecided, Wording, check, setting

from .cards import BLACKJACK, DEALER, DISPLAY, FUNCTIONS, HIT_CHOICE, PLAYER, total
from .dialogues import WIN, Dialogue, dialogue_of, one_of_each_kind
from .driving import Game, played
from .messages import BLACKJACKS, COUNTS, FREE, LINES, RESULTS, VERDICTS, spaced, totals_in
from .referee import Judged, refereed
from .screen import Row

_HANDS = ("DEALER_HAND", "PLAYER_HAND")
_COUNTS = [*COUNTS.values(), "SUMMARY"]
_IS_OFFICIAL: bool = setting("confirmed")
_LIMITS = (f"{PLAYER}.lowest-stand", f"{PLAYER}.refuses-a-low-stand")
_AFTER = ["AFTER_GAME", "AGAIN_PROMPT", *_COUNTS, "GOODBYE"]
# A requirement that is not met has paid for the messages that it would have printed.
_PAID_FOR = {
    f"{HIT_CHOICE}.prompts": ["HIT_PROMPT"],
    f"{PLAYER}.refuses-a-low-stand": ["CANNOT_STAND"],
    f"{PLAYER}.announces-bust": ["PLAYER_BUSTS"],
    f"{DEALER}.announces-bust": ["DEALER_BUSTS"],
    "program.shows-the-players-hand": ["PLAYER_HAND"],
    "program.hidden-card": ["DEALER_HAND"],
    "program.winner": ["RESULT", *VERDICTS.values(), *RESULTS.values()],
    "program.push": ["PUSH", RESULTS["tie"]],
    "program.blackjack": ["BLACKJACK_RESULT", *BLACKJACKS.values()],
    "program.two-blackjacks": ["TWO_BLACKJACKS", BLACKJACKS["tie"]],
    "program.plays-again": _AFTER,
    "program.first-answer": ["FIRST_PROMPT"],
    "program.summary": _COUNTS,
}


def _comparable(game: Game) -> Iterator[Row]:
    """The rows that the sample settles: not a banner, nor what follows an invalid key."""
    skipped: set[int] = set()
    previous = -1
    for at, row in ((at, row) for at, row in enumerate(game.rows) if row.prompt):
        spoken = [n for n in range(previous + 1, at + 1) if game.rows[n].text.strip()]
        refusal = spoken[:-1][: len(LINES["CANNOT_STAND"])]
        if row.prompt is game.first:
            skipped.update(range(spoken[-len(LINES["FIRST_PROMPT"]) :][0] if spoken else at))
        elif row.prompt in game.asides or (row.prompt in game.repeats and not refusal):
            skipped.update(range(previous + 1, at + 1))
        elif row.prompt in game.repeats:
            skipped.update(range(refusal[-1] + 1, at + 1))
        previous = at
    return (row for at, row in enumerate(game.rows) if at not in skipped)


def _lines(program: Program, game: Game, like: Judged, loose_hands: bool) -> Iterator[Line]:
    """What another finding has paid for is masked: the cards in a hand, or the numbers."""
    exact = program.settings["exact"]
    labels = [LINES[key][-1] for key in _HANDS]
    # The rules do not say whether a dealer who rests turns the second card over.
    unplayed = [{*it.dealer} for it in game.dialogue.rounds if it.dealer_rests]
    has_wrong_numbers = "count" in like.faults or "totals" in like.faults
    has_wrong_numbers |= len(game.dialogue.rounds) > 1 and program.breaks("program.totals")
    last = None
    for row in (it for it in _comparable(game) if {*it.cards} not in unplayed):
        text = spaced(row.text)
        last = None if row.prompt and row.prompt not in game.held else last
        label = next((it for it in labels if it in text), None)
        if (row.cards or label) and loose_hands:
            text = f"{label or re.split(r'[0-9:[]', text)[0].strip()} ..."
            if row.cards == last:
                continue
        elif exact:
            text = row.written.rstrip() if row.cards or not row.prompt else row.written
        elif row.cards:
            # The official sample may have lost its indentation when it was pasted.
            text = row.text.strip() if _IS_OFFICIAL else row.text.rstrip()
        elif has_wrong_numbers or (unplayed and any(totals_in([text], "lose", "dealer"))):
            text = re.sub(r"(?<![\w-])-\d+|\d+|None", "N", text)
        last = row.cards if len(row.cards) == 1 and label == labels[0] else last
        if text or (exact and not row.garbled):
            yield Line(text, row.prompt is not None, not row.by_stand_in)


def _is_settled(dialogue: Dialogue) -> bool:
    """A sample with no Blackjack does not say which other messages go with one."""
    blackjacks = (it for it in dialogue.rounds if any(it.blackjacks))
    return "BLACKJACK_RESULT" not in FREE or all(LINES[BLACKJACKS[it.outcome]] for it in blackjacks)


def _occasion(dialogue: Dialogue) -> str:
    if dialogue.bad_hit_keys or dialogue.bad_play_keys:
        return "after an invalid key"
    if len(dialogue.rounds) > 1:
        return f"in a run of {len(dialogue.rounds)} games"
    [game] = dialogue.rounds
    if any(game.blackjacks):
        who = {"win": "only the player has", "lose": "only the dealer has", "tie": "both have"}
        return f"when {who[game.outcome]} Blackjack"
    player, dealer = (
        f"{'busts' if total(it) > BLACKJACK else 'ends'} on {total(it)}"
        for it in (game.player, game.dealer)
    )
    refused = "tries to stand too soon and then " * game.has_a_refusal
    return f"when the player {refused}{player}, and the dealer {dealer}"


def _names_its_own_limit(program: Program) -> bool:
    """Whether the refusal is right but for its figure, which another finding has paid for."""
    pieces = (it.strip() for line in LINES["CANNOT_STAND"] for it in re.split(r"\d+", line))
    return any(map(program.breaks, _LIMITS)) and all(it in program.source.text for it in pieces)


@check("output", costs=Wording.costs(10))
def wording(program: Program) -> None:
    """Words every message as the sample output does.

    Copy each line of the table from the sample, with its capitals and punctuation.
    """
    messages = dict(program.wording) | {it: f"{program.wording[it]} {{hand}}" for it in _HANDS}
    free = FREE + ["CANNOT_STAND"] * _names_its_own_limit(program)
    compared, reference = Wording(program, messages, free), program.reference
    loose = program.is_faulty(DISPLAY) and not program.is_replaced(DISPLAY)
    loose = loose or any(map(program.breaks, ("program.hidden-card", "program.two-cards-each")))
    for dialogue in filter(_is_settled, one_of_each_kind(program.seed)):
        game = refereed(program, dialogue)
        is_whole = game.game.end or (len(dialogue.rounds) == 1 and game.run.ended_well)
        if game.is_sound and is_whole and "ends" not in game.faults:
            expected = _lines(program, played(reference, dialogue), game, loose)
            actual = _lines(program, game.game, game, loose)
            compared.compare(game.run, list(expected), list(actual), _occasion(dialogue))
    has_games = not program.breaks("program.deals-a-game")
    if not has_games and not played(program, dialogue_of(WIN)).run.prompts:
        raise Undecided("The program does not start.", because="program.deals-a-game")
    unmet = (
        it
        for it in _PAID_FOR
        if program.breaks(it) and (has_games or not it.startswith("program."))
    )
    compared.require_same(
        excused={name for it in unmet for name in _PAID_FOR[it]},
        final=all(map(program.is_replaced, filter(program.is_faulty, FUNCTIONS))),
    )
