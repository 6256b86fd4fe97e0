"""Turns the attempt that decided a check into what the student reads.

Where the code as handed in fails in the same way, that is the run that is shown.
"""

from collections.abc import Iterator, Sequence

from harness.judge.attempts import Attempt, attempt
from harness.judge.checks import Check
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.judge.source import place_of
from harness.judge.subject import Subject, reference_of
from harness.judge.transcribing import key_shown, shortened, transcript
from harness.results import Chunk, Explanation, Place
from harness.runner.observation import Call, Prompt, Run

_MOST_KEYS = 20


def explain(
    subject: Subject, check: Check, decided: Attempt, *, whole: bool = False
) -> Explanation:
    """The message, example and transcripts that show how a check went.

    With `whole`, as for a replay, nothing is left out of the transcripts.
    """
    decided = decided.as_handed_in or decided
    failure = decided.failure or Failure(str(decided.trouble or "It behaves as it should."))
    seen = None if failure.differences else shown_in(decided)
    run = seen.run if isinstance(seen, Call) else seen
    crash = failure.ending if isinstance(failure, BadEnding) else None
    shown = transcript(seen, whole, until=crash) if seen else []
    beside = reference_run(subject, check, decided, seen) if seen and (shown or whole) else None
    compared = failure.expected is not None and failure.actual is not None
    prompts = [it for it in seen.events if isinstance(it, Prompt)] if seen else []
    if run and crash and crash in run.skipped:
        prompts = [it for it in prompts if it.position < crash.position]
    keys = [key_shown(it) for it in prompts if it.key is not None]
    return Explanation(
        message=shortened(failure.message),
        place=place_for(subject, failure, check.of) if decided.trouble else None,
        given={label: shortened(value) for label, value in failure.given.items()},
        keys=keys if len(prompts) <= _MOST_KEYS else [],
        expected=shortened(failure.expected or "") if compared else None,
        actual=shortened(failure.actual or "") if compared else None,
        differences=failure.differences,
        transcript=[*set_aside(subject, run), *shown] if run and shown else [],
        stand_ins=sorted(run.stood_in) if run else [],
        reference=transcript(beside, whole) if beside else [],
    )


def shown_in(decided: Attempt) -> Run | Call | None:
    """The run or call to show: the one that the failure names, or else the last run."""
    seen = decided.failure.seen if decided.failure else None
    return seen or (decided.runs[-1] if decided.runs else None)


def place_for(subject: Subject, failure: Failure, function: str) -> Place | None:
    """The line to point at: the crash, the first difference, or else the check's choice."""
    if isinstance(failure, BadEnding) and failure.place:
        return failure.place
    if place := next((it.place for it in failure.differences if it.place), None):
        return place
    return place_of(failure.at or subject.known.source.function(function), subject.known.code)


def set_aside(subject: Subject, run: Run) -> Iterator[Chunk]:
    """A remark on each error that the marking passed over, and plain Python would not."""
    for file in subject.known.code.files:
        for line, _, _ in file.broken[:3]:
            yield Chunk(
                "remark", f"line {line} has a syntax error; the marking set that part aside"
            )
    for ending in run.skipped_in_loading:
        if ending.place and ending.error and not ending.error.is_a("SyntaxError"):
            crash = f"line {ending.place.line} crashed with {ending.detail}"
            yield Chunk("remark", shortened(f"{crash}; the marking skipped it to load the file"))


def reference_run(subject: Subject, check: Check, decided: Attempt, seen: Run | Call) -> Run | None:
    """The reference in the same position, where that can be found."""
    if decided.failure and (find := decided.failure.reference):
        found: list[Run] = []
        attempt(subject, lambda *_: found.append(find()), None)
        return found[0] if found else None
    if isinstance(seen, Call) and seen.inside:
        return None
    run = seen if isinstance(seen, Run) else seen.run
    reference = reference_of(subject.spec, subject.conditions)
    theirs = attempt(reference, check, decided.case).runs
    if run.origin:
        return counterpart(run, theirs)
    alike = [each for each in decided.runs if each.label == run.label]
    theirs = [each for each in theirs if each.label == run.label] or theirs
    if not theirs:
        return None
    position = alike.index(run) if run in alike[:-1] or len(alike) < len(theirs) else -1
    return theirs[position if run in alike and position < len(theirs) else -1]


def counterpart(run: Run, theirs: Sequence[Run]) -> Run | None:
    """The reference's run that the same remembered call made."""
    return next((it for it in theirs if run.origin and it.origin == run.origin), None)
