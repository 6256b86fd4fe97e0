"""Warnings about the overrides, decisions and extensions that act on nobody in a class."""

from collections.abc import Iterator

from harness.batch.classroom import Classroom
from harness.decisions.actions import Overridden
from harness.decisions.overrides import misdirected


def unused_decisions(classroom: Classroom) -> list[str]:
    return [*_for_strangers(classroom), *_misdirected(classroom), *_extensions(classroom)]


def _for_strangers(classroom: Classroom) -> Iterator[str]:
    decided = {
        it.submission
        for it in classroom.standing.in_force
        if it.submission and not isinstance(it.action, Overridden)
    }
    for opening, ids in (
        (f"{classroom.folder.overrides} has overrides", set(classroom.overrides)),
        ("There are decisions, which are kept,", decided),
    ):
        if strangers := sorted(it for it in ids if not classroom.results_of(it)):
            yield f"{opening} for {', '.join(strangers)}, not among these submissions."


def _misdirected(classroom: Classroom) -> Iterator[str]:
    for submission, entries in classroom.overrides.items():
        if works := classroom.results_of(submission):
            for sentence in misdirected(entries, [it.stored.assignment for it in works]):
                yield f"{classroom.folder.overrides}: {works[0].result.shown_name}: {sentence}"


def _extensions(classroom: Classroom) -> Iterator[str]:
    if unknown := classroom.unknown_extensions:
        yield f"Extensions fit nobody, or several people: {', '.join(unknown)}."
