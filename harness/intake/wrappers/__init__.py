"""Takes a program out of whatever it was saved in, such as a notebook or a Word document.

`formats` tells the wrapper from the file's content. Each other module undoes one kind.
"""

from collections.abc import Callable

from harness.intake import limits
from harness.intake.salvage import compiles
from harness.intake.wrappers import documents, markdown, notebook, prose, session, typography
from harness.intake.wrappers.formats import Format
from harness.text import decode, with_plain_newlines

# What is read of a document that is a zip.
TEXT_PARTS = {Format.DOCX: r"word/document\d?\.xml", Format.ODT: r"content\.xml"}
# These keep no sure line between the code and the rest, or may have changed the code.
INEXACT = (Format.SESSION, Format.MARKDOWN, Format.RTF, Format.DOCX, Format.ODT)


def _text(data: bytes) -> str:
    return with_plain_newlines(decode(data)[0]).lstrip("\ufeff")


def _document(text: str | None) -> str | None:
    is_worth_trying = text and "(" in text and _is_within_limits(text)
    return typography.code(with_plain_newlines(text)) if text and is_worth_trying else None


def _session(data: bytes) -> str | None:
    text = _text(data)
    code = session.code(text) if _is_within_limits(text) else None
    return code if code and compiles(code) else None


def _markdown(data: bytes) -> str | None:
    text = _text(data)
    return markdown.code(text) if _is_within_limits(text) else None


def _is_within_limits(text: str) -> bool:
    return len(text) <= limits.SOURCE_BYTES and text.count("\n") <= limits.SOURCE_LINES


_EXTRACTORS: dict[Format, Callable[[bytes], str | None]] = {
    Format.NOTEBOOK: lambda data: notebook.code(_text(data)),
    Format.SESSION: _session,
    Format.MARKDOWN: _markdown,
    Format.RTF: lambda data: _document(documents.rich_text(_text(data))),
    Format.DOCX: lambda data: _document(documents.word_text(data)),
    Format.ODT: lambda data: _document(documents.open_document_text(data)),
}


def can_hold_a_program(kind: Format) -> bool:
    return kind in _EXTRACTORS


def program_in(kind: Format, data: bytes) -> str | None:
    """The source in a wrapper, or in its part in `TEXT_PARTS`. None if none can be taken out."""
    code = _EXTRACTORS[kind](data)
    if code and (prose.is_program(code) if kind in INEXACT else code.strip()):
        return code.strip("\n") + "\n"
    return None
