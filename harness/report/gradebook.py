"""Filling in the teacher's own gradebook export, and accounting for everyone in it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Literal, Self

from harness.errors import UsageError
from harness.report.gradebook_layouts import READERS, Column, Layout, Person
from harness.report.gradebook_matching import Match, Matcher
from harness.report.gradebook_sheet import Sheet, decimal_mark, fold, number, possible_sheets
from harness.report.wording import count
from harness.results import Result, RosterEntry

_State = Literal["graded", "held", "no submission", "ambiguous"]

# Anything else that is not a number, such as EX for excused, is a person's decision.
_AWAITING_A_MARK = re.compile(r"|-+|n/?a|(needs (grading|marking)|in progress).*", re.I)
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


@dataclass(frozen=True)
class Filled:
    data: bytes
    roster: list[RosterEntry]
    summary: str


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    layout: Layout
    column: Column
    maximum: Decimal | None

    @classmethod
    def open(cls, export: Path, column: str | None, titles: list[str]) -> Self:
        """`column` is the teacher's choice. Without one, it is found by the assignment's titles."""
        sheet, layout = _recognise(export)
        _check_rows(export, sheet, layout)
        chosen = _choose_column(export, sheet, layout, column, titles)
        return cls(sheet, layout, chosen, _maximum(sheet.header[chosen.index], chosen.maximum))

    def fill(self, marks: Sequence[Result]) -> Filled:
        matcher = Matcher(self.layout)
        claims: defaultdict[int, dict[str, tuple[Result, Match]]] = defaultdict(dict)
        strangers = []
        for result in marks:
            for place, match in enumerate(matcher.match(result)):
                for row in match.rows:
                    claims[row][result.slug] = (result, match)
                if not match.rows:
                    strangers.append(_stranger(result, place, match))
        point = self._decimal_mark()
        roster, marked = [], {}
        for row, person in enumerate(self.layout.people):
            own_id = person.lms_id or next(iter(person.identifiers), person.name)
            claimed = list(claims[row].values())
            # An override under the row's own id is how a tutor settles a doubt.
            own = [(result, match) for result, match in claimed if result.id == own_id]
            claimed = own if len(own) == 1 and _is_by_hand(own[0][0]) else claimed
            state, detail, mark = self._decide(person, claimed)
            if mark is not None:
                marked[id(person.cells)] = str(mark).replace(".", point)
            theirs = claimed[0][0] if claimed and state != "ambiguous" else None
            roster.append(
                RosterEntry(
                    id=theirs.id if theirs else own_id,
                    name="" if theirs and _is_anonymous(theirs) else person.name,
                    state=state,
                    detail=detail,
                    candidates=() if theirs else tuple(result.id for result, _ in claimed),
                )
            )
        return Filled(self._write(marked), roster + strangers, self._summary(roster))

    def _summary(self, roster: list[RosterEntry]) -> str:
        details = [entry.detail for entry in roster if entry.state == "graded"]
        scale = f"out of {self.maximum}" if self.maximum else "not scaled, as it has no maximum"
        replaced = sum(detail.startswith("replaces") for detail in details)
        return (
            f'{count(len(details), "mark")} in "{self.sheet.header[self.column.index]}", {scale}'
            f"{f'; {replaced} of them in place of another mark' if replaced else ''}."
        )

    def _decide(
        self, person: Person, claims: list[tuple[Result, Match]]
    ) -> tuple[_State, str, Decimal | None]:
        if not claims:
            return "no submission", person.remark, None
        result, match = claims[0]
        if len(claims) > 1 or match.doubt:
            doubt = match.doubt or f"{len(claims)} submissions fit this row"
            return "ambiguous", f"{doubt}: {', '.join(_quote(each) for each, _ in claims)}", None
        if result.score is None:
            if result.status == "missing":
                return "no submission", "what was handed in holds no program", None
            return "held", next(iter(result.review), ""), None
        mark = self._scaled(result.score, result.max_score)
        present = person.cells[self.column.index].strip()
        if person.locked:
            return "held", f"the gradebook has this mark locked; it would be {mark}", None
        if number(present) is None and not _AWAITING_A_MARK.fullmatch(present):
            return "held", f'the gradebook\'s "{present}" was kept; the mark would be {mark}', None
        remarks = [
            f"replaces {present}" if number(present) not in (None, mark) else "",
            "late" if result.student and result.student.late else "",
            "matched by name" if match.by_name else "",
            person.remark,
            "" if self.maximum else f"out of {result.max_score:g}: the export gives no maximum",
        ]
        return "graded", "; ".join(filter(None, remarks)), mark

    def _scaled(self, score: float, out_of: float) -> Decimal:
        mark = Decimal(str(score))
        if self.maximum and out_of:
            mark = mark * self.maximum / Decimal(str(out_of))
        return mark.quantize(Decimal("0.01"), ROUND_HALF_UP)

    def _decimal_mark(self) -> str:
        columns = [self.column, *self.layout.columns]
        maxima = [column.maximum for column in columns]
        cells = [person.cells[column.index] for column in columns for person in self.layout.people]
        return decimal_mark(cells + maxima, self.sheet.delimiter)

    def _write(self, marked: dict[int, str]) -> bytes:
        """`marked` holds each new mark under the identity of its row."""
        sheet, layout, at = self.sheet, self.layout, self.column.index
        spellings = {fold(title): title for title in layout.spellings}
        rows = [[spellings.get(fold(title), title) for title in sheet.header], *layout.leading_rows]
        for cells in sheet.rows:
            if id(cells) in marked:
                rows.append([*cells[:at], marked[id(cells)], *cells[at + 1 :]])
            # An LMS gets no row without a new mark: it may take a blank cell as an order to clear.
            elif not layout.lms:
                rows.append(cells)
        if layout.lms:
            rows = [[row[kept] for kept in (*layout.before, at, *layout.after)] for row in rows]
        blackboard = layout.lms == "Blackboard"
        encoding = "utf-8" if sheet.encoding == "utf-8" else "utf-8-sig"
        if blackboard and sheet.encoding.startswith("utf-16"):
            encoding = "utf-16"
        if layout.lms == "Canvas" and sheet.delimiter == "\t":  # its importer takes no tabs
            sheet = replace(sheet, delimiter=",")
        return sheet.write(rows, encoding, quote_all=blackboard)


def _recognise(export: Path) -> tuple[Sheet, Layout]:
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
    if not layout.people:
        wanted = " with a Username" if layout.lms == "Blackboard" else ""
        raise UsageError(f"The gradebook {export} lists no students{wanted}.")
    for person in layout.people:
        who = person.name or person.cells[0]
        if any(cell.strip() for cell in person.cells[len(sheet.header) :]):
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
        fits = _likely_columns(layout, [fold(title) for title in titles if fold(title)])
        problem = f"It is not clear which column of {export} takes these marks."
    if len(fits) == 1:
        return fits[0]
    listed = "".join(f"\n  {sheet.header[column.index]}" for column in fits or columns)
    raise UsageError(f"{problem} Name one of these with --column:{listed}")


def _likely_columns(layout: Layout, titles: list[str]) -> list[Column]:
    def share_marked(column: Column) -> float:
        cells = [person.cells[column.index].strip() for person in layout.people]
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
    if len(fits) == 1 and fold(fits[0].title) not in titles and share_marked(fits[0]) > 1 / 2:
        return fits + unused
    return fits


def _columns_called(asked: str, sheet: Sheet, columns: list[Column]) -> list[Column]:
    wanted = fold(asked)
    return (
        [column for column in columns if sheet.header[column.index] == asked.strip()]
        or [column for column in columns if fold(column.title) == wanted]
        or [column for column in columns if wanted and wanted in fold(sheet.header[column.index])]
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


def _is_by_hand(result: Result) -> bool:
    return bool(result.overrides) and result.automatic_score is None


def _is_anonymous(result: Result) -> bool:
    student = result.student
    return student is not None and student.lms in ("Canvas", "Moodle") and not student.name


def _quote(result: Result) -> str:
    mark = "no mark" if result.score is None else f"{result.score:g}/{result.max_score:g}"
    return f"{result.id} ({mark})"


def _stranger(result: Result, place: int, match: Match) -> RosterEntry:
    name = (result.student, *result.student.partners)[place].name if result.student else ""
    anonymous = "the anonymous submission " if _is_anonymous(result) else ""
    detail = "; ".join(filter(None, [f"no row fits {anonymous}{_quote(result)}", match.doubt]))
    return RosterEntry(id=result.id, name=name, state="not on the roster", detail=detail)
