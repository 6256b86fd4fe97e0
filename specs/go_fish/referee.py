"""The referee: it compares the cards round each turn, and accepts any legal move."""

from functools import partial

from harness import Call, Failure, Program, Run

from .cards import FRESH, Position
from .game import TURNS
from .moves import broken_rule, request_of_the_user
from .score import wrong_result, wrong_totals
from .table import act, misplayed

_WHO = {"ask_user": ("user", "the user"), "ask_comp": ("comp", "the computer")}
_IN_CHARGE = ("game", "is_game_over")


def referee(program: Program, run: Run, games: int, rigged: Position | None = None) -> None:
    """Raises the first Failure. `rigged` is where the cards were put after each deal."""
    watch = _Watch(program, rigged)
    for call in run.calls:
        recursive = call.inside and call.inside.name == call.name
        if call.name in ("deal_cards", *TURNS, "score") and not recursive:
            watch.see(call)
    if run.ending.kind == "stopped" and watch.turns > 90:
        raise _foul(run, "The game was still going after 90 turns, which legal play never needs.")
    if run.ending.kind != "exited":
        program.require_end(run, watch.now.described())
    if watch.turns and not watch.now.is_over:
        raise _foul(run, "The game stopped while some ranks were not yet books.", watch.now)
    if watch.scored != games:
        problem = f"The user asked for {games} in all, and {watch.scored} were played and scored."
        raise _foul(run, f"The wrong number of games was played. {problem}")


class _Watch:
    def __init__(self, program: Program, rigged: Position | None) -> None:
        self._program = program
        self._rigged = rigged
        self._dealt = False
        self.now = FRESH
        self.turns = 0
        self.scored = 0

    def see(self, call: Call) -> None:
        before = Position.of(call.before)
        if call.name == "score" and self.scored and not self._dealt and self._excused(call):
            return
        if call.name == "deal_cards":
            self._deal(call, before)
        elif not self._dealt:
            raise _foul(call, f"{call.name}() was called with no game dealt.", before)
        elif before != self.now:
            failure = _foul(call, f"Cards moved outside any turn, after turn {self.turns}.")
            failure.given = self.now.described("after that turn") | before.described("now")
            failure.within = ("display", *_IN_CHARGE)
            raise failure
        elif call.name == "score":
            self._score(call)
        else:
            self._turn(call)

    def _deal(self, call: Call, before: Position) -> None:
        if self._dealt:
            raise _foul(call, "The cards were dealt again before the game was scored.", before)
        if not call.finished:
            return
        self.now = Position.of(call.after)
        if (len(self.now.user), len(self.now.comp)) != (7, 7) or not self.now.is_whole:
            failure = misplayed(call, "must leave seven cards each and 38 in the deck", "deal")
            failure.within = ("play_again", "draw_card")
            raise failure
        self.now = self._rigged or self.now
        self._dealt, self.turns = True, 0

    def _turn(self, call: Call) -> None:
        asker, who = _WHO[call.name]
        if self.now.is_over:
            raise _foul(call, f"The game was over, but {who} took another turn.", self.now)
        if call.name != TURNS[self.turns % 2]:
            order = "the user goes first" if not self.turns else "the players take turns"
            raise _foul(call, f"Turn {self.turns + 1} went to {who}, but {order}.", self.now)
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
                cause=self._cause(call),
                within=(call.name, "draw_card"),
                reference=partial(act, self._program.reference, call.name, self.now, keys=keys),
            )
        self.now = Position.of(call.after)

    def _cause(self, turn: Call) -> str:
        helpers = (it.name for it in turn.calls if self._program.is_faulty(it.name))
        return next(helpers, "turn")

    def _score(self, call: Call) -> None:
        if not self.now.is_over:
            raise _foul(call, "The game was scored while some ranks were not yet books.", self.now)
        self._dealt, self.scored = False, self.scored + 1
        if not call.finished or self._excused(call):
            return
        if found := wrong_totals(self._program, call) or wrong_result(self._program, call):
            raise found

    def _excused(self, scoring: Call) -> bool:
        """The last step of a game: its fault has been charged, and can spoil nothing else."""
        return self._program.is_faulty("score") and not scoring.stood_in


def _foul(seen: Run | Call, message: str, now: Position | None = None) -> Failure:
    cause = "".join(filter(str.isalpha, message))
    given = now.described() if now else {}
    return Failure(message, given=given, seen=seen, cause=cause, within=_IN_CHARGE)
