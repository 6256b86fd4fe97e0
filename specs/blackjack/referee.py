"""Judging the play of a whole game, whatever its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from harness import Failure, Outcomes, Program, Undecided, remembered

from .cards import listed, mentioned, name, total
from .dialogues import LOSS, PUSH, WIN, Dialogue, Round, dialogue_of
from .screen import Line, hands_shown, remarks
from .table import DEAL, Game, played

VERDICTS = {"win": "PLAYER_WINS", "lose": "DEALER_WINS", "tie": "PUSH"}
_IN_WORDS = {"win": "the player wins", "lose": "the dealer wins", "tie": "it is a push"}
_TURNS = ("play_player_hand", "play_dealer_hand")
_COUNTS = {
    "played": ("GAMES_PLAYED", r"played|total"),
    "win": ("GAMES_WON", r"won|wins?"),
    "lose": ("GAMES_LOST", r"lost|loss|losses|loses"),
    "tie": ("GAMES_DRAWN", r"drawn|draws?|drew|tie[ds]?|push|pushes|pushed"),
}


@dataclass(frozen=True)
class Deal:
    """One round, and the lines from its first card to the next question."""

    number: int
    round: Round
    lines: list[Line]
    finished: bool

    @property
    def result(self) -> str:
        asked = [at for at, line in enumerate(self.lines) if line.prompt and line.prompt.key == "s"]
        return "\n".join(remarks(self.lines[max(asked, default=-1) + 1 :]))


def deals(game: Game) -> Iterator[Deal]:
    asked = {line.prompt: at for at, line in enumerate(game.lines) if line.prompt}
    ends = [*game.starts[1:], game.end]
    for number, (start, end) in enumerate(zip(game.starts, ends, strict=False)):
        stop = asked[end] if end else len(game.lines)
        lines = game.lines[asked[start] + 1 if start else 0 : stop]
        yield Deal(number + 1, game.dialogue.rounds[number], lines, end is not None)


def failure(
    game: Game, problem: str, cause: str, deal: Deal | None = None, within: tuple[str, ...] = ()
) -> Failure:
    several = deal and len(game.dialogue.rounds) > 1
    opening = f"In game {deal.number}, the program" if deal and several else "The program"
    message = f"{opening} {problem}."
    return Failure(message, given=given(game, deal), seen=game.run, cause=cause, within=within)


def given(game: Game, deal: Deal | None = None) -> dict[str, str]:
    rounds = [deal.round] if deal else game.dialogue.rounds
    if len(rounds) != 1:
        return {"results": ", ".join(each.outcome for each in rounds)} if rounds else {}
    return {"player's cards": listed(rounds[0].player), "dealer's cards": listed(rounds[0].dealer)}


@remembered
def foul(program: Program, dialogue: Dialogue) -> Failure | None:
    """The first place where the course of play, or a result, is wrong."""
    game = played(program, dialogue)
    try:
        last = None
        for last in deals(game):
            if last.finished:
                _judge_cards(program, game, last)
                _judge_result(program, game, last)
        if game.derailed and not (game.end and dialogue.rounds):
            turn = _TURNS[:1] if game.derailed[1] in ("turn over", "cut", "invalid") else ()
            raise failure(game, *game.derailed, last, within=turn)
        if not game.end:
            program.require_end(game.run, given(game, last))
            if game.run.slips:
                raise failure(game, f"crashed with {game.run.slips[0].detail}", "slip")
            if last and _played_to_the_end(last):
                _judge_result(program, game, last)
                if len(dialogue.rounds) == 1:
                    return None  # not asking again is judged once, as the ending
            raise failure(game, "ended before the player chose to stop", "ends", last)
        dealt = any(call.position > game.end.position for call in game.run.calls_to(DEAL))
        if not dialogue.rounds and dealt and hands_shown(_after_the_end(game)):
            raise failure(game, "played a game after the player declined", "declined")
    except Failure as found:
        return found
    return None


def sound(program: Program, dialogue: Dialogue) -> Game:
    """The game, for checks that mean nothing unless it was played rightly."""
    if foul(program, dialogue):
        raise Undecided("No game was played rightly enough to check this.")
    return played(program, dialogue)


def _played_to_the_end(deal: Deal) -> bool:
    seen = {card for line in deal.lines for card in line.cards}
    return seen >= {*deal.round.player, *(() if any(deal.round.blackjacks) else deal.round.dealer)}


def _judge_cards(program: Program, game: Game, deal: Deal) -> None:
    player, dealer = deal.round.player, deal.round.dealer
    if not program.defines("display_hand") and not hands_shown(game.lines):
        return  # it has its own way of drawing cards, and has paid for that
    seen: set[str] = set()
    for line in deal.lines:
        seen.update(line.cards)
        held = game.held.get(line.prompt) if line.prompt else None
        for card in player[:held] if held else ():
            if card not in seen:
                problem = f"asked to hit or stand without showing the player's {name(card)}"
                raise failure(game, problem, "unshown", deal, _TURNS[:1])
        if held and not seen.isdisjoint(player[held:] + dealer[2:]):
            raise failure(game, "dealt a card before it was asked for", "early", deal, _TURNS[:1])
    for side, hand in (
        ("player", player),
        ("dealer", () if any(deal.round.blackjacks) else dealer),
    ):
        for card in hand:
            if card not in seen:
                problem = f"never showed the {side}'s {name(card)}, so that hand was not played out"
                within = (f"play_{side}_hand",)
                raise failure(game, problem, f"{side} unplayed", deal, within)
    dealt = {call.returned for call in game.run.calls_to(DEAL) if isinstance(call.returned, str)}
    for hand_shown in hands_shown(deal.lines):
        cards = set(hand_shown) & dealt
        both = cards & {*player} and cards & {*dealer} and {*player[:2], dealer[0]} - cards
        if both or cards - {*player, *dealer}:
            problem = f"showed the hand {listed(hand_shown)}, which nobody should hold"
            raise failure(game, problem, "extra card", deal, _TURNS)


def _judge_result(program: Program, game: Game, deal: Deal) -> None:
    wording, outcome, text = program.wording, deal.round.outcome, deal.result
    said = [each for each, key in VERDICTS.items() if wording[key].strip() in text]
    if not said:
        reader = _reader(program)
        reading = reader.judge(text, outcome)
        if reading == "unsure":
            program.review("The program announces results in words that Fairdeal cannot read.")
        said = [outcome] if reading != "wrong" else list(filter(None, [reader.read(text)]))
    if said != [outcome]:
        told = " and ".join(_IN_WORDS[each] for each in said)
        problem = f"said that {told}, but" if told else "did not make it clear that"
        raise failure(game, f"{problem} {_IN_WORDS[outcome]}", "result", deal)
    totals = {"dealer": total(deal.round.dealer), "player": total(deal.round.player)}
    for line in text.split("\n"):
        if found := pattern(wording["RESULT"]).fullmatch(" ".join(line.split())):
            for side, points in totals.items():
                if found[side] != str(points):
                    problem = f"gave the {side}'s total as {found[side]}, but it is {points}"
                    raise failure(game, problem, "totals", deal, (f"play_{side}_hand",))


@remembered
def _reader(program: Program) -> Outcomes:
    games = [played(program, dialogue_of(each)) for each in (WIN, LOSS, PUSH)]
    samples = {deal.round.outcome: [deal.result] for game in games for deal in deals(game)}
    return Outcomes(samples, rival=["dealer", "house", "bank", "casino"])


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Matches a message of the sample, with anything in its blanks."""
    pieces = re.split(r"\{(\w+)\}", " ".join(template.split()))
    parts = (f"(?P<{it}>.+?)" if at % 2 else re.escape(it) for at, it in enumerate(pieces))
    return re.compile("".join(parts))


def _after_the_end(game: Game) -> list[Line]:
    asked = [at for at, line in enumerate(game.lines) if line.prompt is game.end]
    return game.lines[asked[0] + 1 :] if game.end else []


def wrong_count(program: Program, game: Game) -> Failure | None:
    """A count that is left out is a matter of wording. One that is given has to be right."""
    outcomes = [each.outcome for each in game.dialogue.rounds]
    lines = [" ".join(line.split()) for line in remarks(_after_the_end(game))]
    for what, (key, words) in _COUNTS.items():
        right = str(len(outcomes) if what == "played" else outcomes.count(what))
        sample = pattern(program.wording[key])
        found = [match["count"] for line in lines if (match := sample.fullmatch(line))]
        if not any(map(str.isdigit, found)):
            near = (
                rf"(?:(\d+) (?:[a-z]+ )?)?\b(?:{words})\b(?=(?:[^\d,;|]{{0,12}}(\d+)(?![\d.]*%))?)"
            )
            pairs = [pair for line in lines for pair in re.findall(near, line.lower())]
            found = [number for pair in pairs for number in pair if number]
        if found and right not in found:
            kind = {"win": "won", "lose": "lost", "tie": "drawn"}.get(what, what)
            return failure(game, f"counted {found[-1]} games {kind}, but it was {right}", "count")
    return None


def shows_one_card(game: Game) -> Failure | None:
    for deal in deals(game):
        asked = [at for at, line in enumerate(deal.lines) if line.prompt in game.held]
        before = deal.lines[: asked[-1] + 1] if asked else []
        # A faulty display_hand may still be what hides the card.
        seen = {card for it in before for card in (it.garbled and mentioned(it.text)) or it.cards}
        if seen and len(shown := seen.intersection(deal.round.dealer[:2])) != 1:
            which = "both" if shown else "neither"
            problem = f"showed {which} of the dealer's cards during the player's turn"
            return failure(game, problem, "hidden", deal)
    return None
