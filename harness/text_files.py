"""Reads a text or TOML file as people save it. An error names the file and the cause."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from harness.errors import UsageError
from harness.text import decode, with_plain_newlines

_TOML_ADVICE = {
    r"\xa0": "\nIt has a no-break space, as copied text may. Type the line again.",
    r"^\[\[?(run|example)\]": "\nHead every one of these tables with double brackets.",
    r"=\s*(True|False)\b": "\nWrite true and false in lower case.",
    r'"[^"]*\\': "\nPut text that has a backslash in single quotes. A path takes /.",
    r"=[\s\[]*[^\s\d\[\"'{]": "\nText has to be in quotes.",
}
_LARGEST = 8 * 2**20
_Contents = TypeVar("_Contents")


def read_text(file: Path) -> str:
    """A file's text, in whatever encoding, and with plain newlines."""
    try:
        if file.stat().st_size > _LARGEST:
            raise UsageError(f"{file} is over 8 MB, the limit for such a file.")
        return with_plain_newlines(decode(file.read_bytes())[0]).rstrip("\x1a")
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None


def read_toml(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{file} is not valid TOML: {error}.{_about_toml(error, text)}") from None


def read_as(kind: type[_Contents], file: Path) -> _Contents:
    """A TOML file as a `kind`. A file that is not there is read as an empty one."""
    try:
        return msgspec.convert(read_toml(file) if file.exists() else {}, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"{file}: {str(error).replace('`', '').replace('$.', '')}") from None


def _about_toml(error: Exception, text: str) -> str:
    """The line with a TOML error, and advice if the cause is a common one."""
    if re.search("[“”]", text):
        return " It has curly quotes; TOML needs straight ones."
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    advice = (it for pattern, it in _TOML_ADVICE.items() if re.search(pattern, line))
    return f" The line is: {line[:100]}{next(advice, '')}" if line else ""
