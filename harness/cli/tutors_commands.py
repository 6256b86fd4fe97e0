"""The commands and options that work on a results folder after it has been graded."""

from pathlib import Path
from typing import Any

import click
from click import argument, option

from harness.cli.parameters import PATH, address_options

commands = click.Group()
_by = option("--by", metavar="NAME", help="Who decides this. [default: your login]")
_assignment = option(
    "--assignment", metavar="NAME", help="Which one, where the submission does not make it clear."
)


@commands.command()
@argument("out", type=PATH)
@address_options
@option("--by", metavar="NAME", help="The coordinator's name. [default: your login]")
def desk(out: Path, host: str, port: int | None, url: str | None, by: str | None) -> None:
    """Serve a results folder to its tutors, to settle, mark and release in a browser."""
    from harness.cli.desk import open_desk

    open_desk(out, host, port, url, by)


@commands.command()
@argument("out", type=PATH)
@argument("submission", metavar="ID")
@option("--score", type=float, required=True, metavar="N", help="The mark to give.")
@option("--reason", required=True, help="Why. The student sees this.")
@option("--item", metavar="NAME", help="Set this item's mark, not the total.")
@_assignment
@_by
def override(out: Path, submission: str, by: str | None, **entry: Any) -> None:
    """Set a total or an item's mark outright. It survives regrading."""
    from harness.cli import deciding
    from harness.decisions.overrides import Entry

    deciding.override(out, Entry(id=submission, **entry), by)


@commands.command()
@argument("out", type=PATH)
@argument("who", metavar="ID|all")
@option("--reason", required=True, help="Why. The student sees this beside any mark that it moves.")
@option("--accept", is_flag=True, help="Settle the review entries as they are.")
@option("--entry", metavar="TEXT", help="With --accept: only the entries that say this.")
@option("--choose", metavar="FILE", help="Grade this file as the program.")
@option("--edit", type=(str, PATH), metavar="FILE COPY", help="Grade COPY in place of FILE.")
@option("--waive", metavar="FINDING", help="Charge nothing for a finding, a rule, or `late`.")
@option("--reprice", type=(str, float), metavar="FINDING N", help="Charge N for it.")
@option("--except", "excepted", multiple=True, metavar="ID", help="With all: leave this one out.")
@option("--adjust", type=float, metavar="N", help="Add N marks, or take them off if it is below 0.")
@option("--give", type=float, metavar="N", help="Mark work that has no automatic mark.")
@option("--extend", metavar="DAYS|TIME", help="Grant an extension: 2, or '2027-03-08 17:00'.")
@option("--days-late", type=float, metavar="N", help="Say how late it was, if the LMS does not.")
@option("--mark", type=(str, float), metavar="CRITERION N", help="Mark a criterion by eye.")
@option("--comment", metavar="TEXT", help="Comment on the work.")
@option("--line", metavar="[FILE:]N", help="With --comment: the line.")
@option("--cost", type=float, metavar="N", help="With --edit or --comment: the marks it costs.")
@option("--identify", metavar="ROW", help="Say which row of the gradebook is its author's.")
@option("--undo", type=int, metavar="NUMBER", help="Undo a decision. `history` numbers them.")
@_assignment
@_by
def decide(
    out: Path, who: str, assignment: str | None, reason: str, by: str | None, **request: Any
) -> None:
    """Make one of the desk's decisions, for one submission or for all.

    ID is a submission's id, or its author's name, number, login or email.
    """
    from harness.cli import deciding

    deciding.decide(out, who, assignment, reason, by, deciding.Request(**request))


@commands.command()
@argument("out", type=PATH)
@argument("who", metavar="[ID]", default="all")
def history(out: Path, who: str) -> None:
    """List the decisions, regrades and releases: one student's, or everyone's."""
    from harness.cli import deciding

    deciding.history(out, who)


@commands.command()
@argument("out", type=PATH)
@option("--changed", is_flag=True, help="Only those who have changed since they were released.")
@_by
def release(out: Path, changed: bool, by: str | None) -> None:
    """Write the gradebook and feedback to upload, and record what went out."""
    from harness.cli import deciding

    deciding.release(out, changed, by)
