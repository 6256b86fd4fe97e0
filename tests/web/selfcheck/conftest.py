import pytest

from benchmarks.selfcheck_server import serving
from tests.web.selfcheck.dice import write_dice


@pytest.fixture(scope="session")
def dice(tmp_path_factory):
    return write_dice(tmp_path_factory.mktemp("dice"))


@pytest.fixture(scope="session")
def server_scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(scope="session")
def server(dice, server_scratch):
    options = ("--jobs", "2", "--max-upload", "1", "--per-minute", "5000")
    with serving(dice, *options, TMPDIR=str(server_scratch)) as started:
        yield started
