import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.text import decode, printable, without_escapes

TEXT = "print('Zoë pays €5')\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(encoding):
    assert decode(TEXT.encode(encoding)) == (TEXT, encoding)


def test_a_declared_encoding_is_believed_only_where_utf_8_fails():
    assert decode("туз".encode("cp1251"), "cp1251")[0] == "туз"
    assert decode("туз".encode(), "cp1251")[0] == "туз"


@pytest.mark.parametrize("declared", ["utf-16", "cp037", "unicode_escape", "rot13", "no-such"])
def test_an_impossible_declaration_is_ignored(declared):
    assert decode(b"caf\xe9", declared) == ("café", "cp1252")


def test_zero_padding_is_not_taken_for_utf_16():
    assert decode(b"x = 1\n" + bytes(100))[0].startswith("x = 1\n")


def test_colours_and_titles_are_dropped():
    assert without_escapes("\x1b]0;Game\x07\x1b[2J\x1b[1;31mBust\x1b[0m\x1b(B!") == "Bust!"


def test_control_characters_are_spelt_out():
    assert printable("é\t\x1b[2J\r\u202e\n") == "é\t\\x1b[2J\\r\\u202e\n"


@given(st.binary(), st.sampled_from([None, "utf-7", "shift_jis", "idna", "hex", "undefined"]))
def test_any_bytes_become_text_that_is_safe_to_print(data, declared):
    shown = printable(decode(data, declared)[0]).encode()
    assert not set(shown) & (set(range(32)) - set(b"\t\n"))
