"""override, decide, history and release, as the person at the terminal sees them."""

import getpass
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness import phrases
from harness.batch import deciding, releases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.history import history_of, steps_of_the_mark
from harness.batch.policies import extension
from harness.batch.publish import republish
from harness.batch.startup import command
from harness.batch.validating import NEEDS_AN_ANSWER, the_work
from harness.cli.console import say, warn
from harness.cli.published import show_files, show_how_to_upload
from harness.decisions import actions
from harness.decisions.actions import Action, Decision
from harness.decisions.describing import described
from harness.decisions.overrides import Entry
from harness.errors import UsageError
from harness.report.deductions import total_is_overridden
from harness.results import Place, Result
from harness.text_files import read_text

ALL = "all"
_MOST_MOVES_SHOWN = 30


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options of `decide`."""

    accept: bool
    choose: str | None
    edit: tuple[str, Path] | None
    waive: str | None
    reprice: tuple[str, float] | None
    adjust: float | None
    give: float | None
    extend: str | None
    days_late: float | None
    mark: tuple[str, float] | None
    comment: str | None
    identify: str | None
    undo: int | None
    entry: str | None
    cost: float | None
    line: str | None
    excepted: tuple[str, ...]


def override(out: Path, entry: Entry, by: str | None) -> None:
    folder = ResultsFolder(out)
    work, published = deciding.override(folder, entry, author(by))
    say(_now_has(work.result))
    if entry.item and total_is_overridden(work.result):
        warn(
            f"The total has an override of its own, which still decides it. See {folder.overrides}."
        )
    show_files(folder, published)


def decide(
    out: Path, who: str, assignment: str | None, reason: str, by: str | None, request: Request
) -> None:
    _require_one_action(request, who)
    if not reason.strip():
        raise UsageError("--reason cannot be empty.")
    before = _opened(out)
    submission = None if who == ALL else before.names.the_one(who)
    decisions = [
        Decision(author=author(by), reason=reason, submission=about, assignment=of, action=action)
        for about, of, action in _actions(before, submission, assignment, request)
    ]
    deciding.grade_ahead(before, decisions)
    after, made = deciding.decide(before, decisions)
    for each in made[:_MOST_MOVES_SHOWN]:
        say(f"Decision {each.number}: {each.author} {described(each)}.")
    if more := made[_MOST_MOVES_SHOWN:]:
        say(f"And {len(more)} more, up to decision {more[-1].number}.")
    _show_effect(before, after, submission)
    for warning in republish(after).warnings:
        warn(warning)
    releasing = f"{command()} release {shlex.quote(str(out))}"
    say(f"The reports are up to date. For the files to upload: {releasing}")


def history(out: Path, who: str) -> None:
    classroom = _opened(out)
    submission = None if who == ALL else classroom.names.the_one(who)
    events = history_of(classroom, submission)
    for event in events:
        say(f"{phrases.local_time(event.time)}  {phrases.one_line(event.sentence)}")
    if not events:
        say("Nothing has been decided, regraded or released.")
    for work in classroom.results_of(submission or ""):
        say(_now_has(work.result), "bold")
        for step in steps_of_the_mark(work):
            say(f"  {phrases.one_line(step)}")


def release(out: Path, only_changed: bool, by: str | None) -> None:
    classroom = _opened(out)
    done = releases.release(classroom, author(by), only_changed=only_changed)
    republish(classroom)
    counted = phrases.count(len(done.release.marks), "submission")
    say(f"Release {done.release.number} holds {counted}.", "bold")
    if done.summary:
        say(f"Gradebook: {done.summary}")
    for file in done.files:
        say(f"Written: {file}")
    show_how_to_upload(done.warnings, done.upload_steps)


def _opened(out: Path) -> Classroom:
    folder = ResultsFolder(out)
    folder.wait_for_first_grading()
    return Classroom(folder)


def author(by: str | None) -> str:
    """The name that a decision is logged under: the one given, or else the login."""
    try:
        return getpass.getuser() if by is None else by
    except (OSError, KeyError):  # a container's user may have no name
        return "the command line"


def _now_has(result: Result) -> str:
    who = phrases.who(result.id, result.shown_name)
    if result.score is None:
        return f"{who} has no mark."
    automatic = f" ({phrases.automatic_mark(result.automatic_score)})" * result.is_changed
    mark = phrases.out_of(result.score, result.max_score)
    return f"{who} now has {mark}{automatic}. {phrases.still_to_mark(result)}".strip()


def _show_effect(before: Classroom, after: Classroom, submission: str | None) -> None:
    """Shows one submission's new mark, or for a decision for all, each mark that moved."""
    for work in after.results_of(submission or ""):
        say(_now_has(work.result), "bold")
        if total_is_overridden(work.result):
            warn("The total has an override, which still decides it. Undo that to let this count.")
        for entry in work.result.review:
            say(f"To review: {entry}")
    if submission is None:
        moved = [
            (was.result.score, work.result)
            for key, work in after.works.items()
            if (was := before.works.get(key)) and was.result.score != work.result.score
        ]
        say(f"{phrases.count(len(moved), 'mark')} moved.", "bold")
        for score, result in moved[:_MOST_MOVES_SHOWN]:
            who = phrases.who(result.id, result.shown_name)
            say(f"  {who}: {phrases.mark(score)} -> {phrases.mark(result.score)}")
        if more := moved[_MOST_MOVES_SHOWN:]:
            say(f"  and {len(more)} more")


def _require_one_action(request: Request, who: str) -> None:
    qualifies = {
        "entry": ["accept"],
        "cost": ["edit", "comment"],
        "line": ["comment"],
        "excepted": ["waive", "reprice"],
    }
    given = [name for name, it in vars(request).items() if it is not False and it not in (None, ())]
    chosen = [name for name in given if name not in qualifies]
    if len(chosen) != 1:
        names = ", ".join(_option(it) for it in vars(request) if it not in qualifies)
        raise UsageError(f"Give exactly one of {names}.")
    for name in (it for it in given if it in qualifies and chosen[0] not in qualifies[it]):
        raise UsageError(f"{_option(name)} goes with {' or '.join(map(_option, qualifies[name]))}.")
    if request.excepted and who != ALL:
        raise UsageError(f"--except goes with {ALL}.")
    if request.edit and request.cost is None:
        raise UsageError("--edit needs --cost: the marks that the edit costs, which may be 0.")


def _option(field: str) -> str:
    return "--except" if field == "excepted" else f"--{field.replace('_', '-')}"


def _actions(
    classroom: Classroom, submission: str | None, assignment: str | None, request: Request
) -> list[tuple[str | None, str | None, Action]]:
    """The actions that the options ask for, each after its submission and assignment."""
    if not request.accept:
        return [(submission, assignment, _action(classroom, submission, assignment, request))]
    works = classroom.results_of(submission) if submission else classroom.works.values()
    entries: list[tuple[str | None, str | None, Action]] = [
        (work.id, work.stored.assignment, actions.Accept(entry=entry))
        for work in works
        if assignment in (None, work.result.assignment)
        for entry in work.result.review
        if (request.entry or "").casefold() in entry.casefold() and entry not in NEEDS_AN_ANSWER
    ]
    if not entries:
        saying = f' that says "{request.entry}"' if request.entry else ""
        waiting = {it for work in works for it in work.result.review if it in NEEDS_AN_ANSWER}
        raise UsageError(" ".join([f"There is no review entry{saying} to accept.", *waiting]))
    return entries


def _action(
    classroom: Classroom, submission: str | None, assignment: str | None, request: Request
) -> Action:
    excepted = tuple(map(classroom.names.the_one, request.excepted))
    if request.choose is not None:
        return actions.Choose(file=request.choose)
    if request.edit:
        name, copy = request.edit
        return actions.Edit(file=name, text=read_text(copy), cost=request.cost or 0)
    if request.waive is not None:
        return actions.Reprice(finding=request.waive, price=0.0, excepted=excepted)
    if request.reprice:
        finding, price = request.reprice
        return actions.Reprice(finding=finding, price=price, excepted=excepted)
    if request.adjust is not None:
        return actions.Adjust(marks=request.adjust)
    if request.give is not None:
        return actions.Give(score=request.give)
    if request.extend is not None:
        return actions.Extend(extension=extension(request.extend))
    if request.days_late is not None:
        return actions.DaysLate(days=request.days_late)
    if request.mark:
        return actions.Mark(criterion=request.mark[0], score=request.mark[1])
    if request.comment is not None:
        place = _place(classroom, submission, assignment, request.line)
        return actions.Comment(text=request.comment, place=place, price=request.cost or 0.0)
    if request.identify is not None:
        return actions.Identify(row=request.identify)
    assert request.undo is not None
    return actions.Undo(number=request.undo)


def _place(
    classroom: Classroom, submission: str | None, assignment: str | None, line: str | None
) -> Place | None:
    if line is None or submission is None:
        return None
    if not (found := re.fullmatch(r"(?:(.+):)?(\d{1,9})", line)):
        raise UsageError(f'--line takes a number, or FILE:NUMBER, and "{line}" is neither.')
    sources = classroom.in_full(the_work(classroom, submission, assignment)).sources
    return Place(found[1] or next(iter(sources), ""), int(found[2]))
