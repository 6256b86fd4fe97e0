"""Figures about a class, worked out once for the page and the terminal."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from harness import phrases
from harness.report.summary import ItemSummary, Summary
from harness.results import RosterEntry

_BANDS = 10
_NO_PROGRAM = "with no program"
_STATUSES = {"graded": "graded", "held": "held", "missing": _NO_PROGRAM}
_ROSTER_STATES = ("graded", "held", _NO_PROGRAM, "no submission", "not on the roster", "ambiguous")


class Band(NamedTuple):
    """One bar of the chart of marks."""

    label: str
    students: int


class PassRate(NamedTuple):
    """How a class did on one item: of those `marked`, how many have `full` marks."""

    name: str
    full: int
    marked: int
    mean: float
    max_score: float

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means everyone."""
        return 100 * self.full // self.marked


class Mistake(NamedTuple):
    """A finding or a misconception, and those who have it."""

    id: str
    title: str
    students: list[Summary]


class Overview:
    """One assignment's results. Those without a mark count in no figure."""

    def __init__(self, summaries: Sequence[Summary]) -> None:
        self.title = summaries[0].title
        self.max_score = summaries[0].max_score
        self.summaries = summaries
        self.priced = any(each.priced for each in summaries)
        shared = any(each.student and len(each.student.people) > 1 for each in summaries)
        self.noun = "submission" if shared else "student"  # what the figures count
        self.scores = [each.score for each in summaries if each.score is not None]
        self._marked = [each for each in summaries if each.score is not None]

    @property
    def averages(self) -> str:
        mean = phrases.number(round(statistics.fmean(self.scores), 1))
        median, lowest, highest = (
            phrases.number(figure(self.scores)) for figure in (statistics.median, min, max)
        )
        maximum = phrases.number(self.max_score)
        figures = f"Mean {mean}, median {median}, lowest {lowest}, highest {highest}"
        so_far = " (some are not fully marked)" * any(each.unfinished for each in self.summaries)
        return f"{figures}, out of {maximum}{so_far}"

    def bands(self) -> list[Band]:
        """Tenths of the maximum, and full marks on their own."""
        shares = (score / self.max_score if self.max_score else 1 for score in self.scores)
        tally = Counter(min(int(round(share * _BANDS, 6)), _BANDS) for share in shares)
        step = 100 // _BANDS
        labels = [f"{low}\N{EN DASH}{low + step - 1}%" for low in range(0, 100, step)] + ["100%"]
        return [Band(label, tally[band]) for band, label in enumerate(labels)]

    def pass_rates(self) -> list[PassRate]:
        by_name: dict[str, list[ItemSummary]] = defaultdict(list)
        for summary in self._marked:
            for item in summary.items:
                by_name[item.name].append(item)
        return [
            PassRate(
                name=name,
                full=sum(item.full for item in items),
                marked=len(items),
                mean=statistics.fmean(item.score for item in items),
                max_score=items[0].max_score,
            )
            for name, items in by_name.items()
        ]

    def item_notes(self) -> list[tuple[str, str]]:
        """Each item name and note once, the commonest first."""
        items = (item for summary in self._marked for item in summary.items)
        tally = Counter((item.name, note) for item in items for note in item.notes)
        return [named_note for named_note, _ in tally.most_common()]

    @property
    def mistakes_heading(self) -> str:
        return "Requirements most often broken" if self.priced else "Commonest misconceptions"

    def mistakes(self) -> list[Mistake]:
        """Each finding or misconception, the commonest first."""
        found: dict[str, Mistake] = {}
        for summary in self.summaries:
            for key, title in summary.mistakes.items():
                found.setdefault(key, Mistake(key, title, [])).students.append(summary)
        return sorted(found.values(), key=lambda each: -len(each.students))


def overviews(summaries: Sequence[Summary]) -> list[Overview]:
    by_assignment: dict[str, list[Summary]] = defaultdict(list)
    for summary in summaries:
        by_assignment[summary.assignment].append(summary)
    return [Overview(group) for _, group in sorted(by_assignment.items())]


def review_queue(summaries: Sequence[Summary]) -> list[Summary]:
    """The results that a person should look at. Those still without a mark come first."""
    waiting = (summary for summary in summaries if summary.needs_review)
    return sorted(waiting, key=lambda summary: summary.score is not None)


def submission_counts(summaries: Sequence[Summary], roster: Sequence[RosterEntry]) -> str:
    """What was handed in. A team has one submission, a student who sent nothing has none."""
    counted_for_one = {entry.id for entry in roster if entry.stands_for}
    sent = [it for it in summaries if not it.absent or it.id in counted_for_one]
    submissions = len({it.id for it in sent})
    results = f", with {len(sent)} results" * (len(sent) > submissions)
    tally = Counter(it.status for it in sent)
    counts = ", ".join(f"{tally[status]} {_STATUSES[status]}" for status in sorted(tally))
    parts = [f"{phrases.count(submissions, 'submission')}{results}{': ' * bool(sent)}{counts}"]
    if by_hand := sum(it.score is not None for it in summaries) - tally["graded"]:
        parts.append(f"{phrases.count(by_hand, 'mark')} set by hand without one")
    return "; ".join(parts)


def roster_counts(roster: Sequence[RosterEntry]) -> str:
    """The people in the export, and apart from them any who handed in and are not there."""
    groups = roster_by_state(roster)
    strangers = len(groups.pop("not on the roster", []))
    students = phrases.count(len(roster) - strangers, "student")
    counts = ", ".join(f"{len(rows)} {state}" for state, rows in groups.items())
    listed = [f"{counts} ({students} in the export)"] if groups else []
    return "; ".join(listed + [f"{strangers} not on the roster"] * bool(strangers))


def roster_by_state(roster: Sequence[RosterEntry]) -> dict[str, list[RosterEntry]]:
    groups: dict[str, list[RosterEntry]] = {state: [] for state in _ROSTER_STATES}
    for row in roster:
        groups[_NO_PROGRAM if row.no_program else row.state].append(row)
    return {state: rows for state, rows in groups.items() if rows}
