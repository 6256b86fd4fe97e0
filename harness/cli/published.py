"""The last lines of a command that wrote reports: where they are, and how to upload them."""

import shlex
from collections.abc import Sequence

from harness import phrases
from harness.batch.folder import ResultsFolder
from harness.batch.publish import Published
from harness.cli.console import say, warn


def show_files(folder: ResultsFolder, published: Published) -> None:
    facts = published.facts
    if published.removed:
        say(f"\nRemoved an earlier run's {phrases.listed(published.removed)}.")
    for warning in published.warnings:
        warn(warning)
    alone = not facts.is_class and len(published.summaries) == 1
    report = folder.page(published.summaries[0].slug) if alone else folder.path / "index.html"
    say(f"\nReport: {report}", "bold")
    marked = [each for each in published.summaries if each.score is not None]
    if facts.is_class and marked and all(each.unfinished for each in marked):
        say("Nothing can be uploaded yet, as no submission is fully marked.")
        return
    if facts.gradebook:
        say(f"Gradebook: {facts.gradebook}")
    for name in published.files:
        say(f"To upload: {folder.path / name}")
    if facts.is_class and published.files:
        releasing = f"{facts.command} release {shlex.quote(str(folder.path))}"
        say(f"Or upload a release, which records what went out: {releasing}")
    show_how_to_upload(facts.warnings, facts.upload_steps)


def show_how_to_upload(warnings: Sequence[str], steps: Sequence[str]) -> None:
    for warning in warnings:
        say(f"\nWarning: {warning}", "yellow")
    if steps:
        say("\nHow to upload", "bold")
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step}")
