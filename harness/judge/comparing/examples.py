"""Compares what each statement of an example did with what it does for the reference."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from harness.judge.comparing.differing_part import differing_part
from harness.judge.comparing.runs import screen_pairs, when
from harness.judge.comparing.screens import Leniency
from harness.judge.comparing.symptoms import Tally
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.judge.transcribing import shortened
from harness.runner.observation import Ending, Event, Prompt, Run
from harness.runner.values import Named, same


@dataclass(frozen=True)
class Step:
    """What one statement did."""

    run: Run
    events: Sequence[Event]
    value: object
    ending: Ending | None  # if it raised an exception, or ended the run

    @property
    def keys(self) -> list[str | None]:
        return [it.key for it in self.events if isinstance(it, Prompt)]

    @property
    def exits(self) -> bool:
        return bool(self.ending and self.ending.kind == "exited")


def tally_statements(
    tally: Tally,
    run: Run,
    model: Run,
    statements: Sequence[str],
    compare: Collection[str],
    leniency: Leniency,
) -> list[int]:
    """Gives the number of the statement in which each symptom showed."""
    places: list[int] = []
    steps = zip(statements, steps_of(run), steps_of(model), strict=False)
    for number, (statement, ours, theirs) in enumerate(steps):
        if "status" not in compare:  # then it may end the program, or give a value of its own
            is_last = number == len(statements) - 1
            ours, theirs = (
                replace(it, ending=None) if it.exits and is_last else it for it in (ours, theirs)
            )
            ours = replace(ours, value=None) if theirs.value is None else ours
        is_given = _is_as_given(statement, theirs.value, statements[:number])
        had_a_stray = bool(tally.stray)
        compared = _Statement(tally, statement, ours, theirs, is_given)
        compared.tally(leniency if "output" in compare else None)
        failures = [it.failure for it in tally.symptoms[len(places) :]]
        failures += [tally.stray] if tally.stray and not had_a_stray else []
        for failure in failures if number else ():
            failure.given["Statements"] = "\n".join(statements[: number + 1])
        places += [number] * (len(tally.symptoms) - len(places))
    return places


def ran_to_the_end(run: Run, model: Run) -> bool:
    """Whether it took its keys, and got to its last statement without an exception of its own."""
    pairs = zip(run.outcomes[: len(model.outcomes) - 1], model.outcomes, strict=False)
    is_clean = not any(ours.error and not theirs.error for ours, theirs in pairs)
    has_got_there = len(run.outcomes) >= len(model.outcomes) - 1
    return is_clean and has_got_there and len(run.keys) >= len(model.keys)


def _is_as_given(statement: str, value: object, earlier: Sequence[str]) -> bool:
    """Whether it only reads a variable that still has the value that the example gave it."""
    for code in reversed(earlier) if statement.isidentifier() else ():
        match ast.parse(code).body[0]:
            case ast.Assign([ast.Name(name)], given) if name == statement:
                with suppress(ValueError, TypeError):
                    return same(ast.literal_eval(given), value)
                return False
    return False


def steps_of(run: Run) -> Iterator[Step]:
    """The last is the statement in which the run ended, if it ended in one."""
    start = 0
    for outcome in run.outcomes:
        ending = outcome.crash
        if ending and ending.error and ending.error.is_a("SystemExit"):
            ending = replace(ending, kind="exited")
        yield Step(run, run.events[start : outcome.end], outcome.value, ending)
        start = outcome.end
    yield Step(run, run.events[start:], None, run.ending)


class _Statement:
    def __init__(self, tally: Tally, code: str, ours: Step, theirs: Step, is_given: bool) -> None:
        self._tally, self._ours, self._theirs = tally, ours, theirs
        self._is_given = is_given  # then code that does nothing at all gets it right
        self._name = shortened(code, 1).replace("\n", " ")
        self._called = _last_name(code)

    def tally(self, leniency: Leniency | None) -> None:
        """Without `leniency`, what is printed is not compared."""
        ours, theirs = self._ours, self._theirs
        *earlier, last = (
            screen_pairs(ours.events, theirs.events, leniency, "") if leniency else [[]]
        )
        for number, pairs in enumerate(earlier):
            self._tally.add_lines(pairs, self._where(number), shows_work=number > 0)
        has_other_prompts = len(ours.keys) != len(theirs.keys)
        if has_other_prompts and not (ours.ending and len(ours.keys) < len(theirs.keys)):
            self._tally.add_lines(last, self._where(len(earlier)), shows_work=bool(earlier))
            self._tally_other_prompts()
        else:
            self._tally_ending()
            self._tally.add_lines(last, self._where(len(earlier)))

    def _where(self, taken: int) -> str:
        if not (keys := [it for it in self._theirs.keys if it is not None]):
            return f"In what {self._name} prints,"
        moment = when(keys, taken)
        return f"In {self._name}, {moment[0].lower()}{moment[1:]}"

    def _tally_other_prompts(self) -> None:
        read, due = len(self._ours.keys), len(self._theirs.keys)
        problem = (
            "asks for more input than it should"
            if read > due
            else "ends before it has asked for all its input"
        )
        failure = Failure(f"{self._name} {problem}.", cause=f"{self._called} {problem}")
        self._tally.add(failure, is_particular=False)

    def _tally_ending(self) -> None:
        ending = self._ours.ending
        error, wanted = (
            it.ending.error if it.ending else None for it in (self._ours, self._theirs)
        )
        if wanted and error and error.is_a(wanted.name):
            self._tally.is_partly_right = True
        elif wanted and (error or not ending):
            did = f"raised {error.name}" if error else "raised nothing"
            failure = Failure(
                f"{self._name} should raise {wanted.name}, but it {did}.",
                cause=f"{did} for {wanted.name} {'' if error else self._called}",
            )
            self._tally.add(failure, is_particular=bool(error), is_harmless=bool(error))
        elif ending:
            shown = replace(ending, error=None, detail="") if self._ours.exits else ending
            failure = BadEnding(self._ours.run, shown, subject=self._name)
            if error and not ending.place:  # the example's own line raised it
                failure.cause = re.sub(r"\d+", "0", ending.detail)
            self._tally.add(failure, is_particular=True)
        else:
            self._tally_value(self._ours.value, self._theirs.value)

    def _tally_value(self, actual: object, expected: object) -> None:
        if same(actual, expected):
            self._tally.is_partly_right |= expected is not None and not self._is_given
            return
        has_contents = _contents(actual) == _contents(expected)
        self._tally.is_partly_right |= has_contents
        is_form = expected is None or has_contents or isinstance(actual, Named)
        kinds = f"{self._called} gives {type(actual).__name__} for {type(expected).__name__}"
        failure = Failure(
            self._about_value(actual, expected),
            expected=repr(expected),
            actual=repr(actual),
            cause=kinds if is_form else f"{self._name} {actual!r} {expected!r}",
        )
        self._tally.add(failure, is_particular=is_form, is_harmless=is_form, source=self._called)

    def _about_value(self, actual: object, expected: object) -> str:
        if self._is_given:
            return f"{self._name} was changed to {actual!r}, but should be left as it was."
        whole = f"{actual!r}, expected {expected!r}"
        return f"{self._name} gave {differing_part(actual, expected) or whole}."


def _last_name(code: str) -> str:
    """The function, method or attribute that gives a statement's value."""
    for node in ast.walk(ast.parse(code)):
        target = node.func if isinstance(node, ast.Call) else node
        if isinstance(target, ast.Attribute) or target is not node:
            return ast.unparse(target).rpartition(".")[2]
    return code


def _contents(value: object) -> object:
    """Alike for 3 and "3", and for a list and a tuple of the same things."""
    return [_contents(it) for it in value] if isinstance(value, list | tuple) else str(value)
