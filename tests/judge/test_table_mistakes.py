"""Mistakes that a new author makes in a one-file assignment."""

import codecs
import shutil

import pytest

from harness.batch.startup import require_working
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.suite import checks_of
from tests.support import RAFFLE, conditions

ENDS, CODE, STATUS = 'keys = ["<EOF>"]', "tickets_for(-1)", 'compare = ["status"]'


def changed(folder, old, new):
    rubric = shutil.copytree(RAFFLE, folder / "spec") / "rubric.toml"
    text = rubric.read_text()
    assert old in text
    rubric.write_text(text.replace(old, new, 1), "utf-8")
    return rubric


def refusal(rubric):
    with pytest.raises(UsageError) as raised:
        require_working(specs.named(str(rubric)), conditions())
    assert str(raised.value).startswith(str(rubric))
    return str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "costs = 4",
            "cost = 4",
            'line 15: [[run]] "Counts the tickets, and writes down a winner"',
        ),
        ("costs = 4", "", "costs: this key is required"),
        ("costs = 4", "costs = 0", "costs: 0 is not a price"),
        ('title = "Sells to late buyers"', "", '[[run]] "number 2": title: this key is required'),
        ("Sells to late buyers", "Fails without its argument", "title: another table has it"),
        ('item = "program"', "", "item: say which it marks: tickets_for, Drum, program"),
        ('item = "Drum"', 'item = "drum"', 'is not under [marks]. Did you mean "Drum"?'),
        (ENDS, 'keys = "Al"', 'keys: give a list in square brackets, not "Al"'),
        (ENDS, 'input = ["Al"]', "input: there is no such key. The keys of [[run]] are title,"),
        (ENDS, 'expected = "3"', "What is expected comes from running the reference"),
        (ENDS, 'keys = ["^D"]', 'keys: write "<EOF>" to end the input'),
        (ENDS, 'keys = ["Al\\n"]', "has a line break"),
        (ENDS, "keys = [Al]", "The line is: keys = [Al]\nText has to be in quotes"),
        ("[0.9]", "[7]", "draws: give a number from 0 up to, but not including, 1"),
        (STATUS, 'compare = ["exit"]', 'compare: give "files" or "output" or "status"'),
        ('prompts = "free"', "prompts = true", 'prompts: give "free" or "match", not true'),
        ('prompts = "free"', 'only = ["(a"]', "only: '(a' is not a regular expression"),
        ('prompts = "free"', ENDS, "keys: this key belongs in a [[run]] table"),
        ("= true", "=\xa0true", "It has a no-break space"),
        ("= true", "= True", "Write true and false in lower case"),
        ("data/sales", "sales", 'Did you mean "data/sales.csv"?'),
        ("data/sales", "data\\sales", "A path takes /"),
        ("data/sales.csv", "data", "is a folder. List the files in it"),
        ('["sales.csv"]', '["data/sales.csv"]', 'beside the program, so call it "sales.csv"'),
        ('["sales.csv"]', '["raffle.py", "sales.csv"]', "only what follows the program's name"),
        ("[[run]]", "[run]", "with double brackets"),
        (CODE, "tickets_for(-1", "code: its line 1, tickets_for(-1: '(' was never closed"),
        (CODE, f">>> {CODE}", "without >>>"),
        ('["Holds a name for each', '["Holds a', 'needs: no earlier table has the title "Holds a'),
        ("program = 10", "program = 10\nexact = true", "move it above the first [table]"),
        ("[marks]", '[late]\ncost_per_day = 1\ndue = "Friday"\n[marks]', "late.due: give a date"),
        ("[marks]", "[late]\ncost_per_day = -1\n[marks]", "late: cost_per_day has to be a number"),
        ("[marks]", "[criteria.Drum]\nmarks = 1\n[marks]", "criteria.Drum: an item under [marks]"),
    ],
)
def test_a_mistake_in_the_file_gets_its_place_and_cause(tmp_path, old, new, said):
    assert said in refusal(changed(tmp_path, old, new))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('files = ["data/sales.csv"]', "", "at its line 29. List what it reads under files"),
        (CODE, "ticket_for(-1)", "ticket_for(-1) raises NameError"),
        (CODE, "tickets_for()", "missing 1 required positional argument"),
        (CODE, "assert tickets_for(50) == 2", "raises AssertionError"),
        (CODE, "input()", "Give what is typed under keys"),
        ("drum.draw()", "drum.drew()", "has no attribute 'drew'"),
        (STATUS, 'compare = ["files"]', "writes no file here, so nothing would be compared"),
        (ENDS, f"{ENDS}\nonly = ['Sold out']", "no pattern finds anything"),
    ],
)
def test_what_the_reference_cannot_have_been_meant_to_do_is_refused(tmp_path, old, new, said):
    assert said in refusal(changed(tmp_path, old, new))


def test_the_file_is_read_alike_as_windows_saves_it(tmp_path):
    rubric = changed(tmp_path, "", "")
    text = rubric.read_text().replace("\n", "\r\n")
    rubric.write_bytes(codecs.BOM_UTF16_LE + text.encode("utf-16-le"))
    saved, clean = (specs.named(str(it)) for it in (rubric, RAFFLE))
    assert saved.rubric.tables == clean.rubric.tables
    assert len(checks_of(saved, 0)) == 8
