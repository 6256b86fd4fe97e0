import pytest

from harness import Outcomes

OUTCOMES = ("win", "lose", "tie")
CLEAR = [
    ("You win!", "Sorry, you lost.", "A draw!"),
    ("I lost. Well played!", "I win! Better luck next time.", "We tied!"),
    ("Winner: Player", "Winner: CPU", "Nobody wins."),
    ("You beat the computer.", "You were beaten.", "The scores are level."),
    ("The computer loses.", "You didn't win this time.", "It's a push."),
    ("You are the winner!", "The Captain wins.", "Dead heat."),
    ("*** VICTORY ***", "*** DEFEAT ***", "*** DRAW ***"),
    tuple(f"And the winner is...\n{who}!" for who in ("YOU", "THE MACHINE", "Nobody. We tied")),
    ("You come out on top.", "Alas.", "No winners."),
]


def readings(messages, around="You scored 64 and I scored 40.\n{}\nThanks, may you win again!"):
    texts = dict(zip(OUTCOMES, map(around.format, messages), strict=True))
    reader = Outcomes({outcome: [text] for outcome, text in texts.items()})
    return [reader.judge(text, outcome) for outcome, text in texts.items()]


@pytest.mark.parametrize("messages", CLEAR)
def test_right_messages_are_read_as_right(messages):
    assert readings(messages) == ["right"] * 3


@pytest.mark.parametrize("messages", CLEAR)
def test_a_win_and_a_loss_the_wrong_way_round_are_caught(messages):
    win, lose, tie = messages
    assert "wrong" in readings((lose, win, tie))[:2]


def test_one_message_for_two_outcomes_is_wrong_in_any_words():
    assert readings(("Huzzah!", "Alas.", "Alas."))[1:] == ["wrong", "wrong"]


def test_saying_nothing_is_wrong():
    assert readings(("You win!", "", "A tie."), "Totals: 1 and 2\n{}")[1] == "wrong"


@pytest.mark.parametrize("rival", ["the Captain", "Zorblax", "GRANNY"])
@pytest.mark.parametrize("total", ["{} scored {}", "Points for {}: {}"])
def test_the_other_side_is_known_by_the_name_beside_its_total(rival, total):
    around = f"{total.format('you', 64)}\n{total.format(rival, 40)}\n{{}}"
    win, lose = "Thou hast won!", f"{rival} wins."
    assert readings((win, lose, "A tie."), around) == ["right"] * 3
    assert readings((lose, win, "A tie."), around)[0] == "wrong"


def test_no_name_is_taken_from_the_totals_where_the_other_side_has_a_usual_one():
    around = "Your score: 64\nComputer score: 40\nFinal score: 104\n{}"
    messages = ("Final winner: you", "Final winner: computer", "A tie.")
    assert readings(messages, around) == ["right"] * 3


def test_a_dialect_is_left_to_a_person():
    assert readings(("Ye won!", "Ah won!", "A tie.")) == ["unsure", "unsure", "right"]


def test_words_that_cannot_be_read_are_not_guessed_at():
    assert readings(("Huzzah!", "Alas.", "Hmm.")) == ["unsure"] * 3
