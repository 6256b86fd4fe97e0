import gzip
import os
import pickle
import tarfile
import tempfile

import pytest

from harness.errors import RefusedError, UsageError
from harness.intake import limits
from harness.intake.discover import discover
from harness.intake.listing import entry_on_disk
from harness.intake.submission import Submission
from tests.lms_samples import write, zipped
from tests.wrapper_samples import tarred, word

GAME = b"def deal(): pass\n"


def is_program(name, data):
    return b"def deal" in data


@pytest.fixture
def read(tmp_path):
    def read(data, name="kim.tgz"):
        write(tmp_path, {name: data})
        return Submission("kim", (entry_on_disk(str(tmp_path / name), name),)).read()

    return read


def header(size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo("a.bin")
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


def test_a_class_in_a_tar_is_read_from_one_copy_that_does_not_outlive_it(tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    files = {
        "./all/kim/a.py": GAME,
        "./all/kim/venv/lib/site-packages/b.py": GAME,
        "./all/lee.zip": zipped({"b.tar": tarred({"b.py": GAME})}),
        "./all/max": tarred({"c.py": GAME}, "bz2"),
        "./all/noa.py.gz": gzip.compress(GAME),
        "./all/oli.docx": word(GAME.decode()),
    }
    path = write(tmp_path, {"download": tarred(files, "gz")}) / "download"
    submissions = discover(path, is_program).submissions
    sent = pickle.loads(pickle.dumps(submissions))
    assert [it.read().files for it in sent] == [
        {name: GAME} for name in ("a.py", "b.py", "c.py", "noa.py", "oli.docx.py")
    ]
    assert [it.id for it in sent] == ["kim", "lee", "max", "noa", "oli"]
    assert len(os.listdir(temporary)) == 1
    del submissions
    assert os.listdir(temporary) == []


def test_no_path_or_link_in_a_tar_leads_outside(read):
    link = tarfile.TarInfo("b.py")
    link.type, link.linkname = tarfile.SYMTYPE, "../lee/b.py"
    contents = read(tarred({"../../a.py": GAME, "/c.py": GAME, link: b""}))
    assert contents.files == {"a.py": GAME, "c.py": GAME}
    assert contents.review == ["b.py is a link, so it was not read."]


@pytest.mark.parametrize(
    "build",
    [
        lambda: header(2**40),
        lambda: gzip.compress(header(2**27)),
        lambda: gzip.compress(bytes(2**21)),
    ],
    ids=["tar", "tar.gz", "gz"],
)
def test_a_bomb_is_refused(read, monkeypatch, build):
    monkeypatch.setattr(limits, "BOMB_BYTES", limits.MEGABYTE)
    with pytest.raises(RefusedError, match="unpacks to more than 1 MB and 100 times its size"):
        read(build())


@pytest.mark.parametrize(
    "data",
    [
        tarred({"a.py": GAME}, "gz")[:-9],
        tarred({"a.py": GAME * 99})[:1000],
        tarred({"a.py": GAME, "b.py": GAME}).replace(b"b.py", b"c.py"),
        header(2**40, tarfile.GNUTYPE_LONGNAME),
        header(-512),
    ],
    ids=["checksum", "cut short", "second header", "endless name", "negative size"],
)
def test_a_damaged_tar_gives_no_files_and_says_so(read, data):
    contents = read(data)
    assert contents.files == {}
    assert "damaged or cut short" in contents.review[0]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_of_exactly_the_most_files_is_read(read, pack, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 20)
    files = {f"{n}.py": GAME for n in range(20)}
    assert len(read(pack(files)).files) == len(read(zipped({"in": pack(files)})).files) == 20
    with pytest.raises(RefusedError, match="more than 20 files"):
        read(pack(files | {"more.py": GAME}))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_clutter_does_not_count_towards_a_classs_files(tmp_path, pack, monkeypatch):
    monkeypatch.setattr(limits, "CLASS_FILES", 10)
    work = {"kim/a.py": GAME, "lee/a.py": GAME}
    packages = {f"kim/env/lib/site-packages/{n}.py": b"" for n in range(30)}
    pictures = {f"kim/{n}.png": b"" for n in range(9)}
    write(tmp_path, {"a": pack(work | packages), "b": pack(work | pictures)})
    assert len(discover(tmp_path / "a", is_program).submissions) == 2
    with pytest.raises(UsageError, match="lists too many files: more than 10, the limit"):
        discover(tmp_path / "b", is_program)
