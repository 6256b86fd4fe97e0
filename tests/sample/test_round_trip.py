"""Random wording and games, pasted as a document would have them, give that wording back."""

import random
import re
import textwrap

import pytest

from harness.judge.suite import module_of
from harness.sample import reading
from tests.support import conditions, loaded, slow
from tests.variants import spec_of

WORDS = [
    "amber",
    "brook",
    "cedar",
    "delta",
    "ember",
    "fjord",
    "grove",
    "heron",
    "islet",
    "juniper",
    "kelp",
    "larch",
    "moss",
    "newt",
]
RULES = [{}, {"lowest_stand": "none"}, {"dealer_stands": 16, "dealer_plays_after_bust": False}]
# Between them, these show each message both with and without its neighbours.
EVERY_KIND = [
    *("T Q / K 9", "T 8 / K Q", "T 9 / K 9", "T 4 5 ! / K 5 9", "T 6 9 / K 9", "T 6 8 / K 5 Q"),
    *("A K / 9 7", "T Q / A J", "A T / K A"),
]


def wording(chance):
    said = set()

    def phrase():
        text = " ".join(chance.sample(WORDS, chance.randint(2, 4))).capitalize()
        text = text.replace(" ", chance.choice([" ", " ", "'s "]), 1)
        is_new = not any(text in it or it in text for it in said)
        said.add(text)
        return text if is_new else phrase()

    def line():
        edge = chance.choice(["", "", "***", "==", "~"])
        return f"{edge} {phrase()}{chance.choice('.!')} {edge}".strip()

    def message(removable=True):
        count = chance.choice([0] * removable + [1, 1, 1, 2])
        return "\n" * chance.randint(0, bool(count)) + "\n".join(line() for _ in range(count))

    totals = ["", "Dealer {dealer}, you {player}: ", "You: {player}  House: {dealer}\n"]
    return {
        "FIRST_PROMPT": f"{phrase()} (y/n)? ",
        "HIT_PROMPT": f"{phrase()} [h/s]: ",
        "AGAIN_PROMPT": f"\n{phrase()}? ",
        "DEALER_HAND": phrase(),
        "PLAYER_HAND": phrase(),
        **{it: f"{phrase()}!" for it in ("PLAYER_WINS", "DEALER_WINS", "PUSH")},
        "RESULT": chance.choice(totals) + chance.choice(["{verdict}", ">> {verdict} <<"]),
        "BLACKJACK_RESULT": f"{phrase()}: {{verdict}}",
        **{it: message() for it in ("START", "CANNOT_STAND", "PLAYER_BUSTS", "DEALER_BUSTS")},
        **{it: message() for it in ("TWO_BLACKJACKS", "END", "AFTER_GAME", "GOODBYE")},
        **{f"GAMES_{it}": f"  {phrase()}: {{count}}" for it in ("PLAYED", "WON", "LOST", "DRAWN")},
    }


def screens(spec, runs):
    """What the reference shows in each run, which is a list of rounds."""
    dialogues, driving = module_of(spec, "dialogues"), module_of(spec, "driving")
    with loaded(spec.reference, spec.file) as program:
        return [driving.played(program, dialogues.dialogue_of(*it)).run.screen for it in runs]


def pasted(texts, chance):
    text = "".join(f"Sample output {n}:\n\n{it}\n" for n, it in enumerate(texts, 1))
    rows = text.split("\n")
    if chance.random() < 0.5:
        rows = [it.strip() for it in rows if it.strip()]
    if chance.random() < 0.5:
        rows = [part for it in rows for part in textwrap.wrap(it, 72) or [""]]
    for page, at in enumerate(range(chance.randint(5, 40), len(rows), 45), 7):
        rows[at:at] = chance.choice([[f"{page} of 31"], [f"Page {page}", "\fCS101 Assignment 2"]])
    text = chance.choice(["\n", "\r\n"]).join(rows).replace("'", chance.choice("'\u2019"))
    return text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def words(texts):
    return [re.sub(r"\s*\n\s*", "\n", re.sub(" +", " ", it)).strip() for it in texts]


def read_back(folder, seed, choose_runs):
    chance = random.Random(seed)
    base = spec_of(folder, settings=chance.choice(RULES))
    theirs = spec_of(folder, base.file, wording=wording(chance))
    runs = choose_runs(chance)
    (folder / "sample.txt").write_bytes(pasted(screens(theirs, runs), chance))
    fit = reading.read(base, folder / "sample.txt", conditions()).fit
    assert (fit.unplaced, fit.missing) == ([], [])
    return theirs, spec_of(folder, base.file, wording=fit.wording), runs


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_any_games_are_printed_as_they_were_pasted(tmp_path, seed):
    def some(chance):
        return [chance.choices(EVERY_KIND, k=chance.randint(1, 4)) for _ in range(1 + seed % 3)]

    theirs, ours, runs = read_back(tmp_path, seed, some)
    assert words(screens(ours, runs)) == words(screens(theirs, runs))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 105))
def test_a_sample_with_every_kind_of_game_gives_the_words_of_other_games(tmp_path, seed):
    def every_kind(chance):
        return [chance.sample(EVERY_KIND, len(EVERY_KIND)), chance.sample(EVERY_KIND[:2], 1)]

    theirs, ours, _ = read_back(tmp_path, seed, every_kind)
    others = [["2 3 4 5 5 ! / 2 2 9 K", "A Q / A K", "9 9 / T 8"], ["K 9 / A Q"]]
    assert words(screens(ours, others)) == words(screens(theirs, others))


def learnt_from(folder, wording, runs):
    base = spec_of(folder)
    texts = screens(spec_of(folder, base.file, wording=wording), runs)
    (folder / "sample.txt").write_text("\n".join(texts))
    fit = reading.read(base, folder / "sample.txt", conditions()).fit
    assert fit.is_proved
    return fit


TWO_RUNS = [["T Q / K 9", "T 6 9 / K 9", "T Q / K 5 9"], ["A K / 9 7", "T 9 / K 9"]]


@pytest.mark.parametrize(
    "wording",
    [
        {"SUMMARY": "\nRounds: {played}\nWins: {won}  Losses: {lost}  Ties: {drawn}"},
        {"START": "", "NUMBERED_START": "\n-------------- START GAME {number} --------------"},
        *slow({"END": "", "NUMBERED_END": "------------ END GAME {number} ------------"}),
    ],
)
def test_a_line_whose_numbers_vary_goes_to_a_message_with_blanks(tmp_path, wording):
    assert learnt_from(tmp_path, wording, TWO_RUNS).wording.items() >= wording.items()


def test_one_kind_of_blackjack_settles_nothing_about_the_others(tmp_path):
    wording = {"RESULT": ">> {verdict}", "PLAYER_BLACKJACK": ">> Natural 21, you win!"}
    fit = learnt_from(tmp_path, wording, TWO_RUNS)
    assert fit.wording.items() >= wording.items() and "BLACKJACK_RESULT" in fit.unseen
