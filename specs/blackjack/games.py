"""Whole games, judged on their play."""

from harness import Failure, Program, Undecided, check, diagnosis

from .cards import BLACKJACK, total
from .dialogues import STACKED, Dialogue, dialogues, smaller
from .referee import failure, foul, given, shows_one_card, sound, wrong_count
from .table import DEAL, habits, played

ITEM = "program"


@check(ITEM, cases=dialogues, shrink=smaller)
def game(program: Program, dialogue: Dialogue) -> None:
    """A whole game"""
    if found := foul(program, dialogue):
        raise found


def with_games(seed: int) -> list[Dialogue]:
    return [each for each in dialogues(seed).values() if each.rounds]


# A fault of one of these kinds shows in every game, so it is charged here and not fifty times.


@check(ITEM, cases=with_games, weight=7, shrink=smaller)
def hidden_card(program: Program, dialogue: Dialogue) -> None:
    """Shows just one of the dealer's cards until the player has finished."""
    if found := shows_one_card(sound(program, dialogue)):
        raise found


@check(ITEM, cases=with_games, weight=5, shrink=smaller)
def dealing(program: Program, dialogue: Dialogue) -> None:
    """Deals two cards each, and no card that it does not use."""
    game = sound(program, dialogue)
    if not {2, 3} <= set(game.habits.order):
        raise failure(game, "did not start the dealer with two cards", "one card")
    used = sum(len(each.player + each.dealer) for each in dialogue.rounds)
    dealt = len(game.run.calls_to(DEAL))
    if dealt > used + (4 if game.habits.deals_ahead else 0):
        within = ("play_player_hand", "play_dealer_hand")
        raise failure(
            game, f"dealt {dealt} cards, where {used} were needed", "waste", within=within
        )


@check(ITEM, cases=with_games, weight=6, shrink=smaller)
def counts(program: Program, dialogue: Dialogue) -> None:
    """Counts the games won, lost and drawn."""
    game = sound(program, dialogue)
    if not game.end:
        raise Undecided("The program does not ask whether to play again.")
    if found := wrong_count(program, game):
        raise found


@check(ITEM, cases=lambda seed: dialogues(seed).values(), weight=6, shrink=smaller)
def ending(program: Program, dialogue: Dialogue) -> None:
    """Asks before each game, and ends when the player declines."""
    game = sound(program, dialogue)
    if game.habits.unasked:
        raise failure(game, "began a game without asking whether to play", "no start")
    if game.derailed:
        raise failure(game, *game.derailed)
    program.require_end(game.run, given(game))
    if not game.end:
        raise failure(game, "ended without asking whether to play again", "ends")


def _cause(program: Program, dialogue: Dialogue) -> str | None:
    found: Failure | None = foul(program, dialogue)
    return found.cause if found else None


def _single(player_busts: bool, dealer_busts: bool | None = None) -> list[Dialogue]:
    rounds = [(it, it.rounds[0]) for it in STACKED.values() if len(it.rounds) == 1]
    return [
        dialogue
        for dialogue, each in rounds
        if (total(each.player) > BLACKJACK) == player_busts
        and dealer_busts in (None, total(each.dealer) > BLACKJACK)
    ]


@diagnosis(ITEM)
def dealer_rests_after_a_bust(program: Program) -> bool:
    """The dealer does not play once the player has bust.

    In this game the dealer always plays out the hand, whatever has happened to the player.
    """
    drawing = [it for it in _single(player_busts=True) if len(it.rounds[0].dealer) > 2]
    rests = all(_cause(program, each) == "dealer unplayed" for each in drawing)
    return rests and _cause(program, STACKED["the dealer busts"]) != "dealer unplayed"


@diagnosis(ITEM)
def both_bust(program: Program) -> bool:
    """When both bust, the player does not always lose.

    A player who busts has lost, whatever the dealer's total. Settle that before comparing totals.
    """
    wrong = {it for it in _single(True) + _single(False) if _cause(program, it) == "result"}
    return bool(wrong) and wrong <= set(_single(True, dealer_busts=True))


@diagnosis(ITEM)
def cannot_decline(program: Program) -> bool:
    """Answering n at the first question only brings the question back.

    Both y and n are valid there. On n the program should end without playing.
    """
    return _cause(program, STACKED["declining at once"]) == "no end"


@diagnosis(ITEM)
def one_opening_card(program: Program) -> bool:
    """The dealer starts with only one card.

    The dealer is dealt two and shows one. Without the second, the dealer can never have Blackjack.
    """
    return len({2, 3} & set(habits(program).order)) == 1


@diagnosis(ITEM)
def second_card_shown(program: Program) -> bool:
    """Both of the dealer's cards are shown from the start.

    The second card stays hidden until the player's turn is over, so show only the first.
    """
    games = [played(program, each) for each in _single(False) if not any(each.rounds[0].blackjacks)]
    return all((found := shows_one_card(it)) and "both" in found.message for it in games)


@diagnosis(ITEM)
def wastes_a_card(program: Program) -> bool:
    """A card is dealt at the start of each game and never used.

    Every call to deal_one_card takes a card off the deck. A game starts with exactly four.
    """
    return None in habits(program).order


@diagnosis(ITEM)
def blackjack_ignored(program: Program) -> bool:
    """A Blackjack does not end the game.

    When the player's first two cards make 21 the game is settled at once, and nobody draws.
    """
    games = [played(program, each) for each in _single(False) if each.rounds[0].blackjacks[0]]
    ignored = all(_cause(program, it.dialogue) == "blackjack" for it in games)
    return ignored and not _cause(program, STACKED["the player is higher"])
