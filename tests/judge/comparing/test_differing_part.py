"""What is said of two long values that differ."""

from harness.judge.comparing.differing_part import differing_part

NUMBERS = list(range(40))


def test_a_list_in_another_order_is_called_that():
    assert differing_part(NUMBERS[::-1], NUMBERS) == (
        "the right items in the wrong order, with 39 at [0], expected 0 there"
    )


def test_a_list_with_another_item_is_not():
    assert differing_part([1, *NUMBERS[1:]], NUMBERS) == "a list with 1 at [0], expected 0 there"
