import bz2
import gzip
import importlib.util
import json
import lzma
import marshal
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import RefusedError
from harness.intake.listing import entry_on_disk
from harness.intake.program import Finder
from harness.intake.python2 import sign_of
from harness.intake.source import parse
from harness.intake.submission import Submission
from harness.intake.wrappers.formats import Format
from tests import wrapper_samples as saved
from tests.lms_samples import zipped

GAME = 'def deal(n):\n    total = n - 1\n    print("--> It\'s", total)\n    return total\n'
WRAPPERS = {
    "notebook": saved.notebook,
    "new IDLE": saved.session,
    "old IDLE": lambda text: saved.session(text, ""),
    "Markdown": saved.markdown,
    "RTF": saved.rich_text,
    "Word": saved.word,
    "OpenDocument": saved.open_document,
    "zip": lambda text: zipped({"a.py": text.encode()}),
    "tar": lambda text: saved.tarred({"a.py": text.encode()}),
    "tar.gz": lambda text: saved.tarred({"a.py": text.encode()}, "gz"),
    "tar.bz2": lambda text: bz2.compress(saved.tarred({"a.py": text.encode()})),
    "tar.xz": lambda text: lzma.compress(saved.tarred({"a.py": text.encode()}), preset=0),
    "Word in gzip": lambda text: gzip.compress(saved.word(text), mtime=0),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wrapped")

    def read(files):
        for name, data in files.items():
            (folder / name).write_bytes(data)
        entries = tuple(entry_on_disk(str(folder / name), name) for name in files)
        return Submission("kim", entries).read()

    return read


@pytest.fixture(scope="module")
def source(read):
    def source(data, name="game.py"):
        [text] = read({name: data}).files.values()
        return text.decode()

    return source


WORDS = ["It's", '"', "{", "}", "\\", "é", "<b>&", ">>> ", "...", "```", "#", "  ", "%d", "(", "—"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=4).map("".join).map(repr)
SHAPES = [
    "print({})",
    "names = [\n    {},\n    2]",
    "def show(a):\n    # why\n    if a:\n\n        return {}\n    else:\n        pass",
    'def helps():\n    """Try\n    >>> helps()\n\n    """\n    input({})',
    "class Card:\n    face: str = {}",
    "for i in range(3):\n    print(i, {})\n",
]
STATEMENTS = st.builds(str.format, st.sampled_from(SHAPES), TEXTS)
PROGRAMS = st.lists(STATEMENTS, max_size=4).map(lambda parts: "\n".join([*parts, GAME]))


@settings(max_examples=15)
@given(PROGRAMS, st.sampled_from(["game.py", "game", "game.txt", "game.docx", "game.zip"]))
def test_a_program_is_the_same_through_every_wrapper_under_any_name(source, program, name):
    assert source(program.encode(), name) == program
    for wrapper, wrap in WRAPPERS.items():
        assert source(wrap(program), name) == program, wrapper


@pytest.mark.parametrize("wrapper", WRAPPERS)
@settings(max_examples=15)
@given(damage=st.dictionaries(st.integers(0, 9999), st.integers(0, 255), max_size=3))
def test_a_damaged_wrapper_is_read_or_refused(read, wrapper, damage):
    data = bytearray(WRAPPERS[wrapper](GAME))
    for at, byte in damage.items():
        data[at % len(data)] = byte
    with suppress(RefusedError):
        contents = read({"game.py": bytes(data)})
        assert contents.files or contents.others


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n", Format.PDF),
        (b"\x89PNG\r\n\x1a\n", Format.IMAGE),
        (importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(GAME), Format.PYC),
        (b"L\0\0\0\x01\x14\x02\0\0\0", Format.SHORTCUT),
        (b"[InternetShortcut]\r\nURL=x", Format.SHORTCUT),
        (b"\n\n<!DOCTYPE html>\n<pre>\n" + GAME.encode(), Format.HTML),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", Format.LFS_POINTER),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", Format.OLD_OFFICE),
        (b"Rar!\x1a\x07", Format.RAR),
        (zipped({"[Content_Types].xml": b"", "xl/workbook.xml": b""}), Format.OFFICE),
        (bytes(range(256)), Format.BINARY),
        (saved.notebook(GAME)[:-20], Format.NOTEBOOK),
        (saved.word("My game calls print() a lot."), Format.DOCX),
        (saved.word(GAME.replace("    ", "")), Format.DOCX),
        (saved.word_of("<w:p>"), Format.DOCX),
        (f"{saved.BANNER}>>> \n=== RESTART: C:/a.py ===\nYou win!\n>>> ".encode(), Format.SESSION),
        (f">>> def a()\nSyntaxError: no colon\n>>> {GAME}".encode(), Format.SESSION),
    ],
    ids=lambda value: value.name if isinstance(value, Format) else "",
)
def test_a_file_that_gives_no_program_has_its_format_named(read, data, kind):
    contents = read({"game.py": data})
    assert (contents.files, contents.formats) == ({}, {"game.py": kind})
    assert contents.review[0].startswith(f"game.py is {kind}, ")


@pytest.mark.parametrize(
    "text",
    [
        '"""\n>>> deal(1)\n0\n"""\ndef deal(n)\n',
        '"""Use:\n```\ndeal(1)\n```\n"""\n',
        "BMI = 1\nMZ = 2\n",
        '{"cells": 1}\n',
    ],
)
def test_python_that_resembles_a_wrapper_is_left_alone(source, text):
    assert source(text.encode()) == text


def test_data_for_the_program_is_kept_as_it_is(read):
    data = {
        "a.dat": bytes(range(256)),
        "b.json": b'{"a": {"cell_type": 1}}',
        "c.txt": b">>> Welcome <<<",
    }
    contents = read({"game.py": GAME.encode(), **data})
    assert (contents.files, contents.review) == ({"game.py": GAME.encode(), **data}, [])


def test_a_notebook_is_its_code_cells_without_magics(source):
    cells = ["%time\n!ls\nodd = (7\n% 2)", "%%bash\nls -l", "if odd:\n    !ls", "s = '''\n%d'''"]
    names = {}
    exec(source(saved.notebook(*cells), "game.ipynb"), names)
    assert (names["odd"], names["s"]) == (1, "\n%d")


@pytest.mark.parametrize(
    "data",
    [
        saved.session(GAME).replace(b"... ", "...\xa0".encode()),
        saved.session(GAME).decode().encode("utf-16"),
        saved.markdown(GAME).replace(b"\n", b"\r"),
        json.dumps({"x": 1, "cells": [{"source": GAME, "cell_type": "code"}]}).encode("utf-8-sig"),
    ],
    ids=["no-break spaces", "UTF-16", "old newlines", "other keys first"],
)
def test_how_a_wrapper_was_saved_makes_no_difference(source, data):
    assert source(data) == GAME


def test_what_autocorrect_did_is_undone(source):
    typed = (
        "Def deal(n):\n\tTotal = n \u2013 1\n"
        "\xa0\xa0\xa0\xa0Print(\u201c\u2192 It\u2019s\u201d, total)\n    Return total\n"
    )
    assert source(saved.word(typed)) == source(saved.rich_text(typed)) == GAME


def test_a_documents_title_and_pasted_output_become_comments(source):
    text = f"Cards\nName: Kim\n{textwrap.indent(GAME, '  ')}Output\n--> It's 1\n   Won: 1\n"
    expected = f"# Cards\n# Name: Kim\n{GAME}# Output\n# --> It's 1\n#  Won: 1\n"
    assert source(saved.word(text)) == expected


def test_words_indents_count_and_its_deleted_text_does_not(source):
    body = (
        "<w:p><w:r><w:t>def a():</w:t></w:r></w:p>"
        '<w:p><w:pPr><w:tabs><w:tab/></w:tabs><w:ind w:firstLine="720"/></w:pPr>'
        "<w:del><w:r><w:tab/><w:delText>no</w:delText></w:r></w:del>"
        "<w:r><w:t>b = 1</w:t><w:br/><w:tab/><w:t>return b</w:t></w:r></w:p>"
    )
    assert source(saved.word_of(body)) == "def a():\n    b = 1\n    return b\n"


@pytest.mark.parametrize(
    "session",
    [
        ">>> def a()\nSyntaxError: invalid syntax\n>>> def a():\n\tprint('x = 2')\n\n\t\n"
        ">>> a()\nx = 2\n>>> b()\nTraceback (most recent call last):\n"
        '  File "<pyshell#3>", line 1, in <module>\n    b()\nNameError: b\n>>> ',
        "$ python3\n>>> def a():\n...     print('x = 2')\n...\n>>> b = a()\nx = 2\n",
        "In [1]: def a():\n   ...:     print('x = 2')\n   ...:\n\nIn [2]: a()\nx = 2\n",
        f"{saved.BANNER}def a():\n    print('x = 2')\n\n    \na()\nIt's two\n",
        f"{saved.BANNER}>>> # Kim\ndef a():\n    print('x = 2')\n\na()\n"
        "SyntaxError: multiple statements found while compiling a single statement\n>>> ",
    ],
    ids=["old IDLE", "python", "IPython", "no prompts", "pasted whole"],
)
def test_a_session_is_what_was_typed_less_what_was_mistyped(source, session, capsys):
    names = {}
    exec(source(session.replace("\n", "\r\n").encode()), names)
    assert (capsys.readouterr().out, "x" in names) == ("x = 2\n", False)


@pytest.mark.parametrize(
    ("beside", "program"),
    [
        ({"game.py": GAME.encode()}, "game.py"),
        ({}, "report.docx.py"),
        ({"cards.py": b""}, "report.docx.txt"),
    ],
)
def test_a_document_is_the_program_only_if_no_python_file_is(read, beside, program):
    files = read({"report.docx": saved.word(GAME.replace("1", "2")), **beside}).files
    assert [it.main.name for it in Finder(files, ["cards"]).candidates(["deal"], 1)] == [program]


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ('x = 1\nprint "a"\nif x: print x\nprint("b")', ("print without brackets", 2)),
        ('"""\n"""\nprint(raw_input("? "))', ("raw_input", 3)),
        ('print "a"\nprint("b")\nprint("c")', None),
        ('print f"{1}"', None),
        ('input("a")\ninput("b")\nraw_input("c")', None),
        ('raw_input = input\nraw_input("a")', None),
        ('# print a card\n"""\nprint the hand\n"""\ndef a(:', None),
    ],
)
def test_python_2_is_told_from_a_slip(text, sign):
    assert sign_of(parse("a.py", text.encode())) == sign
