"""How Go Fish's findings are carried forward and worded, and what goes to review instead."""

import pytest

from harness.judge import spec as specs
from harness.judge.suite import module_of
from tests.specs.go_fish.edits import REVERSED, SPEC, between, body, grade
from tests.support import (
    charged,
    edited,
    explanations,
    graded,
    lost,
)


def test_with_no_game_the_whole_program_is_not_shown():
    result = grade(*body("game", "pause()"))
    assert [(it.id, it.item, it.cost, it.hid) for it in result.findings] == [
        ("game.plays", "game", 10, []),
        ("game.plays", "program", 12, ["program.playable"]),
    ]


@pytest.mark.slow
def test_lists_that_cannot_be_found_are_one_finding_and_go_to_review():
    result = grade("comp", "second", "ask_second", "ask_comp")
    assert {it.id for it in result.findings} == {"program.lists"}
    assert "could not be driven" in " ".join(result.review)
    assert not {"points", "welcome_message", "pauses", "style"} & lost(result)


@pytest.mark.slow
def test_a_teacher_can_change_the_names_and_the_figures(tmp_path):
    names = [f'{it} = "my_{it}"' for it in SPEC.functions]
    figures = ["hand_size = 5", "ace_points = 1", 'pause_prompt = "Enter goes on"']
    lines = ['extends = "go-fish"', "[names]", *names, "[settings]", *figures]
    (rubric := tmp_path / "mine.toml").write_text("\n".join(lines))
    theirs = specs.named(str(rubric)).reference
    assert graded(rubric, theirs).score == 100
    result = graded(rubric, edited(theirs, "HAND_SIZE = 5", "HAND_SIZE = 7"))
    assert [it.title for it in result.findings] == ["my_deal_cards gives each player 5 cards"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (("user_score += ", "user_score = "), "but the totals are 64 for the user"),
        (("< BOOK:\n            potential", "< 3:\n            potential"), "never asked for 7"),
    ],
)
def test_a_message_says_what_was_seen(edit, said):
    assert said in explanations(grade(*edit))[0].message


@pytest.mark.slow
def test_a_game_that_is_adapted_to_a_reversed_is_game_over_loses_nothing():
    adapt = (
        "while not is_game_over",
        "while is_game_over",
        "if is_game_over",
        "if not is_game_over",
    )
    assert charged(grade(*body("is_game_over", REVERSED), *adapt)) == {"is_game_over.ends": 4}


@pytest.mark.slow
def test_totals_that_are_returned_for_the_caller_to_announce_are_one_finding():
    returns = (between('    print(f"Your score', "\n\n"), "    return user_score, comp_score")
    assert charged(grade(*returns, "    score()", "    print(*score())")) == {"score.announces": 4}


@pytest.mark.slow
def test_a_loop_that_a_stub_keeps_from_running_costs_the_stub_alone():
    result = grade(*body("is_game_over", "return True"))
    assert charged(result) == {"is_game_over.looks-at-the-cards": 12}


@pytest.mark.slow
def test_a_variable_that_a_faulty_function_makes_is_there_for_the_others():
    makes = ("    welcome_message()\n", "    global log\n    log = []\n")
    reads = ("    potential_cards = []", "    log.append(1)\n    potential_cards = []")
    assert lost(grade(*makes, *reads, "    deal_cards()\n", "    deal_cards()\n" * 2)) == {"game"}


@pytest.mark.slow
def test_a_points_table_that_crashes_score_is_carried_forward():
    result = grade('    "10": 10,\n', "")
    [score] = [item for item in result.items if item.name == "score"]
    assert lost(result) == {"points"}
    assert ["points"] in [check.given_working for check in score.checks]


@pytest.mark.slow
def test_an_illegal_move_is_shown_with_its_turn_cards_rule_and_the_reference_beside_it():
    cheat = "    if len(deck) == 25:\n        comp.append(deck.pop())\n    potential_cards = []"
    shown = explanations(grade("    potential_cards = []", cheat))[0]
    assert shown.message.startswith("On turn ")
    assert "the computer broke a rule: " in shown.message
    assert {"comp before", "comp after", "deck before"} <= shown.given.keys()
    assert "The computer asks for" in shown.transcript[-1].text
    assert "The computer asks for" in shown.reference[0].text


@pytest.mark.slow
def test_results_in_unknown_words_go_to_review_and_cost_nothing():
    result = grade("You win!", "Huzzah!", "The computer wins.", "Alas.", "It's a tie.", "Hmm.")
    assert result.score == 100
    assert result.review == ["score() announces results in words that Fairdeal cannot read."]


@pytest.mark.slow
def test_a_question_that_mentions_the_enter_key_is_not_a_pause():
    assert grade("Which card do you ask for? ", "Which card? (press enter after it) ").score == 100


@pytest.mark.slow
def test_none_in_a_hand_is_a_note():
    result = grade("if card is not None:", "if True:")
    assert result.score == 100
    assert "None is put into their hand" in result.notes[0]


@pytest.mark.parametrize(
    ("requirement", "price", "edits"),
    [
        pytest.param(
            "program.give-cards",
            5,
            body(
                "give_cards",
                "if card in giver:\n        giver.remove(card)\n"
                "        give_cards(giver, taker, card)",
            ),
            id="give_cards calls itself",
        ),
        pytest.param(
            "program.give-cards",
            5,
            (
                *body(
                    "give_cards",
                    "b.extend([card] * a.count(card))\n    a[:] = [it for it in a if it == card]",
                ),
                "giver: list[str], taker: list[str], card: str",
                "card: str, *, a: list, b: list",
                *("give_cards(user, comp, request)", "give_cards(request, a=user, b=comp)"),
                *("give_cards(comp, user, request)", "give_cards(request, a=comp, b=user)"),
            ),
            id="give_cards takes other ranks away",
        ),
        pytest.param(
            "score.both-totals",
            3.5,
            (
                *("comp_score += book_points[card]", "pass"),
                *("You win!", "Huzzah!", "The computer wins.", "Alas.", "It's a tie.", "Hmm."),
            ),
            id="a wrong total always gives the same unknown words",
        ),
        pytest.param(
            "game.rounds",
            5,
            (
                *("while not is_game_over()", "while is_game_over()"),
                *body("pause", "key = input('Press enter to continue')"),
                *("    pause()\n    deal_cards()", "    deal_cards()"),
            ),
            id="a pause that is never reached keeps its answer",
        ),
        pytest.param(
            "draw_card.draws",
            7,
            (
                *("return deck.pop(random.randrange(len(deck)))", "return None"),
                *("    if card is not None:\n        hand", "    hand"),
                *("    pause()\n    deal_cards()", "    deal_cards()"),
                *('if __name__ == "__main__":', "deal_cards()\nif False:"),
            ),
            id="the hands are full of None once the file is loaded",
        ),
        pytest.param(
            "display.shows-the-hand",
            8,
            (
                *body("display", "print(usr)"),
                *(
                    '    """Play the user\'s turn."""',
                    '    """Play the user\'s turn."""\n    display()',
                ),
            ),
            id="ask_user calls a display that crashes",
        ),
        pytest.param(
            "program.ask-user",
            5,
            (
                *("give_cards(comp, user, request)", "give_cards(user, comp, request)"),
                *("Choose a card that you hold: ", "Not one of yours. Again: "),
            ),
            id="the user is left with no card to ask for",
        ),
    ],
)
@pytest.mark.slow
def test_one_mistake_costs_once_in_another_style(requirement, price, edits):
    assert charged(grade(*edits)) == {requirement: price}


@pytest.mark.slow
def test_wrong_points_inside_score_are_not_held_against_its_stand_in():
    points = {**module_of(SPEC, "cards.py").POINTS, "K": 12}
    result = grade(
        *(between("book_points = {", "\n\n"), ""),
        *("    comp_score = 0", f"    book_points = {points}\n    comp_score = 0"),
        *("    if user_score > comp_score:", "    user.clear()\n    if user_score > comp_score:"),
    )
    assert charged(result) == {
        "points.values": 1.5,
        "points.top-level": 1.5,
        "score.only-scores": 2,
    }


@pytest.mark.slow
def test_what_a_game_that_cannot_be_mended_hides_is_put_down_to_the_slip():
    result = grade(
        *("    while not is_game_over():", "    if not is_game_over():"),
        *('"Q": QUEEN_POINTS', '"Q": 10'),
    )
    assert charged(result) == {"program.starts": 22, "points.values": 1.5}


@pytest.mark.slow
def test_a_score_with_no_variables_is_said_to_have_none():
    result = grade(*body("score", "print(len(user), len(comp))"))
    assert result.exhibits["Variables in score()"] == "none"
