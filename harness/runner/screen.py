"""Output as a person would see it."""

from harness.text import without_escapes


def on_screen(written: str) -> str:
    """Drop colours and cursor movements, and apply carriage returns and backspaces."""
    text = without_escapes(written).replace("\a", "")
    if "\r" not in text and "\b" not in text:
        return text
    return "\n".join(map(_overtyped, text.split("\n")))


def _overtyped(line: str) -> str:
    cells: list[str] = []
    column = 0
    for character in line:
        if character == "\r":
            column = 0
        elif character == "\b":
            column = max(0, column - 1)
        else:
            cells[column : column + 1] = character
            column += 1
    return "".join(cells)
