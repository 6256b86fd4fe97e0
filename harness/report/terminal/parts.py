"""Headings, lists and tables. All text goes in as `Text`, so none of it is read as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from harness.text import printable

_MOST_LISTED = 8


def styled(text: str, style: str = "") -> Text:
    """Text that is safe to print, and is never read as markup."""
    return Text(printable(text), style, overflow="fold")


def table_of(*headings: str, figures: Sequence[str] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in figures else "left", overflow="fold"
        )
    return table


def labelled(rows: Iterable[tuple[str, Text]], label_style: str = "dim") -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(styled(label, label_style), value)
    return grid


def shortened(entries: list[str]) -> list[str]:
    """The first few entries, and a count of the rest."""
    if len(entries) <= _MOST_LISTED + 1:
        return entries
    return [*entries[:_MOST_LISTED], f"and {len(entries) - _MOST_LISTED} more in the report"]


def show_heading(console: Console, title: str, detail: str = "") -> None:
    console.print()
    console.print(Text.assemble(styled(title, "bold"), styled(f": {detail}" if detail else "")))


def show_list(console: Console, title: str, entries: Iterable[str]) -> None:
    if rows := [(" -", styled(entry)) for entry in entries]:
        show_heading(console, title)
        console.print(labelled(rows))
