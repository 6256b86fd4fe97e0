"""What becomes of each gradebook row once the marks are known."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from harness import phrases
from harness.report.gradebook.export import Gradebook
from harness.report.gradebook.layout import Row
from harness.report.gradebook.matching import Match
from harness.report.gradebook.sheet import number
from harness.results import Result, RosterEntry
from harness.student import Student


@dataclass(frozen=True)
class Claim:
    """A submission that may belong to a row."""

    submission: str
    match: Match
    late: bool  # by the download; the export may know better


@dataclass(frozen=True)
class Enrolment:
    """One row of the export, and the submissions that may be that person's."""

    id: str
    own_id: str  # of their result if they have no submission: `id`, unless a submission has that
    row: Row
    student: Student  # as reports may show them
    claims: list[Claim]

    @property
    def doubt(self) -> str:
        """Why it is not certain which submission is theirs. Empty if it is, or none may be."""
        rivals = f"{len(self.claims)} submissions fit the same row" * (len(self.claims) > 1)
        return next((it.match.doubt for it in self.claims if it.match.doubt), rivals)

    @property
    def owner(self) -> str:
        """The submission that is certainly theirs, if any is."""
        return self.claims[0].submission if self.claims and not self.doubt else ""


def account_for(
    gradebook: Gradebook,
    enrolments: Sequence[Enrolment],
    results: Sequence[Result],
    upload: Collection[str] | None,
) -> list[RosterEntry]:
    """An entry for each row. One without a submission gets any total set under its own id."""
    by_id: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_id[result.id].append(result)
    scores = {it.id: it.score for it in results if it.score is not None}
    stands_for = _counted_for(enrolments, scores)
    copied = {it for row, it in stands_for.items() if scores[row] == scores.get(it)}
    entries = []
    for each in enrolments:
        result_id = each.owner or each.own_id
        candidates = tuple(it.submission for it in each.claims)
        entry = RosterEntry(
            id=result_id, name=each.student.name, state="no submission", row=each.id
        )
        if len(by_id[result_id]) > 1:
            entry = replace(entry, state="ambiguous", detail="it answers more than one assignment")
        elif result_id in scores:
            entry = replace(entry, stands_for=stands_for.get(each.own_id, ""))
            entry = _marked(entry, gradebook, each, by_id[result_id][0], upload)
        elif each.owner:
            entry = _unmarked(entry, next(iter(by_id[result_id]), None))
        elif candidates and copied.issuperset(candidates):
            detail = f"the mark of {phrases.listed(candidates)} was given to another row by hand"
            entry = replace(entry, detail=detail)
        elif candidates:
            quoted = ", ".join(_quote(it) for submission in candidates for it in by_id[submission])
            detail = f"{each.doubt}: {quoted}"
            entry = replace(entry, state="ambiguous", detail=detail, candidates=candidates)
        elif gradebook.is_unassigned(each.row):
            entry = replace(entry, detail="the gradebook's cell reads N/A")
        entries.append(entry)
    return entries


def _counted_for(enrolments: Sequence[Enrolment], scores: Mapping[str, float]) -> dict[str, str]:
    """For each doubtful row that was given a total by hand, the submission that it is counted for.

    That is the one whose mark is nearest. It keeps one person from being counted twice, and decides
    no mark, name or feedback. A 0 is taken to be for handing nothing in, unless the work got 0.
    """
    owned = {it.owner for it in enrolments}
    pairs = sorted(
        (abs(scores[each.own_id] - scores.get(it.submission, 0)), each.own_id, it.submission)
        for each in enrolments
        if not each.owner and each.own_id in scores
        for it in each.claims
        if it.submission not in owned and (scores[each.own_id] or not scores.get(it.submission))
    )
    chosen: dict[str, str] = {}
    for _, row, submission in pairs:
        if row not in chosen and submission not in chosen.values():
            chosen[row] = submission
    return chosen


def _unmarked(entry: RosterEntry, result: Result | None) -> RosterEntry:
    if result and result.status == "missing":
        return replace(entry, no_program=True, detail="what was handed in holds no program")
    return replace(entry, state="held", detail=next(iter(result.review), "") if result else "")


def _marked(
    entry: RosterEntry,
    gradebook: Gradebook,
    enrolment: Enrolment,
    result: Result,
    upload: Collection[str] | None,
) -> RosterEntry:
    """The entry of a row whose result has a mark, which the gradebook may or may not take."""
    row, claims = enrolment.row, enrolment.claims if enrolment.owner else []
    mark = gradebook.scaled(result.score or 0, result.max_score)
    if why := gradebook.why_kept(row):
        return replace(entry, state="held", detail=f"{why}; the mark would be {mark}")
    present, withheld = gradebook.present(row), upload is not None and result.id not in upload
    entry = replace(
        entry,
        state="graded",
        mark="" if withheld else str(mark),
        replaces="" if withheld or number(present) in (None, mark) else present,
        withheld=withheld,
        draft=row.draft and bool(claims),
        by_name=any(it.match.by_name for it in claims),
    )
    remarks = [
        entry.withheld and "left out of this upload",
        entry.replaces and f"replaces {entry.replaces}",
        any(it.late or row.student.late for it in claims) and "late",
        entry.by_name and "matched by name",
        entry.draft and "a draft in Moodle",
        entry.stands_for and f"set by hand, and counted in place of {entry.stands_for}",
        not gradebook.maximum and f"out of {result.max_score:g}: the export gives no maximum",
    ]
    return replace(entry, detail="; ".join(it for it in remarks if isinstance(it, str) and it))


def _quote(result: Result) -> str:
    """A submission's id and mark, for a person who has to choose."""
    mark = "no mark" if result.score is None else f"{result.score:g}/{result.max_score:g}"
    return f"{result.id} ({mark})"
