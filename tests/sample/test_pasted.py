"""From a pasted file to the runs that it shows. Nothing here starts a program."""

import pytest

from harness import Failure
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.suite import module_of
from harness.sample import pasted
from harness.sample.keys import with_keys

READER = module_of(specs.named("blackjack"), "sample")
KNOWN = ["--> Player busts!", "Push - no winners!", "Please enter h or s (h = Hit, s = Stand): "]


@pytest.fixture
def lines_of(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "sample.txt").write_bytes(text.encode(encoding))
        return with_keys(pasted.read(tmp_path / "sample.txt", KNOWN)[0], READER.KEYS, KNOWN)

    return read


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("It\u2019s \u201c\ufb01ne\u201d\u2026\u00a0ok", ['It\'s "fine"... ok']),
        ("\u2013> Player busts!\nPush \u2013 no winners!", KNOWN[:2]),
        ("\uf0e0 Player busts!\nYou \u2192 win", [KNOWN[0], "You \u2192 win"]),
        ("a\n7 of 31\nb 8 of 31\n9 of 31 c\n- 4 -\n5 | P a g e", ["a", "b", "c"]),
        ("You won 3 of 12\nGame 2 of 3\n10 of Hearts", None),
        ("a\nCS101 Lab 4\nPage 2\n\fWeek nine      Page 3\nb", ["a", "b"]),
        ("Bye\n2 of 9\nBye\n3 of 9", ["Bye", "Bye"]),
        ("Sample output 2:\n$ python3 game.py\na\n>>>", ["a"]),
    ],
)
def test_the_documents_own_marks_are_taken_out(lines_of, text, kept):
    assert [it.text for it in lines_of(text)] == (kept or text.split("\n"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_word_saves_it(lines_of, encoding):
    lines = lines_of("Dealer\u2019s turn\r\n\r\na\r\n\r\n\r\n\r\nb\r\n\r\nc\r\n", encoding)
    assert [(it.text, it.blanks_above) for it in lines] == [
        ("Dealer's turn", 0),
        ("a", 0),
        ("b", 1),
        ("c", 0),
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Again? Y", [("Again? ", "y")]),
        ("Again?[[n]]\nMore: **h** <Enter>", [("Again?", "n"), ("More: ", "h")]),
        ("Again?\ny", [("Again? ", "y")]),
        ("Again? x\nNo.\nAgain?\nAgain? h\nAgain? n", [("Again? ", "n")]),
        ("Play (y/n)? what\nTry again: y", [("Play (y/n)? ", "y")]),
        ("Please enter h\nor s (h = Hit, s = Stand): s", [(KNOWN[2], "s")]),
        ("Type h or s\nh", [("Type h or s ", "h")]),
        ("Winner: Sam\nAgain? n", [("Winner: Sam", None), ("Again? ", "n")]),
    ],
)
def test_typed_keys_are_found_and_invalid_tries_left_out(lines_of, text, found):
    assert [(it.text, it.key) for it in lines_of(text)] == found


OPENING = "Play? y\nD 10: K of Clubs\nP 16: 10 of Hearts | 6 of\nHearts\n"
STANDS = OPENING + "Hit? s\nD 16: K of Clubs | 6 of Clubs\n"
BUSTS = OPENING + "Hit? h\nP 26: 10 of Hearts | 6 of Hearts\n| Q of Clubs\n"


def test_the_cards_are_read_from_wrapped_hands_and_an_unfinished_game_is_left_out(lines_of):
    whole = STANDS + "D 18: K of Clubs | 6 of Clubs | 2 of Clubs\n"
    [run] = READER.runs(lines_of(whole + OPENING))
    assert run.returns == {"deal_one_card": ["TH", "6H", "KC", "6C", "2C"]}
    assert run.lines[2].text == "P 16: 10 of Hearts | 6 of Hearts"


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (
            BUSTS.replace("? h", "? s"),
            "may not stand on 16. If that is your rule, set lowest_stand",
        ),
        (STANDS, "stands on 16. If that is your rule, set dealer_stands"),
        (BUSTS, "does not play after the player's bust. If that is your rule, set dealer_plays"),
        (
            STANDS.replace("6 of\n", "2 of\n"),
            "stands on 12. If that is your rule, set lowest_stand",
        ),
        (
            STANDS.replace("K of", "A of") + "D 19: A of Clubs | 6 of Clubs | 2 of Clubs\n",
            "draws on a soft 17. If that is your rule, set dealer_hits_soft_17",
        ),
    ],
)
def test_a_game_under_other_rules_names_the_setting(lines_of, game, said):
    with pytest.raises(Failure) as raised:
        list(READER.runs(lines_of(game + "Again? n")))
    assert raised.value.message.startswith("in the game that starts at line 1, the ")
    assert said in raised.value.message


@pytest.mark.parametrize(
    ("text", "said"),
    [("%PDF-1.7", "is a PDF file"), ("a\n" * 3001, "The limit is 3000 lines")],
    ids=["pdf", "long"],
)
def test_what_is_no_sample_is_refused(lines_of, text, said):
    with pytest.raises(UsageError, match=said):
        lines_of(text)
