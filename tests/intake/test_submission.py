import io
import os
import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import RefusedError
from harness.intake import limits
from harness.intake.discover import discover
from harness.intake.listing import entry_on_disk
from harness.intake.submission import Submission
from tests.lms_samples import write, zipped

GAME = b"def deal(): pass\n"


@pytest.fixture(scope="module")
def unzip(tmp_path_factory):
    path = tmp_path_factory.mktemp("zips") / "kim.zip"

    def read(data):
        path.write_bytes(data)
        return Submission("kim", (entry_on_disk(str(path), path.name),)).read()

    return read


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"game.py": GAME})


def patched(data, offset, value):
    """The zip with one field changed in the index entry of its first member."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def test_source_and_small_data_are_read_and_the_rest_is_listed(unzip):
    files = {"game.py": GAME, "scores.csv": b"1", "a.png": b"", "huge.txt": bytes(2**20 + 1)}
    contents = unzip(zipped(files))
    assert contents.files == {"game.py": GAME, "scores.csv": b"1"}
    assert contents.others == ["a.png", "huge.txt"]


def test_zips_within_zips_are_opened(unzip):
    assert unzip(nested(limits.ARCHIVE_DEPTH)).files == {"game.py": GAME}
    assert list(unzip(zipped({"a.py": b"", "b.zip": nested(1)})).files) == ["a.py", "b/game.py"]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: zipped({"a.py": bytes(2**20 + 1)}), r"a\.py is over 1 MB"),
        (lambda: zipped({f"{n}.png": b"" for n in range(2001)}), "more than 2000 files"),
        (lambda: zipped({f"{n}.py": bytes(2**20) for n in range(33)}), "more than 32 MB"),
        (lambda: zipped({"a/" * 30_000 + "game.py": GAME}), "over 800 bytes"),
        (lambda: nested(5), "nested more than 4 deep"),
        (lambda: patched(nested(2), 24, b"\0\0\0\x7f"), "archives are over 1024 MB"),
        (lambda: nested(1)[:-10] + b"\0\0\0\x7f" + nested(1)[-6:], "lists too many files"),
        (lambda: patched(nested(1), 8, b"\x01"), "needs a password"),
        (lambda: patched(nested(1), 10, b"\x0c"), "compressed in an unusual way"),
        (lambda: patched(nested(1), 16, b"oops"), "its zip is damaged"),
        (lambda: patched(zipped({"a.py": bytes(2**21)}), 24, b"\5\0\0\0"), "its zip is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(unzip, build, message):
    with pytest.raises(RefusedError, match=message):
        unzip(build())


def test_a_file_at_the_limit_is_read(unzip):
    assert len(unzip(zipped({"a.py": bytes(limits.SOURCE_BYTES)})).files["a.py"]) == 2**20


def test_what_might_be_the_program_and_was_not_read_goes_to_review(unzip):
    contents = unzip(zipped({"a.py": GAME, "b.7z": b"", "c.ipynb": bytes(8 * 2**20 + 1)}))
    assert contents.review == [
        "b.7z is damaged or is not an archive.",
        "c.ipynb is over 8 MB, so it was not read.",
    ]


def test_the_search_for_a_program_stops_at_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    seen = []
    path = write(tmp_path / "all.zip", {f"{who}/{n}.py": GAME for n in range(500) for who in "ab"})
    discover(path, lambda name, data: seen.append(name))
    assert 0 < len(seen) < 20


@pytest.mark.parametrize(
    "name", ["../../a.py", "/a.py", "C:\\a.py", "..\\..\\a.py", "./a.py", ".. /a.py", "//a.py"]
)
def test_a_zip_path_cannot_lead_outside(unzip, name):
    assert unzip(zipped({name: GAME})).files == {"a.py": GAME}


def test_a_link_in_a_zip_is_not_followed(unzip, tmp_path):
    write(tmp_path, {"answer.py": GAME})
    link = zipfile.ZipInfo("game.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    contents = unzip(zipped({link: str(tmp_path / "answer.py")}))
    assert (contents.files, contents.review) == ({}, ["game.py is a link, so it was not read."])


def test_links_and_pipes_in_a_folder_are_not_followed(tmp_path):
    write(tmp_path, {"lee/game.py": GAME, "kim/own.py": b""})
    (tmp_path / "kim/game.py").symlink_to("../lee/game.py")
    (tmp_path / "kim/all").symlink_to("..")
    os.mkfifo(tmp_path / "kim/pipe.py")
    kim, _ = discover(tmp_path, lambda name, data: data == GAME).submissions
    contents = kim.read()
    assert list(contents.files) == ["own.py"]
    assert contents.others == ["all", "game.py", "pipe.py"]
    assert len(contents.review) == 3


def test_clashing_names_lose_no_program(unzip):
    contents = unzip(zipped({"a.py": b"1", "./a.py": b"2", "lib": b"", "lib/b.py": b"3"}))
    assert contents.files == {"a.py": b"1", "a (2).py": b"2", "lib/b.py": b"3"}
    assert contents.notes == ["Two files are named a.py. One is shown as a (2).py."]


def test_a_name_in_unmarked_utf_8_is_read_as_its_author_saw_it(unzip):
    data = patched(zipped({"Zoe\u0308.py": GAME}), 8, b"\0\0")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() != ["Zoe\u0308.py"]
    assert list(unzip(data).files) == ["Zoë.py"]


@settings(max_examples=80)
@given(
    st.lists(st.sampled_from(["..", ".", "/", "\\", "C:", "a", " ", "\n", "明" * 99]), max_size=9)
)
def test_any_member_name_stays_inside_its_folder(unzip, pieces):
    with suppress(RefusedError):
        for name in unzip(zipped({"".join(pieces) + "a.py": GAME})).files:
            assert name.isprintable()
            assert all(part.strip(". ") and len(part.encode()) < 255 for part in name.split("/"))


INNER = zipped({"é.py": GAME})
WHOLE = zipped({"game.py": GAME, "more.zip": INNER})


@settings(max_examples=200)
@given(st.dictionaries(st.integers(0, len(WHOLE) - 1), st.integers(0, 255), max_size=4))
def test_a_damaged_zip_is_refused_or_gives_the_true_bytes(unzip, damage):
    data = bytes(damage.get(at, byte) for at, byte in enumerate(WHOLE))
    with suppress(RefusedError):
        assert set(unzip(data).files.values()) <= {GAME, INNER}
