"""A mistake for each of Go Fish's prices, and for each of its diagnoses."""

import pytest

from harness.judge.checks import Diagnosis
from harness.judge.suite import checks_of, module_of, parts_of
from tests.specs.go_fish.edits import REVERSED, SOURCE, SPEC, between, body, grade
from tests.support import (
    hints,
    lost,
)

EMPTY = "    if len(deck) == 0:\n        print(EMPTY_DECK_MESSAGE)\n        return None\n"
DRAWS = "    return deck.pop(random.randrange(len(deck)))"
BREAKS = "        if is_game_over():\n            break\n"
RESET = "    deck.extend(user)\n    deck.extend(comp)\n    user.clear()\n    comp.clear()\n"
POOL = "sorted(potential_cards) or comp"
REPLAY = "    if play_again():\n        game()\n"
NEVER_STOPS = BREAKS, "", "while not is_game_over():", "while is_game_over != True:"
ONE_TOO_HIGH = f"random.choice({POOL})", f"(pool := {POOL})[random.randint(0, len(pool))]"
ROUND = "ask_comp()\n        display()"
LOCAL_TABLE = f"    book_points = {module_of(SPEC, 'cards.py').POINTS}\n    comp_score = 0"


def without(*texts):
    return [part for text in texts for part in (text, "")]


DOCSTRINGS = [it for it in SOURCE.split("\n") if it.startswith('    """')]
HINTS = [" -> None", " -> bool", " -> str | None", " -> str", ": list[str]", ": str"]

# A requirement, what breaking it in this way costs, and the edits that break it.
FAULTS = [
    ("points.dictionary", 5, between("book_points = {", "\n\n"), ""),
    ("points.values", 2.5, "QUEEN_POINTS = 12", "QUEEN_POINTS = 10", '"K": KING_POINTS', '"K": 10'),
    ("points.values", 1.5, '    "10": 10,\n', ""),
    ("points.values", 1, '"Q": QUEEN_POINTS', '"Q": 13', '"K": KING_POINTS', '"K": 12'),
    (
        "points.top-level",
        1.5,
        between("book_points = {", "\n\n"),
        "",
        "    comp_score = 0",
        LOCAL_TABLE,
    ),
    ("points.keys", 2.5, '"2": 2', "2: 2"),
    ("draw_card.draws", 7, *body("draw_card", "pass")),
    (
        "draw_card.last-card",
        5,
        EMPTY + DRAWS,
        DRAWS.replace("return", "card =") + f"\n{EMPTY}    return card",
    ),
    ("draw_card.last-card", 3, "len(deck) == 0", "len(deck) <= 1"),
    ("draw_card.removes-the-card", 5, DRAWS, "    return random.choice(deck)"),
    ("draw_card.returns-none", 6, EMPTY, ""),
    ("draw_card.returns-none", 4, "len(deck) == 0", "deck is None"),
    ("draw_card.returns-none", 2.5, "print(EMPTY_DECK_MESSAGE)", "return EMPTY_DECK_MESSAGE"),
    ("draw_card.message", 2, "print(EMPTY_DECK_MESSAGE)", "pass"),
    ("draw_card.message", 1, '"Deck is out of cards"', '"“Deck is out of cards”"'),
    ("display.shows-the-hand", 8, *body("display", "print('cards')")),
    ("display.every-rank", 2, "if groups:", "if False:"),
    ("display.books-stand-out", 7, *body("display", "print(user)")),
    ("display.books-stand-out", 4, *body("display", "print(sorted(user))")),
    (
        "display.books-stand-out",
        3,
        "hand.count(rank) == BOOK",
        "hand.count(rank) > 0 and hand is user",
    ),
    ("display.keeps-secrets", 2.5, "{len(comp)}", "{comp}"),
    ("display.only-shows", 3, '    print("=" * 50)', "    deck.clear()"),
    ("welcome_message.names-the-game", 1.5, "Welcome to Go Fish!", "Welcome!"),
    ("welcome_message.gives-rules", 3.5, *body("welcome_message", "print('Go Fish')")),
    ("welcome_message.prints", 1.5, *body("welcome_message", "return 'Go Fish: ask for cards'")),
    ("is_game_over.looks-at-the-cards", 12, *body("is_game_over", "return False")),
    (
        "is_game_over.ends",
        6,
        "comp.count(card) < BOOK:\n            return",
        "True:\n            return",
    ),
    (
        "is_game_over.ends",
        4,
        *body(
            "is_game_over",
            REVERSED,
        ),
    ),
    ("is_game_over.checks-the-deck", 3, "len(deck) > 0", "False"),
    ("is_game_over.checks-the-hands", 7, *body("is_game_over", "return not deck")),
    ("is_game_over.checks-the-hands", 4, "if user.count(card) < BOOK", "if False"),
    ("is_game_over.only-answers", 2.5, "False\n    return True", "False\n    return 1"),
    ("is_game_over.loops-over-sets", 1, "set(user):  #", "user:  #"),
    ("ask_comp.moves", 13, *body("ask_comp", "print('My turn')")),
    ("ask_comp.own-ranks", 4, POOL, "user"),
    ("ask_comp.takes-cards", 5, "if request in user:", "if False:"),
    ("ask_comp.takes-cards", 5, "if request in user:", "if request not in user:"),
    ("ask_comp.takes-cards", 4, "(user, comp, request)", "(comp, user, request)"),
    ("ask_comp.goes-fishing", 4, 'fishing.")\n        go_fish(comp)', 'fishing.")'),
    (
        "ask_comp.goes-fishing",
        3,
        'fishing.")\n        go_fish(comp)',
        'fishing.")\n        go_fish(user)',
    ),
    (
        "ask_comp.calls-give-cards",
        2,
        "give_cards(user, comp, request)",
        "comp.extend(user.pop(user.index(request)) for _ in range(user.count(request)))",
    ),
    (
        "ask_comp.calls-go-fish",
        2,
        'fishing.")\n        go_fish(comp)',
        'fishing.")\n        comp.extend(filter(None, [draw_card()]))',
    ),
    (
        "ask_comp.chooses",
        4,
        "sorted(potential_cards)",
        "[it for it in potential_cards if it in user]",
    ),
    ("ask_comp.chooses", 2.5, "< BOOK:\n            potential", "<= BOOK:\n            potential"),
    ("ask_comp.chooses", 2, f"random.choice({POOL})", f"({POOL})[0]"),
    ("ask_comp.only-books", 2.5, POOL, "potential_cards"),
    ("ask_comp.only-books", 1, POOL, f"{POOL}[:1]"),
    ("ask_comp.says-what-it-asks-for", 1.5, "asks for {request}", "asks"),
    (
        "ask_comp.says-whether-the-user-has-it",
        1.5,
        "You have that card, and hand it over.",
        "It is missing from your hand.",
        "You do not have that card, so the computer goes fishing.",
        "It is in your hand.",
    ),
    ("ask_comp.unique-cards", 1, "= []\n    for card in set(comp)", "= []\n    for card in comp"),
    ("play_again.asks", 10, *body("play_again", "return False")),
    ("play_again.resets", 7.5, RESET, ""),
    ("play_again.resets", 4, "    user.clear()\n", ""),
    ("play_again.list-methods-only", 3, "user.clear()", "user[:] = []"),
    (
        "play_again.returns-the-answer",
        2.5,
        "comp.clear()\n    return True",
        "comp.clear()\n    game()",
    ),
    ("play_again.returns-the-answer", 2.5, 'answer == "N"', 'answer != "N"'),
    ("score.both-totals", 3.5, "user_score = 0", "user_score = 1"),
    ("score.reports", 10, *body("score", "print('Well played')")),
    ("score.both-totals", 6, *without(": {user_score}", ": {comp_score}")),
    (
        "score.both-totals",
        2.5,
        *without(": {user_score}", ": {comp_score}"),
        'a tie.")',
        'a tie.")\n    return user_score, comp_score',
        "    score()",
        "    print(*score())",
    ),
    ("score.both-totals", 3.5, "user_score += ", "user_score = "),
    (
        "score.both-totals",
        2,
        "Your score: {user",
        "Your score: {comp",
        "'s score: {comp",
        "'s score: {user",
    ),
    ("score.announces", 4, between("    if user_score > comp_score", "\n\n"), ""),
    (
        "score.announces",
        3,
        "user_score > comp",
        "comp_score > user",
        "user_score < comp",
        "comp_score < user",
    ),
    ("score.announces", 2.5, "user_score > comp_score", "False"),
    ("score.announces", 1.5, "user_score < comp_score", "user_score <= comp_score"),
    ("score.uses-the-dictionary", 4, "book_points[card]", "RANKS.index(card) + 2"),
    ("score.uses-the-dictionary", 4, "book_points[card]", "1"),
    (
        "score.starts-from-zero",
        2,
        "    user_score = 0",
        "    global user_score",
        "comp: list",
        "user_score = 0\ncomp: list",
    ),
    ("score.only-scores", 2, """a tie.")\n""", """a tie.")\n    play_again()\n"""),
    ("game.opening", 3, "    deal_cards()\n", ""),
    ("game.opening", 2, "    welcome_message()\n", ""),
    ("game.rounds", 5, ROUND, "display()"),
    ("game.rounds", 5, "while not is_game_over()", "while is_game_over()"),
    (
        "game.rounds",
        2,
        "    ask_user()\n",
        "    ask_comp()\n",
        ROUND,
        "ask_user()\n        display()",
    ),
    ("game.displays", 2, ROUND, "ask_comp()"),
    ("game.stops", 2, BREAKS, ""),
    (
        "game.uses-break",
        1,
        BREAKS + "        pause()\n        ask_comp()",
        "        if not is_game_over():\n            ask_comp()",
    ),
    ("game.says-it-is-over", 1, '    print("\\nThe game is over.")\n', ""),
    ("game.scores", 3, "    score()\n", ""),
    ("game.scores", 2, ROUND, f"{ROUND}\n        score()"),
    ("game.stops", 4, *NEVER_STOPS),
    ("ask_comp.chooses", 2.5, *ONE_TOO_HIGH),
    ("game.plays-again", 3, REPLAY, ""),
    ("game.plays-again", 2, REPLAY, f"    play_again()\n{REPLAY}"),
    ("game.plays-again", 1, REPLAY, "    while play_again():\n        deal_cards()\n"),
    ("program.deck", 5, "deck = RANKS * BOOK", "deck = RANKS * BOOK + ['2']"),
    ("program.give-cards", 5, "while card in giver", "if card in giver"),
    ("program.go-fish", 5, "hand.append(card)", "user.append(card)"),
    ("program.deal-cards", 5, "go_fish(user)\n        go_fish(comp)", "go_fish(user)"),
    ("program.deal-cards", 3, "HAND_SIZE = 7", "HAND_SIZE = 5"),
    ("program.ask-user", 5, "(comp, user, request)", "(user, comp, request)"),
    ("program.ask-user", 3, "while request not in user", "while False"),
    # Only the third game shows this one.
    (
        "program.whole-games",
        5,
        "deck.extend(user)",
        "games.append(1)\n    deck.extend(user if len(games) < 2 else [])",
        "comp: list",
        "games = []\ncomp: list",
    ),
    ("pauses.waits", 3, "input(PAUSE_PROMPT)", "print(PAUSE_PROMPT)"),
    ("pauses.wording", 1, "Press enter to continue", "Hit any key"),
    ("style.docstrings", 3, *without(*DOCSTRINGS)),
    ("style.every-docstring", 2, *without(*DOCSTRINGS[:7])),
    ("style.every-docstring", 1, *without(DOCSTRINGS[0])),
    ("style.hints", 2, *without(*HINTS)),
    ("style.every-hint", 1, "hand: list[str]) -> None", "hand) -> None"),
]
# These hide other items' requirements, so each has a test of its own.
FAR_REACHING = {"game.plays", "program.playable", "program.lists"}
MISCONCEPTIONS = [
    ("ace-is-low", "points", "ACE_POINTS = 14", "ACE_POINTS = 1"),
    ("copies-left-behind", "program", "while card in giver", "if card in giver"),
    ("one-hand-only", "is_game_over", "if user.count(card) < BOOK", "if False"),
    ("hands-appended-whole", "play_again", "deck.extend(", "deck.append("),
    ("cleared-too-soon", "play_again", "    deck.extend(user)\n    deck.extend(comp)\n", ""),
    ("assigns-to-the-lists", "play_again", RESET, "    user, comp, deck = [], [], RANKS * 4\n"),
    ("every-card-counted", "score", "set(user):\n        user_score", "user:\n        user_score"),
    ("loop-never-ends", "game", *NEVER_STOPS),
    ("picks-outside-the-list", "ask_comp", *ONE_TOO_HIGH),
    ("draws-outside-the-deck", "draw_card", "randrange(len(deck))", "randint(0, len(deck))"),
    ("loss-called-a-tie", "score", "user_score < comp_score", "comp_score < user_score"),
    ("value-is-not-compared", "play_again", 'answer == "N"', 'answer == "N" or "NO"'),
]
QUICK = {"points.values 1.5", "ace-is-low"}


def cases(rows, name):
    marked = [
        pytest.param(it, id=name(it), marks=[pytest.mark.slow] * (name(it) not in QUICK))
        for it in rows
    ]
    return pytest.mark.parametrize("case", marked)


@cases(FAULTS, lambda case: f"{case[0]} {case[1]}")
def test_one_fault_is_one_finding_at_its_price(case):
    requirement, price, *edits = case
    assert [(it.id, it.cost) for it in grade(*edits).findings] == [(requirement, price)]


@cases(MISCONCEPTIONS, lambda case: case[0])
def test_a_misconception_costs_one_item_and_is_named(case):
    hint, item, *edits = case
    result = grade(*edits)
    assert (lost(result), hints(result)) == ({item}, {hint})


@pytest.mark.slow
def test_a_game_that_never_stops_still_pays_for_an_ending_that_it_lacks():
    [finding] = grade(*NEVER_STOPS, REPLAY, "").findings
    assert (finding.id, finding.cost, finding.hid) == ("game.stops", 7, ["game.plays-again"])


@pytest.mark.slow
def test_a_faulty_is_game_over_does_not_excuse_the_ending_of_a_game():
    result = grade(*body("is_game_over", "return False"), REPLAY, f"    play_again()\n{REPLAY}")
    assert ("game.plays-again", 2) in [(it.id, it.cost) for it in result.findings]


def test_every_price_and_every_diagnosis_has_a_test():
    checks = [it for it in checks_of(SPEC, 0) if it.id not in FAR_REACHING]
    prices = {(it.id, price) for it in checks for price in it.prices.values()}
    assert prices <= {case[:2] for case in FAULTS}
    labels = {it.label.partition(".")[2] for it in parts_of(SPEC) if isinstance(it, Diagnosis)}
    assert labels == {case[0] for case in MISCONCEPTIONS}
