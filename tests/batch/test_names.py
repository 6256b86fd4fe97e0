import pytest

from harness.batch.names import Names
from harness.errors import UsageError
from harness.student import Student

NAMES = Names(
    {
        "1": Student(lms="Canvas", name="Inventéd, Zoë"),
        "2": Student(lms="Canvas", name="Madeup, Max"),
    }
)


@pytest.mark.parametrize("typed", ["Zoë", "zoe", "Zoe Invented", "ZOË INVENTÉD"])
def test_a_name_in_part_in_another_order_or_without_accents_is_suggested_and_never_taken(typed):
    with pytest.raises(UsageError, match=r"Did you mean Inventéd, Zoë \(1\)\?$"):
        NAMES.the_one(typed)


@pytest.mark.parametrize("typed", ["Zoe Somebody", "!"])
def test_nobody_is_suggested_for_a_stranger(typed):
    with pytest.raises(UsageError, match=r'"\.$'):
        NAMES.the_one(typed)
