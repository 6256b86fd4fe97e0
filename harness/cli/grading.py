"""grade and replay, as the person at the terminal sees them."""

import shlex
from pathlib import Path

from harness import phrases
from harness.batch import replaying
from harness.batch.folder import ResultsFolder
from harness.batch.grade_run import Finished, GradeRun, Options
from harness.batch.history import CAUSES
from harness.cli.console import console, progress_bar, say, warn
from harness.cli.published import show_files
from harness.report import terminal

BELOW_THE_BAR, FAIRDEAL_FAILED = 1, 3


def grade(options: Options, fail_under: float | None) -> int:
    run = GradeRun(options)
    titles = phrases.listed(spec.title for spec in run.specs)
    if changed := [spec.title for spec in run.changed_schemes()]:
        say(
            f"The marking scheme of {phrases.listed(changed)} has changed since {run.folder.path} "
            "was graded. Every mark is worked out again, and those that move are listed below. "
            "Overrides are kept.",
            "bold",
        )
    say(f"Reading {options.path} as {run.reading.description}: {titles}.")
    if run.remembered:
        say(f"Using {run.remembered}, as last time. Give --assignment for another.", "bold")
    for note in run.reading.notes:
        say(f"Note: {note}")
    if gaps := run.containment.gaps:
        warn(f"Containment is less than full. {' '.join(gaps)}")
    try:
        with progress_bar("Grading", len(run.reading.submissions)) as advance:
            finished = run.carry_out(advance)
    except KeyboardInterrupt:
        warn("Stopped. Finished results are kept, and the same command carries on from them.")
        raise
    published = finished.published
    if published.facts.is_class:
        terminal.show_class(console, published.summaries, published.facts)
    else:
        for result in map(finished.classroom.in_full, finished.classroom.works.values()):
            terminal.show_result(console, result, published.facts)
    if changed or finished.reused or finished.moves:
        _show_changes(finished)
    if published.facts.is_class:
        desk = f"{published.facts.command} desk {shlex.quote(str(run.folder.path))}"
        say(f"\nTo settle and mark it in a browser: {desk}")
    show_files(run.folder, published)
    if finished.faults:
        warn(f"Fairdeal failed on {phrases.count(finished.faults, 'submission')}, now held.")
        return FAIRDEAL_FAILED
    scores = [summary.score for summary in published.summaries]
    below = fail_under is not None and not all(it is not None and it >= fail_under for it in scores)
    return BELOW_THE_BAR if below else 0


def replay(out: Path, submission: str, check: str) -> None:
    replayed = replaying.replay(ResultsFolder(out), submission, check)
    terminal.show_replay(console, replayed.check, replayed.shown)
    for note in replayed.notes:
        say(f"Note: {note}")
    if replayed.warnings:
        warn(" ".join([*replayed.warnings, "If that is what the student means, give its name."]))
    if replayed.check.passed != replayed.passed_before:
        warn("This differs from the stored result, so the assignment or Fairdeal has changed.")


def _show_changes(finished: Finished) -> None:
    manifest, moves = finished.classroom.manifest, finished.moves
    graded = len(manifest.submissions) - finished.reused
    kind = "mark" if any(move.cause == "rubric" for move in moves) else "automatic mark"
    moved = phrases.count(len(moves), kind)
    say(f"\n{finished.reused} unchanged, {graded} graded; {moved} moved.", "bold")
    for move in moves:
        which = f" ({move.assignment})" * (len(manifest.assignments) > 1)
        final = " -> ".join(map(phrases.mark, move.final_marks or ()))
        final = final and f"automatic; the final mark: {final}"
        cause = "" if move.cause == "new work" else CAUSES[move.cause]
        remarks = "; ".join(filter(None, [cause, final]))
        change = f"{phrases.mark(move.before)} -> {phrases.mark(move.after)}"
        who = phrases.who(move.id, move.name)
        say(f"  {who}{which}: {change}{remarks and f' ({remarks})'}")
    if any(move.cause == "no longer handed in" for move in moves):
        warn(
            "Some marks are gone, because their work is not in this download. Their records and "
            "decisions are kept: grade a download that has everyone to bring them back."
        )
