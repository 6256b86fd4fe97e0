"""score: both totals, and who won, in any words."""

import ast
import re
from collections.abc import Iterable

from harness import Call, Failure, Outcomes, Program, Run, Undecided, check, diagnosis, remembered

from .cards import POINTS, Position, ending
from .points import points_in_use, stand_in, table_of
from .table import act, is_pause, misplayed, require_untouched
from .technique import use_of

ITEM = "score"
THE_EXAMPLE = ending("2 7 8 9 J K A")  # 64 to 40
ENDINGS = [
    THE_EXAMPLE,
    ending("3 4 5 6 10 Q"),
    ending("2 J Q K A"),  # a tie
    ending("3 J Q K A"),  # a win by two, with fewer books
    ending("2 4 5 6 7 8 9 10"),  # a loss by two, with more books
    ending("3 4 5 6 7 8 9 10"),  # a tie, with more books
    ending("4"),  # 4 to 100, where the totals are the other way round as text
]
_IN_WORDS = {"win": "the user wins", "lose": "the computer wins", "tie": "it is a tie"}


def totals(program: Program, end: Position) -> tuple[int, int]:
    return _added(end, points_in_use(program))


def _added(end: Position, points: dict[str, int]) -> tuple[int, int]:
    return sum(points[it] for it in set(end.user)), sum(points[it] for it in set(end.comp))


def outcome(program: Program, end: Position) -> str:
    mine, theirs = totals(program, end)
    return "win" if mine > theirs else "lose" if mine < theirs else "tie"


def _run(program: Program, end: Position) -> Run:
    return act(program, ITEM, end, extra=stand_in(program))


def _scored(program: Program, end: Position) -> Call:
    run = _run(program, end)
    program.require_end(run, end.described())
    return run.call


def _shows(text: str, numbers: Iterable[int]) -> bool:
    return {str(number) for number in numbers} <= set(re.findall(r"\d+", text))


@remembered
def _reader(program: Program) -> Outcomes:
    samples: dict[str, list[str]] = {}
    for end in ENDINGS:
        samples.setdefault(outcome(program, end), []).append(_run(program, end).output)
    return Outcomes(samples)


def wrong_totals(program: Program, call: Call) -> Failure | None:
    mine, theirs = totals(program, Position.of(call.before))
    if not _shows(call.output, (mine, theirs)):
        problem = f"did not print the totals: {mine} for the user and {theirs} for the computer"
        return misplayed(call, problem, "totals")
    for side, wrong in ((r"your|user'?s?", theirs), (r"computer'?s?|comp|cpu", mine)):
        label = rf"^[^\w\n]*(the )?({side})( (final|total))*( (score|total|points))?"
        labelled = rf"{label}( is|:| =) *{wrong}\b"
        if mine != theirs and re.search(labelled, call.output, re.IGNORECASE | re.MULTILINE):
            return misplayed(call, f"swapped the totals: the user has {mine}", "totals")
    return None


def wrong_result(program: Program, call: Call) -> Failure | None:
    end, reader = Position.of(call.before), _reader(program)
    right = outcome(program, end)
    reading = reader.judge(call.output, right)
    if reading == "unsure":
        program.review("score() announces results in words that Fairdeal cannot read.")
    if reading != "wrong":
        return None
    said = reader.read(call.output)
    problem = f"said that {_IN_WORDS[said]}, but" if said else "did not make it clear that"
    mine, theirs = totals(program, end)
    cause = "totals" if wrong_totals(program, call) else "result"
    return misplayed(call, f"{problem} {_IN_WORDS[right]}, {mine} to {theirs}", cause)


@check(ITEM, cases=ENDINGS, weight=3.5)
def both_totals(program: Program, end: Position) -> None:
    """Prints both totals."""
    if found := wrong_totals(program, _scored(program, end)):
        raise found


@check(ITEM, cases={"a win": "win", "a loss": "lose", "a tie": "tie"}, weight=1.5)
def announces(program: Program, result: str) -> None:
    """Announces"""
    if not (ends := [end for end in ENDINGS if outcome(program, end) == result]):
        raise Undecided("The student's own points give no such result.")
    for end in ends:
        if found := wrong_result(program, _scored(program, end)):
            raise found


@check(ITEM)
def uses_the_dictionary(program: Program) -> None:
    """Takes its points from the dictionary."""
    table, nodes = table_of(program), program.source.reach(ITEM)
    made = [it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
    program.exhibit("Variables in score()", ", ".join(dict.fromkeys(made)) or "none")
    if not table or wrong_totals(program, _scored(program, THE_EXAMPLE)):
        raise Undecided("There are no right totals from a dictionary to check.")
    if table.is_local:
        used = sum(getattr(it, "id", "") == table.name for it in nodes) > (table.name in made)
    else:
        raised = {rank: points + 100 * (points > 10) for rank, points in POINTS.items()}
        run = act(program, ITEM, THE_EXAMPLE, extra=table.holding(raised))
        used = _shows(run.output, _added(THE_EXAMPLE, raised))
    if not used:
        raise Failure(f"score() does not take its points from the dictionary {table.name}.")


@check(ITEM)
def starts_from_zero(program: Program) -> None:
    """Starts each total at 0."""
    if wrong_totals(program, _scored(program, THE_EXAMPLE)):
        raise Undecided("There are no right totals to check.")
    declared = [it for it in program.source.reach(ITEM) if isinstance(it, ast.Global)]
    shared = [name for it in declared for name in it.names if program.variables.get(name) == 0]
    if not (left_over := tuple((name, 1) for name in shared)):
        return
    run = act(program, ITEM, THE_EXAMPLE, extra=stand_in(program), numbers=left_over)
    if run.ended_well and wrong_totals(program, run.call):
        message = "score() adds to top-level totals, so a second game's include the first's."
        raise Failure(message, seen=run, at=declared[0], given=dict.fromkeys(shared, "1 at first"))


@check(ITEM)
def only_scores(program: Program) -> None:
    """Does nothing but score."""
    run = _run(program, THE_EXAMPLE)
    for name in ("play_again", "game"):
        if run.calls_to(name):
            raise Failure(
                f"score() called {name}(). That is for game() to do.",
                at=use_of(program, ITEM, name),
            )
    if not run.ended_well or not run.output.strip():
        raise Undecided("It does not score.")
    if not all(map(is_pause, run.prompts)):
        program.note("score() asks a question of its own. That is not needed, but costs nothing.")
    require_untouched(run.call)


@diagnosis(ITEM)
def every_card_counted(program: Program) -> bool:
    """Every card is counted, not every book.

    A book scores once, though it is four cards. Go through the unique cards of each hand.
    """
    return any(
        all(
            _shows(_run(program, end).output, (mine * for_user, theirs * for_comp))
            for end in ENDINGS
            for mine, theirs in [totals(program, end)]
        )
        for for_user, for_comp in ((4, 4), (4, 1), (1, 4))
    )


def _says(program: Program) -> dict[str, set[str | None]]:
    said: dict[str, set[str | None]] = {"win": set(), "lose": set(), "tie": set()}
    for end in ENDINGS:
        said[outcome(program, end)].add(_reader(program).read(_run(program, end).output))
    return said


@diagnosis(ITEM)
def loss_called_a_tie(program: Program) -> bool:
    """A loss is announced as a tie.

    The three results need three different conditions. Check that the one for a loss is not the
    one for a win written the other way round.
    """
    said = _says(program)
    return said["lose"] == said["tie"] == {"tie"} and "tie" not in said["win"]


@diagnosis(ITEM)
def tie_not_allowed_for(program: Program) -> bool:
    """Equal totals are announced as a win for one side.

    The game can end 52 to 52, and that is a third result.
    """
    said = _says(program)
    return (
        said["win"] == {"win"} and said["lose"] == {"lose"} and said["tie"] in ({"win"}, {"lose"})
    )


@diagnosis(ITEM)
def asks_to_play_again(program: Program) -> object:
    """score calls play_again.

    game() calls play_again after score, so a call here as well asks the user twice.
    """
    asks = all(_run(program, end).calls_to("play_again") for end in ENDINGS)
    return asks and (use_of(program, ITEM, "play_again") or True)
