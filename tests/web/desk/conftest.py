import pytest

from tests import courses
from tests.desks import served


@pytest.fixture
def out(tmp_path_factory, tmp_path):
    return courses.copy_of_graded(tmp_path_factory, tmp_path, courses.BY_EYE)


@pytest.fixture
def desk(out):
    with served(out) as running:
        yield running
