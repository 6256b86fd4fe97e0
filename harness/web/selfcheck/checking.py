"""Grades an upload as the command line would, and draws its report for the student alone."""

import dataclasses
from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec.structs import replace

from harness import phrases
from harness.errors import MachineError, RefusedError
from harness.judge.grading import grade
from harness.judge.marking import Marker
from harness.judge.playable import Example
from harness.judge.unmarked import unmarked
from harness.report import next_step, plain
from harness.report.deductions import deductions_of
from harness.report.listing import Listing
from harness.results import Result
from harness.text import printable
from harness.web.selfcheck import uploads
from harness.web.selfcheck.assignment import Assignment
from harness.web.selfcheck.messages import MOST_KEYS, Checked, CheckJob, KeyPair, Replay
from harness.web.selfcheck.sealing import Sealed, seal
from harness.web.site import render

_SUBMISSION = "self-check"


def check(assignment: Assignment, job: CheckJob, spare_core: int | None = None) -> Checked:
    """Grades an upload, and gives its report and a way to play each finding."""
    spec, replays = assignment.spec, dict[str, Replay]()
    conditions = dataclasses.replace(assignment.conditions, spare_core=spare_core)

    def keep_replays(marker: Marker, result: Result) -> None:
        for finding in result.findings if job.form == "html" else ():
            if finding.id not in replays and (example := marker.example(finding.check)):
                replays[finding.id] = _replay(example, marker, result, assignment.secret)

    try:
        contents = uploads.read(job.upload, assignment.settings.assignment)
        [result] = grade(_SUBMISSION, contents, [spec], conditions, then=keep_replays)
    except MachineError:
        raise
    except RefusedError as refusal:
        result = unmarked(_SUBMISSION, spec, str(refusal), refusal.hold)
    report = _Report(assignment, result)
    return Checked(
        report=report.html() if job.form == "html" else report.text(),
        summary=report.summary(),
        replays=replays,
    )


class _Report:
    """A result as its student may see it, as a part of the page, as text and as JSON."""

    def __init__(self, assignment: Assignment, result: Result) -> None:
        is_graded, with_marks = result.score is not None, assignment.settings.with_marks
        self._about = assignment.about
        self._with_marks = with_marks
        self._notice = (
            next_step.notice(result, is_class=False) if with_marks or not is_graded else None
        )
        # A graded program's review entries are for staff. A held one's say why it is held.
        self._reasons = [] if is_graded else next_step.review(result, is_class=False)[1]
        items = [replace(it, checks=[c for c in it.checks if not c.hidden]) for it in result.items]
        score = result.score if with_marks else None
        self._result = replace(result, items=items, review=[], score=score)
        self._deductions = deductions_of(self._result)
        self._mark_is = "At most" if assignment.hidden else ""
        self._all_is_well = ""
        if is_graded and not self._deductions:
            is_all = with_marks and not self._about.left_out
            self._all_is_well = "Full marks." if is_all else "Every check here passes."

    def html(self) -> str:
        return render(
            "selfcheck/result.html",
            result=self._result,
            deductions=self._deductions,
            listing=Listing(self._result, self._deductions),
            is_selfcheck=True,
            with_marks=self._with_marks,
            notice=self._notice,
            reasons=self._reasons,
            mark_is=self._mark_is,
            all_is_well=self._all_is_well,
            left_out=self._about.left_out,
        )

    def text(self) -> str:
        result = self._result
        lines = [f"{self._about.title}: self-check", *map(phrases.one_line, [*result.sources][:1])]
        if result.score is not None:
            mark = f"{self._mark_is.lower()} {phrases.out_of(result.score, result.max_score)}"
            lines.append(f"Mark: {mark.strip()}")
        lines += [self._all_is_well, str(self._notice or ""), *self._reasons, *self._about.left_out]
        heading = printable("\n".join(filter(None, lines)))
        body = plain.body_text(result, with_marks=self._with_marks)
        return f"{heading}\n\n{body}".rstrip() + "\n"

    def summary(self) -> dict[str, object]:
        """Its fields are as in results.json."""
        result = self._result
        fields = ("id", "item", "title", *["cost"] * self._with_marks)
        findings = [{name: getattr(it, name) for name in fields} for it in result.findings]
        marks = {"score": result.score, "max_score": result.max_score} if self._with_marks else {}
        return {"status": result.status, **marks, "findings": findings}


def _replay(example: Example, marker: Marker, result: Result, secret: bytes) -> Replay:
    files = marker.subject.known.code.files if example.yours else ()
    mended = {it.name: it.text for it in files if it.text != result.sources.get(it.name)}
    sealed = seal(Sealed(example, mended), secret)
    return Replay(sealed, _moves(example)[:MOST_KEYS] if sealed else [])


def _moves(example: Example) -> list[KeyPair]:
    """The two runs' keys in step, though one program may pause where the other does not."""
    yours, model = (example.yours or example.model).keys, example.model.keys
    moves: list[KeyPair] = []
    if example.part is not None:
        moves = [(key, None) for key in yours[: example.part.start]]
        yours = yours[example.part.start : example.part.stop]
    yours, model = yours[:MOST_KEYS], model[:MOST_KEYS]
    for _, start, stop, its_start, its_stop in SequenceMatcher(None, yours, model).get_opcodes():
        moves += zip_longest(yours[start:stop], model[its_start:its_stop])
    return moves
