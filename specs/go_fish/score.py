"""Checks that score gives both totals and the winner, in any words."""

import ast
import re
from collections.abc import Iterable

from harness import Call, Failure, Outcomes, Program, Run, check, diagnosis, remembered

from .cards import OVER, POINTS, Position
from .driving import call_with, ended, is_pause, misplayed, require_untouched
from .endings import CAN_TIE, ENDINGS
from .names import GAME, PLAY_AGAIN
from .names import SCORE as ITEM
from .points import dictionary_of, points_in_use, stand_in, state_with_points
from .technique import use_of

_IN_WORDS = {"win": "the user wins", "lose": "the computer wins", "tie": "it is a tie"}


def _totals(end: Position, points: dict[str, int]) -> tuple[int, int]:
    return sum(points[it] for it in set(end.user)), sum(points[it] for it in set(end.comp))


def _outcome(program: Program, end: Position) -> str:
    mine, theirs = _totals(end, points_in_use(program))
    return "win" if mine > theirs else "lose" if mine < theirs else "tie"


@remembered
def _run(program: Program, end: Position) -> Run:
    return call_with(program, ITEM, end.state | stand_in(program))


def _told(run: Run) -> str:
    """What it printed, and anything that it returned instead."""
    return f"{run.output}{run.returned if run.ended_well else ''}"


def _shows(text: str, numbers: Iterable[int]) -> bool:
    return {str(number) for number in numbers} <= set(re.findall(r"\d+", text))


@remembered
def _reader(program: Program) -> Outcomes:
    samples: dict[str, list[str]] = {}
    for end in ENDINGS:
        samples.setdefault(_outcome(program, end), []).append(_run(program, end).output)
    return Outcomes(samples)


def wrong_totals(program: Program, call: Call) -> Failure | None:
    mine, theirs = _totals(Position.of(call.before), points_in_use(program))
    right = f"{mine} for the user and {theirs} for the computer"
    if _shows(str(call.returned), (mine, theirs)) and not _shows(call.output, (mine, theirs)):
        return misplayed(
            call, "returned the totals, where it should print them", "returns them instead"
        )
    if not (numbers := re.findall(r"\d+", call.output)):
        return misplayed(call, f"printed no totals. They are {right}", "prints neither")
    if not _shows(call.output, (mine, theirs)):
        problem = f"printed {', '.join(numbers[-4:])}, but the totals are {right}"
        return misplayed(call, problem, "a total is wrong")
    for side, wrong in ((r"your|user'?s?", theirs), (r"computer'?s?|comp|cpu", mine)):
        label = rf"^[^\w\n]*(the )?({side})( (final|total))*( (score|total|points))?"
        labelled = rf"{label}( is|:| =) *{wrong}\b"
        if mine != theirs and re.search(labelled, call.output, re.IGNORECASE | re.MULTILINE):
            return misplayed(call, f"swapped the totals. They are {right}", "has them swapped")
    return None


def wrong_result(program: Program, call: Call) -> Failure | None:
    end, reader = Position.of(call.before), _reader(program)
    reading = reader.judge(call.output, right := _outcome(program, end))
    if reading == "unsure":
        program.review(f"{ITEM}() announces results in words that Fairdeal cannot read.")
    if reading != "wrong":
        return None
    said = reader.read(call.output)
    problem = f"said that {_IN_WORDS[said]}, but" if said else "did not make it clear that"
    mine, theirs = _totals(end, points_in_use(program))
    return misplayed(call, f"{problem} {_IN_WORDS[right]}, {mine} to {theirs}")


def _counts_every_card(program: Program, copies: tuple[int, int] = (4, 4)) -> bool:
    rights = {end: _totals(end, points_in_use(program)) for end in ENDINGS}
    return all(
        _shows(_run(program, end).output, (mine * copies[0], theirs * copies[1]))
        for end, (mine, theirs) in rights.items()
    )


def _compares(program: Program) -> bool:
    orders = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
    return any(isinstance(it, orders) for it in program.source.reach(ITEM))


@check(ITEM, costs=10)
def reports(program: Program) -> None:
    """Reports how the game came out.

    Add up each player's books, and print the totals and the result.
    """
    screens = {_told(_run(program, end)) for end in ENDINGS}
    if len(screens) == 1 and not re.search(r"\d", min(screens)):
        raise misplayed(ended(program, _run(program, OVER)), "printed no totals and no result")


@check(
    ITEM,
    costs={
        "prints neither": 6,
        "a total is wrong": 3.5,
        "returns them instead": 2.5,
        "has them swapped": 2,
    },
    needs=reports,
    cases=ENDINGS,
)
def both_totals(program: Program, end: Position) -> None:
    """Prints both players' totals.

    Add the points of each unique card in a hand to that player's total, and print the two.
    """
    run = _run(program, end)
    if found := run.calls and wrong_totals(program, run.call):
        ended(program, run, "a total is wrong")
        raise found


@check(
    ITEM,
    costs={"announces nothing": 4, "win and loss are swapped": 3, "one result is wrong": 2.5}
    | ({"only a tie is wrong": 1.5} if CAN_TIE else {}),
    needs=reports,
    title=None if CAN_TIE else "Announces a win or a loss, by points",
)
def announces(program: Program) -> None:
    """Announces a win, a loss or a tie, by points.

    Compare the two totals. Each result needs its own condition and its own message.
    """
    calls = {end: ended(program, _run(program, end), "one result is wrong") for end in ENDINGS}
    if not (wrong := {end: it for end in calls if (it := wrong_result(program, calls[end]))}):
        return
    (end, failure), results = next(iter(wrong.items())), {_outcome(program, it) for it in wrong}
    totals = [it for it in (wrong_totals(program, it) for it in calls.values()) if it]
    is_unreadable = not any(_reader(program).read(it.output) for it in calls.values())
    # With a wrong total, a sound comparison may give the same words every time.
    is_misled = _compares(program) and any(it.degree == "a total is wrong" for it in totals)
    if len(wrong) == len(calls) and is_unreadable and not is_misled:
        # Where the totals are handed to the caller, so is the announcing.
        failure.cause = both_totals.id if calls[end].returned is not None else None
        raise failure
    failure.degree = "only a tie is wrong" if results == {"tie"} else "one result is wrong"
    failure.degree = "win and loss are swapped" if results >= {"win", "lose"} else failure.degree
    # A result that follows from its own wrong totals is not a second mistake.
    if any(it.degree != "prints neither" for it in totals) and not _counts_every_card(program):
        failure.cause = both_totals.id
    # Nor is one that is wrong only in those few games whose totals are missing.
    if wrong.keys() <= {it for it in calls if wrong_totals(program, calls[it])} < calls.keys():
        failure.cause = both_totals.id
    raise failure


@check(ITEM, costs=4, needs=reports)
def uses_the_dictionary(program: Program) -> None:
    """Takes its points from the dictionary.

    Look each card up in it, so that the points are written in one place only.
    """
    found, nodes = dictionary_of(program), program.source.reach(ITEM)
    made = [it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
    program.exhibit(f"Variables in {ITEM}()", ", ".join(dict.fromkeys(made)) or "none")
    is_wrong = program.breaks(both_totals.id)
    if found and found.is_local:
        used = sum(getattr(it, "id", "") == found.name for it in nodes) > (found.name in made)
    else:
        # Three ranks change both totals, and the winner. A wrong total may leave those out.
        changed = POINTS if is_wrong else ("10", "Q", "K")
        raised = {rank: points + 100 * (rank in changed) for rank, points in POINTS.items()}
        run = call_with(program, ITEM, OVER.state | state_with_points(program, raised))
        has_changed = not run.ended_well or _told(run) != _told(_run(program, OVER))
        used = has_changed if is_wrong else _shows(run.output, _totals(OVER, raised))
    if not used:
        ended(program, _run(program, OVER))
        problem = f"{ITEM}() does not take its points from a dictionary of them."
        raise Failure(problem, cause=both_totals.id if is_wrong else None)


@check(ITEM, costs=2, needs=both_totals)
def starts_from_zero(program: Program) -> None:
    """Starts each total at 0.

    Make the totals inside the function. Top-level ones carry over into the next game.
    """
    declared = [it for it in program.source.reach(ITEM) if isinstance(it, ast.Global)]
    shared = {name: 1 for it in declared for name in it.names if program.variables.get(name) == 0}
    run = call_with(program, ITEM, OVER.state | stand_in(program) | shared) if shared else None
    if run and run.ended_well and wrong_totals(program, run.call):
        message = f"{ITEM}() adds to top-level totals, so a second game's include the first's."
        raise Failure(message, seen=run, at=declared[0], given=dict.fromkeys(shared, "1 at first"))


@check(ITEM, costs=2, needs=reports)
def only_scores(program: Program) -> None:
    """Does nothing but score.

    Leave the cards where they are, and leave it to {game} to offer another game.
    """
    run = _run(program, OVER)
    for name in filter(run.calls_to, (PLAY_AGAIN, GAME)):
        raise Failure(f"{ITEM}() called {name}().", at=use_of(program, ITEM, name))
    if not all(map(is_pause, run.prompts)):
        program.note(f"{ITEM}() asks a question of its own. That is not needed, but costs nothing.")
    if run.ended_well:
        require_untouched(run.call)


@diagnosis(both_totals)
def every_card_counted(program: Program) -> bool:
    """Every card is counted, not every book.

    A book scores once, though it is four cards. Go through the unique cards of each hand.
    """
    return any(_counts_every_card(program, copies) for copies in ((4, 4), (4, 1), (1, 4)))


@diagnosis(announces)
def loss_called_a_tie(program: Program) -> bool:
    """A loss is announced as a tie.

    Check that the condition for a loss is not the one for a win written the other way round.
    """
    read = _reader(program).read
    ties = {_outcome(program, it) for it in ENDINGS if read(_run(program, it).output) == "tie"}
    return ties == {"lose", "tie"}
