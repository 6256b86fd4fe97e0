"""Plays a game from its start to its last key, on the model answer and the student's program."""

from collections.abc import Iterator
from contextlib import closing

from harness import phrases
from harness.errors import UsageError
from harness.judge.comparing.screens import leniency_of
from harness.judge.mends.edits import with_texts
from harness.judge.playable import Example
from harness.judge.playing import AFRESH, model_subject, play_whole, student_subject
from harness.judge.recording import typed
from harness.judge.subject import Subject
from harness.runner.faults import retried
from harness.runner.observation import Run
from harness.web.selfcheck import uploads
from harness.web.selfcheck.assignment import Assignment
from harness.web.selfcheck.messages import Game, Played, PlayJob, UnusableError, Upload
from harness.web.selfcheck.screens import Screen, differing, screen_of
from harness.web.selfcheck.sealing import Sealed, unseal
from harness.web.site import render


def play(assignment: Assignment, job: PlayJob) -> Played:
    game, sealed = job.game, _example(assignment, job.game)
    example = sealed.example if sealed else None
    with closing(model_subject(assignment.spec, assignment.conditions)) as subject:
        model = _screen(subject, example, game.model_keys, game.seed)
    yours = None
    if job.upload:
        with closing(_student(assignment, job.upload, sealed.mended if sealed else {})) as subject:
            yours = _screen(subject, example, game.keys, game.seed, beside=model.run)
    is_comparable = yours and not (example and example.part is not None)
    leniency = leniency_of(assignment.spec.rubric)
    html = render(
        "selfcheck/screens.html",
        model=model,
        yours=yours,
        is_comparable=is_comparable,
        is_finding=bool(game.example),
        differing=differing(model, yours, leniency) if yours and is_comparable else None,
        remarks=list(_remarks(sealed, yours)) if game.example and sealed and yours else [],
    )
    return Played(html=html, yours_waits=bool(yours and yours.waits), model_waits=model.waits)


def _example(assignment: Assignment, game: Game) -> Sealed | None:
    """The recorded run that a game starts from. None for the plain program."""
    if game.example:
        return unseal(game.example, assignment.secret)
    if game.start is None:
        return None
    if game.start >= len(assignment.starts):
        raise UnusableError("There is no such run to play. Reload the page.")
    return Sealed(Example(assignment.starts[game.start]), {})


def _student(assignment: Assignment, upload: Upload, mended: dict[str, str]) -> Subject:
    files = uploads.read(upload, assignment.settings.assignment).files
    try:
        subject = student_subject(assignment.spec, files, assignment.conditions, uploads.CALLED)
    except UsageError as error:
        raise UnusableError(str(error)) from None
    parser = subject.conditions.sandbox.interpreter.parser
    return subject.copy(with_texts(subject.known.code, mended, parser)) if mended else subject


def _screen(
    subject: Subject, example: Example | None, keys: list[str], seed: int, beside: Run | None = None
) -> Screen:
    """Runs one side of the game on its keys."""
    if example is None:
        return screen_of(subject, retried(lambda: play_whole(subject, typed(keys), seed, beside)))
    if example.yours and not subject.is_reference:
        return screen_of(subject, subject.repeat(example.yours, keys), example.yours.scenario.steps)
    run = retried(lambda: subject.execute(example.model.given(keys), AFRESH))
    return screen_of(subject, run, example.model.scenario.steps)


def _remarks(sealed: Sealed, yours: Screen) -> Iterator[str]:
    if sealed.example.yours is None:
        yield "This finding has no run of its own, so here is a sample call."
    if sealed.example.part is not None:
        yield "The model answer plays only the part that went wrong, from the same position."
    if sealed.mended:
        yield "Your program runs with the changes that its report shows."
    if yours.stand_ins:
        yield (
            f"As in the check, it is {phrases.given_working(yours.stand_ins)}. "
            f"Lines marked {phrases.STAND_IN_MARK} are its output, or yours with its result."
        )
