"""Text from outside: decoding it, evening it out, and keeping it harmless on a screen."""

import codecs
import re
from collections.abc import Hashable, Sequence
from itertools import takewhile

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-Z]|[0-~])"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, declared: str | None = None) -> tuple[str, str]:
    """Decode a file as people save it. Returns the text and the encoding that was used."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, "replace"), encoding
    head = data[:400]
    # In UTF-16 every other byte of English is zero. Padding has zeros on both sides.
    lean = head[1::2].count(0) - head[::2].count(0)
    if abs(lean) > max(1, len(head) // 4):
        encoding = "utf-16-le" if lean > 0 else "utf-16-be"
        return data.decode(encoding, "replace"), encoding
    for encoding in filter(None, ("utf-8", _if_like_ascii(declared), "cp1252")):
        try:
            return data.decode(encoding), encoding
        except (ValueError, LookupError):
            continue
    return data.decode("latin-1"), "latin-1"


def _if_like_ascii(encoding: str | None) -> str | None:
    """A declared encoding, if it reads ASCII as ASCII.

    A declaration that could be read as ASCII cannot be right about UTF-16 or the like.
    """
    sample = "#\\u0041 x-y"
    try:
        return encoding if encoding and sample.encode().decode(encoding) == sample else None
    except (ValueError, LookupError):
        return None


def with_plain_newlines(text: str) -> str:
    return re.sub(r"\r{0,3}\n|\r", "\n", text)


def without_escapes(text: str) -> str:
    """Drop colour, cursor and title sequences."""
    return _ESCAPES.sub("", text) if "\x1b" in text else text


def spaced(text: str) -> str:
    """With one space between words, and none at either end."""
    return " ".join(text.split())


def folded(text: str) -> str:
    """Without letter case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def shared_start(*texts: Sequence[Hashable]) -> int:
    """How many characters, or words, they all begin with."""
    return len(list(takewhile(lambda it: len(set(it)) == 1, zip(*texts, strict=False))))


def printable(text: str) -> str:
    """Spell out each character that could drive a terminal. Newlines and tabs stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
