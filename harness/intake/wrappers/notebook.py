"""Takes the code cells out of a Jupyter notebook."""

import json
import re

from harness.intake import limits
from harness.intake.salvage import compiles

_MAGIC = re.compile(r"^([ \t]*)((?:%%?|!)[A-Za-z]|pip3? install )", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?:bash|sh|cmd|script|html|javascript|js|latex|markdown|sql)\b")


def code(text: str) -> str | None:
    """The cells as one program, or None if this is no whole notebook."""
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    if sum(map(len, sources)) > limits.SOURCE_BYTES:
        return "\n\n".join(sources)  # it is about to be refused
    return "\n\n".join(map(_without_magics, sources))


def _without_magics(cell: str) -> str:
    """Jupyter's own commands become comments. In a cell that compiles, they only look like it."""
    if _OTHER_LANGUAGE.match(cell):
        return "\n".join(f"# {line}" for line in cell.split("\n"))
    if not _MAGIC.search(cell) or compiles(cell):
        return cell
    return _MAGIC.sub(lambda it: f"{it[1]}pass  # {it[2]}" if it[1] else f"# {it[2]}", cell)
