import pytest

from tests import courses


@pytest.mark.slow
def test_grading_again_without_an_option_of_last_time_is_warned_of(tmp_path_factory, tmp_path):
    courses.copy_of_graded(tmp_path_factory, tmp_path)
    assert courses.grade(tmp_path, selfcheck="https://example.edu/").published.warnings == []
    [warning] = courses.grade(tmp_path).published.warnings
    assert warning.startswith("The last grading had --selfcheck https://example.edu/.")
