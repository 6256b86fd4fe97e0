"""A class of three, for the tests that grade into a folder."""

import shutil

import pytest

from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT, fairdeal


def arguments_for(folder):
    files = {"ivy/coins.py": RIGHT, "max/lab4.py": FAULTY, "two/a.py": RIGHT, "two/b.py": FAULTY}
    return [write(folder / "class", files), "--assignment", CHANGE, "--out", folder / "out"]


@pytest.fixture
def course(tmp_path):
    """The arguments that grade the class into tmp_path/out."""
    return arguments_for(tmp_path)


@pytest.fixture(scope="session")
def first_grading(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    fairdeal(*arguments_for(folder))
    return folder / "out"


@pytest.fixture
def graded_course(course, first_grading, tmp_path):
    """The same arguments, with the class already graded once."""
    shutil.copytree(first_grading, tmp_path / "out")
    return course
