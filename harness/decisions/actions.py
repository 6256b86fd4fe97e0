"""A decision, and each kind of action that one can take. These are stored: only add to them."""

from msgspec import Struct

from harness.policy import Extension
from harness.results import Place

LATE = "late"  # the late penalty's id, for waiving or repricing it


class _Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    pass


class Accept(_Action, frozen=True, tag="accept"):
    """Settles one review entry, for as long as the work stays the same."""

    entry: str


class Choose(_Action, frozen=True, tag="choose"):
    """Says which file is the program."""

    file: str


class Edit(_Action, frozen=True, tag="edit"):
    """Has a tutor's copy of one file graded in its place."""

    file: str
    text: str
    cost: float
    original: str = ""  # a digest of the file as handed in


class Reprice(_Action, frozen=True, tag="reprice"):
    """Sets what a finding, a penalty or a comment costs. A price of 0 waives it."""

    finding: str
    price: float
    excepted: tuple[str, ...] = ()  # submissions that a decision for all leaves out


class Adjust(_Action, frozen=True, tag="adjust"):
    marks: float  # added to the total


class Give(_Action, frozen=True, tag="give"):
    """Stands for the automatic mark of work that has none."""

    score: float
    assignment: str | None = None  # where the work does not show which it answers


class Extend(_Action, frozen=True, tag="extend"):
    extension: Extension


class DaysLate(_Action, frozen=True, tag="days-late"):
    """Says how late the work was, where the LMS does not."""

    days: float


class Mark(_Action, frozen=True, tag="mark"):
    """Marks a criterion by eye."""

    criterion: str
    score: float
    title: str = ""  # the criterion's, as the tutor saw it


class Comment(_Action, frozen=True, tag="comment"):
    text: str = ""
    place: Place | None = None
    code: str = ""  # what was on that line
    price: float = 0
    reusable: bool = False  # it is offered for other submissions
    reuses: int | None = None  # the number of the decision that first made it


class Identify(_Action, frozen=True, tag="identify"):
    """Says whose a doubtful submission is."""

    row: str  # the id of a row of the gradebook


class Overridden(_Action, frozen=True, tag="override"):
    """Notes an entry of overrides.toml. Undoing this sets the entry aside."""

    score: float
    item: str | None = None
    replaced: float | None = None  # the mark that it hid when it was made


class Share(_Action, frozen=True, tag="share"):
    """Says who is to mark what."""

    tutors: dict[str, str]  # by submission


class Undo(_Action, frozen=True, tag="undo"):
    number: int


Action = (
    Accept
    | Choose
    | Edit
    | Reprice
    | Adjust
    | Give
    | Extend
    | DaysLate
    | Mark
    | Comment
    | Identify
    | Overridden
    | Share
    | Undo
)


class Decision(Struct, frozen=True, kw_only=True):
    """One entry of the log: who did what, to which submission, and why."""

    number: int = 0  # its place in the log, from 1
    time: str = ""  # ISO 8601, in UTC
    author: str
    reason: str
    submission: str | None  # None for all, those that arrive later included
    assignment: str | None = None  # None for any
    work: str = ""  # a digest of the submission's files at the time
    action: Action


def comment_id(decision: Decision) -> str:
    """The id by which a comment is repriced.

    The same for every use of a reusable comment, so that one price reaches them all.
    """
    reuses = decision.action.reuses if isinstance(decision.action, Comment) else None
    return f"comment-{reuses or decision.number}"


def is_about_the_work(action: Action) -> bool:
    """Whether new files give cause to think about it again."""
    return isinstance(action, Choose | Edit | Reprice | Adjust | Give | DaysLate | Mark | Comment)


def subject_of(action: Action) -> tuple[object, ...] | None:
    """What an action is about, such as one finding's price.

    Two decisions on one subject cannot both be meant. None if any number can stand together.
    """
    match action:
        case Comment():
            return None
        case Accept(entry=name) | Edit(file=name) | Reprice(finding=name) | Mark(criterion=name):
            return type(action), name
        case Overridden(item=item):
            return Overridden, item
        case Undo(number=number):
            return Undo, number
    return (type(action),)
