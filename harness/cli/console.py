"""The terminal that commands write to."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from harness.text import printable

console = Console(highlight=False)


def say(message: str, style: str = "") -> None:
    """One line, unwrapped so that a path or a command in it can be copied."""
    console.print(Text(printable(message), style), soft_wrap=True)


def warn(message: str) -> None:
    print(f"Warning: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[], None]]:
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No thread to refresh it, because the workers are forked while it is showing.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)
