import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.judge.transcripts import recorded
from specs.go_fish.games import RIGGED, STRATEGIES, Match, played
from specs.go_fish.referee import referee
from tests.support import ROOT, edited, explanations, graded, hints, loaded, lost, reference

SOURCE = reference("go-fish")
EMPTY = '    if len(deck) == 0:\n        print("Deck is out of cards")\n        return None\n'
DRAWS = "    return deck.pop(random.randrange(len(deck)))"
BREAKS = "        if is_game_over():\n            break\n"


def grade(*edits):
    return graded("go-fish", edited(SOURCE, *edits))


MISCONCEPTIONS = [
    ("ace-is-low", "points", '"A": 14', '"A": 1'),
    ("quotes-in-the-message", "draw_card", '"Deck is out of cards"', '"“Deck is out of cards”"'),
    (
        "checks-too-late",
        "draw_card",
        EMPTY + DRAWS,
        DRAWS.replace("return", "card =") + f"\n{EMPTY}    return card",
    ),
    ("computers-hand-shown", "display", "{len(comp)}", "{comp}"),
    ("hands-appended-whole", "play_again", "deck.extend(", "deck.append("),
    ("starts-the-game", "play_again", "comp.clear()\n    return True", "comp.clear()\n    game()"),
    ("deck-ignored", "is_game_over", "len(deck) > 0", "False"),
    ("one-hand-only", "is_game_over", "if user.count(card) < BOOK", "if False"),
    (
        "asks-for-books",
        "ask_comp",
        "< BOOK:\n            potential",
        "<= BOOK:\n            potential",
    ),
    ("picks-before-checking", "ask_comp", "(potential_cards) or comp", "(potential_cards)"),
    ("cards-go-the-wrong-way", "ask_comp", "(user, comp, request)", "(comp, user, request)"),
    ("loss-called-a-tie", "score", "user_score < comp_score", "comp_score < user_score"),
    ("every-card-counted", "score", "set(user):\n        user_score", "user:\n        user_score"),
    ("asks-to-play-again", "score", """a tie.")\n""", """a tie.")\n    play_again()\n"""),
    ("computer-moves-after-the-end", "game", BREAKS, ""),
]


@pytest.mark.parametrize("case", MISCONCEPTIONS, ids=lambda case: case[0])
def test_a_misconception_costs_one_item_and_is_named(case):
    hint, item, *edit = case
    result = grade(*edit)
    assert (lost(result), hints(result)) == ({item}, {hint})


@pytest.mark.parametrize(
    ("item", "edits"),
    [
        ("is_game_over", ("set(user):  #", "user:  #")),
        ("play_again", ("user.clear()", "user[:] = []")),
        ("score", ("book_points[card]", "RANKS.index(card) + 2")),
        ("score", ("user_score > comp_score", "str(user_score) > str(comp_score)")),
        (
            "score",
            (
                "    user_score = 0",
                "    global user_score",
                "comp: list",
                "user_score = 0\ncomp: list",
            ),
        ),
        (
            "ask_comp",
            ("sorted(potential_cards) or", "[it for it in potential_cards if it in user] or"),
        ),
        ("display", ("{len(comp)}", "{len(comp)} {[it for it in RANKS if comp.count(it) > 2]}")),
        ("pauses", ('input("Press enter', 'print("Press enter')),
        ("style", ("hand: list[str]) -> None", "hand) -> None")),
    ],
)
def test_a_requirement_that_play_cannot_show_is_checked(item, edits):
    assert lost(grade(*edits)) == {item}


def test_messages_for_a_hit_and_a_miss_the_wrong_way_round_are_caught():
    hit = ("You have that card, and hand it over.", "It is missing from your hand.")
    miss = ("You do not have that card, so the computer goes fishing.", "It is in your hand.")
    assert lost(grade(*hit, *miss)) == {"ask_comp"}


def test_a_fault_that_shows_only_in_the_third_game_is_found():
    third = "games.append(1)\n    deck.extend(user if len(games) < 2 else [])"
    assert lost(grade("deck.extend(user)", third, "comp: list", "games = []\ncomp: list")) == {
        "program"
    }


def test_a_game_that_never_deals_fails_one_check():
    result = grade("    deal_cards()\n", "")
    assert [it.id for item in result.items for it in item.checks if not it.passed] == [
        "game.opening"
    ]


def test_a_variable_that_a_faulty_function_makes_is_there_for_the_others():
    makes = ("    welcome_message()\n", "    global log\n    log = []\n")
    reads = ("    potential_cards = []", "    log.append(1)\n    potential_cards = []")
    assert lost(grade(*makes, *reads, "    deal_cards()\n", "    deal_cards()\n" * 2)) == {"game"}


def test_a_points_table_that_crashes_score_is_carried_forward():
    result = grade('    "10": 10,\n', "")
    [score] = [item for item in result.items if item.name == "score"]
    assert lost(result) == {"points"}
    assert ["points"] in [check.given_working for check in score.checks]


def test_an_illegal_move_is_shown_with_its_turn_cards_rule_and_the_reference_beside_it():
    cheat = "    if len(deck) == 25:\n        comp.append(deck.pop())\n    potential_cards = []"
    shown = explanations(grade("    potential_cards = []", cheat))[0]
    assert shown.message.startswith("On turn ")
    assert "the computer broke a rule: " in shown.message
    assert {"comp before", "comp after", "deck before"} <= shown.given.keys()
    assert "The computer asks for" in shown.transcript[-1].text
    assert "The computer asks for" in shown.reference[0].text


def test_results_in_unknown_words_go_to_review_and_cost_nothing():
    result = grade("You win!", "Huzzah!", "The computer wins.", "Alas.", "It's a tie.", "Hmm.")
    assert result.score == 100
    assert result.review == ["score() announces results in words that Fairdeal cannot read."]


def test_a_question_that_mentions_the_enter_key_is_not_a_pause():
    assert grade("Which card do you ask for? ", "Which card? (press enter after it) ").score == 100


def test_none_in_a_hand_is_a_note():
    result = grade("if card is not None:", "if True:")
    assert result.score == 100
    assert "None is put into their hand" in result.notes[0]


def test_lists_that_cannot_be_found_go_to_review():
    result = grade("comp", "second")
    assert "could not be driven" in " ".join(result.review)
    assert not {"points", "welcome_message", "pauses", "style"} & lost(result)


@pytest.fixture(scope="module")
def program():
    with loaded(SOURCE, "go-fish") as loaded_reference:
        yield loaded_reference


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.builds(
        Match,
        st.integers(0, 10**6),
        st.sampled_from(STRATEGIES),
        st.integers(1, 2),
        st.none() | st.sampled_from(list(RIGGED.values())),
    )
)
def test_the_referee_finds_nothing_in_the_references_games(program, match):
    run = played(program, match)
    referee(program, run, match.games, match.rigged)
    assert len(run.calls_to("score")) == match.games


def test_the_sample_output_is_what_the_reference_prints(program):
    screen = recorded(played(program, Match(1, "always hitting")))
    assert screen == (ROOT / "specs/go_fish/sample_output.txt").read_text()
