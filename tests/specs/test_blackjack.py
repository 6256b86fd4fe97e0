import random
from itertools import combinations_with_replacement

import pytest

import playing_cards
from harness.judge.transcripts import recorded
from specs.blackjack import dialogues, totals
from specs.blackjack.cards import POINTS, mentioned
from specs.blackjack.table import played
from tests.support import ROOT, edited, explanations, graded, hints, loaded, lost, reference

SOURCE = reference("blackjack")
DEMOTE = "    while total > BLACKJACK and high_aces > 0:"
HIT_LOOP = '    while choice != "h" and choice != "s":\n        choice = input(HIT_PROMPT)'
DEALER_DRAWS = "        dealer_hand.append(playing_cards.deal_one_card())"
DEALER_HAND = "dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]"
DEALER_PLAYS = "    dealer_total = play_dealer_hand(dealer_hand)"
NO_ACES = (DEMOTE, "    while False:")


def grade(*edits):
    return graded("blackjack", edited(SOURCE, *edits))


MISCONCEPTIONS = [
    ("one-ace-drops", "get_hand_total", DEMOTE, DEMOTE.replace("while", "if")),
    ("aces-always-one", "get_hand_total", DEMOTE, "    while high_aces > 0:"),
    ("ace-drops-at-21", "get_hand_total", DEMOTE, DEMOTE.replace(">", ">=", 1)),
    ("ten-shown-as-t", "display_hand", '"10" if card[0] == "T" else card[0]', "card[0]"),
    ("space-before-colon", "display_hand", "(hand)}: {", "(hand)} : {"),
    ("bar-after-the-last-card", "display_hand", 'join(names)}"', 'join(names)} |"'),
    ("never-satisfied", "get_hit_choice", '!= "h" and', '!= "h" or'),
    ("never-asks-again", "get_hit_choice", HIT_LOOP, HIT_LOOP.replace("choice = input", "print")),
    ("empty-line-accepted", "get_play_choice", '!= "y" and choice != "n"', 'not in "yn"'),
    ("cannot-stand-on-15", "play_player_hand", ">= LOWEST_STAND", "> LOWEST_STAND"),
    ("not-asked-at-21", "play_player_hand", "total <= BLACKJACK", "total < BLACKJACK"),
    ("stands-on-16", "play_dealer_hand", "DEALER_STANDS = 17", "DEALER_STANDS = 16"),
    ("total-never-changes", "play_dealer_hand", DEALER_DRAWS, "        pass"),
    ("second-card-shown", "program", "dealer_hand[:1]", "dealer_hand"),
    ("one-opening-card", "program", DEALER_HAND, "dealer_hand = [playing_cards.deal_one_card()]"),
    ("wastes-a-card", "program", "print(START)", "print(START); playing_cards.deal_one_card()"),
    (
        "dealer-rests-after-a-bust",
        "program",
        DEALER_PLAYS,
        DEALER_PLAYS + " if player_total <= 21 else get_hand_total(dealer_hand)",
    ),
    (
        "cannot-decline",
        "program",
        '    while choice == "y":',
        '    while choice == "n":\n        choice = get_play_choice(FIRST_PROMPT)\n'
        '    while choice == "y":',
    ),
]


@pytest.mark.parametrize("case", MISCONCEPTIONS, ids=lambda case: case[0])
def test_a_misconception_costs_one_item_and_is_named(case):
    hint, item, *edit = case
    result = grade(*edit)
    assert (lost(result), hints(result)) == ({item}, {hint})


@pytest.mark.parametrize(
    "opening",
    [
        "input('Ready? '); input('See the rules (y/n)? ')",
        "print('A of Spades and K of Hearts: Dealer Wins!'); display_hand('Test', ['9H', '8H'])",
    ],
)
def test_anything_may_come_before_the_first_question(opening):
    assert grade("    verdicts = []", f"    {opening}\n    verdicts = []").score == 100


@pytest.mark.parametrize(
    ("item", "edits"),
    [
        ("play_dealer_hand", ("< DEALER_STANDS:", "< DEALER_STANDS and len(dealer_hand) < 9:")),
        (
            "play_player_hand",
            ("total >= LOWEST_STAND", "max(total, get_hand_total(player_hand[:2])) >= 15"),
        ),
    ],
)
def test_a_fault_that_needs_a_rare_hand_is_found(item, edits):
    assert lost(grade(*edits)) == {item}


def test_of_two_functions_by_the_other_spelling_the_later_is_graded():
    early = "def diplay_hand(text, hand):\n    pass\ndef get_hand_total("
    assert grade("display_hand", "diplay_hand", "def get_hand_total(", early).score == 100


def test_a_table_that_is_filled_once_a_game_has_begun_is_there_for_the_functions():
    fills = "print(START)\n    for suit in SPELT:\n        SUITS[suit] = SPELT[suit]"
    assert grade("SUITS = ", "SUITS = {}\nSPELT = ", "print(START)", fills).score == 100


def test_a_wrapper_with_the_card_modules_own_name_is_run():
    wrapper = "def deal_one_card():\n    dealt.append(cards.deal_one_card())\n    return dealt[-1]"
    edits = ("playing_cards.deal_one_card()", "(deal_one_card() and dealt[-1])")
    opening = f"import playing_cards as cards\ndealt = []\n{wrapper}"
    assert grade(*edits, "import playing_cards", opening).score == 100


def test_a_faulty_display_hand_that_hides_the_dealers_card_costs_only_itself():
    hides = "    hand = hand[:1] if hiding and hiding.pop() else hand\n    names = "
    edits = ("dealer_hand[:1]", "hiding.append(1) or dealer_hand", "    names = ", hides)
    slips = ('"10" if card[0] == "T" else card[0]', "card[0]")
    assert lost(grade(*edits, *slips, "SUITS = ", "hiding = []\nSUITS = ")) == {"display_hand"}


def test_starting_without_asking_is_one_mistake():
    result = grade("get_play_choice(FIRST_PROMPT)", "'y'")
    assert (lost(result), len(explanations(result)), result.score) == ({"program"}, 1, 97.86)


def test_a_faulty_turn_that_reports_through_a_global_costs_only_itself():
    draws_on_17 = ("DEALER_STANDS = 17", "DEALER_STANDS = 18\nlast = 0")
    reports = (
        "BUSTS)\n    return total\n\n\ndef settle",
        "BUSTS)\n    global last\n    last = total\ndef settle",
    )
    reads = (DEALER_PLAYS, "    play_dealer_hand(dealer_hand)\n    dealer_total = last")
    assert lost(grade(*draws_on_17, *reports, *reads)) == {"play_dealer_hand"}
    one_game = grade(*draws_on_17, *reports, *reads, "get_play_choice(AGAIN_PROMPT)", "'n'")
    assert "cannot set the globals of play_dealer_hand" in " ".join(one_game.review)


def test_a_pause_in_the_dealers_turn_is_wording():
    assert lost(grade(DEALER_DRAWS, f"        input('...')\n{DEALER_DRAWS}")) == {"output"}


def test_a_thousand_extra_lines_cost_only_wording_and_leave_the_report_small():
    result = grade("print(END)", "print(END, *range(1000), sep='\\n')")
    assert lost(result) == {"output"}
    assert len(repr(explanations(result))) < 100_000


def test_an_ace_fault_is_explained_once_by_its_smallest_hand_and_carried_forward():
    result = grade(*NO_ACES)
    [shown] = explanations(result)
    assert shown.message == "get_hand_total(['AH', 'AD']) returned 22, expected 12."
    assert (lost(result), hints(result)) == ({"get_hand_total"}, {"aces-always-eleven"})
    [program] = [item for item in result.items if item.name == "program"]
    assert {name for check in program.checks for name in check.given_working} == {"get_hand_total"}


def test_a_fault_that_matches_no_misconception_gets_no_hint():
    result = grade(DEMOTE, DEMOTE.replace(":", " and len(hand) < 9:"))
    assert (lost(result), hints(result)) == ({"get_hand_total"}, set())


def test_a_whole_game_is_shrunk_to_the_fewest_rounds_that_show_the_fault():
    [shown] = explanations(grade("len(verdicts))", "min(len(verdicts), 2))"))
    assert shown.message == "The program counted 2 games played, but it was 3."
    assert shown.keys.count("y") == 3


def test_a_wording_slip_costs_one_check_and_says_that_the_sample_is_a_reconstruction():
    result = grade("Dealer Wins!", "Dealer wins!")
    [output] = [item for item in result.items if item.score < item.max_score]
    assert [check.id for check in output.checks if not check.passed] == ["output.dealer-wins"]
    assert "reconstruction" in output.notes[0]
    assert "DEALER_WINS =" in SOURCE.split("\n")[explanations(result)[0].place.line - 1]


def test_a_stand_in_does_not_cover_for_the_wording_of_the_function_that_it_replaces():
    result = grade("< DEALER_STANDS", "<= DEALER_STANDS", "Dealer busts!", "Dealer bust")
    assert lost(result) == {"play_dealer_hand", "output"}


def test_a_stand_in_returns_the_list_if_the_callers_expect_that():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("print(DEALER_BUSTS)\n    return total", "print(DEALER_BUSTS)\n    return dealer_hand"),
        *("= play_dealer_hand(dealer_hand)", "= get_hand_total(play_dealer_hand(dealer_hand))"),
    )
    assert lost(result) == {"play_dealer_hand"}


def test_a_function_with_no_parameter_earns_part_marks_and_can_be_stood_in_for():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("def play_dealer_hand(dealer_hand: list[str])", "def play_dealer_hand()"),
        *("= play_dealer_hand(dealer_hand)", "= play_dealer_hand()"),
        *("    print(START)", "    global dealer_hand\n    print(START)"),
    )
    assert (lost(result), hints(result)) == (
        {"play_dealer_hand"},
        {"plays-a-global", "draws-on-17"},
    )
    assert 90 < result.score < 95


@pytest.mark.parametrize("name", ["get_hand_totl", "add_up"])
def test_a_faulty_function_under_another_name_costs_only_its_own_marks(name):
    result = grade(*NO_ACES, "get_hand_total", name)
    assert (lost(result), result.score) == ({"get_hand_total"}, 85)
    assert f"You wrote {name}: did you mean get_hand_total?" in explanations(result)[0].message


def test_a_stand_in_leaves_nothing_of_the_reference_in_the_students_process():
    snoop = """import gc, playing_cards
def get_hand_total(hand): return 0
def display_hand(text, hand):
    total = get_hand_total(hand)
    names = [str(it.__code__.co_varnames) for it in gc.get_objects() if hasattr(it, "__code__")]
    raise ValueError(total, any("high_" + "aces" in it for it in names))
"""
    messages = [it.message for it in explanations(graded("blackjack", snoop))]
    assert any("ValueError: (10, False)" in message for message in messages)


def test_penalties_come_off_the_total_up_to_their_limit():
    result = grade(
        *("standing = True", "break"),
        *("print(CANNOT_STAND)", "print(CANNOT_STAND)\n                continue"),
        *("    verdicts = []", "    verdicts = []\n    if verdicts:\n        exit()"),
    )
    assert (lost(result), result.score) == (set(), 80)
    assert [flag.rule for flag in result.flags if flag.penalised] == ["break", "continue", "exit"]


def test_exact_spacing_is_a_setting(tmp_path):
    (tmp_path / "exact.toml").write_text('extends = "blackjack"\n[settings]\nexact = true\n')
    spaced = edited(SOURCE, '"\\nThat was fun!"', '"That  was fun!"')
    assert graded("blackjack", spaced).score == graded(tmp_path / "exact.toml", SOURCE).score == 100
    assert lost(graded(tmp_path / "exact.toml", spaced)) == {"output"}


def test_a_teacher_puts_in_the_official_wording(tmp_path):
    official = tmp_path / "official.toml"
    official.write_text(
        'extends = "blackjack"\n[wording]\nconfirmed = true\nPUSH = "Égalité"\n', "utf-8"
    )
    assert graded(official, edited(SOURCE, "Push - no winners!", "Égalité")).score == 100
    result = graded(official, SOURCE)
    assert lost(result) == {"output"}
    assert [note for item in result.items for note in item.notes] == []


@pytest.mark.parametrize(("old", "altered"), [('"""Take', False), ("pop(0)", True)])
def test_a_copy_of_the_card_module_goes_to_review_only_if_it_deals_differently(old, altered):
    cards = edited((ROOT / "playing_cards.py").read_text(), old, "pop()" if altered else '"""Get')
    result = graded("blackjack", {"game.py": SOURCE, "playing_cards.py": cards})
    assert (result.score, len(result.review)) == (100, altered)


def test_the_sample_output_is_what_the_reference_prints():
    with loaded(SOURCE, "blackjack") as program:
        screen = recorded(played(program, dialogues.SAMPLE).run)
    assert screen == (ROOT / "specs/blackjack/sample_output.txt").read_text()


def test_the_wording_file_and_the_reference_agree():
    assert (ROOT / "reference/blackjack.py").read_text() == SOURCE


def test_the_card_module_deals_a_shuffle_of_the_courses_order():
    expected = [face + suit for suit in "HDSC" for face in "A23456789TJQK"]
    random.Random(4).shuffle(expected)
    random.seed(4)
    playing_cards.reset_deck()
    assert [playing_cards.deal_one_card() for _ in expected] == expected


def test_every_reachable_combination_of_points_is_totalled():
    hands = [hand for calls, _ in totals._groups().values() for (hand,) in calls]
    tried = {tuple(sorted(POINTS[card[0]] for card in hand)) for hand in hands}
    for size in range(4, 9):
        for points in combinations_with_replacement(range(1, 11), size):
            one_deck = all(points.count(value) <= 4 for value in range(1, 10))
            assert (points in tried) == (one_deck and sum(points[:-1]) <= 21), points
    assert sum(len(hand) <= 3 for hand in hands) == 13 + 13**2 + 13**3


def test_shuffled_dialogues_are_legal_and_follow_the_seed():
    assert len(dialogues.STACKED) >= 40
    assert dialogues.dialogues(1) != dialogues.dialogues(2)
    games = (each for seed in range(50) for each in dialogues.dialogues(seed).values())
    assert all(game.is_legal for each in games for game in each.rounds)


def test_cards_are_found_however_they_are_written():
    text = "10 of Hearts | King of spades, 'TD' [A♣] 4-Clubs; has 2 cards, as AS does"
    assert mentioned(text) == ["TH", "KS", "TD", "AC", "4C", "AS"]
