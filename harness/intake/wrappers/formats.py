"""Tells what kind of file something is from how it begins, whatever it is called."""

import re
from collections.abc import Collection
from enum import StrEnum

from harness.intake import filenames
from harness.intake.wrappers import prose
from harness.text import decode, with_plain_newlines

HEAD_BYTES = 4096


class Format(StrEnum):
    """Each value is the format in words, to follow "is"."""

    TEXT = "plain text"
    ZIP = "a zip"
    TAR = "a tar archive"
    GZIP = "a gzip file"
    BZIP2 = "a bzip2 file"
    XZ = "an xz file"
    NOTEBOOK = "a notebook"
    SESSION = "a saved IDLE or Python shell session"
    MARKDOWN = "Markdown text"
    RTF = "a rich text (RTF) document"
    DOCX = "a Word document"
    ODT = "an OpenDocument text"
    PDF = "a PDF file"
    IMAGE = "an image"
    RECORDING = "a video or sound recording"
    HTML = "a web page (HTML)"
    PYC = "compiled Python (.pyc)"
    EXECUTABLE = "a compiled program"
    SHORTCUT = "a shortcut or link"
    LFS_POINTER = "a Git LFS pointer"
    OLD_OFFICE = "a Word 97-2003 or password-protected Office file"
    OFFICE = "a spreadsheet or presentation"
    IWORK = "a Pages, Numbers or Keynote document"
    RAR = "a RAR archive"
    SEVEN_ZIP = "a 7-Zip archive"
    ZSTANDARD = "a Zstandard archive"
    BINARY = "a binary file"


COMPRESSED = (Format.GZIP, Format.BZIP2, Format.XZ)
ARCHIVES = (Format.ZIP, Format.TAR, *COMPRESSED)
CLOSED_ARCHIVES = (Format.RAR, Format.SEVEN_ZIP, Format.ZSTANDARD)

# No Python file begins like one of these.
_SIGNATURES = {
    Format.TAR: rb".{257}ustar(?:\0|  \0)",
    Format.ZIP: rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    Format.GZIP: rb"\x1f\x8b\x08",
    Format.BZIP2: rb"BZh[1-9]1AY&SY",
    Format.XZ: rb"\xfd7zXZ\0",
    Format.RAR: rb"Rar!",
    Format.SEVEN_ZIP: rb"7z\xbc\xaf",
    Format.ZSTANDARD: rb"\x28\xb5\x2f\xfd",
    Format.PDF: rb"\s*%PDF",
    Format.OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
    Format.IMAGE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP"
    rb"|\0.{3}ftyp(?:hei|mif|avif)",
    Format.RECORDING: rb"\0.{3}ftyp|\x1a\x45\xdf\xa3|RIFF.{4}(?:AVI|WAVE)|ID3[\2-\4]|OggS\0",
    Format.PYC: rb".[\x0c-\x0f]\r\n[\0-\3]\0\0\0|\x03\xf3\r\n",
    Format.EXECUTABLE: rb"\x7fELF|MZ.[\0\1]|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe",
    Format.SHORTCUT: rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|bplist00..URL",
}
_OPENINGS = {
    Format.RTF: r"\{\\rtf",
    Format.NOTEBOOK: r'\{\s*"\w+".*"(?:cell_type|nbformat_minor|kernelspec|language_info)"\s*:',
    Format.SESSION: r"Python \d\.\d+\.\d+\S* [(|]|=+ RESTART\b",
    Format.SHORTCUT: r"\[InternetShortcut\]|\[Desktop Entry\]|<\?xml.{0,300}<key>URL</key>",
    Format.HTML: r"(?i:(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|meta|div|pre|p)\b)",
    Format.LFS_POINTER: r"version https://git-lfs\.",
}
# After some code, such a line is part of a docstring.
_LINES_BEFORE_ANY_CODE = {
    Format.MARKDOWN: r"^(?:```|~~~)[ \w]*$",
    Format.SESSION: r"^(?:>>>(?!>)|In \[\d+\]: )",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def identify(name: str, head: bytes) -> Format:
    """The format of a file that starts with `head`.

    The name counts only where the first `HEAD_BYTES` leave a doubt.
    """
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    text = with_plain_newlines(decode(head)[0]).rstrip("\0").lstrip("\ufeff \t\n")
    for kind, opening in _OPENINGS.items():
        if re.match(opening, text, re.DOTALL):
            return kind
    is_binary = len(_CONTROLS.findall(text)) > max(8, len(text) // 25)
    # A zip may have anything in front of it, and the oldest tars have no signature.
    if filenames.is_zip(name) and (is_binary or not prose.has_code(text)):
        return Format.ZIP
    if is_binary:
        return Format.TAR if name.lower().endswith(".tar") else Format.BINARY
    if filenames.is_notebook(name) and text[:1] in ("{", ""):
        return Format.NOTEBOOK
    if filenames.is_markdown(name):
        return Format.MARKDOWN
    for kind, line in _LINES_BEFORE_ANY_CODE.items():
        found = re.search(line, text, re.MULTILINE)
        if found and not prose.has_code(text[: found.start()]):
            return kind
    return Format.TEXT


def identify_zip(members: Collection[str]) -> Format:
    """The format of a zip with these members, since office programs save documents as zips."""
    if "[Content_Types].xml" in members:
        return Format.DOCX if any(it.startswith("word/") for it in members) else Format.OFFICE
    if "mimetype" in members and "content.xml" in members:
        return Format.ODT
    return Format.IWORK if "Index/Document.iwa" in members else Format.ZIP
