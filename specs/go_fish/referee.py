"""Follows a whole game, comparing the cards round each turn. It accepts any legal move."""

from functools import partial

from harness import Call, Failure, Program, Run

from .cards import FRESH, HAND_SIZE, Position
from .driving import act, misplayed
from .moves import broken_rule, request_of_the_user
from .names import (
    ASK_COMP,
    ASK_USER,
    DEAL_CARDS,
    DISPLAY,
    DRAW_CARD,
    GAME,
    IS_GAME_OVER,
    PLAY_AGAIN,
    SCORE,
    TURNS,
)
from .score import wrong_result, wrong_totals

_WHO = {ASK_USER: ("user", "the user"), ASK_COMP: ("comp", "the computer")}
_MOST_TURNS = 104 - 2 * HAND_SIZE
_IN_CHARGE = (GAME, IS_GAME_OVER)


def referee(program: Program, run: Run, games: int, rigged: Position | None = None) -> None:
    """Raises the first Failure. `rigged` is where the cards were put after each deal."""
    so_far = _Games(program, rigged)
    for call in run.calls:
        recursive = call.inside and call.inside.name == call.name
        if call.name in (DEAL_CARDS, *TURNS, SCORE) and not recursive:
            so_far.follow(call)
    if run.ending.kind == "stopped" and so_far.turns > _MOST_TURNS:
        raise _illegal(
            run, f"The game was still going after {_MOST_TURNS} turns, too many for legal play."
        )
    if run.ending.kind != "exited":
        program.require_end(run, so_far.now.described())
    if so_far.turns and not so_far.now.is_over:
        raise _illegal(run, "The game stopped while some ranks were not yet books.", so_far.now)
    so_far.excuse_scoring()
    # A function that was never written has been paid for, and need not be called.
    can_offer = program.defines(PLAY_AGAIN) or run.calls_to(PLAY_AGAIN)
    if so_far.scored not in (games, games if can_offer else 1):
        problem = f"The user asked for {games} in all, and {so_far.scored} were played and scored."
        raise _illegal(run, f"The wrong number of games was played. {problem}")


class _Games:
    """Follows a run one call at a time, and raises a Failure at the first that is illegal."""

    def __init__(self, program: Program, rigged: Position | None) -> None:
        self._program = program
        self._rigged = rigged
        self._dealt = False
        self.now = FRESH
        self.turns = 0
        self.scored = 0

    def follow(self, call: Call) -> None:
        before = Position.of(call.before)
        if call.name == SCORE and self.scored and not self._dealt and self._excused(call):
            return
        if call.name == DEAL_CARDS:
            self._deal(call, before)
        elif not self._dealt:
            raise _illegal(call, f"{call.name}() was called with no game dealt.", before)
        elif before != self.now:
            failure = _illegal(call, f"Cards moved outside any turn, after turn {self.turns}.")
            failure.given = self.now.described("after that turn") | before.described("now")
            failure.within = (DISPLAY, *_IN_CHARGE)
            raise failure
        elif call.name == SCORE:
            self._score(call)
        else:
            self._turn(call)

    def excuse_scoring(self) -> None:
        """Counts a finished game as scored, if there is no function to score it with."""
        if self._dealt and self.now.is_over and not self._program.defines(SCORE):
            self._dealt, self.scored = False, self.scored + 1

    def _deal(self, call: Call, before: Position) -> None:
        self.excuse_scoring()
        if self._dealt:
            raise _illegal(call, "The cards were dealt again before the game was scored.", before)
        if not call.finished:
            return
        self.now = Position.of(call.after)
        if not self.now.is_dealt:
            failure = misplayed(
                call, f"did not leave {HAND_SIZE} cards each and the rest in the deck"
            )
            failure.within = (PLAY_AGAIN, DRAW_CARD)
            raise failure
        self.now = self._rigged or self.now
        self._dealt, self.turns = True, 0

    def _turn(self, call: Call) -> None:
        asker, who = _WHO[call.name]
        if self.now.is_over:
            raise _illegal(call, f"The game was over, but {who} took another turn.", self.now)
        if call.name != TURNS[self.turns % 2]:
            order = "the user goes first" if not self.turns else "the players take turns"
            raise _illegal(call, f"Turn {self.turns + 1} went to {who}, but {order}.", self.now)
        self.turns += 1
        if not call.finished:
            return
        request = request_of_the_user(call) if asker == "user" else None
        if rule := broken_rule(call, asker, request):
            after, keys = Position.of(call.after), (request,) if request else ()
            asking = f", asking for {request}," if request else ""
            raise Failure(
                f"On turn {self.turns}, {who}{asking} broke a rule: {rule}.",
                given=self.now.described("before") | after.described("after"),
                seen=call,
                at=self._program.source.function(call.name),
                within=(call.name, DRAW_CARD),
                reference=partial(act, self._program.reference, call.name, self.now, keys=keys),
            )
        self.now = Position.of(call.after)

    def _score(self, call: Call) -> None:
        if not self.now.is_over:
            raise _illegal(
                call, "The game was scored while some ranks were not yet books.", self.now
            )
        self._dealt, self.scored = False, self.scored + 1
        if not call.finished or self._excused(call):
            return
        if found := wrong_totals(self._program, call) or wrong_result(self._program, call):
            raise found

    def _excused(self, scoring: Call) -> bool:
        """The last step of a game: its fault has been charged, and can spoil nothing else."""
        return self._program.is_faulty(SCORE) and not scoring.stood_in


def _illegal(seen: Run | Call, message: str, now: Position | None = None) -> Failure:
    given = now.described() if now else {}
    return Failure(message, given=given, seen=seen, within=_IN_CHARGE)
