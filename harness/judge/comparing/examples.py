"""Compares what each statement of an example did with what it does for the reference."""

import ast
import re
from collections.abc import Iterator, Sequence

from harness.intake.program import called_name
from harness.judge.comparing.runs import screen_pairs
from harness.judge.comparing.screens import Leniency
from harness.judge.comparing.symptoms import Tally
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.judge.screens import shortened
from harness.runner.observation import Event, Outcome, Prompt, Run
from harness.runner.values import same


def tally_statements(
    tally: Tally, run: Run, model: Run, statements: Sequence[str], rules: Leniency | None
) -> None:
    """Without `rules`, what is printed is not compared."""
    steps = zip(_steps(run), _steps(model), strict=False)
    for number, statement in enumerate(statements):
        named, before = shortened(statement, 1).replace("\n", " "), len(tally.symptoms)
        if step := next(steps, None):
            _tally_statement(tally, run, statement, named, *step, rules)
        else:
            tally.add(BadEnding(run, subject=named), is_particular=run.ending.kind != "stopped")
        for symptom in tally.symptoms[before:] if number else ():
            symptom.failure.given["Statements"] = "\n".join(statements[: number + 1])


def ran_to_the_end(run: Run, model: Run) -> bool:
    """Whether it got as far as its last statement without an exception of its own."""
    pairs = zip(run.outcomes[: len(model.outcomes) - 1], model.outcomes, strict=False)
    is_clean = not any(ours.error and not theirs.error for ours, theirs in pairs)
    return is_clean and len(run.outcomes) >= len(model.outcomes) - 1


def _steps(run: Run) -> Iterator[tuple[Outcome, list[Event]]]:
    start = 0
    for outcome in run.outcomes:
        yield outcome, run.events[start : outcome.end]
        start = outcome.end


def _tally_statement(
    tally: Tally,
    run: Run,
    statement: str,
    named: str,
    step: tuple[Outcome, list[Event]],
    model: tuple[Outcome, list[Event]],
    rules: Leniency | None,
) -> None:
    (ours, events), (theirs, expected) = step, model
    called = next(filter(None, map(called_name, ast.walk(ast.parse(statement)))), statement)
    if theirs.error and ours.error and ours.error.is_a(theirs.error.name):
        tally.is_partly_right = True
    elif theirs.error:
        did = f"raised {ours.error.name}" if ours.error else "raised nothing"
        failure = Failure(
            f"{named} should raise {theirs.error.name}, but it {did}.",
            cause=f"{did} for {theirs.error.name} {'' if ours.error else called}",
        )
        tally.add(failure, is_particular=bool(ours.error), is_harmless=bool(ours.error))
    elif ours.crash:
        failure = BadEnding(run, ours.crash, subject=named)
        if not ours.crash.place:  # the example's own line raised it, so only the message tells
            failure.cause = re.sub(r"\d+", "0", ours.crash.detail)
        tally.add(failure, is_particular=True)
    else:
        _tally_value(tally, named, called, ours.value, theirs.value)
    asked = [sum(isinstance(it, Prompt) for it in each) for each in (events, expected)]
    if asked[0] != asked[1]:
        message = f"{named} read {asked[0]} of the lines typed, where it should read {asked[1]}."
        tally.add(Failure(message, cause=f"{called} reads {asked}"), is_particular=False)
    for pairs in screen_pairs(events, expected, rules, "") if rules else ():
        tally.add_lines(pairs, f"In what {named} prints,")


def _tally_value(tally: Tally, named: str, called: str, actual: object, expected: object) -> None:
    if same(actual, expected):
        tally.is_partly_right |= expected is not None
        return
    is_form = expected is None or _contents(actual) == _contents(expected)
    tally.is_partly_right |= is_form and expected is not None
    kinds = f"{called} gives {type(actual).__name__} for {type(expected).__name__}"
    failure = Failure(
        f"{named} gave {actual!r}, expected {expected!r}.",
        expected=repr(expected),
        actual=repr(actual),
        cause=kinds if is_form else f"{named} {actual!r} {expected!r}",
    )
    tally.add(failure, is_particular=is_form, is_harmless=is_form)


def _contents(value: object) -> object:
    """Alike for 3 and "3", and for a list and a tuple of the same things."""
    return [_contents(it) for it in value] if isinstance(value, list | tuple) else str(value)
