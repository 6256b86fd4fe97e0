"""A program's text, saved in each wrapper that Fairdeal opens."""

import io
import json
import re
import tarfile
from xml.sax.saxutils import escape

from tests.lms_samples import zipped

BANNER = 'Python 3.9.1 (tags/v3.9.1, Dec  7 2020) [MSC v.1927] on win32\nType "help" for more.\n'


def tarred(files, compression=""):
    """A key may be a TarInfo, for a member that is no ordinary file."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name) if isinstance(name, str) else name
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": it.splitlines(keepends=True)} for it in cells]
    title = {"cell_type": "markdown", "source": ["My game"]}
    return json.dumps({"cells": [title, *code], "nbformat": 4}, indent=1).encode()


def word_of(body):
    xml = f'<w:document xmlns:w="urn:word"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": b"", "word/document.xml": xml.encode()})


def word(text):
    return word_of("".join(f"<w:p><w:r><w:t>{escape(it)}</w:t></w:r></w:p>" for it in _lines(text)))


def open_document(text):
    spaced = re.sub(r" {2,}", lambda it: f'<t:s t:c="{len(it[0])}"/>', escape(text))
    body = "".join(f"<t:p>{line}</t:p>" for line in _lines(spaced))
    return zipped(
        {"mimetype": b"", "content.xml": f'<t:d xmlns:t="urn:text">{body}</t:d>'.encode()}
    )


def rich_text(text):
    body = re.sub(r"[\\{}]", r"\\\g<0>", text).replace("\n", "\\par\r\n")
    body = re.sub(r"[^\0-\x7f]", lambda it: f"\\u{ord(it[0])}?", body)
    return (r"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Courier;}}\f0 " + body + "}").encode()


def markdown(text):
    return f"Here it is:\n\n```python\n{text}```\n\nRun it:\n\n```\npython game.py\n```\n".encode()


def session(text, continuation="... "):
    """For a program whose top-level statements alone begin with a letter."""
    lines = [(">>> " if it[:1].isalpha() else continuation) + it for it in _lines(text)]
    return (BANNER + "\n".join(lines) + "\n>>> ").encode()


def _lines(text):
    return text.removesuffix("\n").split("\n")
