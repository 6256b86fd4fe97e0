"""An assignment's policy on criteria and lateness, with the extensions that its CSV file lists."""

import csv
import io
import re
from datetime import datetime, time
from pathlib import Path

from harness.errors import UsageError
from harness.judge.spec import Spec
from harness.policy import Extension, Policy
from harness.text_files import read_text

_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]+(\d\d?)(:.*))?")


def policy_of(spec: Spec) -> Policy:
    rubric, extensions = spec.rubric, {}
    if rubric.late and rubric.late.extensions:
        named_in = spec.loaded.origins["late.extensions"]
        extensions = read_extensions(named_in.parent / rubric.late.extensions)
    return Policy(
        title=spec.title,
        max_score=spec.max_score,
        criteria=rubric.criteria,
        late=rubric.late,
        extensions=extensions,
        pass_mark=rubric.pass_mark,
    )


def extension(text: str) -> Extension:
    """Reads an extension.

    From a number of days, or a date with the year first. A day alone lasts until its end.
    """
    text = text.strip()
    try:
        if date := _DATE.fullmatch(text):
            year, month, day, hour, rest = date.groups()
            clock = f"{hour:0>2}{rest}" if hour else time(23, 59, 59)
            return Extension(until=datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock}"))
        days = float(re.sub(r"\s*days?$", "", text).replace(",", "."))
        if 0 <= days <= 366:
            return Extension(days=days)
    except ValueError:
        pass
    raise UsageError(
        f'"{text}" is not an extension. Give a number of days, or a time with the year first, '
        "such as 2027-03-08 17:00."
    )


def read_extensions(file: Path) -> dict[str, Extension]:
    """The extensions in a CSV file, by what it calls each student.

    Each row names a student in its first column, under a header that has `until` or `days`.
    """
    text = read_text(file)
    for delimiter in ",;\t":
        try:
            rows = list(enumerate(csv.reader(io.StringIO(text), delimiter=delimiter), 1))
        except csv.Error as error:
            raise UsageError(f"{file} is not a CSV file: {error}.") from None
        for number, header in rows:
            titles = [cell.strip().lower() for cell in header]
            if columns := [at for at, it in enumerate(titles) if at and it in ("until", "days")]:
                who = next(at for at, title in enumerate(titles) if title)
                return _extensions(file, rows[number:], who, columns)
    raise UsageError(f'{file} needs a header such as "student,until" or "student,days".')


def _extensions(
    file: Path, rows: list[tuple[int, list[str]]], who: int, columns: list[int]
) -> dict[str, Extension]:
    found: dict[str, Extension] = {}
    for number, row in rows:
        cells = dict(enumerate(cell.strip() for cell in row))
        student, given = cells.get(who), next(filter(None, map(cells.get, columns)), "")
        if not (student or given):
            continue
        try:
            if not student:
                raise UsageError("it names no student.")
            granted = extension(given)
            if found.setdefault(student, granted) != granted:
                raise UsageError(f"{student} already has another extension. Keep one.")
        except UsageError as error:
            raise UsageError(f"{file}, row {number}: {error}") from None
    return found
