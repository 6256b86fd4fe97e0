"""The command line: its commands and options. What each does is imported only when it runs."""

import signal
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from harness.errors import RefusedError, UsageError
from harness.text import printable

COMMANDS = ("grade", "play", "replay", "override", "audit", "gradescope", "new")

app = typer.Typer(
    help="Grade interactive console programs. With a PATH and no command, it grades PATH.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Assignment = Annotated[
    str, Argument(metavar="ASSIGNMENT", help="A built-in name, a spec folder or a .toml file.")
]
Results = Annotated[Path, Argument(metavar="OUT", help="A results folder.")]
Id = Annotated[str, Argument(metavar="ID", help="A submission, as the reports name it.")]
Jobs = Annotated[
    int | None, Option(min=1, max=256, metavar="N", help="Worker processes. [default: one a core]")
]
Seed = Annotated[int, Option(metavar="N", help="Decides all that is random.")]
Python = Annotated[
    str | None, Option(metavar="PATH", help="Parse and run programs with this Python (3.9+).")
]


@app.command()
def grade(
    path: Annotated[
        Path, Argument(help="A file, a student's folder or zip, a class, or an LMS download.")
    ],
    assignment: Annotated[
        str | None, Option(metavar="NAME", help="A name or a spec. [default: recognised]")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the reports. [default: fairdeal-results]")
    ] = None,
    jobs: Jobs = None,
    seed: Seed = 0,
    fail_under: Annotated[
        float | None, Option(metavar="N", help="Exit with 1 unless every mark is at least this.")
    ] = None,
    one: Annotated[bool, Option("--one", help="PATH is one student's work.")] = False,
    whole_class: Annotated[bool, Option("--class", help="PATH is a class.")] = False,
    gradebook: Annotated[
        Path | None, Option(metavar="EXPORT", help="The LMS's gradebook export, to fill in.")
    ] = None,
    column: Annotated[str | None, Option(metavar="TITLE", help="Its column for the marks.")] = None,
    similar: Annotated[bool, Option("--similar", help="List similar pairs, for staff.")] = False,
    python: Python = None,
    require_sandbox: Annotated[
        bool, Option("--require-sandbox", help="Refuse to run without full containment.")
    ] = False,
) -> None:
    """Grade a submission or a class, and write the reports."""
    from harness.batch.grade_run import Options
    from harness.batch.pool import cores
    from harness.cli import grading

    if one and whole_class:
        raise UsageError("Give --one or --class, not both.")
    options = Options(
        path=path,
        assignment=assignment,
        out=out,
        jobs=jobs or cores(),
        seed=seed,
        force="one" if one else "class" if whole_class else None,
        python=python,
        gradebook=gradebook,
        column=column,
        similar=similar,
        require_sandbox=require_sandbox,
    )
    raise typer.Exit(grading.grade(options, fail_under))


@app.command()
def play(
    assignment: Assignment,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed, the same game.")] = None,
    submission: Annotated[
        Path | None, Option(metavar="PATH", help="Play a student's program instead.")
    ] = None,
    python: Python = None,
) -> None:
    """Play an assignment's reference, or a student's program."""
    from harness.cli import playing

    playing.play(assignment, seed, submission, python)


@app.command()
def replay(
    out: Results,
    submission: Id,
    check: Annotated[str, Argument(help="A check, as a report's replay command names it.")],
) -> None:
    """Run one check again, and show the program beside the reference."""
    from harness.cli import grading

    grading.replay(out, submission, check)


@app.command()
def override(
    out: Results,
    submission: Id,
    score: Annotated[float, Option(metavar="N", help="The mark to give.")],
    reason: Annotated[str, Option(metavar="TEXT", help="Why. The student sees this.")],
    item: Annotated[
        str | None, Option(metavar="NAME", help="Set this item's mark, not the total.")
    ] = None,
    assignment: Annotated[
        str | None, Option(metavar="NAME", help="Which, if the student handed in several.")
    ] = None,
) -> None:
    """Set a total or an item's mark by hand. It survives regrading."""
    from harness.cli import grading

    grading.override(out, submission, score, reason, item, assignment)


@app.command()
def audit(
    assignment: Assignment,
    sample: Annotated[
        int | None, Option(min=0, metavar="N", help="Try only this many mutants, by the seed.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Test an assignment's checks on rewrites and mutants of its reference."""
    from harness.cli import authoring

    raise typer.Exit(authoring.audit(assignment, sample, seed, jobs))


@app.command()
def gradescope(
    assignment: Assignment,
    out: Annotated[Path, Option(metavar="ZIP", help="The autograder to write.")],
) -> None:
    """Build a Gradescope autograder."""
    from harness.cli import authoring

    authoring.gradescope(assignment, out)


@app.command()
def new(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Write a small working assignment to start from."""
    from harness.cli import authoring

    authoring.new(folder)


def main() -> NoReturn:
    if sys.platform == "win32":
        _fail("Fairdeal needs Linux or macOS. On Windows, run it inside WSL.")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)  # so that it tidies up, as on Ctrl-C
    arguments = sys.argv[1:] or ["--help"]
    if arguments[0] not in (*COMMANDS, "-h", "--help"):
        arguments.insert(0, "grade")
    try:
        app(arguments)
    except (UsageError, RefusedError) as error:
        _fail(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}. Results and overrides so far are kept.")
    sys.exit(0)


def _fail(message: str) -> NoReturn:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
