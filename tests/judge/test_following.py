"""A fault in a base class, a method or a constructor is not charged again to what builds on it."""

import pytest

from tests.support import charged, edited, graded

MODEL = """
class Fare:
    def __init__(self, miles):
        if miles < 0:
            raise ValueError(miles)
        self.miles, self.stops = miles, 0
    def stop(self):
        self.stops += 1
    def cost(self):
        return 3 * self.miles + self.stops
    def __str__(self):
        return f"Pay {self.cost():.2f}"

class Night(Fare):
    def __init__(self, extra, miles=4):
        super().__init__(miles)
        self.extra = extra
    def cost(self):
        return super().cost() + self.extra

class Child(Fare):
    def cost(self):
        return Fare.cost(self) / 2

if __name__ == "__main__":
    print(Night(int(input())))
"""
RUBRIC = """
name = "fares"
reference = "reference.py"
marks = {Fare = 10, Night = 10, Child = 10, program = 5}
example = [
  {item = "Fare", title = "new", costs = 1, code = "f = Fare(2); f.miles; f.stops"},
  {item = "Fare", title = "refuses", costs = 1, code = "f = Fare(-1)"},
  {item = "Fare", title = "cost", costs = 3, code = "f = Fare(2); f.stop(); f.miles; f.cost()"},
  {item = "Fare", title = "shown", costs = 2, code = "f = Fare(7); print(f)"},
  {item = "Night", title = "refuses", costs = 1, code = "n = Night(1, -1)"},
  {item = "Night", title = "cost", costs = 4, code = "n = Night(5); n.cost()"},
  {item = "Night", title = "shown", costs = 2, code = "n = Night(6, miles=9); print(n)"},
  {item = "Child", title = "cost", costs = 4, code = "c = Child(5); c.cost()"},
  {item = "Child", title = "stops", costs = 2, code = "c = Child(5); c.stop(); c.stops"},
]
run = [{item = "program", title = "shows", costs = 5, keys = [2]}]
"""
STUBS = """
class Fare:
    def __init__(self, *args, **named): pass
    def cost(self): pass
class Night(Fare): pass
class Child(Fare): pass
"""
RATE = ("3 *", "4 *")
CASES = {
    "a wrong amount": (RATE, {"Fare.cost": 3}),
    "no exception": (("miles < 0", "False"), {"Fare.refuses": 1}),
    "wording": (("Pay", "Due:"), {"Fare.shown": 2}),
    "a wrong start": (("miles, 0", "miles, 1"), {"Fare.new": 1}),
    "an override that an inherited method calls": (("+ self.extra", "+ 1"), {"Night.cost": 4}),
    "and a mistake of the subclass's own": (
        (*RATE, "/ 2", "/ 3"),
        {"Fare.cost": 3, "Child.cost": 4},
    ),
    "and a mistake of the caller's own": (
        (*RATE, "Pay", "Due:"),
        {"Fare.cost": 3, "Fare.shown": 2},
    ),
}


def marked(folder, source, rubric=RUBRIC):
    (folder / "reference.py").write_text(MODEL)
    (folder / "rubric.toml").write_text(rubric)
    return graded(folder, source)


@pytest.mark.parametrize(("edits", "costs"), CASES.values(), ids=CASES)
def test_each_mistake_costs_once(tmp_path, edits, costs):
    assert charged(marked(tmp_path, edited(MODEL, *edits))) == costs


def test_a_fault_that_only_a_subclass_shows_is_charged_there(tmp_path):
    source = edited(MODEL, "3 * self.miles", "3 * min(self.miles, 8)")
    assert charged(marked(tmp_path, source)) == {"Night.shown": 2}


@pytest.mark.parametrize("source", ["x = 1", "class Fare: pass\nclass Child(Fare): pass", STUBS])
def test_an_empty_base_class_earns_an_empty_subclass_nothing(tmp_path, source):
    assert marked(tmp_path, source).score == 0


def test_a_table_that_is_followed_through_hides_none_that_builds_on_it(tmp_path):
    rubric = edited(RUBRIC, 'title = "stops",', 'title = "stops", needs = ["cost"],')
    source = edited(MODEL, *RATE, "Child(Fare):", "Child(Fare):\n    def stop(self): pass")
    assert charged(marked(tmp_path, source, rubric)) == {"Fare.cost": 3, "Child.stops": 2}
