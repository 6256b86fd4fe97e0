"""The results format. Fields may be added; none may change its meaning."""

import hashlib
import re
from typing import Literal, Self

from msgspec import Struct

from harness.errors import Hold
from harness.policy import Criterion, LatePolicy
from harness.student import Student

FORMAT = 1
UNKNOWN = "unknown"  # the assignment of work that was not recognised
ChunkKind = Literal["output", "prompt", "typed", "stderr", "remark", "stand-in"]


class Chunk(Struct, frozen=True, array_like=True):
    """A stretch of a transcript.

    A `remark` is the grader's own, such as "earlier lines left out". `stand-in` is what a stand-in
    printed, or a line that shows its result.
    """

    kind: ChunkKind
    text: str


class Place(Struct, frozen=True):
    file: str
    line: int


class Difference(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One row of a table of expected beside actual."""

    expected: str  # empty for a line that should not be there
    actual: str  # empty for one that is missing
    kind: Literal["typo", "reworded", "missing", "extra", "out of order"]
    place: Place | None = None
    occasion: str = ""  # for one that only some runs show, such as "after a draw"
    follows: str = ""  # for one that is missing or out of order, the line that it should follow


class Explanation(Struct, kw_only=True, omit_defaults=True):
    """The smallest example that shows one fault."""

    message: str
    place: Place | None = None
    given: dict[str, str] = {}  # the set-up by label, such as the cards
    keys: list[str] = []
    expected: str | None = None  # expected and actual are set together, or not at all
    actual: str | None = None
    differences: list[Difference] = []  # where there are many, as with wording
    mend: str = ""  # the change that was made before marking: unified diff hunks, with no header
    transcript: list[Chunk] = []
    stand_ins: list[str] = []  # those that took part in that run
    reference: list[Chunk] = []  # what the reference prints in the same position


class CheckResult(Struct, kw_only=True, omit_defaults=True):
    """A failed check has an explanation, or names the check that explains the same cause.

    In a priced assignment it is a requirement, which is met (`passed`), broken, or not shown.
    """

    id: str
    title: str
    passed: bool
    shown: bool = True  # if not, `same_as` names the broken requirement that covers or hid it
    weight: float = 1  # its price, in a priced assignment
    hidden: bool = False
    given_working: list[str] = []  # the stand-ins that the verdict rests on
    explanation: Explanation | None = None
    same_as: str | None = None


class Hint(Struct, kw_only=True, omit_defaults=True):
    """A misconception that the observed behaviour matches."""

    label: str  # the same for every student who has it
    title: str
    text: str
    place: Place | None = None


class ItemResult(Struct, kw_only=True, omit_defaults=True):
    name: str
    score: float
    max_score: float
    checks: list[CheckResult]
    automatic_score: float | None = None
    hints: list[Hint] = []
    notes: list[str] = []  # show these wherever the item's lost marks are shown


class Finding(Struct, kw_only=True, omit_defaults=True):
    """One mistake, and what it cost one item. One that cost several items has an entry for each."""

    id: str  # the same for every student who made that mistake
    item: str
    title: str  # the requirement that it breaks
    cost: float  # what was charged: the price, unless the item had less left or earned nothing
    price: float | None = None  # None where marks go by weight, and `cost` is a share
    place: Place | None = None
    advice: str = ""  # what to do
    check: str = ""  # the id of the check whose explanation shows it; it may be another item's
    nothing_right: bool = False  # the item shows nothing right, so this takes all that is left
    hid: list[str] = []  # the requirements that it kept from being shown; `price` includes theirs
    hidden: bool = False


class Flag(Struct, frozen=True, kw_only=True):
    rule: str
    file: str
    line: int
    penalised: bool


class Override(Struct, frozen=True, kw_only=True, omit_defaults=True):
    score: float
    reason: str
    item: str | None = None  # None for the total


class NewPrice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a person decided that a finding, a penalty or a comment costs. 0 waives it."""

    price: float
    reason: str
    was: float | None = None


class CriterionResult(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    score: float | None  # None until a tutor has marked it
    max_score: float
    reason: str


class LineComment(Struct, frozen=True, kw_only=True):
    id: str  # the same for every student who was given a reusable comment
    text: str
    place: Place | None  # None if it is about the whole work
    cost: float


class Adjustment(Struct, frozen=True, kw_only=True):
    """Marks added to the sum of the items, penalties and criteria, or taken from it."""

    kind: Literal["given", "edit", "comment", "adjust", "floor", "cap", "late"]
    label: str
    marks: float
    reason: str = ""


class Settled(Struct, frozen=True, kw_only=True):
    """A review entry that a person has accepted."""

    entry: str
    author: str
    time: str
    reason: str


class Result(Struct, kw_only=True, omit_defaults=True):
    """One submission against one assignment. A student who sent two has two, under one id."""

    id: str
    assignment: str
    status: Literal["graded", "held", "missing"]
    score: float | None
    max_score: float
    items: list[ItemResult]
    flags: list[Flag]
    review: list[str]  # why a person should look, and has not yet
    title: str = ""  # the assignment's, for people
    hold: Hold | None = None  # why it was held, in a result that is recent enough to say
    staff_steps: list[str] = []  # the endings of review entries that only staff can act on
    candidates: list[str] = []  # the files that could be the program, where there are several
    automatic_score: float | None = None  # None where it `is_changed`: it was held or missing
    overrides: list[Override] = []
    new_prices: dict[str, NewPrice] = {}  # by the id of what was charged
    criteria: list[CriterionResult] = []  # marked by eye
    comments: list[LineComment] = []
    adjustments: list[Adjustment] = []
    edits: dict[str, str] = {}  # by file, a diff to the tutor's copy, which is in `sources`
    days_late: int | None = None  # under a late policy, and counted from any extension
    unfinished: list[str] = []  # what is still to be marked, until when it is not uploaded
    reopened: dict[str, int] = {}  # by review entry, the number of the decision that it is about
    settled: list[Settled] = []
    findings: list[Finding] = []  # none in a result from before there were any: see `marks`
    priced: bool = False
    penalties: dict[str, float] = {}  # marks taken off the total, by rule
    penalty_prices: dict[str, float] = {}  # what each would have cost, where the cap made it less
    most_penalty: float | None = None  # the cap, where there is a penalty
    student: Student | None = None
    notes: list[str] = []  # repairs and remarks that cost nothing
    exhibits: dict[str, str] = {}  # unmarked things for a tutor to see, by caption
    sources: dict[str, str] = {}  # the program first, then the files that it imports

    @classmethod
    def without_a_mark(
        cls, submission: str, assignment: str, title: str, max_score: float, hold: Hold | None
    ) -> Self:
        """The result of work that is held, or with no `hold`, of work that is missing."""
        return cls(
            id=submission,
            assignment=assignment,
            status="held" if hold else "missing",
            score=None,
            max_score=max_score,
            items=[],
            flags=[],
            review=[],
            title=title,
            hold=hold,
        )

    @property
    def slug(self) -> str:
        """The file name of its page, without the ending."""
        return slug(self.id, self.assignment)

    @property
    def is_changed(self) -> bool:
        """Whether the score has anything in it but the automatic checks."""
        return bool(self.overrides or self.new_prices or self.adjustments or self.criteria)

    @property
    def is_late(self) -> bool:
        """By the late policy, after any extension. With no policy, it is the LMS's word."""
        if self.days_late is None:
            return bool(self.student and self.student.late)
        return self.days_late > 0

    @property
    def shown_name(self) -> str:
        """Whose it is, for people to read: the name, or else the id."""
        return (self.student and self.student.shown_name) or self.id


class RosterEntry(Struct, frozen=True, kw_only=True):
    """What became of one gradebook row, or of one submission that has no row."""

    id: str  # of the result that it gets, which a whole team shares; or else `row`
    name: str
    state: Literal["graded", "held", "no submission", "not on the roster", "ambiguous"]
    detail: str = ""  # the fields below, and any other reason, in words
    candidates: tuple[str, ...] = ()  # the submissions that may be an ambiguous row's
    row: str = ""  # the row's own id; empty if there is no row
    mark: str = ""  # what was written in the row, on the gradebook's scale
    replaces: str = ""  # the different mark that the row held
    withheld: bool = False  # it has a mark, which this upload leaves out
    draft: bool = False  # the student never pressed Submit
    no_program: bool = False  # its "no submission" is work that holds no program
    by_name: bool = False  # no id confirms the match
    stands_for: str = ""  # the doubtful submission that its mark, set by hand, is counted for


class SimilarPair(Struct, frozen=True, kw_only=True):
    assignment: str
    first: str
    second: str
    first_share: float  # of the first's own code, from 0 to 1
    second_share: float


class IdenticalGroup(Struct, frozen=True, kw_only=True):
    """Programs that are the same or nearly, and too many for their pairs to be listed."""

    assignment: str
    submissions: list[str]


class Requirement(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    price: float | None  # the most that it can cost; None where marks go by weight
    degrees: dict[str, float] = {}  # what lesser breaches cost, by description
    builds_on: list[str] = []  # ids. If one of those is broken, only that one is charged


class GuideItem(Struct, frozen=True, kw_only=True):
    name: str
    max_score: float
    requirements: list[Requirement]
    hidden: int = 0  # how many more there are, which are not shown beforehand
    notes: list[str] = []


class Guide(Struct, frozen=True, kw_only=True):
    """An assignment's marking guide."""

    title: str
    max_score: float
    priced: bool
    items: list[GuideItem]
    mends: list[Requirement] = []  # what is mended and charged once, in any function
    rules: dict[str, float] = {}  # each banned construct's penalty; 0 if it is only flagged
    most_penalty: float | None = None
    criteria: dict[str, Criterion] = {}
    late: LatePolicy | None = None
    has_tables: bool = False  # whether an item has several [[run]] or [[example]] tables
    own_work: bool = False  # whether handing in the given code unchanged earns 0
    samples: dict[str, str] = {}  # by caption, the screen of a run of the reference


class RunFacts(Struct, kw_only=True):
    """Everything that may differ between two runs on the same input."""

    version: str
    python: str
    seed: int
    reading: str
    command: str  # how Fairdeal was called, such as "python grade.py"
    out: str  # the results folder, as replay commands should name it
    containment: list[str]  # the layers in force
    containment_gaps: list[str]
    seconds: float = 0
    gradebook: str = ""  # a sentence on what was filled in
    roster: list[RosterEntry] = []
    warnings: list[str] = []  # what to know before uploading
    upload_steps: list[str] = []  # in the order that the LMS needs
    similar: list[SimilarPair] | None = None  # None unless asked for
    identical: list[IdenticalGroup] = []
    selfcheck: str = ""  # the address of the students' self-check page, if there is one
    is_class: bool = True  # if not, it is a self-check of one submission
    working_folder: str = ""  # where `command` was run, to which it and `out` may be relative


def slug(submission: str, assignment: str) -> str:
    """A file name that is safe anywhere, and unique even where letter case is ignored."""
    digest = hashlib.sha256(ascii((submission, assignment)).encode()).hexdigest()[:8]
    readable = re.sub(r"[^A-Za-z0-9]+", "-", f"{submission[:40]} {assignment[:20]}")
    return f"{readable.strip('-')}-{digest}"
