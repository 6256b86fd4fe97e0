"""What a student is told to do when there is no mark, or next to none."""

from typing import NamedTuple

from harness import phrases
from harness.errors import Hold
from harness.results import Result

HAND_IN = "Hand in your program as a .py file. If the deadline has passed, ask your tutor."
_NEXT_TO_NOTHING = 0.1  # of the maximum


class Notice(NamedTuple):
    """What stands at the top of a report, in place of a mark or beside a very low one."""

    problem: str
    step: str

    def __str__(self) -> str:
        return f"{self.problem}\nWhat to do: {self.step}"


class _Advice(NamedTuple):
    problem: str
    in_a_class: str
    alone: str


_HELD: dict[Hold | None, _Advice] = {
    "several programs": _Advice(
        "More than one of your files could be the program.",
        "Tell your tutor which file to mark.",
        "Check again, naming the one file that is your program, and hand in only that version.",
    ),
    "not recognised": _Advice(
        "None of your files defines the functions that the assignment asks for.",
        "Check that you handed in the right file. If you did not, tell your tutor now.",
        "Check that this is the right file, and name its functions as the assignment does.",
    ),
    "grader fault": _Advice(
        "The marking went wrong, through no fault of yours.",
        "Keep your files as they are. If no mark follows, ask your tutor.",
        "Check again. If the same happens, show your tutor this message.",
    ),
    "too slow": _Advice(
        "Your program took too long to run.",
        "Look for a loop that never ends or a long wait, and tell your tutor what you find.",
        "Look for a loop that never ends or a long wait, and check again.",
    ),
    "too large": _Advice(
        "What was handed in is too large to be marked.",
        "Ask your tutor whether you may hand in your .py files alone.",
        "Put your .py files in a folder of their own, and check that.",
    ),
    "unreadable": _Advice(
        "A file could not be opened.",
        "Ask your tutor whether you may hand in your .py files again, unzipped.",
        "Check your .py files themselves, unzipped, and make sure that you can open them.",
    ),
    "no program": _Advice(
        "No whole Python program could be read from what was handed in.",
        "Ask your tutor now whether you may hand in your program as a .py file.",
        "Save your program from your Python editor as a .py file, and check that.",
    ),
    "python 2": _Advice(
        "Your program is written in Python 2, and the course uses Python 3.",
        "Ask your tutor whether you may hand it in again, changed to run on Python 3.",
        "Use Python 3, write print(...) with brackets and input for raw_input, and check again.",
    ),
    "merge conflict": _Advice(
        "Your program still has the <<<<<<< and >>>>>>> markers of a merge conflict.",
        "Tell your tutor which version of the marked lines you meant.",
        "Keep one version of the marked lines, delete the markers, and check again.",
    ),
    "package": _Advice(
        "Your program needs a package that the marking computer does not have.",
        "Keep your files as they are, and ask your tutor whether that package is allowed.",
        "If the package is allowed, install it as shown below, and check again.",
    ),
    "python": _Advice(
        "Your program needs a newer Python than the marking computer has.",
        "Keep your files as they are. If no mark follows, tell your tutor which Python you use.",
        "Name the Python that you use with --python, and check again.",
    ),
    "question": _Advice(
        "Your program asks a question that the marking cannot answer.",
        "Keep your files as they are. A tutor will try your program by hand.",
        "Take out the question that the assignment does not ask for, and check again.",
    ),
    "missing file": _Advice(
        "Your program needs a file that was not handed in.",
        "Ask your tutor whether you may hand in that file.",
        "Put that file beside your program, and check the whole folder.",
    ),
}
_OTHERWISE = _Advice(
    "It could not be marked automatically.",
    "Keep your files as they are, and ask your tutor whether anything is needed from you.",
    "Put right what is listed below, and check again.",
)


def notice(result: Result, *, is_class: bool = True) -> Notice | None:
    """The notice for a result, if it needs one.

    Outside a class it is a self-check, which nobody else will see.
    """
    if result.score is not None:
        return _next_to_nothing(result, is_class) if _has_next_to_nothing(result) else None
    if result.status == "missing":
        alone = "Save your program as a .py file, and check that."
        return Notice(" ".join([phrases.MISSING, *result.review]), HAND_IN if is_class else alone)
    kind = _HELD.get(result.hold, _OTHERWISE)
    if is_class:
        return Notice(f"{phrases.HELD} {kind.problem}", kind.in_a_class)
    return Notice(f"There is no mark. {kind.problem}", kind.alone)


def _has_next_to_nothing(result: Result) -> bool:
    """Whether the items earned so little that it may be the wrong file."""
    if result.overrides or result.score is None or not result.items:
        return False
    return sum(item.score for item in result.items) <= _NEXT_TO_NOTHING * result.max_score


def notes(result: Result) -> list[str]:
    """The result's notes, unless the notice gives them, and the flagged lines that cost nothing."""
    free = [phrases.flag_raised(flag) for flag in result.flags if not flag.penalised]
    return free if _has_next_to_nothing(result) else [*result.notes, *free]


def review(result: Result, *, is_class: bool) -> tuple[str, list[str]]:
    """A heading and the review entries, for whoever ran the grading."""
    reasons = [] if result.status == "missing" else result.review  # those are in the notice
    if is_class:
        return "For a person to review", reasons
    for step in result.staff_steps:
        reasons = [it.removesuffix(step).rstrip() for it in reasons]
    return "Look at this before you hand in", reasons


def _next_to_nothing(result: Result, is_class: bool) -> Notice:
    again = "tell your tutor now" if is_class else "check again with the right one"
    return Notice(
        " ".join(["This earned few marks or none.", *result.notes]),
        "Make sure that this is your program for this assignment, with its functions named as the "
        f"assignment names them. If it is the wrong file, {again}. "
        "Otherwise start with the first finding.",
    )
