import pytest

from harness.report.difference import first_difference


@pytest.mark.parametrize(
    ("expected", "actual", "sentence"),
    [
        ("total 12", "total 13", 'expected "12", found "13"'),
        ("is 14: x", "is 14 : x", 'expected ":", found a space'),
        ("a | b", "a | b |", "expected nothing more, found a space"),
        ("a\nb", "a", "expected a new line, found nothing more"),
    ],
)
def test_it_names_the_first_word_or_sign_that_differs(expected, actual, sentence):
    difference = first_difference(expected, actual)
    assert difference.sentence == f"First difference: {sentence}."
    assert ("".join(difference.expected), "".join(difference.actual)) == (expected, actual)


@pytest.mark.parametrize(("expected", "actual"), [("12", "22"), ("a", ""), ("same", "same")])
def test_it_is_silent_where_there_is_nothing_to_point_out(expected, actual):
    assert first_difference(expected, actual).sentence == ""
