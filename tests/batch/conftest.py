import pytest

from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT


@pytest.fixture
def course(tmp_path):
    """The arguments that grade a class of three into tmp_path/out."""
    files = {"ivy/coins.py": RIGHT, "max/lab4.py": FAULTY, "two/a.py": RIGHT, "two/b.py": FAULTY}
    return [write(tmp_path / "class", files), "--assignment", CHANGE, "--out", tmp_path / "out"]
