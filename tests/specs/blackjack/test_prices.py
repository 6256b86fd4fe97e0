"""A mistake for each of Blackjack's requirements, and for each of its diagnoses."""

import pytest

from harness.judge.checks import Diagnosis
from harness.judge.suite import checks_of, parts_of
from tests.specs.blackjack.edits import (
    DEALER_DRAWS,
    DEALER_PLAYS,
    DEMOTE,
    NO_ACES,
    SOURCE,
    SPEC,
    grade,
)
from tests.support import (
    charged,
    edited,
)

HIT_LOOP = '    while choice != "h" and choice != "s":\n        choice = input(HIT_PROMPT)'
DEALER_HAND = "dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]"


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


@pytest.mark.slow
@pytest.mark.parametrize("case", MISTAKES, ids=lambda case: case[0])
def test_a_mistake_is_one_finding_at_its_price(case):
    requirement, price, *edits = case
    assert charged(grade(*edits)) == {requirement: price}


DIAGNOSED = {
    "get_hand_total.one-ace-drops": (DEMOTE, DEMOTE.replace("while", "if")),
    "get_hand_total.ace-drops-at-21": (DEMOTE, DEMOTE.replace(">", ">=", 1)),
    "display_hand.bar-after-the-last-card": ('join(names)}"', 'join(names)} |"'),
    "play_dealer_hand.another-limit": ("DEALER_STANDS = 17", "DEALER_STANDS = 15"),
    "play_player_hand.another-lowest-stand": ("LOWEST_STAND = 15", "LOWEST_STAND = 17"),
    "get_hit_choice.never-asks-again": (HIT_LOOP, HIT_LOOP.replace("choice = input", "print")),
    "get_play_choice.never-asks-again": (PLAY_LOOP, PLAY_LOOP.replace("choice = input", "print")),
    "get_hand_total.value-is-not-compared": ('face in "TJQK"', 'face == ("T" or "J")'),
    "display_hand.value-is-not-compared": ('card[0] == "T"', 'card[0] == "T" or "t"'),
    "get_hit_choice.value-is-not-compared": ('and choice != "s"', 'and "s"'),
    "get_play_choice.value-is-not-compared": ('and choice != "n"', 'or "n"'),
    "play_player_hand.value-is-not-compared": ('choice == "s" and', '(choice == "s" or "S") and'),
    "program.value-is-not-compared": ('choice == "y":', 'choice == "y" or "Y":'),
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
