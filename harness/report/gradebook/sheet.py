"""A gradebook export as rows of text, however a spreadsheet last saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from harness.errors import UsageError
from harness.text import decode, folded, spaced

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_LARGEST_EXPORT = 64 * 1024 * 1024
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"(-?\d[\d.,' \xa0\u202f]{0,15}?)(?:([.,])(\d{1,20}))?")


@dataclass(frozen=True)
class Sheet:
    """A table's text, and how it was written, so that it can be written back alike."""

    header: list[str]
    rows: list[list[str]]  # none is blank, and none is shorter than the header
    delimiter: str
    encoding: str
    newline: str

    def find(self, *titles: str) -> list[int]:
        """The columns with these titles, in the order asked for."""
        own = [folded(title) for title in self.header]
        return [own.index(it) for it in map(folded, titles) if it in own]

    def write(self, rows: Iterable[list[str]], encoding: str, quote_all: bool) -> bytes:
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.newline,
            quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows(rows)
        return text.getvalue().encode(encoding)


def number(cell: str) -> Decimal | None:
    """The number in a cell, with either decimal mark. None if it holds anything else."""
    found = _NUMBER.fullmatch(cell.strip())
    return Decimal(re.sub(r"[^-\d]", "", found[1]) + "." + (found[3] or "0")) if found else None


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """The point or the comma: whichever these cells use."""
    for cell in cells:
        if (found := _NUMBER.fullmatch(cell.strip())) and found[2] and len(found[3]) != 3:
            return found[2]
    # Spreadsheets use semicolons where the comma is taken.
    return "," if delimiter == ";" else "."


def possible_sheets(export: Path) -> Iterator[Sheet]:
    """The file with each delimiter and each early row as its header, likeliest first."""
    text, encoding = _text(export)
    newline = "\r\n" if "\r" in text.partition("\n")[0] else "\n"
    tables = {}
    for delimiter in _DELIMITERS:
        stream = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(stream, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        tables[delimiter] = [row for row in rows if any(cell.strip() for cell in row)]
    for start in range(_ROWS_ABOVE_HEADER):
        widths = {
            delimiter: sum(bool(cell.strip()) for cell in rows[start])
            for delimiter, rows in tables.items()
            if start < len(rows)
        }
        # A header can hold the other delimiters too, as in "Quiz [Total Pts: 12,5] |401".
        for delimiter in sorted(widths, key=lambda each: (each == "|", -widths[each])):
            if widths[delimiter] > 1:
                rows = tables[delimiter]
                header = list(map(spaced, rows[start]))
                body = [row + [""] * (len(header) - len(row)) for row in rows[start + 1 :]]
                body = [row for row in body if row != rows[start]]
                yield Sheet(header, body, delimiter, encoding, newline)


def _text(export: Path) -> tuple[str, str]:
    try:
        with export.open("rb") as stream:
            data = stream.read(_LARGEST_EXPORT + 1)
    except OSError as error:
        raise UsageError(f"The gradebook {export} cannot be read: {error.strerror}.") from error
    if data.startswith(_WORKBOOKS):
        raise UsageError(f"The gradebook {export} is a workbook or a zip. Save it as CSV.")
    if len(data) > _LARGEST_EXPORT:
        raise UsageError(f"{export} is too large to be a gradebook export.")
    text, encoding = decode(data)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise UsageError(f"The gradebook {export} is empty.")
    return text, encoding
