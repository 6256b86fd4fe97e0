"""Opens a gradebook export, chooses its column, and writes the file to upload."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Self

from harness.errors import UsageError
from harness.report.gradebook.layout import Column, Layout, Row
from harness.report.gradebook.readers import READERS
from harness.report.gradebook.sheet import Sheet, decimal_mark, number, possible_sheets
from harness.text import folded

_AWAITING_A_MARK = re.compile(r"|-+|n/?a|(needs (grading|marking)|in progress).*", re.I)
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


@dataclass(frozen=True)
class Gradebook:
    """An export, and the column of it that takes the marks."""

    sheet: Sheet
    layout: Layout
    column: Column
    maximum: Decimal | None

    @classmethod
    def open(cls, export: Path, column: str | None, titles: list[str]) -> Self:
        """Reads an export.

        `column` is the teacher's choice. Without one, it is found by the assignment's titles.
        """
        sheet, layout = _recognise(export)
        _check_rows(export, sheet, layout)
        chosen = _choose_column(export, sheet, layout, column, titles)
        header = sheet.header[chosen.index]
        if chosen.unit:
            raise UsageError(
                f'"{header}" is shown as {chosen.unit}, so {layout.lms} may not read marks there '
                "as points. Set the column's primary display to Score, and export it again."
            )
        return cls(sheet, layout, chosen, _maximum(header, chosen.maximum))

    @property
    def header(self) -> str:
        return self.sheet.header[self.column.index]

    def present(self, row: Row) -> str:
        """What the row holds in the marks' column now."""
        return row.cells[self.column.index].strip()

    def why_kept(self, row: Row) -> str:
        """Why the row takes no new mark. Text such as EX, for excused, is a person's decision."""
        present = self.present(row)
        if row.locked:
            return "the gradebook has this mark locked"
        if number(present) is None and not _AWAITING_A_MARK.fullmatch(present):
            return f'the gradebook\'s "{present}" was kept'
        return ""

    def is_unassigned(self, row: Row) -> bool:
        """Whether Canvas says N/A for this student, and so would ignore a mark."""
        return self.layout.lms == "Canvas" and folded(self.present(row)) == "na"

    def scaled(self, score: float, out_of: float) -> Decimal:
        """A mark on the column's scale, to two decimal places."""
        mark = Decimal(str(score))
        if self.maximum and out_of:
            mark = mark * self.maximum / Decimal(str(out_of))
        return mark.quantize(Decimal("0.01"), ROUND_HALF_UP)

    def write(self, marks: Mapping[int, str], anonymous: bool) -> bytes:
        """The file to upload. `marks` are by their row's place in the layout."""
        sheet, layout, at = self.sheet, self.layout, self.column.index
        point = self._decimal_mark()
        marked = {id(layout.rows[row].cells): it.replace(".", point) for row, it in marks.items()}
        spellings = {folded(title): title for title in layout.spellings}
        rows = [
            [spellings.get(folded(title), title) for title in sheet.header],
            *layout.leading_rows,
        ]
        for cells in sheet.rows:
            if id(cells) in marked:
                rows.append([*cells[:at], marked[id(cells)], *cells[at + 1 :]])
            # An LMS gets no row without a new mark: it may take a blank cell as an order to clear.
            elif not layout.lms:
                rows.append(cells)
        if layout.lms:
            rows = [[row[kept] for kept in (*layout.before, at, *layout.after)] for row in rows]
        if anonymous and layout.lms == "Moodle" and any(it.student.name for it in layout.rows):
            # Moodle needs only the participant's number, which comes first.
            for cells in rows[1:]:
                cells[1 : len(layout.before)] = [""] * (len(layout.before) - 1)
        blackboard = layout.lms == "Blackboard"
        encoding = "utf-8" if sheet.encoding == "utf-8" else "utf-8-sig"
        if blackboard and sheet.encoding.startswith("utf-16"):
            encoding = "utf-16"
        if layout.lms == "Canvas" and sheet.delimiter == "\t":  # its importer takes no tabs
            sheet = replace(sheet, delimiter=",")
        return sheet.write(rows, encoding, quote_all=blackboard)

    def _decimal_mark(self) -> str:
        columns = [self.column, *self.layout.columns]
        maxima = [column.maximum for column in columns]
        cells = [row.cells[column.index] for column in columns for row in self.layout.rows]
        return decimal_mark(cells + maxima, self.sheet.delimiter)


def _recognise(export: Path) -> tuple[Sheet, Layout]:
    """The first reading of the file that is an LMS's, or else the best as a teacher's own."""
    best: tuple[Sheet, Layout] | None = None
    for sheet in possible_sheets(export):
        layout = next(filter(None, (read(sheet) for read in READERS)), None)
        if layout and layout.lms:
            return sheet, layout
        # A title such as "Name: CS101" can pass for a header, but the real one says more.
        if layout and (best is None or len(layout.before) > len(best[1].before)):
            best = sheet, layout
    if best is None:
        raise UsageError(
            f"{export} has no header row that says who the students are. Use the gradebook export "
            "of Canvas, Blackboard or Brightspace, Moodle's grading worksheet, or a sheet with a "
            "column headed ID, Username, Email or Name."
        )
    return best


def _check_rows(export: Path, sheet: Sheet, layout: Layout) -> None:
    if not layout.rows:
        wanted = " with a Username" if layout.lms == "Blackboard" else ""
        raise UsageError(f"The gradebook {export} lists no students{wanted}.")
    for row in layout.rows:
        person = row.student
        who = person.name or row.cells[0]
        if any(cell.strip() for cell in row.cells[len(sheet.header) :]):
            raise UsageError(
                f"In {export}, the row for {who} has more cells than the header. Export it again."
            )
        for identifier in filter(_ROUNDED_ID.fullmatch, [person.lms_id, *person.identifiers]):
            raise UsageError(
                f"In {export}, a spreadsheet has rounded the id of {who} to {identifier}. "
                "Export it again and use it without saving it."
            )


def _choose_column(
    export: Path, sheet: Sheet, layout: Layout, asked: str | None, titles: list[str]
) -> Column:
    columns = layout.columns
    if not columns:
        raise UsageError(
            f"{export} has no column that takes marks. Add the assignment and export it again."
        )
    if asked is not None:
        fits = _columns_called(asked, sheet, columns)
        problem = f'{"Several columns" if fits else "No column"} of {export} matched "{asked}".'
    else:
        fits = _likely_columns(layout, [folded(title) for title in titles if folded(title)])
        problem = f"It is not clear which column of {export} takes these marks."
    if len(fits) == 1:
        return fits[0]
    listed = "".join(f"\n  {sheet.header[column.index]}" for column in fits or columns)
    raise UsageError(f"{problem} Name one of these with --column:{listed}")


def _likely_columns(layout: Layout, titles: list[str]) -> list[Column]:
    """The columns that may be meant, by their titles and by which have no marks yet."""

    def share_marked(column: Column) -> float:
        cells = [row.cells[column.index].strip() for row in layout.rows]
        marked = [it for it in cells if not (number(it) == 0 or _AWAITING_A_MARK.fullmatch(it))]
        return len(marked) / len(cells)

    def names_it(column: Column) -> bool:
        spelt = (r"[\W_]*".join(title) for title in titles)
        return any(re.search(rf"(?<![a-z]){it}(?![a-z])", column.title.casefold()) for it in spelt)

    columns = layout.columns
    unused = [column for column in columns if not share_marked(column)]
    if layout.column_is_certain or (len(columns) == len(unused) == 1 and layout.lms != "Moodle"):
        return columns
    fits = list(filter(names_it, columns))
    # A marked column whose title only mentions the assignment may be a quiz on it.
    if len(fits) == 1 and folded(fits[0].title) not in titles and share_marked(fits[0]) > 1 / 2:
        return fits + unused
    return fits


def _columns_called(asked: str, sheet: Sheet, columns: list[Column]) -> list[Column]:
    """The columns with exactly this header, or else this title, or else these words."""
    wanted = folded(asked)
    return (
        [column for column in columns if sheet.header[column.index] == asked.strip()]
        or [column for column in columns if folded(column.title) == wanted]
        or [column for column in columns if wanted and wanted in folded(sheet.header[column.index])]
    )


def _maximum(header: str, cell: str) -> Decimal | None:
    if not cell:
        return None
    maximum = number(cell)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise UsageError(
            f'The maximum of "{header}" is {cell}, which could be thousands or a decimal. '
            "Write it in the export with two decimal places."
        )
    if maximum is None or maximum <= 0:
        raise UsageError(
            f'"{header}" is marked out of "{cell}", so marks cannot be scaled to it. '
            "Give it a maximum in points and export it again."
        )
    return maximum
