"""The numbers by which a student knows their findings, which a decision can change."""

from collections.abc import Iterator

from harness.batch.classroom import Classroom
from harness.batch.marked_work import MarkedWork
from harness.batch.releases import Sent, numbered_ids, releases


def former_meanings(classroom: Classroom, work: MarkedWork, quoted: str) -> Iterator[str]:
    """A sentence for each release whose feedback gave a number, such as #2, to another finding."""
    now, label = _by_label(numbered_ids(work)), f"#{quoted.removeprefix('#')}"
    for release in releases(classroom.folder):
        sent = release.marks.get(work.key)
        if sent and (was := _by_label(sent.findings).get(label)) and was != now.get(label):
            yield f"In the feedback of release {release.number}, {label} was {was}."


def former_numbers(sent: Sent, work: MarkedWork) -> str:
    """How a release numbered the findings, unless each still has that number."""
    if numbered_ids(work)[: len(sent.findings)] == sent.findings:
        return ""
    listed = ", ".join(f"{label} {name}" for label, name in _by_label(sent.findings).items())
    return f"Its feedback had {listed}."


def _by_label(findings: tuple[str, ...]) -> dict[str, str]:
    return {f"#{number}": name for number, name in enumerate(findings, 1)}
