"""The command line: its commands and options. What each does is imported only when it runs."""

import gc
import os
import signal
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

import click
from click import argument, option

from harness.cli import tutors_commands
from harness.cli.parameters import PATH, address_options, site_address
from harness.errors import RefusedError, UsageError
from harness.text import printable
from harness.version import VERSION

INTERRUPTED = 130
_jobs = option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Workers. [default: one a core]"
)
_seed = option("--seed", default=0, metavar="N", help="Decides all that is random. [default: 0]")
_python = option("--python", metavar="PATH", help="Parse and run programs with this Python.")


@click.group(
    commands=dict(tutors_commands.commands.commands),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="Fairdeal")
def commands() -> None:
    """Grade interactive console programs. Given a PATH and no command, it grades PATH.

    An ASSIGNMENT is a built-in name, a spec folder, or a .toml file that extends one.
    """


@commands.command()
@argument("path", type=PATH)
@option("--assignment", metavar="ASSIGNMENT", help="[default: recognised from the functions]")
@option("--out", type=PATH, metavar="DIR", help="For the reports. [default: fairdeal-results]")
@_jobs
@_seed
@option("--fail-under", type=float, metavar="N", help="Exit with 1 unless every mark reaches N.")
@option("--one", is_flag=True, help="PATH is one student's work.")
@option("--class", "whole_class", is_flag=True, help="PATH is a class.")
@option("--gradebook", type=PATH, metavar="EXPORT", help="The LMS's gradebook export, to fill in.")
@option("--column", metavar="TITLE", help="The export's column for the marks.")
@option("--similar", is_flag=True, help="List similar pairs of programs, for staff.")
@_python
@option(
    "--selfcheck",
    default="",
    metavar="URL",
    callback=site_address,
    help="Link feedback to this self-check page.",
)
@option("--require-sandbox", is_flag=True, help="Refuse to run without full containment.")
def grade(
    one: bool, whole_class: bool, jobs: int | None, fail_under: float | None, **options: Any
) -> None:
    """Grade a file, a student's folder or zip, a class, or an LMS download."""
    from harness.runner.launcher import launcher_of

    if options["python"] is None:
        launcher_of(sys.executable)  # it starts on another core, while the rest is imported
    from harness.batch.grade_run import Options
    from harness.cli import grading
    from harness.runner.cores import cores

    if one and whole_class:
        raise UsageError("Give --one or --class, not both.")
    chosen = Options(
        jobs=jobs or cores(), force="one" if one else "class" if whole_class else None, **options
    )
    sys.exit(grading.grade(chosen, fail_under))


@commands.command()
@argument("assignment")
@option("--seed", type=int, metavar="N", help="The same seed gives the same game.")
@option("--submission", type=PATH, metavar="PATH", help="Play a student's program instead.")
@_python
def play(assignment: str, seed: int | None, submission: Path | None, python: str | None) -> None:
    """Play an assignment's reference, or a student's program."""
    from harness.cli import playing

    playing.play(assignment, seed, submission, python)


@commands.command()
@argument("assignment")
@address_options
@option("--proxy", metavar="ADDRESS", help="Believe the X-Forwarded-For of the proxy at this IP.")
@option(
    "--passphrase",
    envvar="FAIRDEAL_PASSPHRASE",
    metavar="WORDS",
    help="Students must give it. Or set FAIRDEAL_PASSPHRASE.",
)
@option("--no-marks", is_flag=True, help="Show findings without marks.")
@option("--max-upload", type=click.IntRange(1, 32), default=8, metavar="MB", help="[default: 8]")
@option(
    "--per-minute",
    type=click.IntRange(1),
    default=300,
    metavar="N",
    help="Checks from one address. A browser has a tenth. [default: 300]",
)
@_jobs
@_seed
@_python
def selfcheck(**options: Any) -> None:
    """Serve a page on which students check their work and play the model answer."""
    from harness.cli.selfcheck import serve_selfcheck

    serve_selfcheck(**options)


@commands.command()
@argument("out", type=PATH)
@argument("submission", metavar="ID")
@argument("check")
def replay(out: Path, submission: str, check: str) -> None:
    """Run one check again, and show the program beside the reference."""
    from harness.cli import grading

    grading.replay(out, submission, check)


@commands.command()
@argument("assignment")
@option("--out", type=PATH, metavar="FILE", help="Write it there: a page if FILE ends in .html.")
@option("--ids", is_flag=True, help="Give each requirement's id, for repricing it. Text only.")
def guide(assignment: str, out: Path | None, ids: bool) -> None:
    """Print an assignment's marking guide, for handing out."""
    from harness.cli.guide import write_guide

    write_guide(assignment, out, ids)


@commands.command()
@argument("assignment")
@argument("sample", type=PATH, metavar="SAMPLE.txt")
@option("--out", type=PATH, metavar="FILE", help="Write it there, or into a variant that is there.")
def wording(assignment: str, sample: Path, out: Path | None) -> None:
    """Work out the [wording] table from the official sample output."""
    from harness.cli.wording import write_wording

    sys.exit(write_wording(assignment, sample, out))


@commands.command()
@argument("assignment")
@option("--sample", type=click.IntRange(0), metavar="N", help="Try only N mutants, by the seed.")
@_seed
@_jobs
def audit(assignment: str, sample: int | None, seed: int, jobs: int | None) -> None:
    """Test an assignment's checks on rewrites and mutants of its reference."""
    from harness.cli import authoring

    sys.exit(authoring.audit(assignment, sample, seed, jobs))


@commands.command()
@argument("assignment")
@option("--out", type=PATH, required=True, metavar="ZIP", help="The autograder to write.")
def gradescope(assignment: str, out: Path) -> None:
    """Build a Gradescope autograder."""
    from harness.cli import authoring

    authoring.gradescope(assignment, out)


@commands.command()
@argument("folder", type=PATH)
@option("--from", "solution", type=PATH, metavar="SOLUTION.py", help="Your own, to draft it from.")
def new(folder: Path, solution: Path | None) -> None:
    """Start an assignment: a draft from your solution, or else a small sample."""
    from harness.cli import drafting

    drafting.new(folder, solution)


@commands.command()
@argument("folder")
@argument("args", nargs=-1, metavar="[-- ARGUMENTS]")
@option("--title", help="The requirement, as students are to read it. [default: from the keys]")
@option("--costs", "--cost", type=float, metavar="N", help="The marks that failing it costs.")
@option("--item", metavar="NAME", help="The item that it marks. [default: that of the other runs]")
@option("--file", "files", type=PATH, multiple=True, metavar="PATH", help="A file that it reads.")
@option("--seed", type=int, metavar="N", help="The same seed gives the same draws.")
def record(**options: Any) -> None:
    """Play the reference, and add what you type to the assignment as a [[run]].

    The reference is given the ARGUMENTS as its command line.
    """
    from harness.cli import recording

    recording.record(**options)


def main() -> NoReturn:
    if sys.platform == "win32":
        _fail("Fairdeal needs Linux or macOS. On Windows, run it inside WSL.")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)  # so that it tidies up, as on Ctrl-C
    gc.set_threshold(50_000, 5, 5)  # grading makes many small objects, and keeps most for a while
    try:
        commands.main(_with_command(sys.argv[1:]), standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except (UsageError, RefusedError) as error:
        _fail(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}. Any results and overrides so far are kept.")
    finally:
        gc.freeze()  # or Python would spend a while sorting through what it is about to drop
    sys.exit(0)


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "help"
    if first in (*commands.commands, "-h", "--help", "--version"):
        return arguments
    if not os.path.lexists(first):
        if first == "help":
            return [*arguments[1:2], "--help"]
        for close in get_close_matches(first, commands.commands, 1, 0.8):
            raise UsageError(f'{first} does not exist. Did you mean the command "{close}"?')
    return ["grade", *arguments]


def _fail(message: str) -> NoReturn:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
