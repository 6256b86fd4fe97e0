"""Who is who: the submissions joined to the rows of a gradebook export, without any marks."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from pathlib import Path

from msgspec.structs import replace

from harness import phrases
from harness.report.gradebook import advice
from harness.report.gradebook.entries import Claim, Enrolment, account_for
from harness.report.gradebook.export import Gradebook
from harness.report.gradebook.matching import Match, Matcher
from harness.results import Result, RosterEntry
from harness.student import Student

_MOST_CANDIDATES = 6


@dataclass(frozen=True)
class FilledGradebook:
    """A gradebook with its marks in, and all that is to be said about it."""

    data: bytes | None  # the file to upload; None without an export
    roster: list[RosterEntry]
    summary: str
    warnings: list[str]
    upload_steps: list[str]
    left_out: frozenset[str]  # ids of results that no list may show: they count someone twice


class Roster:
    """Matches each submission to its author's row of a gradebook export, if there is one.

    All matching is done when it is made.

    `submissions` has what the download says of each, by id. `identified` has a tutor's word on
    whose a submission is: the id of a row, which for a Moodle team is any member's.
    """

    def __init__(
        self,
        export: Path | None,
        column: str | None,
        submissions: Mapping[str, Student | None],
        identified: Mapping[str, str] | None = None,
    ) -> None:
        self._sent = dict(submissions)
        self._gradebook = Gradebook.open(export, column, []) if export else None
        self._anonymous = any(it and it.anonymous for it in self._sent.values())
        self._matches: dict[str, list[Match]] = {}
        self._enrolments: list[Enrolment] = []
        self._teams: list[str] = []  # of each row, on a worksheet of teams
        if self._gradebook:
            self._join(self._gradebook, identified or {})

    @property
    def rows(self) -> dict[str, Student]:
        """Everyone in the export, by the id of their row."""
        return {it.id: it.student for it in self._enrolments}

    @property
    def absentees(self) -> dict[str, Student]:
        """Those with no submission that is certainly theirs, by the id for their result."""
        return {
            it.own_id: replace(it.student, absent=True) for it in self._enrolments if not it.owner
        }

    def student(self, submission: str) -> Student | None:
        """Who sent it: what the download says, and what the export adds if the row is certain."""
        sent = self._sent[submission]
        if submission not in self._matches:
            return sent
        senders = (sent, *sent.partners) if sent else (None,)
        first, *partners = (
            self._enriched(submission, sender, match)
            for sender, match in zip(senders, self._matches[submission], strict=True)
        )
        return first and replace(first, partners=tuple(filter(None, partners)))

    def candidates(self, submission: str) -> list[str]:
        """The ids of the rows that a doubtful submission may belong to."""
        return [it.id for it in self._claimed_by(submission) if not it.owner]

    def is_in_doubt(self, submission: str) -> bool:
        """Whether a person has to say whose it is: it fits no row, or none for certain."""
        return bool(self.candidates(submission) or list(self._unlisted(submission)))

    def doubts(self, submission: str) -> list[str]:
        """Review entries about a submission's row.

        Why a person should look before uploading. They name other students: staff only.
        """
        return list(dict.fromkeys(self._doubts(submission)))

    def fill(
        self,
        results: Sequence[Result],
        upload: Collection[str] | None = None,
        *,
        has_late_policy: bool = False,
    ) -> FilledGradebook:
        """Writes the marks into the export, and says what became of each row.

        `results` are final, and include one for each absentee.

        Only the marks of the ids in `upload` are written, if it is given.
        """
        handed_in = [
            replace(it, student=self.student(it.id)) for it in results if it.id in self._sent
        ]
        warnings = list(advice.download_warnings(handed_in, has_late_policy))
        sent_by = next((it.lms for it in self._sent.values() if it), "")
        steps = advice.upload_steps(sent_by, self._gradebook)
        if not (gradebook := self._gradebook):
            return FilledGradebook(None, [], "", warnings, steps, frozenset())
        entries = account_for(gradebook, self._enrolments, results, upload)
        marks = {row: it.mark for row, it in enumerate(entries) if it.mark}
        left_out = {it.stands_for for it in entries if it.stands_for}
        left_out |= {it.id for it in entries if it.candidates}
        entries += self._strangers()
        return FilledGradebook(
            gradebook.write(marks, self._anonymous),
            entries,
            _summary(gradebook, entries),
            [*advice.gradebook_warnings(gradebook, entries), *warnings],
            steps,
            frozenset(left_out),
        )

    def _join(self, gradebook: Gradebook, identified: Mapping[str, str]) -> None:
        """Matches the submissions to rows, and makes an enrolment of each row."""
        matcher = Matcher(gradebook.layout, self._sent)
        self._teams = matcher.teams
        # Such a download fits no row, and yet shows nobody to be absent.
        if self._anonymous and gradebook.layout.lms != "Moodle":
            unknown = Match(doubt="an anonymous download does not say whose it is")
            self._matches = {it: [unknown] for it in self._sent}
            return
        self._matches = {it: matcher.match(it, student) for it, student in self._sent.items()}
        ids = self._row_ids(gradebook)
        row_of = {row_id: row for row, row_id in enumerate(ids)}
        self._identify(
            {
                submission: matcher.team_of(row_of[row_id])
                for submission, row_id in identified.items()
                if submission in self._sent and row_id in row_of
            }
        )
        claims = self._claims()
        for at, row in enumerate(gradebook.layout.rows):
            student = replace(row.student, group=self._teams[at] if self._teams else "")
            if self._anonymous:
                student = _nameless(student)
            # A tutor may have given the submission that shares this id to someone else.
            own_id = _unlike(ids[at], self._sent)
            self._enrolments.append(Enrolment(ids[at], own_id, row, student, claims[at]))

    def _claims(self) -> defaultdict[int, list[Claim]]:
        """By row, the submissions that may be that person's."""
        claims: defaultdict[int, list[Claim]] = defaultdict(list)
        for submission, matches in self._matches.items():
            student = self._sent[submission]
            own = {row: match for match in matches for row in match.rows}
            for row, match in own.items():
                claims[row].append(Claim(submission, match, bool(student and student.late)))
        return claims

    def _row_ids(self, gradebook: Gradebook) -> list[str]:
        """An id for each row.

        No two are alike, and none is the id of another's submission, as a team's can be.
        """
        claims, ids = self._claims(), dict[str, None]()
        for at, row in enumerate(gradebook.layout.rows):
            own = [(it.submission, it.match.doubt) for it in claims[at]] == [(row.id, "")]
            ids[_unlike(row.id, ids, () if own else self._sent)] = None
        return list(ids)

    def _identify(self, identified: Mapping[str, Match]) -> None:
        """Gives submissions the rows that tutors named, and takes those from any other."""
        taken = frozenset().union(*(match.rows for match in identified.values()))
        for submission, matches in self._matches.items():
            given = identified.get(submission)
            whose = _whose(matches, given) if given else None
            for at, match in enumerate(matches):
                if given and at == whose:
                    matches[at] = given
                elif match.rows & taken:
                    rest = match.rows - taken
                    doubt = match.doubt if rest else "a tutor gave its row to another submission"
                    matches[at] = changed(match, rows=rest, doubt=doubt)

    def _claimed_by(self, submission: str) -> list[Enrolment]:
        rows = {row for match in self._matches.get(submission, ()) for row in match.rows}
        return [self._enrolments[row] for row in sorted(rows)]

    def _enriched(self, submission: str, sent: Student | None, match: Match) -> Student | None:
        """The sender, with the details of their row added if it is certainly theirs."""
        enrolments = [self._enrolments[row] for row in sorted(match.rows)]
        if not enrolments or any(it.owner != submission for it in enrolments):
            # A team's number is never a person's.
            return replace(sent, lms_id="") if sent and self._teams else sent
        listed = enrolments[0].student
        sent = sent or Student(lms="")  # a plain folder's feedback does not go back by the LMS
        if self._teams and match.group:
            members = tuple(it.student for it in enrolments)
            # A member's extension counts for the team.
            listed = min(members, key=lambda it: it.seconds_late or 0)
            sent = replace(sent, name=match.group, group=match.group, lms_id="", members=members)
        else:
            sent = replace(
                sent,
                name=listed.name if listed.name or listed.anonymous else sent.name,
                number=listed.number or sent.number,
                login=listed.login or sent.login,
                email=listed.email or sent.email,
                section=listed.section,
                group=match.group or listed.group,
            )
        return replace(
            sent,
            late=sent.late or listed.late,
            handed_in=sent.handed_in or listed.handed_in,
            seconds_late=listed.seconds_late if sent.seconds_late is None else sent.seconds_late,
            extended_until=listed.extended_until,
        )

    def _doubts(self, submission: str) -> Iterator[str]:
        if not self._gradebook:
            return
        for name, match in self._unlisted(submission):
            yield f"Gradebook, not on the roster: {_no_row(name, match)}."
        enrolments = self._claimed_by(submission)
        if doubted := [it for it in enrolments if not it.owner]:
            whose = [phrases.who(it.id, it.student.name) for it in doubted]
            more = " or others" if whose[_MOST_CANDIDATES:] else ""
            yield (
                f"Gradebook, ambiguous: {doubted[0].doubt}. It may be the work of "
                f"{' or '.join(whose[:_MOST_CANDIDATES])}{more}. No mark is uploaded until you say "
                "whose it is, with decide --identify or at the desk."
            )
        for enrolment in (it for it in enrolments if it.owner):
            whose_row = f" for {phrases.who(enrolment.id, enrolment.student.name)}" * (
                len(enrolments) > 1
            )
            if why := self._gradebook.why_kept(enrolment.row):
                yield f"Gradebook, held: {why}{whose_row}."
            elif enrolment.row.draft:
                yield "Gradebook: this is a draft in Moodle, and was never submitted."

    def _unlisted(self, submission: str) -> Iterator[tuple[str, Match]]:
        """Each of a submission's senders who fits no row, by name."""
        sent = self._sent.get(submission)
        names = [it.name for it in (sent, *sent.partners)] if sent else [""]
        for name, match in zip(names, self._matches.get(submission, ()), strict=False):
            if not match.rows:
                yield name, match

    def _strangers(self) -> list[RosterEntry]:
        return [
            RosterEntry(id=it, name=name, state="not on the roster", detail=_no_row(name, match))
            for it in self._sent
            for name, match in self._unlisted(it)
        ]


def _whose(partners: list[Match], given: Match) -> int:
    """Which partner a tutor means: one who may be that row, or else one who has no certain row."""
    possible = (at for at, it in enumerate(partners) if it.rows & given.rows)
    unplaced = (at for at, it in enumerate(partners) if it.doubt or not it.rows)
    return next(possible, next(unplaced, 0))


def _unlike(row_id: str, *taken: Container[str]) -> str:
    """The id, with "row-" put before it until it is not taken."""
    while any(row_id in each for each in taken):
        row_id = f"row-{row_id}"
    return row_id


def _no_row(name: str, match: Match) -> str:
    return "; ".join(filter(None, [f"no row fits {name or 'this submission'}", match.doubt]))


def _nameless(student: Student) -> Student:
    return replace(student, name="", identifiers=(), number="", login="", email="", section="")


def _summary(gradebook: Gradebook, entries: list[RosterEntry]) -> str:
    marks = phrases.count(sum(bool(it.mark) for it in entries), "mark")
    maximum = gradebook.maximum
    parts = [
        f'{marks} in "{gradebook.header}", '
        + (f"out of {maximum}" if maximum else "not scaled, as it has no maximum")
    ]
    if replaced := sum(bool(it.replaces) for it in entries):
        parts.append(f"{replaced} of them in place of another mark")
    if withheld := sum(it.withheld for it in entries):
        parts.append(f"{withheld} more left out of this upload")
    return f"{'; '.join(parts)}."
