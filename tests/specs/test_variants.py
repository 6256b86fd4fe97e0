"""The built-in assignments under other rules and other words."""

import random
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.batch.audit import PairsAndSlips, audit, programs_for
from harness.batch.survivors import recorded_for
from harness.errors import UsageError
from harness.judge.guide import guide_of
from harness.judge.suite import module_of
from tests.support import conditions, edited, fairdeal, graded, reference
from tests.variants import charged, spec_of, variant

RULES = st.fixed_dictionaries(
    {
        "lowest_stand": st.just("none") | st.integers(5, 19),
        "dealer_stands": st.integers(13, 19),
        "dealer_hits_soft_17": st.booleans(),
        "dealer_plays_after_bust": st.booleans(),
    }
)
CASINO = {
    "lowest_stand": "none",
    "dealer_stands": 17,
    "dealer_hits_soft_17": True,
    "dealer_plays_after_bust": False,
}
GENTLE = {
    "lowest_stand": 12,
    "dealer_stands": 15,
    "dealer_hits_soft_17": False,
    "dealer_plays_after_bust": True,
}
ACES_LOW = {"hand_size": 5, "king_points": 10, "ace_points": 1}
# For each combination: another value of each setting, and the one finding that that makes.
NEIGHBOURS = [
    (
        "blackjack",
        CASINO,
        {
            "lowest_stand": (15, "play_player_hand.stands-on-any-total"),
            "dealer_stands": (16, "play_dealer_hand.stands-on-17"),
            "dealer_hits_soft_17": (False, "play_dealer_hand.hits-a-soft-17"),
            "dealer_plays_after_bust": (True, "program.dealer-rests-after-a-bust"),
        },
    ),
    (
        "blackjack",
        GENTLE,
        {
            "lowest_stand": (15, "play_player_hand.lowest-stand"),
            "dealer_stands": (17, "play_dealer_hand.stands"),
            "dealer_hits_soft_17": (True, "play_dealer_hand.stands-on-a-soft-17"),
            "dealer_plays_after_bust": (False, "program.dealer-plays-after-a-bust"),
        },
    ),
    (
        "go-fish",
        ACES_LOW,
        {"hand_size": (6, "program.deal-cards"), "ace_points": (14, "points.values")},
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules", "neighbours"), NEIGHBOURS)
def test_its_reference_is_right_and_one_other_setting_is_one_finding(
    tmp_path, game, rules, neighbours
):
    ours = variant(tmp_path, game, settings=rules)
    assert graded(ours, reference(ours)).score == 100
    for name, (value, finding) in neighbours.items():
        other = reference(variant(tmp_path, game, settings=rules | {name: value}))
        assert list(charged(graded(ours, other))) == [finding]


DRAW = """
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand(DEALER_HAND, dealer_hand)
"""
UPDATE = "        total = get_hand_total(dealer_hand)\n"
SOFT_17 = "(total <= 17 and is_soft(dealer_hand))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "findings"),
    [
        ((DRAW + UPDATE, DRAW), {"finishes": 9}),
        (
            (f" or {SOFT_17}", "", DRAW + UPDATE, f"{DRAW}{UPDATE}    while {SOFT_17}:{DRAW}"),
            {"keeps-drawing": 5},
        ),
        (
            ("while total < D", "if total < D", DRAW + UPDATE, DRAW),
            {"keeps-drawing": 5, "returns-total": 2.5, "announces-bust": 2},
        ),
    ],
)
def test_a_dealers_old_total_is_not_charged_again_as_its_result(tmp_path, edits, findings):
    ours = variant(tmp_path, settings=CASINO)
    found = charged(graded(ours, edited(reference(ours), *edits)))
    assert found == {f"play_dealer_hand.{name}": cost for name, cost in findings.items()}


# Mutants of the code that the settings touch.
TOUCHED = {
    "blackjack": r"play_(player_hand|dealer_hand|out): (if|while).* => (if|while)|top level: [DL]",
    "go-fish": r"score: (if|print)|deal_cards|top level: (HAND_SIZE|[A-Z]+_POINTS)",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("blackjack", CASINO),
        ("blackjack", GENTLE),
        ("blackjack", {"lowest_stand": 19, "dealer_stands": 18, "dealer_hits_soft_17": True}),
        ("go-fish", ACES_LOW),
        ("go-fish", {"hand_size": 25, "ace_points": 99}),
    ],
)
def test_a_sample_of_the_audit_passes(tmp_path, game, rules):
    spec, chance = spec_of(tmp_path, game, settings=rules), random.Random(str(rules))
    programs = programs_for(spec, None, 0)
    right = chance.choice([it for it in programs if it.function is None])
    wrong = chance.sample([it for it in programs if re.match(TOUCHED[game], it.name)], 8)
    found = audit(
        spec, [right, *wrong], PairsAndSlips(pairs=1, slips=0), conditions(), 1, lambda: None
    )
    assert (found.mutants, found.unfair, found.survivors, found.breaches) == (8, [], [], [])


@settings(derandomize=True, database=None, deadline=None, max_examples=6)
@given(RULES)
def test_the_games_are_legal_and_reach_every_rule(tmp_path_factory, rules):
    dialogues = module_of(spec_of(tmp_path_factory.mktemp("rules"), settings=rules), "dialogues")
    assert all(it.is_legal for each in dialogues.with_games(0) for it in each.rounds)
    reached = {(it.rounds[0].kind, it.rounds[0].outcome) for it in dialogues.singles(0)[:-8]}
    wanted = {*product(("higher", "bust", "Blackjack", "21"), ("win", "lose")), ("tie", "tie")}
    if rules["dealer_plays_after_bust"]:
        wanted |= {("both bust", "lose"), ("equal busts", "lose")}
    assert wanted <= reached
    plain = [
        dialogues.dialogue_of(it).rounds[0]
        for it in (dialogues.WIN, dialogues.LOSS, dialogues.PUSH)
    ]
    assert [(it.outcome, len(it.player + it.dealer)) for it in plain] == [
        ("win", 4),
        ("lose", 4),
        ("tie", 4),
    ]


@pytest.mark.parametrize(("ace", "can_tie"), [(20, True), (1, False)])
def test_go_fish_tries_a_tie_wherever_the_points_allow_one(tmp_path, ace, can_tie):
    spec = spec_of(tmp_path, "go-fish", settings={"ace_points": ace})
    points, endings = module_of(spec, "cards").POINTS, module_of(spec, "endings").ENDINGS
    leads = {sum(map(points.get, {*it.user})) - sum(map(points.get, {*it.comp})) for it in endings}
    assert leads >= ({-2, 0, 2} if can_tie else {-1, 1})
    titles = {it.id: it.title for item in guide_of(spec).items for it in item.requirements}
    assert ("tie" in titles["score.announces"]) == can_tie
    assert any("a tie." in it for it in recorded_for(spec).mutants) != can_tie


@pytest.mark.parametrize("stands", [17, 18])
def test_the_reference_tests_for_a_soft_hand_only_where_that_matters(tmp_path, stands):
    spec = spec_of(tmp_path, settings={"dealer_stands": stands, "dealer_hits_soft_17": True})
    assert ("is_soft" in spec.reference) == (stands == 17)


def test_a_condition_on_something_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r'edits: "exact" is not under \[ranges\]'):
        spec_of(tmp_path, edits=[{"below": {"exact": 1}, "old": "", "new": ""}])
    entry = '[[equivalent]]\nreason = "Why not."\nmutants = []\nunless = "CAN_TIE"'
    (tmp_path / "survivors.toml").write_text(entry)
    with pytest.raises(UsageError, match='unless: there is no "CAN_TIE"'):
        recorded_for(spec_of(tmp_path))


def test_the_guide_and_the_reference_follow_the_rules(tmp_path):
    def titles(spec):
        return "\n".join(it.title for item in guide_of(spec).items for it in item.requirements)

    casino, gentle = (spec_of(tmp_path, settings=it) for it in (CASINO, GENTLE))
    assert "on any total" in titles(casino) and "both bust" not in titles(casino)
    assert "LOWEST_STAND" not in casino.reference and "Cannot stand" not in casino.reference
    assert "less than 12" in titles(gentle) and "exactly 15" in titles(gentle)
    assert "Cannot stand on value less than 12!" in gentle.reference


@pytest.mark.parametrize("item", ["get_hit_choice", "get_play_choice"])
def test_an_item_can_be_dropped_though_a_check_builds_on_its_mend(tmp_path, item):
    assert item not in [it.name for it in guide_of(spec_of(tmp_path, marks={item: "off"})).items]


def test_last_years_name_is_one_finding_whatever_the_function_calls(tmp_path):
    ours = variant(tmp_path, names={"play_dealer_hand": "dealer_turn"})
    start = "    total = get_hand_total(dealer_hand)\n    while"
    unusual = f"    if not dealer_hand:\n        get_hit_choice()\n{start}"
    theirs = edited(reference("blackjack"), start, unusual)
    assert charged(graded(ours, theirs)) == {"dealer_turn.name": 2}


def test_the_guide_quotes_the_messages_that_are_free(tmp_path):
    free = ["PUSH", "GAMES_WON", "AFTER_GAME"]
    spec = spec_of(tmp_path, wording={"confirmed": True, "free": free, "AFTER_GAME": ""})
    assert {it.name: it.notes for it in guide_of(spec).items if it.notes} == {
        "output": [
            'You may use your own words for "Push - no winners!"',
            'You may use your own words for "-> Won: ..."',
        ]
    }


@pytest.mark.parametrize(
    ("game", "name", "value", "said"),
    [
        ("blackjack", "dealer_stands", 22, "22 is out of range. Give a number from 13 to 19."),
        ("blackjack", "dealer_stands", 16.5, "give a whole number from 13 to 19."),
        ("blackjack", "dealer_stands", "none", "give a whole number from 13 to 19."),
        ("blackjack", "lowest_stand", True, 'give a whole number from 5 to 19, or "none".'),
        ("blackjack", "dealer_hits_soft_17", "yes", "give a value such as false."),
        ("go-fish", "hand_size", 27, "27 is out of range. Give a number from 4 to 25."),
    ],
)
def test_a_setting_out_of_range_is_refused(tmp_path, game, name, value, said):
    with pytest.raises(UsageError) as raised:
        spec_of(tmp_path, game, settings={name: value})
    assert str(raised.value) == f"{tmp_path / 'variant-0.toml'}: settings.{name}: {said}"


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("HIT_PROMPT", "", "it cannot be removed"),
        ("RESULT", "", "it cannot be removed"),
        ("RESULT", "{dealer} to {player}", "it needs {verdict}"),
        ("RESULT", "{verdict} by {margin}", "it cannot have {margin}"),
        ("SUMMARY", "{won} :-}", "write a brace"),
        ("free", ["PUSHED"], 'Did you mean "PUSH"'),
    ],
)
def test_a_message_that_the_reference_could_not_print_is_refused(tmp_path, name, text, said):
    with pytest.raises(UsageError, match=f"wording.{name}: .*{said}"):
        spec_of(tmp_path, wording={name: text})


# Each verdict is part of another message, or of another verdict.
TERSE = {
    "RESULT": "=====\n{verdict}",
    "PLAYER_WINS": "win",
    "DEALER_WINS": "no win",
    "PUSH": "level",
    "AFTER_GAME": "Good luck, and may you win.",
    "DEALER_BUSTS": "",
    "CANNOT_STAND": "Not yet.\nYou are too low.",
    "LOSS_RESULT": "{dealer} beats {player}",
    "DEALER_BLACKJACK": "The house has it.",
    "SUMMARY": "Won {won} of {played}",
}
ASKS_AGAIN = ("print(CANNOT_STAND)", "print(CANNOT_STAND)\n                continue")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "findings"),
    [
        ((*ASKS_AGAIN, "Not yet.\\n", "Not yet. "), {}),
        (("player_total > dealer_total", "player_total >= dealer_total"), {"program.push": 3}),
        (("{dealer} beats {player}", "{player} beats {dealer}"), {"program.totals": 2}),
        (("won=won", "won=lost"), {"program.counts": 2}),
        (("\\nYou are too low.", "", "The house has it.", "No win."), {"output.wording": 2}),
    ],
)
def test_marking_stays_fair_with_messages_removed_and_lines_added(tmp_path, edits, findings):
    ours = variant(tmp_path, wording=TERSE)
    assert charged(graded(ours, edited(reference(ours), *edits))) == findings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "findings"),
    [
        ((), {}),
        (("len(verdicts) + 1", "len(verdicts)"), {"output.wording": 0.5}),
        (("player_total > dealer_total", "player_total >= dealer_total"), {"program.push": 3}),
    ],
)
def test_a_games_number_is_only_wording_though_a_verdict_is_beside_it(tmp_path, edits, findings):
    numbered = {"NUMBERED_START": "Game {number}: win it", "NUMBERED_END": "Game {number} over"}
    ours = variant(tmp_path, wording=TERSE | numbered)
    assert charged(graded(ours, edited(reference(ours), *edits))) == findings


@pytest.mark.slow
def test_a_free_message_may_say_anything_and_a_removed_one_nothing(tmp_path):
    ours = variant(tmp_path, wording={"free": ["PUSH", "START"], "AFTER_GAME": ""})
    theirs = edited(reference("blackjack"), "Push - no winners!", "A tie", "START GAME", "\\nGo\\n")
    [finding] = (result := graded(ours, theirs)).findings
    [check] = result.items[-1].checks
    assert [(it.kind, it.actual) for it in check.explanation.differences] == [
        ("extra", "That was fun!")
    ]
    assert finding.cost == 1


@pytest.mark.slow
def test_right_programs_differ_in_what_these_rules_leave_open(tmp_path):
    ours = variant(tmp_path, settings=CASINO)
    theirs = edited(
        reference(ours),
        *("is_soft(dealer_hand))", "get_hand_total([*dealer_hand, 'TH']) == total)"),
        "dealer_total = get_hand_total(dealer_hand)",
        "dealer_total = get_hand_total(dealer_hand); display_hand(DEALER_HAND, dealer_hand)",
        *("    verdicts = []", "    int(input('How many chips (5 to 50)? '))\n    verdicts = []"),
    )
    assert graded(ours, theirs).score == 100


@pytest.mark.slow
def test_the_guide_shows_every_message_as_the_variant_words_it(tmp_path):
    spec = spec_of(tmp_path, settings=GENTLE, wording={"PUSH": "Level."})
    sample = fairdeal("guide", spec.file).stdout.partition("== Sample output")[2]
    assert [it for it in spec.wording.values() if it.partition("{")[0] not in sample] == []


def differences(*edits):
    [check] = graded("blackjack", edited(reference("blackjack"), *edits)).items[-1].checks
    return check.explanation.differences


BLACKJACK_RESULT = "print(BLACKJACK_RESULT.format(verdict=verdict))"
OWN_TIE = f"print('Two blackjacks! Tie') if verdict == PUSH else {BLACKJACK_RESULT}"
RESULT = "print(RESULT.format(dealer=dealer_total, player=player_total, verdict=verdict))"
OWN_WIN = f"print(verdict) if verdict == PLAYER_WINS else {RESULT}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "line"),
    [
        ((BLACKJACK_RESULT, OWN_TIE), "Two blackjacks! Tie"),
        ((RESULT, OWN_WIN, "Player Wins!", "You win"), "You win"),
    ],
)
def test_one_wrong_line_is_one_row_though_it_holds_a_verdict(edits, line):
    assert [it.actual for it in differences(*edits)] == [line]


@pytest.mark.slow
def test_a_row_says_in_which_game_it_is_seen_and_where_a_missing_line_goes():
    rows = differences("print(TWO_BLACKJACKS)", "pass", "START GAME", "NEW DEAL")
    assert [(it.kind, it.occasion, it.follows.partition(":")[0]) for it in rows] == [
        ("reworded", "", ""),
        ("missing", "when both have Blackjack", "Player's hand is 21"),
    ]
