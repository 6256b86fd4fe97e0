"""Lists what went against the rules in a whole game, whatever its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness import Outcomes, Program, Run, Undecided, remembered

from .cards import BLACKJACK, DEAL, DISPLAY, listed, mentioned, name, total
from .dialogues import LOSS, PUSH, WIN, Dialogue, Round, dialogue_of
from .driving import Game, played
from .messages import (
    COUNT_WORDS,
    COUNTED,
    COUNTS,
    COUNTS_IN_WORDS,
    filled_in,
    spaced,
    totals_in,
    verdicts_in,
    without_asides,
)
from .screen import Row, hands_shown, remarks
from .turns import Faults, first_of_each_kind

# The kinds of fault after which a game is still the game that was stacked.
MINOR = {"hidden", "waste", "count", "no counts", "totals", "replay", "ends"}
_IN_WORDS = {"win": "the player wins", "lose": "the dealer wins", "tie": "it is a push"}


@dataclass(frozen=True)
class ShownRound:
    """One round, and the rows from its first card to the next question."""

    round: Round
    rows: list[Row]
    finished: bool

    @property
    def result(self) -> str:
        asked = [at for at, row in enumerate(self.rows) if row.prompt and row.prompt.key == "s"]
        return "\n".join(remarks(self.rows[max(asked, default=-1) + 1 :]))


@dataclass
class Judged:
    game: Game
    faults: dict[str, str] = field(default_factory=dict)
    # Of "opening", "turns", "result", "question", "end" and "summary".
    reached: set[str] = field(default_factory=set)

    @property
    def run(self) -> Run:
        return self.game.run

    @property
    def given(self) -> dict[str, str]:
        rounds = self.game.dialogue.rounds
        if len(rounds) != 1:
            return {"results": ", ".join(each.outcome for each in rounds)} if rounds else {}
        return {
            "player's cards": listed(rounds[0].player),
            "dealer's cards": listed(rounds[0].dealer),
        }

    @property
    def is_sound(self) -> bool:
        return "result" in self.reached and self.faults.keys() <= MINOR

    def fault(self, *kinds: str, by: str = "opening") -> str | None:
        """The first of these faults. Without one, the game must have got as far as `by`."""
        found = next((self.faults[kind] for kind in kinds if kind in self.faults), None)
        if not found and by not in self.reached:
            raise Undecided("The game did not get this far.")
        return found


def refereed(program: Program, dialogue: Dialogue) -> Judged:
    """A game that no function's own fault has changed."""
    found = judged(program, dialogue)
    if found.faults:
        program.require_working_parts(found.run)
    return found


@remembered
def judged(program: Program, dialogue: Dialogue) -> Judged:
    game = played(program, dialogue)
    found = Judged(game)
    for number, shown in enumerate(shown_rounds(game), 1):
        faults = _faults_of_a_round(program, game, shown, found.reached if number == 1 else set())
        if number > 1:  # what it gets wrong in a first game too is not a matter of starting afresh
            alone = judged(program, Dialogue((shown.round,))).faults
            kind = "afresh" if alone.keys() <= MINOR else "as alone"
            major = [it for of, it in faults.items() if of not in MINOR]
            faults = {kind: f"{major[0]}, in game {number}"} if major else {}
        found.faults = faults | found.faults
    found.faults = dict(_faults_of_the_whole(found)) | found.faults
    return found


def shown_rounds(game: Game) -> Iterator[ShownRound]:
    asked = {row.prompt: at for at, row in enumerate(game.rows) if row.prompt}
    ends = [*game.starts[1:], game.end]
    for each, start, end in zip(game.dialogue.rounds, game.starts, ends, strict=False):
        rows = game.rows[asked[start] + 1 if start else 0 : asked[end] if end else None]
        runs_on = not end and game.stopped is not None and game.stopped.kind == "replay"
        if runs_on:
            own = {*each.player, *each.dealer}
            rows = rows[: next((n for n, it in enumerate(rows) if {*it.cards} - own), None)]
        yield ShownRound(
            each, rows, bool(end or runs_on or (game.run.ended_well and not game.run.skipped))
        )


def _faults_of_a_round(
    program: Program, game: Game, shown: ShownRound, reached: set[str]
) -> dict[str, str]:
    """The first fault of each kind. It adds to `reached` how far the round got.

    What was never shown is no fault in a round that was cut short. The result is judged only where
    no earlier fault could have changed it.
    """
    faults = first_of_each_kind(_faults_of_cards(program, game, shown))
    is_last = shown.round is game.dialogue.rounds[len(game.starts) - 1] and not game.end
    if is_last and game.stopped and game.stopped.kind in ("blackjack", "turn over", "cut"):
        faults[game.stopped.kind] = game.stopped.problem
    if "player unplayed" in faults:  # then the dealer gets the cards that were the player's
        faults.pop("extra card", None)
    is_over = shown.finished or "cut" in faults
    # Whatever the dealer then does, a player who has bust has lost.
    is_settled = faults.keys() <= {"hidden", "unshown", "rests", "plays on", "unrevealed"}
    result = dict(_faults_of_the_result(program, shown)) if is_settled else {}
    has_result = is_settled and (shown.finished or "result" not in result)
    if not is_over:
        unplayed: tuple[str, ...] = ("player unplayed", "dealer unplayed", "rests", "unrevealed")
        unplayed += () if game.held else ("unshown",)
        is_over = has_result and faults.keys().isdisjoint(unplayed)
        faults = {kind: it for kind, it in faults.items() if kind not in unplayed}
    reached.update(["opening"] * bool(hands_shown(shown.rows) or game.held or is_over))
    reached.update(["turns"] * is_over, ["result"] * has_result)
    if "rests" in faults or "plays on" in faults:
        result.pop("totals", None)
    if "plays on" in faults and "result" in result:  # two busts are no part of these rules
        del result["result"]
    return faults | (result if has_result else {})


def _faults_of_cards(program: Program, game: Game, shown: ShownRound) -> Faults:
    """Compares the cards on the screen with those that each side should hold."""
    player, dealer = shown.round.player, shown.round.dealer
    if not program.defines(DISPLAY) and not hands_shown(game.rows):
        return  # it has its own way of drawing cards, and has paid for that
    seen: set[str] = set()
    revealed: set[str] = set()
    for row in shown.rows:
        seen.update(row.cards)
        # A faulty display_hand may still be what hides the card.
        revealed.update((row.garbled and mentioned(row.text)) or row.cards)
        if held := row.prompt and game.held.get(row.prompt):
            for card in (it for it in player[:held] if it not in seen):
                yield "unshown", f"asked to hit or stand without showing the player's {name(card)}"
            if not seen.isdisjoint(player[held:] + dealer[2:]):
                yield "extra card", "dealt a card before it was asked for"
            if seen and len(face_up := revealed.intersection(dealer[:2])) != 1:
                which = "both" if face_up else "neither"
                yield "hidden", f"showed {which} of the dealer's cards during the player's turn"
    is_blackjack = any(shown.round.blackjacks)
    if not (is_blackjack or any(row.prompt in game.held for row in shown.rows)):
        yield "player unplayed", "never asked the player to hit or stand"
    for card in (it for it in player if it not in seen):
        kind = "unshown" if card in player[:2] else "player unplayed"
        yield kind, f"never showed the player's {name(card)}"
    is_played = not (is_blackjack or shown.round.dealer_rests)
    for card in (it for it in dealer if it not in seen and is_played):
        kind = "unrevealed" if len(dealer) == 2 else "dealer unplayed"
        problem = f"never showed the dealer's {name(card)}, so that hand was not played out"
        yield "rests" if total(player) > BLACKJACK else kind, problem
    dealt = {call.returned for call in game.run.calls_to(DEAL) if isinstance(call.returned, str)}
    for hand in hands_shown(shown.rows):
        cards = set(hand) & dealt
        both = cards & {*player} and cards & {*dealer} and {*player[:2], dealer[0]} - cards
        if shown.round.dealer_rests and {*dealer} < cards and not both:
            yield "plays on", f"played the dealer's hand to {listed(hand)}, though the player bust"
        elif both or cards - {*player, *dealer}:
            yield "extra card", f"showed the hand {listed(hand)}, which nobody should hold"


def _faults_of_the_result(program: Program, shown: ShownRound) -> Faults:
    outcome, lines = shown.round.outcome, without_asides(shown.result)
    if not (said := verdicts_in(lines, outcome)):
        reader, opening = _reader(program), _opening_words(program)
        text = "\n".join(it for it in shown.result.split("\n") if it not in opening)
        reading = reader.judge(text, outcome)
        if reading == "unsure" and shown.finished and tells_a_win_from_a_loss(program):
            program.review("The program announces results in words that Fairdeal cannot read.")
        said = [outcome] if reading != "wrong" else list(filter(None, [reader.read(text)]))
    if said != [outcome]:
        told = " and ".join(_IN_WORDS[each] for each in said)
        problem = f"said that {told}, but" if told else "did not make it clear that"
        yield "result", f"{problem} {_IN_WORDS[outcome]}"
    for side, hand in (("dealer", shown.round.dealer), ("player", shown.round.player)):
        # A dealer who rests may keep the second card face down.
        face_up = [[it] for it in hand] if side == "dealer" and shown.round.dealer_rests else []
        for given in totals_in(lines, outcome, side):
            if given not in (str(total(it)) for it in (hand, *face_up)):
                yield "totals", f"gave the {side}'s total as {given}, but it is {total(hand)}"


def tells_a_win_from_a_loss(program: Program) -> bool:
    """Whether it says anything different after the two, figures aside."""
    games = [played(program, dialogue_of(each)) for each in (WIN, LOSS)]
    return len({re.sub(r"\d", "", it.result) for game in games for it in shown_rounds(game)}) > 1


@remembered
def _reader(program: Program) -> Outcomes:
    games = [played(program, dialogue_of(each)) for each in (WIN, LOSS, PUSH)]
    samples = {
        shown.round.outcome: [shown.result] for game in games for shown in shown_rounds(game)
    }
    return Outcomes(samples, rival=["dealer", "house", "bank", "casino"])


def _opening_words(program: Program) -> list[str]:
    """What is said at the start of every game, and so tells nothing of a Blackjack's result."""
    game = played(program, dialogue_of(WIN))
    rows = [row for shown in shown_rounds(game) for row in shown.rows]
    return remarks(rows[: next((at for at, it in enumerate(rows) if it.prompt in game.held), 0)])


def _faults_of_the_whole(found: Judged) -> Faults:
    game, run, rounds = found.game, found.run, found.game.dialogue.rounds
    has_ended = run.ended_well and not run.skipped
    if game.end and (game.stopped or _deals_after(game)):
        yield "ends", "went on after the player chose not to play"
    elif game.stopped and game.stopped.kind in ("invalid", "other", "no start", "replay"):
        yield game.stopped.kind, game.stopped.problem
    elif has_ended and not game.end and _ended_on_an_invalid_key(game):
        yield "invalid", "took an invalid key for an answer"
    elif not (has_ended or game.stopped):
        yield "crash", f"crashed with {run.skipped[0].detail}" if run.skipped else "did not finish"
    elif has_ended and not game.end:
        yield "replay", "ended before the player chose to stop"
    found.reached.update(["question"] * bool(game.end or game.starts[1:]), ["end"] * bool(game.end))
    if not (game.end and rounds and has_ended):
        return
    found.reached.add("summary")
    if len(re.findall(r"\d+", " ".join(remarks(_after_the_end(game))))) < len(COUNTED[:2]):
        yield "no counts", f"did not end with {COUNTS_IN_WORDS}"
    if not found.is_sound:
        return
    used = sum(len(each.player + each.dealer) for each in rounds)
    if (dealt := len(run.calls_to(DEAL))) > used + 4 * game.dealing.deals_ahead:
        yield "waste", f"dealt {dealt} cards, where {used} were needed"
    yield from _faults_of_the_counts(game)


def _ended_on_an_invalid_key(game: Game) -> bool:
    """Leaves out a key that answers the other question, and Enter, which answers a pause."""
    invalid = {*game.dialogue.bad_hit_keys, *game.dialogue.bad_play_keys} - {"", *"ynhs"}
    return not invalid.isdisjoint(game.run.keys[-1:])


def _after_the_end(game: Game) -> list[Row]:
    return game.rows[[row.prompt for row in game.rows].index(game.end) + 1 :]


def _deals_after(game: Game) -> bool:
    assert game.end
    dealt = any(call.position > game.end.position for call in game.run.calls_to(DEAL))
    return dealt and bool(hands_shown(_after_the_end(game)))


def _faults_of_the_counts(game: Game) -> Faults:
    """One count that is left out is a matter of wording. One that is given has to be right."""
    outcomes = [each.outcome for each in game.dialogue.rounds]
    rights = [len(outcomes), *map(outcomes.count, ("win", "lose", "tie"))]
    lines = list(map(spaced, remarks(_after_the_end(game))))
    for (what, key), right in zip(COUNTS.items(), rights, strict=True):
        found = [*filled_in(key, "count", lines), *filled_in("SUMMARY", what, lines)]
        if what in COUNTED and not any(map(str.isdigit, found)):
            words = COUNT_WORDS[what]
            near = (
                rf"(?:(\d+) (?:[a-z]+ )?)?\b(?:{words})\b(?=(?:[^\d,;|]{{0,12}}(\d+)(?![\d.]*%))?)"
            )
            pairs = [pair for line in lines for pair in re.findall(near, line.lower())]
            found = [number for pair in pairs for number in pair if number]
        if found and str(right) not in found:
            yield "count", f"counted {found[-1]} games {what}, but it was {right}"
