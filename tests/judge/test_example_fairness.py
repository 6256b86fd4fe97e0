"""What examples charge and say for subclasses, stubs, long values and files that none needs."""

import pytest

from tests.support import charged, edited, explanations, graded

FUNCTIONS = """
def without(stock, name):
    return {key: it for key, it in stock.items() if key != name}

def squares(count):
    return {"squares": [it * it for it in range(count)]}

def announce(points):
    print("You earned", points)
"""
FUNCTION_TABLES = """
marks = {without = 4, squares = 2, announce = 2}
[[example]]
item = "without"
title = "copies"
costs = 3
code = "stock = {'pen': 1, 'ink': 2}; without(stock, 'pen'); stock"
[[example]]
item = "without"
title = "absent"
costs = 1
code = "without({'pen': 1}, 'cap').keys()"
[[example]]
item = "squares"
title = "lists"
costs = 2
code = "squares(30)"
[[example]]
item = "announce"
title = "tells"
costs = 2
only = ['earned (\\d+)']
code = "announce(90)"
"""
COPY = "return {key: it for key, it in stock.items() if key != name}"
CLASSES = """
class Note:
    def __init__(self, text):
        self.text = text
    def size(self):
        return len(self.text)

class Memo(Note):
    def __init__(self, text):
        Note.__init__(self, text)
        self.loud = self.text.upper()
    def shout(self):
        return self.loud + "!"
    def whisper(self):
        return self.text.lower()

def total(notes):
    return sum(it.size() for it in notes)
"""
CLASS_TABLES = """
marks = {Note = 2, Memo = 6, total = 2}
example = [
  {item = "Note", title = "size", costs = 2, code = "Note('Hi').size()"},
  {item = "Memo", title = "shout", costs = 1, code = "Memo('Hi').shout()"},
  {item = "Memo", title = "whisper", costs = 5, code = "Memo('Hi').whisper()"},
  {item = "total", title = "adds", costs = 2, code = "total([Note('a'), Note('bc')])"},
]
"""
LOADER = "\ndef load():\n    return open('stock.txt').read()\n"
GUARDED = "\nif __name__ == '__main__':\n    kept = load()\n"


def marked(folder, model, tables, source):
    (folder / "reference.py").write_text(model)
    (folder / "rubric.toml").write_text(f'name = "a"\nreference = "reference.py"\n{tables}')
    return graded(folder, source)


def test_a_subclass_that_names_its_faulty_base_is_charged_for_its_own_mistake(tmp_path):
    source = edited(CLASSES, "len(self.text)", "len(self.text) + 1", '"!"', '"?"')
    result = marked(tmp_path, CLASSES, CLASS_TABLES, source)
    assert charged(result) == {"Note.size": 2, "Memo.shout": 1}
    assert explanations(result)[1].message == "Memo('Hi').shout() gave 'HI?', expected 'HI!'."


def test_two_methods_that_give_away_their_lists_are_two_mistakes(tmp_path):
    model = """
class Bag:
    def __init__(self):
        self.red, self.blue = [1], [2]
    def reds(self):
        return self.red[:]
    def blues(self):
        return self.blue[:]
"""
    tables = """marks = {Bag = 5}
example = [
  {title = "red", costs = 1, code = "b = Bag(); b.blues(); b.reds().clear(); b.reds()"},
  {title = "blue", costs = 2, code = "b = Bag(); b.reds(); b.blues().clear(); b.blues()"},
]"""
    result = marked(tmp_path, model, tables, edited(model, "[:]", ""))
    assert charged(result) == {"Bag.red": 1, "Bag.blue": 2}


def test_leaving_an_argument_alone_earns_an_empty_function_nothing(tmp_path):
    result = marked(tmp_path, FUNCTIONS, FUNCTION_TABLES, edited(FUNCTIONS, COPY, "pass"))
    assert charged(result) == {"without.copies": 4}


MESSAGES = {
    "stock was changed to {'ink': 2}, but should be left as it was.": (
        COPY,
        "stock.pop(name, None)\n    return stock",
    ),
    "squares(30) gave a dict with 0 at ['squares'][25], expected 625 there.": (
        "it * it",
        "it * it % 625",
    ),
    "squares(30) gave a dict with nothing at ['squares'][29], expected 841 there.": (
        "range(count)",
        "range(count - 1)",
    ),
    "squares(30) gave a dict with 900 at ['squares'][30], expected nothing there.": (
        "range(count)",
        "range(count + 1)",
    ),
    'In what announce(90) prints, "90" is shown, but not in the form that is asked for.': (
        "You earned",
        "Score:",
    ),
    'In what announce(90) prints, "90" should be shown.': (
        '"You earned", points',
        '"Score:", points + 100',
    ),
    "squares(30) gave {}, expected " + repr({"squares": [it * it for it in range(30)]}) + ".": (
        '{"squares": [it * it for it in range(count)]}',
        "{}",
    ),
}


@pytest.mark.parametrize(("message", "edit"), MESSAGES.items())
def test_the_message_names_what_is_wrong(tmp_path, message, edit):
    result = marked(tmp_path, FUNCTIONS, FUNCTION_TABLES, edited(FUNCTIONS, *edit))
    assert [it.message for it in explanations(result)] == [message]


def test_a_second_finding_is_explained_by_its_own_symptom(tmp_path):
    model = "def one():\n    print('Working')\n    return 1\n"
    tables = """marks = {one = 9}
example = [
  {title = "a", costs = 1, code = "_ = one()"},
  {title = "b", costs = 1, code = "_ = one(); one() + 1"},
  {title = "c", costs = 1, code = "one() > 0", compare = ["status"]},
]"""
    result = marked(tmp_path, model, tables, "def one():\n    return 5\n")
    assert [it.actual for it in explanations(result)] == ["", "6"]


@pytest.mark.parametrize(
    ("mistake", "ending", "status"),
    [
        ("it + it", GUARDED, "graded"),
        ("it * len(kept)", GUARDED, "held"),
        ("it * len(kept)", "\nkept = []\nkept.extend(load())\n", "held"),
    ],
)
def test_a_missing_file_holds_only_a_program_whose_functions_may_need_it(
    tmp_path, mistake, ending, status
):
    source = edited(FUNCTIONS, "it * it", mistake, COPY, "return stock") + LOADER + ending
    assert marked(tmp_path, FUNCTIONS, FUNCTION_TABLES, source).status == status
