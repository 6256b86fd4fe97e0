"""The checks that every assignment has: each function exists and parses, and the program starts."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from harness.judge.checks import Check, check
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.judge.program import Program, remembered
from harness.judge.source import place_of
from harness.judge.spec import Spec
from harness.judge.subject import Subject
from harness.results import Hint, Place
from harness.runner.observation import Ending, Raised, Run

_MISSING = (
    "The assignment asks for a function with exactly this name, so code that does the same job "
    "outside any function does not count as {name}."
)
Skipped = tuple[Run, Ending]  # a top-level statement that crashed, and the run that went on


def unusable_names(subject: Subject) -> list[str]:
    """The required functions that are missing, or have a syntax error."""
    broken = {name for name, _ in syntax_errors(subject)}
    return [name for name in subject.spec.functions if name in broken or not subject.defines(name)]


def unusable_functions(subject: Subject, checks: list[Check]) -> Iterator[Check]:
    """For each of those functions, one failing check to take the place of all its own."""

    def is_defined(program: Program, name: str) -> None:
        for broken, error in syntax_errors(subject):
            if broken == name:
                raise BadEnding(Run(name), error)
        near = subject.known.near_misses.get(name)
        advice = f" You wrote {near}: did you mean {name}?" if near else ""
        raise Failure(f"There is no function called {name}.{advice}", cause=f"missing {name}")

    for name in unusable_names(subject):
        if own := [each for each in checks if each.of == name]:
            called = "defined" if own[0].item == name else f"{name} defined"
            title, weight = f"{name} is defined and parses", sum(each.weight for each in own)
            made = check(
                own[0].item, cases=[name], weight=weight, of=name, name=called, title=title
            )
            [defined] = made(is_defined).expand(0)
            advice = _MISSING.format(name=name)
            yield replace(
                defined,
                prices={"": own[0].price} if own[0].prices else {},
                advice=advice,
                is_off=all(it.is_off for it in own),
            )


def hints(subject: Subject, name: str) -> Iterator[Hint]:
    """The hint for a function that is missing."""
    if not subject.defines(name):
        yield Hint(
            label=f"{name}.missing",
            title=f"{name} is missing",
            text=_MISSING.format(name=name),
            place=place_of(subject.known.source.function(name), subject.known.code),
        )


@remembered
def opening_run(program: Program, spec: Spec) -> Run:
    """The whole program, up to its first prompt."""
    args, files = spec.args_and_files
    return program.run(args=args, files=files, strict=False)


def own_crashes(runs: list[Run], reference_runs: list[Run]) -> Iterator[Skipped]:
    """The statements that were skipped, unless the reference crashes alike on that input."""
    endings = [it for run in reference_runs for it in (*run.skipped, run.ending)]
    expected = [it.error.name for it in endings if it.error]
    for run in runs:
        yield from ((run, it) for it in run.skipped if not (it.error and it.error.is_a(*expected)))


def runs_as_handed_in(
    subject: Subject, item: str, weight: float, skipped: list[Skipped], charged: Collection[object]
) -> Check:
    """Makes the check that fails on a crash or a syntax error that is not `charged` yet.

    Grading goes on past a mistake outside the required functions, but a user's run would not.
    """

    def runs(program: Program) -> None:
        """Runs as it was handed in."""
        start = opening_run(program, subject.spec)
        theirs = [opening_run(program.reference, subject.spec)] if start.skipped else []
        troubles = [*own_crashes([start], theirs), *skipped]
        # A call to a missing function is that function's fault.
        absent = unusable_names(subject)
        troubles = [
            (run, it) for run, it in troubles if not it.error or it.error.missing not in absent
        ]
        troubles += [(Run(""), error) for _, error in syntax_errors(subject)]
        for run, ending in troubles:
            if ending.place not in charged:
                raise BadEnding(run, ending)

    [made] = check(item, weight=weight or 1)(runs).expand(0)
    return replace(made, of="")


def syntax_errors(subject: Subject) -> Iterator[tuple[str | None, Ending]]:
    """Each syntax error as a crash, after the watched function that it is in, if any."""
    for file in subject.known.code.files:
        for line, message, function in file.broken:
            error = Raised(("SyntaxError",), message)
            ending = Ending("crashed", str(error), Place(file.name, line), error=error)
            yield subject.known.spellings.get(function or ""), ending
