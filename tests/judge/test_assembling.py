"""Whether a message could be put together from a program's strings. No program runs."""

from hypothesis import given
from hypothesis import strategies as st

from harness.judge.requirements.assembling import can_be_assembled

MESSAGE = "--> Cannot stand on less than 15!"


@st.composite
def parts(draw):
    cuts = sorted(draw(st.sets(st.integers(1, len(MESSAGE) - 1), max_size=6)))
    return [MESSAGE[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]


@given(parts(), st.sampled_from(["{}", "{0}", "{who:>8}", "%s", "%(who)5d"]))
def test_a_message_is_found_however_it_was_cut_up(parts, placeholder):
    assert can_be_assembled(MESSAGE, reversed(parts))
    assert can_be_assembled(MESSAGE, [placeholder.join(parts[::2]), *parts[1::2]])
    assert can_be_assembled(MESSAGE, (f"\x1b[31m{it}\x1b[0m" for it in parts))


@given(parts())
def test_one_with_a_wrong_letter_is_not(parts):
    assert not can_be_assembled(MESSAGE, (it.replace("C", "K") for it in parts))


def test_a_number_may_be_worked_out_but_one_that_is_written_has_to_be_right():
    assert can_be_assembled(MESSAGE, ["--> Cannot stand on less than", "!"])
    assert not can_be_assembled(MESSAGE, ["--> Cannot stand on less than 14!", "!"])
