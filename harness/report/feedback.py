"""The feedback zip, named so that an LMS hands each file to the right student."""

import zipfile
from collections.abc import Callable, Iterable
from typing import BinaryIO

from harness.intake.filenames import safe_part
from harness.results import Result

_JOINTS = {"Canvas": "_", "Brightspace": " - "}  # the others want a folder for each student


def write_feedback(
    stream: BinaryIO,
    results: Iterable[Result],
    html: Callable[[Result], str],
    text: Callable[[Result], str],
) -> None:
    """Writes a zip with a file for each result."""
    owners: dict[str, str] = {}
    with zipfile.ZipFile(stream, "w") as archive:
        for result in results:
            # Canvas shows the file under the name of the student's own, where HTML is unreadable.
            plain = result.student is not None and result.student.lms == "Canvas"
            render, extension = (text, "txt") if plain else (html, "html")
            owner = safe_part((result.student and result.student.return_as) or result.id) or "_"
            # Unzipped where letter case is ignored, Kim's and kim's would share a folder.
            if owners.setdefault(owner.casefold(), result.id) != result.id:
                owner = result.slug
            joint = _JOINTS.get(result.student.lms if result.student else "", "/")
            name = owner + joint + safe_part(f"feedback-{result.assignment}.{extension}")
            member = zipfile.ZipInfo(name)  # undated, so the same results give the same bytes
            member.external_attr = 0o100644 << 16
            data = render(result).encode(errors="backslashreplace")
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
