"""The feedback zip, named so that an LMS hands each file to the right student."""

import zipfile
from collections.abc import Callable, Iterable
from typing import BinaryIO

from harness.intake.filenames import safe_name
from harness.results import Result


def write_feedback(
    stream: BinaryIO,
    results: Iterable[Result],
    html: Callable[[Result], str],
    text: Callable[[Result], str],
) -> int:
    """Returns the number of files. A held submission gets none until a person has marked it."""
    taken: set[str] = set()
    with zipfile.ZipFile(stream, "w") as archive:
        for result in results:
            if result.status == "held" and result.score is None:
                continue
            # Canvas shows the file under the name of the student's own, where HTML is unreadable.
            plain = result.student is not None and result.student.lms == "Canvas"
            render, extension = (text, "txt") if plain else (html, "html")
            name = _name(result, f"feedback-{result.assignment}.{extension}")
            if name.casefold() in taken:
                name = _name(result, f"feedback-{result.slug}.{extension}")
            taken.add(name.casefold())
            member = zipfile.ZipInfo(name)  # undated, so the same results give the same bytes
            member.external_attr = 0o100644 << 16
            data = render(result).encode(errors="backslashreplace")
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return len(taken)


def _name(result: Result, file: str) -> str:
    student = result.student
    owner = student.return_as if student and student.return_as else result.id
    joint = {"Canvas": "_", "Brightspace": " - "}.get(student.lms if student else "", "/")
    return joint.join(safe_name(part).replace("/", "_") or "_" for part in (owner, file))
