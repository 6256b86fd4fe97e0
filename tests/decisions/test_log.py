import sqlite3
from contextlib import closing

import pytest

from harness.decisions.actions import Adjust, Decision
from harness.decisions.log import Log, OvertakenError
from harness.errors import UsageError

DECISION = Decision(author="Tess", reason="why", submission="kim", action=Adjust(marks=1))


@pytest.fixture
def log(tmp_path):
    log = Log(tmp_path / "decisions.sqlite")
    log.append([DECISION])
    return log


def test_reading_makes_no_file(tmp_path):
    assert Log(tmp_path / "none").after() == []
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_added_behind_a_decision_that_was_not_seen(log):
    with pytest.raises(OvertakenError):
        log.append([DECISION, DECISION], last=0)
    with pytest.raises(UsageError, match="an older copy"):
        log.append([DECISION], last=2)
    log.append([DECISION], last=1)
    assert [(it.number, it.action.marks, bool(it.time)) for it in log.after()] == [
        (1, 1, True),
        (2, 1, True),
    ]


@pytest.mark.parametrize("change", ["DELETE FROM decisions", "UPDATE decisions SET author = 'x'"])
def test_the_database_itself_refuses_to_change_a_decision(log, change):
    with closing(sqlite3.connect(log.file)) as database, pytest.raises(sqlite3.IntegrityError):
        database.execute(change)


def test_a_later_version_and_a_damaged_file_are_named(log):
    with closing(sqlite3.connect(log.file)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(UsageError, match="a later Fairdeal"):
        log.after()
    log.file.write_bytes(b"not a database" * 100)
    with pytest.raises(UsageError, match="cannot be used: file is not a database"):
        log.append([DECISION])
