"""The text of a Word, OpenDocument or RTF document, with a line for each paragraph."""

import re
from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.intake import limits

_TWIPS_IN_A_SPACE = 180  # so that Word's half-inch indent is four spaces
_WIDEST_GAP = 200
_PICTURE_DATA = re.compile(r"(?:[0-9a-fA-F]{64,}\s*)+")
_WORD_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, notes, a paragraph's settings, and the second copy that is kept of a text box.
_NOT_SHOWN = ("del", "moveFrom", "tracked-changes", "annotation", "note", "pPr", "Fallback")


def word_text(xml: bytes) -> str | None:
    """From a .docx file's word/document.xml. None if that is damaged."""
    return _xml_text(xml, _word_pieces)


def open_document_text(xml: bytes) -> str | None:
    """From an .odt file's content.xml. None if that is damaged."""
    return _xml_text(xml, _open_document_pieces)


def rich_text(markup: str) -> str | None:
    """None if it is damaged, or too long to be a program."""
    from striprtf.striprtf import rtf_to_text  # late: few submissions need it

    # striprtf can take minutes over links and the font table, so both are hidden from it.
    markup = markup.replace("\\fonttbl", "\\*\\fonts").replace("\\fldinst", "\\*\\instruction")
    markup = _PICTURE_DATA.sub("", markup)
    if len(markup) > limits.MARKUP_BYTES:
        return None
    try:
        text: str = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError):
        return None
    # RTF writes an emoji as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _xml_text(xml: bytes, pieces: Callable[[Element], Iterator[str]]) -> str | None:
    # No word processor declares entities, which can expand without limit, or writes UTF-16.
    if b"<!ENTITY" in xml or b"\0" in xml:
        return None
    try:
        return "".join(pieces(ElementTree.fromstring(xml)))
    except (ElementTree.ParseError, RecursionError, ValueError, LookupError):
        return None


def _word_pieces(element: Element) -> Iterator[str]:
    """The visible text under an element of a .docx file, in order."""
    tag = _local(element.tag)
    if tag in _NOT_SHOWN:
        return
    # Word turns a Tab at the start of a line into the paragraph's indent.
    if tag == "p" and (indent := element.find("{*}pPr/{*}ind")) is not None:
        twips = _number(indent, "left") or _number(indent, "start")
        twips += _number(indent, "firstLine") - _number(indent, "hanging")
        yield " " * min(twips // _TWIPS_IN_A_SPACE, _WIDEST_GAP)
    if tag == "sym" and _attribute(element, "char") == "F0E0":
        yield "\u2192"  # the Wingdings arrow that AutoCorrect makes of -->
    yield (element.text or "") if tag == "t" else _WORD_CHARACTERS.get(tag, "")
    for child in element:
        yield from _word_pieces(child)
    if tag == "p":
        yield "\n"


def _open_document_pieces(element: Element, in_paragraph: bool = False) -> Iterator[str]:
    """The visible text under an element of an .odt file, in order."""
    tag = _local(element.tag)
    if tag in _NOT_SHOWN:
        return
    if tag == "s":
        yield " " * min(_number(element, "c") or 1, _WIDEST_GAP)
    yield {"tab": "\t", "line-break": "\n"}.get(tag, "")
    in_paragraph = in_paragraph or tag in ("p", "h")
    yield (element.text or "") * in_paragraph
    for child in element:
        yield from _open_document_pieces(child, in_paragraph)
        yield (child.tail or "") * in_paragraph
    if tag in ("p", "h"):
        yield "\n"


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if _local(key) == name), "")


def _number(element: Element, name: str) -> int:
    value = _attribute(element, name)
    return int(value) if value.isdecimal() else 0
