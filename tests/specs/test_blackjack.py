import random
from itertools import combinations_with_replacement

import pytest

import playing_cards
from benchmarks.faults import PROGRAMS, files_in
from harness.judge import spec as specs
from harness.judge.checks import Diagnosis
from harness.judge.suite import checks_of, module_of, parts_of
from tests.support import (
    ROOT,
    as_dialogue_file,
    edited,
    explanations,
    graded,
    hints,
    loaded,
    lost,
    reference,
)

SPEC = specs.named("blackjack")
cards, dialogues, driving, totals = (
    module_of(SPEC, it) for it in ("cards", "dialogues", "driving", "totals")
)
SOURCE = reference("blackjack")
DEMOTE = "    while total > BLACKJACK and high_aces > 0:"
HIT_LOOP = '    while choice != "h" and choice != "s":\n        choice = input(HIT_PROMPT)'
DEALER_DRAWS = "        dealer_hand.append(playing_cards.deal_one_card())"
DEALER_HAND = "dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]"
DEALER_PLAYS = "    dealer_total = play_dealer_hand(dealer_hand)"
NO_ACES = (DEMOTE, "    while False:")


def grade(*edits):
    return graded("blackjack", edited(SOURCE, *edits))


def charged(result):
    return {finding.id: finding.cost for finding in result.findings}


NAMES = "    names = []"
PLAY_LOOP = (
    HIT_LOOP.replace('"h"', '"y"').replace('"s"', '"n"').replace("HIT_PROMPT", "prompt_text")
)
ASKS = "        choice = get_hit_choice()"
DRAW = "player_hand.append(playing_cards.deal_one_card())"
SHOWS = '            display_hand("\\n" + PLAYER_HAND, player_hand)'
PLAYER_BUST = "    if player_total > BLACKJACK:"
HIGHER = "dealer_total > BLACKJACK or player_total > dealer_total"
NATURAL = "BLACKJACK in (get_hand_total(player_hand), get_hand_total(dealer_hand))"
ADDING = SOURCE.partition("def get_hand_total")[2].partition("def display_hand")[0]
AGAIN = "choice = get_play_choice(AGAIN_PROMPT)"
FIRST_LINE = {
    "get_hand_total": "    total = 0\n",
    "display_hand": NAMES,
    "play_player_hand": "    standing = False",
    "play_dealer_hand": '    display_hand("\\n" + DEALER_HAND, dealer_hand)\n    total',
}


def starting(function, code):
    return FIRST_LINE[function], f"    {code}\n{FIRST_LINE[function]}"


def of_both_choices(name, price, old, new):
    for function, loop in (("get_hit_choice", HIT_LOOP), ("get_play_choice", PLAY_LOOP)):
        keys = "hs" if loop is HIT_LOOP else "yn"
        fill = {"a": keys[0], "b": keys[1], "ask": loop.rpartition(" = ")[2]}
        yield (
            f"{function}.{name}",
            price,
            loop,
            edited(loop, old.format(**fill), new.format(**fill)),
        )


def of_both_turns(name, price, code):
    for side in ("player", "dealer"):
        function = f"play_{side}_hand"
        yield f"{function}.{name}", price, *starting(function, code.format(f"{side}_hand"))


# A mistake for each requirement, with the price that it should have.
MISTAKES = [
    ("get_hand_total.gives-a-total", 15, *starting("get_hand_total", "return 0")),
    ("get_hand_total.every-card", 5, *starting("get_hand_total", "hand = hand[:2]")),
    ("get_hand_total.tens", 5, "total += 10", "total += 11"),
    ("get_hand_total.ace-is-11", 5, DEMOTE, "    while high_aces > 0:"),
    ("get_hand_total.ace-drops", 6, *NO_ACES),
    ("get_hand_total.one-ace", 4, DEMOTE, DEMOTE.replace(">", ">=", 1)),
    ("get_hand_total.several-aces", 3, DEMOTE, DEMOTE.replace("while", "if")),
    ("get_hand_total.long-hands", 2, DEMOTE, DEMOTE.replace(":", " and len(hand) < 9:")),
    (
        "get_hand_total.starts-afresh",
        5,
        "    total = 0\n",
        "    global total\n",
        "SUITS =",
        "total = 0\nSUITS =",
    ),
    ("get_hand_total.whole-number", 2.5, "    total = 0\n", "    total = 0.0\n"),
    ("get_hand_total.only-reads", 1, *starting("get_hand_total", "hand.sort()")),
    ("display_hand.shows-the-hand", 10, *starting("display_hand", "return")),
    ("display_hand.any-hand", 3, *starting("display_hand", "hand[1]")),
    ("display_hand.text-first", 3, *starting("display_hand", "hand_text = 'Hand'")),
    ("display_hand.shows-total", 2.5, " {get_hand_total(hand)}:", ":"),
    ("display_hand.in-words", 5, "{' | '.join(names)}", "{hand}"),
    ("display_hand.every-card", 4, "join(names)", "join(names[:2])"),
    ("display_hand.faces", 2, '"10" if card[0] == "T" else card[0]', "card[0]"),
    ("display_hand.suits", 1, '"Clubs"', '"Club"'),
    ("display_hand.layout", 0.5, "(hand)}: {", "(hand)} : {"),
    ("display_hand.only-shows", 1, 'join(names)}")', 'join(names)}")\n    return 1'),
    (
        "display_hand.calls-get-hand-total",
        2,
        "{get_hand_total(hand)}:",
        "{add(hand)}:",
        "def display_hand",
        f"def add{ADDING}def display_hand",
    ),
    ("get_hit_choice.asks", 8, "choice = input(HIT_PROMPT)", "choice = 's'"),
    ("get_hit_choice.can-be-left", 7, '!= "h" and', '!= "h" or'),
    ("get_hit_choice.prompts", 1, "input(HIT_PROMPT)", "input()"),
    *of_both_choices("returns-the-answer", 2.5, "= {ask}", "= {ask}\n    choice = choice.upper()"),
    *of_both_choices("validates", 4, "while choice", "while False and choice"),
    *of_both_choices("keeps-asking", 2.5, "while", "if"),
    *of_both_choices("refuses-pieces", 1.5, '!= "{a}" and choice != "{b}"', 'not in "{a}{b}"'),
    *of_both_choices(
        "returns-the-retry",
        2.5,
        "choice = {ask}",
        "if {ask} in ['{a}', '{b}']: choice = None; break",
    ),
    *of_both_choices("near-enough", 1.5, 'choice != "{a}"', 'choice.lower() != "{a}"'),
    ("get_play_choice.shows-its-text", 2, "input(prompt_text)", "input('Play [y|n]? ')"),
    *of_both_turns("plays", 15, "return get_hand_total({})"),
    *of_both_turns("always-finishes", 4, "1 / (get_hand_total({}) - 19)"),
    *of_both_turns("uses-every-card", 1, "playing_cards.deal_one_card()"),
    ("play_player_hand.one-card-a-hit", 6, DRAW, f"{DRAW}; total < 15 or {DRAW}"),
    (
        "play_player_hand.keeps-asking",
        6,
        "while total <= BLACKJACK and",
        "if total <= BLACKJACK and",
    ),
    ("play_player_hand.asks-first", 4, ASKS, f"{ASKS} if total >= 15 else 'h'"),
    (
        "play_player_hand.updates-the-total",
        4.5,
        f"{SHOWS}\n            total =",
        f"{SHOWS}\n            _ = 0 and",
    ),
    ("program.blackjack", 6, "= settle_blackjack(player_hand, dealer_hand)", "= PUSH"),
    ("program.hidden-card", 3, "    display_hand(DEALER_HAND, dealer_hand[:1])\n", ""),
    ("play_player_hand.can-stand", 6, "standing = True", "pass"),
    ("play_player_hand.stops-on-a-bust", 4.5, "total <= BLACKJACK and ", ""),
    ("play_player_hand.refuses-a-low-stand", 4, " and total >= LOWEST_STAND", ""),
    (
        "play_player_hand.goes-on-after-a-refusal",
        3,
        "print(CANNOT_STAND)",
        "standing = not print(CANNOT_STAND)",
    ),
    ("play_player_hand.lowest-stand", 2, ">= LOWEST_STAND", "> LOWEST_STAND"),
    ("play_player_hand.asks-at-21", 1, "total <= BLACKJACK", "total < BLACKJACK"),
    (
        "play_player_hand.no-spare-card",
        2,
        "print(PLAYER_BUSTS)",
        f"print(PLAYER_BUSTS)\n    else:\n        {DRAW}",
    ),
    ("play_player_hand.returns-total", 2.5, "PLAYER_BUSTS)\n    return total", "PLAYER_BUSTS)"),
    ("play_player_hand.calls-display-hand", 2, SHOWS, ""),
    ("play_player_hand.announces-bust", 2, "print(PLAYER_BUSTS)", "pass"),
    ("play_dealer_hand.finishes", 9, DEALER_DRAWS, "        playing_cards.deal_one_card()"),
    (
        "play_dealer_hand.keeps-drawing",
        5,
        "while total < DEALER_STANDS",
        "if total < DEALER_STANDS",
    ),
    ("play_dealer_hand.stands", 5, "< DEALER_STANDS", "< 20"),
    ("play_dealer_hand.stands-on-17", 3, "< DEALER_STANDS", "< 16"),
    (
        "play_dealer_hand.stands-on-a-soft-17",
        2,
        "< DEALER_STANDS",
        "< 17 + (sorted(it[0] for it in dealer_hand) == ['6', 'A'])",
    ),
    (
        "play_dealer_hand.keeps-its-cards",
        4,
        DEALER_DRAWS,
        f"{DEALER_DRAWS}\n        dealer_hand[0] = dealer_hand[0][0] + 'C'",
    ),
    (
        "play_dealer_hand.shows-hand",
        2,
        "        display_hand(DEALER_HAND, dealer_hand)\n        total",
        "        total",
    ),
    ("program.deals-a-game", 20, "verdicts.append(play_game())", "pass"),
    (
        "program.finishes",
        4,
        PLAYER_BUST,
        f"    1 / (player_total + dealer_total - 40)\n{PLAYER_BUST}",
    ),
    ("program.gets-through", 10, PLAYER_BUST, f"    print('Total ' + player_total)\n{PLAYER_BUST}"),
    (
        "program.finishes",
        4,
        "dealer_total:\n        verdict = PUSH",
        "dealer_total:\n        PUSH + 1",
    ),
    ("program.finishes", 4, "print(BLACKJACK_RESULT.format(", "print(BLACKJACK_RESULT.formt("),
    ("program.two-cards-each", 3, DEALER_HAND, "dealer_hand = [playing_cards.deal_one_card()]"),
    (
        "program.shows-the-players-hand",
        3,
        "[:1])\n    display_hand(PLAYER_HAND, player_hand)",
        "[:1])",
    ),
    ("program.hidden-card", 3, "dealer_hand[:1]", "dealer_hand"),
    ("program.player-plays", 6, "= play_player_hand(player_hand)", "= get_hand_total(player_hand)"),
    ("program.dealer-plays", 6, "= play_dealer_hand(dealer_hand)", "= get_hand_total(dealer_hand)"),
    (
        "program.dealer-plays-after-a-bust",
        3,
        DEALER_PLAYS,
        f"{DEALER_PLAYS} if player_total <= 21 else 0",
    ),
    ("program.winner", 5, "player_total > dealer_total", "player_total < dealer_total"),
    ("program.busts", 3, HIGHER, "player_total > dealer_total"),
    ("program.push", 3, "player_total > dealer_total", "player_total >= dealer_total"),
    ("program.both-bust", 3, PLAYER_BUST, "    if player_total > BLACKJACK >= dealer_total:"),
    ("program.equal-busts", 2, PLAYER_BUST, "    if dealer_total != player_total > BLACKJACK:"),
    ("program.drawn-21", 2, PLAYER_BUST, "    if player_total >= BLACKJACK:"),
    ("program.totals", 2, "dealer=dealer_total", "dealer=player_total"),
    ("program.blackjack", 6, NATURAL, "False"),
    ("program.two-blackjacks", 2, "elif get_hand_total(player_hand) != BLACKJACK", "elif True"),
    ("program.plays-again", 4.5, AGAIN, "choice = 'n'"),
    (
        "program.starts-afresh",
        5,
        "    player_hand = [",
        "    player_hand = kept\n    player_hand += [",
        "SUITS =",
        "kept = []\nSUITS =",
    ),
    ("program.ends", 4, AGAIN, "get_play_choice(AGAIN_PROMPT)"),
    ("program.first-answer", 2.5, "get_play_choice(FIRST_PROMPT)", "'y'"),
    ("program.invalid-keys", 2, "get_play_choice(AGAIN_PROMPT)", "input(AGAIN_PROMPT)"),
    ("program.summary", 4, "print(GAMES_", "(GAMES_"),
    ("program.counts", 2, "verdicts.count(PUSH)", "0"),
    ("program.uses-every-card", 1, "print(START)", "print(START); playing_cards.deal_one_card()"),
    ("output.wording", 1, "That was fun!", "Good game."),
]


@pytest.mark.parametrize(
    "case",
    [pytest.param(it, marks=[pytest.mark.slow] * bool(n % 16)) for n, it in enumerate(MISTAKES)],
    ids=lambda case: case[0],
)
def test_a_mistake_is_one_finding_at_its_price(case):
    requirement, price, *edits = case
    assert charged(grade(*edits)) == {requirement: price}


DIAGNOSED = {
    "get_hand_total.one-ace-drops": (DEMOTE, DEMOTE.replace("while", "if")),
    "get_hand_total.ace-drops-at-21": (DEMOTE, DEMOTE.replace(">", ">=", 1)),
    "display_hand.bar-after-the-last-card": ('join(names)}"', 'join(names)} |"'),
    "play_dealer_hand.another-limit": ("DEALER_STANDS = 17", "DEALER_STANDS = 15"),
    "get_hit_choice.never-asks-again": (HIT_LOOP, HIT_LOOP.replace("choice = input", "print")),
    "get_play_choice.never-asks-again": (PLAY_LOOP, PLAY_LOOP.replace("choice = input", "print")),
}


@pytest.mark.slow
@pytest.mark.parametrize("label", DIAGNOSED)
def test_a_diagnosis_is_the_advice_of_the_finding_that_it_explains(label):
    result = grade(*DIAGNOSED[label])
    [hint], [finding] = [it for item in result.items for it in item.hints], result.findings
    assert (hint.label, finding.advice) == (label, f"{hint.title}. {hint.text}")


def test_every_diagnosis_has_a_test_and_every_requirement_has_advice():
    assert {it.label for it in parts_of(SPEC) if isinstance(it, Diagnosis)} == set(DIAGNOSED)
    assert [
        it.id for it in checks_of(SPEC, 0) if not it.advice or "{" in it.title + it.advice
    ] == []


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
@pytest.mark.slow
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


@pytest.mark.slow
def test_a_faulty_display_hand_that_hides_the_dealers_card_costs_only_itself():
    hides = "    hand = hand[:1] if hiding and hiding.pop() else hand\n    names = "
    edits = ("dealer_hand[:1]", "hiding.append(1) or dealer_hand", "    names = ", hides)
    slips = ('"10" if card[0] == "T" else card[0]', "card[0]")
    assert lost(grade(*edits, *slips, "SUITS = ", "hiding = []\nSUITS = ")) == {"display_hand"}


@pytest.mark.slow
def test_a_faulty_turn_that_reports_through_a_global_costs_only_itself():
    draws_on_17 = ("DEALER_STANDS = 17", "DEALER_STANDS = 18\nlast = 0")
    reports = (
        "BUSTS)\n    return total\n\n\ndef settle",
        "BUSTS)\n    global last\n    last = total\ndef settle",
    )
    reads = (DEALER_PLAYS, "    play_dealer_hand(dealer_hand)\n    dealer_total = last")
    assert lost(grade(*draws_on_17, *reports, *reads)) == {"play_dealer_hand"}
    one_game = grade(*draws_on_17, *reports, *reads, "get_play_choice(AGAIN_PROMPT)", "'n'")
    assert charged(one_game) == {
        "play_dealer_hand.stands-on-17": 3,
        "play_dealer_hand.returns-total": 2.5,
        "program.plays-again": 4.5,
    }


@pytest.mark.slow
def test_a_tab_that_could_be_either_width_is_read_in_the_students_favour():
    shows = "display_hand(DEALER_HAND, dealer_hand)\n        total = get_hand_total(dealer_hand)"
    tabbed = "total = get_hand_total(dealer_hand)\n\tdisplay_hand(DEALER_HAND, dealer_hand)"
    assert charged(grade(shows, tabbed)) == {"program.starts": 10}


@pytest.mark.slow
def test_hands_that_are_never_emptied_are_one_finding_at_the_line_that_makes_them():
    result = grade(
        *("    player_hand = [", "    global player_hand\n    player_hand += ["),
        *("import playing_cards", "import playing_cards\nplayer_hand = []"),
    )
    assert [(it.id, it.place.line) for it in result.findings] == [("program.starts-afresh", 4)]


def test_right_words_in_a_program_that_never_starts_earn_nothing():
    result = grade("        main()", "        pass")
    assert {(it.id, it.item, it.cost) for it in result.findings} == {
        ("program.deals-a-game", "program", 20),
        ("program.deals-a-game", "output", 10),
    }


def test_a_pause_in_the_dealers_turn_is_wording():
    assert lost(grade(DEALER_DRAWS, f"        input('...')\n{DEALER_DRAWS}")) == {"output"}


@pytest.mark.slow
def test_a_thousand_extra_lines_cost_only_wording_and_leave_the_report_small():
    result = grade("print(END)", "print(END, *range(1000), sep='\\n')")
    assert lost(result) == {"output"}
    assert len(repr(explanations(result))) < 100_000


def test_an_ace_fault_is_explained_once_by_its_smallest_hand_and_carried_forward():
    result = grade(*NO_ACES)
    [shown] = explanations(result)
    assert shown.message == "get_hand_total(['AH', '2D', '9S']) returned 22, expected 12."
    assert charged(result) == {"get_hand_total.ace-drops": 6}
    [program] = [item for item in result.items if item.name == "program"]
    assert {name for check in program.checks for name in check.given_working} == {"get_hand_total"}


def test_a_fault_that_matches_no_misconception_gets_no_hint():
    result = grade(DEMOTE, DEMOTE.replace(":", " and len(hand) < 9:"))
    assert (lost(result), hints(result)) == ({"get_hand_total"}, set())


def test_a_whole_game_is_shrunk_to_the_fewest_rounds_that_show_the_fault():
    [shown] = explanations(grade("len(verdicts))", "min(len(verdicts), 2))"))
    assert shown.message == "The program counted 2 games played, but it was 3."
    assert shown.keys.count("y") == 3


def test_a_wording_slip_costs_half_a_mark_and_says_that_the_sample_is_a_reconstruction():
    result = grade("Dealer Wins!", "Dealer wins!")
    [output] = [item for item in result.items if item.score < item.max_score]
    [row] = explanations(result)[0].differences
    assert (row.expected, row.actual, row.kind) == ("Dealer Wins!", "Dealer wins!", "typo")
    assert result.score == 99.5
    assert "reconstruction" in output.notes[0]
    assert "DEALER_WINS =" in SOURCE.split("\n")[explanations(result)[0].place.line - 1]


def test_wording_is_one_table_that_says_how_each_line_differs():
    result = grade(
        *("Please enter h or s (h = Hit, s = Stand): ", "Well? "),
        *("    print(END)\n", ""),
        *("    print(GOODBYE)", "    print('Bye')\n    print(GOODBYE)"),
    )
    assert [(it.kind, it.actual) for it in explanations(result)[0].differences] == [
        ("reworded", "Well?"),
        ("missing", ""),
        ("extra", "Bye"),
    ]
    assert charged(result) == {"output.wording": 2}


def test_a_line_in_the_wrong_place_is_not_called_missing():
    shown = (
        "    display_hand(DEALER_HAND, dealer_hand[:1])\n",
        "    display_hand(PLAYER_HAND, player_hand)\n",
    )
    result = grade("".join(shown), "".join(reversed(shown)))
    assert {it.kind for it in explanations(result)[0].differences} == {"out of order"}


@pytest.mark.slow
def test_a_stand_in_does_not_cover_for_the_wording_of_the_function_that_it_replaces():
    result = grade("< DEALER_STANDS", "<= DEALER_STANDS", "Dealer busts!", "Dealer bust")
    assert lost(result) == {"play_dealer_hand", "output"}


@pytest.mark.slow
def test_a_stand_in_returns_the_list_if_the_callers_expect_that():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("print(DEALER_BUSTS)\n    return total", "print(DEALER_BUSTS)\n    return dealer_hand"),
        *("= play_dealer_hand(dealer_hand)", "= get_hand_total(play_dealer_hand(dealer_hand))"),
    )
    assert lost(result) == {"play_dealer_hand"}


@pytest.mark.slow
def test_a_function_with_no_parameter_earns_part_marks_and_can_be_stood_in_for():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("def play_dealer_hand(dealer_hand: list[str])", "def play_dealer_hand()"),
        *("= play_dealer_hand(dealer_hand)", "= play_dealer_hand()"),
        *("    print(START)", "    global dealer_hand\n    print(START)"),
    )
    assert charged(result) == {"play_dealer_hand.parameters": 2, "play_dealer_hand.stands-on-17": 3}


@pytest.mark.parametrize("name", ["get_hand_totl", "add_up"])
@pytest.mark.slow
def test_a_faulty_function_under_another_name_costs_only_its_own_marks(name):
    result = grade(*NO_ACES, "get_hand_total", name)
    assert charged(result) == {"get_hand_total.name": 2, "get_hand_total.ace-drops": 6}
    assert f"Yours is called {name}." in explanations(result)[0].message


@pytest.mark.slow
def test_a_stand_in_leaves_nothing_of_the_reference_in_the_students_process():
    snoop = """import gc, playing_cards
def get_hand_total(hand): return 0
def display_hand(text, hand):
    total = get_hand_total(hand)
    names = [str(it.__code__.co_varnames) for it in gc.get_objects() if hasattr(it, "__code__")]
    raise ValueError(total, any("high_" + "aces" in it for it in names))
"""
    messages = [it.message for it in explanations(graded("blackjack", snoop))]
    assert any("ValueError: (13, False)" in message for message in messages)


def test_penalties_come_off_the_total_up_to_their_limit():
    result = grade(
        *("standing = True", "break"),
        *("print(CANNOT_STAND)", "print(CANNOT_STAND)\n                continue"),
        *("    verdicts = []", "    verdicts = []\n    if verdicts:\n        exit()"),
    )
    assert (lost(result), result.score) == (set(), 80)
    assert [flag.rule for flag in result.flags if flag.penalised] == ["break", "continue", "exit"]


@pytest.mark.slow
def test_exact_spacing_is_a_setting(tmp_path):
    (tmp_path / "exact.toml").write_text('extends = "blackjack"\n[settings]\nexact = true\n')
    spaced = edited(SOURCE, '"\\nThat was fun!"', '"That  was fun!"')
    assert graded("blackjack", spaced).score == graded(tmp_path / "exact.toml", SOURCE).score == 100
    assert lost(graded(tmp_path / "exact.toml", spaced)) == {"output"}


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "markers"),
    [("tuple-total-stops-at-21", 96), ("display-returns-string", 90), ("half-finished", 40)],
)
def test_a_many_faulted_program_is_close_to_the_model_markers_total(name, markers):
    result = graded("blackjack", files_in(PROGRAMS / "blackjack/faulty" / name))
    assert abs(result.score - markers) <= 4


def test_the_sample_output_is_what_the_reference_prints():
    with loaded(SOURCE, "blackjack") as program:
        game = dialogues.Round(("TH", "4H", "QD"), ("KS", "6S", "9C"), early_stands=True)
        screen = as_dialogue_file(driving.played(program, dialogues.Dialogue((game,))).run)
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
    hands = [hand for group in totals.groups().values() for hand in group]
    tried = {tuple(sorted(cards.POINTS[card[0]] for card in hand)) for hand in hands}
    for size in range(4, 9):
        for points in combinations_with_replacement(range(1, 11), size):
            one_deck = all(points.count(value) <= 4 for value in range(1, 10))
            assert (points in tried) == (one_deck and sum(points[:-1]) <= 21), points
    assert sum(len(hand) <= 3 for hand in hands) == 13 + 13**2 + 13**3


def test_shuffled_dialogues_are_legal_and_follow_the_seed():
    assert len(dialogues.with_games(0)) >= 46
    assert dialogues.with_games(1) != dialogues.with_games(2)
    games = (each for seed in range(50) for each in dialogues.with_games(seed))
    assert all(game.is_legal for each in games for game in each.rounds)


def test_cards_are_found_however_they_are_written():
    text = "10 of Hearts | King of spades, 'TD' [A♣] 4-Clubs; has 2 cards, as AS does"
    assert cards.mentioned(text) == ["TH", "KS", "TD", "AC", "4C", "AS"]
