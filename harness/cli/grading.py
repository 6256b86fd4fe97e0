"""grade, replay and override, as the person at the terminal sees them."""

from pathlib import Path

from harness.batch import revisit
from harness.batch.folder import ResultsFolder
from harness.batch.grade_run import Finished, GradeRun, Options
from harness.batch.publish import Published, final_results
from harness.cli.console import console, progress_bar, say, warn
from harness.report import terminal, wording
from harness.results import RunFacts

BELOW_THE_BAR, FAIRDEAL_FAILED = 1, 3


def grade(options: Options, fail_under: float | None) -> int:
    run = GradeRun(options)
    titles = wording.listed(spec.title for spec in run.specs)
    if changed := [spec.title for spec in run.changed_schemes()]:
        say(
            f"The marking scheme of {wording.listed(changed)} has changed since {run.folder.path} "
            "was graded. Every mark is worked out again, and those that move are listed below. "
            "Overrides are kept.",
            "bold",
        )
    say(f"Reading {options.path} as {run.reading.description}: {titles}.")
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
        for result in final_results(run.folder, finished.manifest):
            terminal.show_result(console, result, published.facts)
    if changed or finished.reused or finished.moves:
        _show_changes(finished)
    _show_files(run.folder, published)
    if finished.faults:
        warn(f"Fairdeal failed on {wording.count(finished.faults, 'submission')}, now held.")
        return FAIRDEAL_FAILED
    scores = [summary.score for summary in published.summaries]
    below = fail_under is not None and not all(it is not None and it >= fail_under for it in scores)
    return BELOW_THE_BAR if below else 0


def replay(out: Path, submission: str, check: str) -> None:
    replayed = revisit.replay(ResultsFolder(out), submission, check)
    terminal.show_replay(console, replayed.check, replayed.shown)
    for note in replayed.notes:
        say(f"Note: {note}")
    if replayed.check.passed != replayed.passed_before:
        warn("This differs from the stored result, so the assignment or Fairdeal has changed.")


def override(
    out: Path, submission: str, score: float, reason: str, item: str | None, assignment: str | None
) -> None:
    folder = ResultsFolder(out)
    result, published = revisit.override(folder, submission, score, reason, item, assignment)
    mark = wording.out_of(result.score or 0, result.max_score)
    who = wording.who(submission, result.shown_name)
    say(f"{who} now has {mark} ({wording.automatic_mark(result.automatic_score)}).")
    if item and any(each.item is None for each in result.overrides):
        warn(
            f"The total has an override of its own, which still decides it. See {folder.overrides}."
        )
    _show_files(folder, published)


def _show_changes(finished: Finished) -> None:
    graded = len(finished.manifest.submissions) - finished.reused
    moved = wording.count(len(finished.moves), "automatic mark")
    say(f"\n{finished.reused} unchanged, {graded} graded; {moved} moved.", "bold")
    several = len(finished.manifest.assignments) > 1
    names = {it.id: it.who for it in finished.published.summaries}
    for move in finished.moves:
        before, after = (
            "no mark" if it is None else wording.number(it) for it in (move.before, move.after)
        )
        who = names.get(move.id, wording.one_line(move.id))
        say(f"  {who}{f' ({move.assignment})' * several}: {before} -> {after}")


def _show_files(folder: ResultsFolder, published: Published) -> None:
    if published.removed:
        outdated = wording.listed(published.removed)
        say(f"\nRemoved an earlier run's {outdated}. Its own command brings them back at once.")
    if published.unmatched:
        names = ", ".join(published.unmatched)
        warn(f"{folder.overrides} has overrides for {names}, not among these submissions.")
    alone = not published.facts.is_class and len(published.summaries) == 1
    report = folder.page(published.summaries[0].slug) if alone else folder.path / "index.html"
    say(f"\nReport: {report}", "bold")
    if published.facts.gradebook:
        say(f"Gradebook: {published.facts.gradebook}")
    for name in published.files:
        say(f"To upload: {folder.path / name}")
    _show_how_to_upload(published.facts)


def _show_how_to_upload(facts: RunFacts) -> None:
    for warning in facts.warnings:
        say(f"\nWarning: {warning}", "yellow")
    if facts.upload_steps:
        say("\nHow to upload", "bold")
    for number, step in enumerate(facts.upload_steps, 1):
        say(f"{number}. {step}")
