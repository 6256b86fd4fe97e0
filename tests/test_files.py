import pytest

from harness.files import replacing, write_whole


def test_a_file_is_untouched_until_all_of_it_is_written(tmp_path):
    path = tmp_path / "marks.csv"
    write_whole(path, b"old")
    with replacing(path) as stream:
        stream.write(b"new")
        assert path.read_bytes() == b"old"
    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "marks.csv"
    write_whole(path, b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_two_writers_of_one_file_do_not_mix(tmp_path):
    path = tmp_path / "marks.csv"
    with replacing(path) as stream:
        stream.write(b"last")
        write_whole(path, b"the first to finish")
    assert path.read_bytes() == b"last"


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("明" * 84)
    write_whole(path, b"data")
    assert path.read_bytes() == b"data"
