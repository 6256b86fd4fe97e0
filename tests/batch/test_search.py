"""The parts of the search for inputs that need no process."""

import contextlib
import io
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.batch.drafting.items import DraftItem, DraftTable
from harness.batch.inputs import Input, seeded_draws, table_text, unused_title
from harness.batch.search import probe
from harness.batch.search.instrument import PROBE, instrumented

SOURCE = '''
"""Every form that is instrumented."""
from __future__ import annotations
PRICES = {"tea": 2, "bun": 3}

class Till:
    def ring(self, item: list[str], count=1):
        return PRICES[item] * count if item in PRICES else PRICES.get(item)

def order(text, number):
    words = [it for it in text.split(",") if it and not it.isdigit()]
    while 0 < number <= 5 or number is None:
        number += 2
    for word in words:
        match word:
            case "tea" | "bun":
                print(Till().ring(word, number))
            case _:
                try:
                    print(int(word) or 0 < len(word) < 3)
                except ValueError:
                    raise KeyError(word) from None
    return number >= 7 and words
'''


def order_in(source):
    namespace = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, PROBE, probe)
        exec(source, namespace)
    return namespace["order"]


PLAIN, PROBED = order_in(SOURCE), order_in(instrumented(SOURCE))


def outcome(function, *args):
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        try:
            return function(*args), shown.getvalue()
        except KeyError as error:
            return error.args, shown.getvalue()


@given(st.lists(st.sampled_from(["tea", "bun", "7", "-0", "", "jam"])), st.integers(-1, 8))
def test_an_instrumented_program_behaves_as_before(words, number):
    assert outcome(PROBED, ",".join(words), number) == outcome(PLAIN, ",".join(words), number)


def test_the_probe_notes_what_an_input_was_compared_with():
    probe.start(["tea", "8"])
    outcome(PROBED, "tea", 8)
    clues = {(given, kind, other) for given, _, kind, other in probe.noted["clues"]}
    assert clues >= {("tea", "equal", "bun"), ("8", "near", 5), ("8", "near", 7)}
    assert probe.noted["separators"] == {("tea", ",")}
    assert [by for _, by in probe.noted["boundaries"]] == ["1"]
    assert probe.noted["calls"] == {"order": ["('tea', 8)"], "Till.ring": ["('tea', 8)"]}


@given(st.lists(st.text(), min_size=1, max_size=30), st.text(min_size=1), st.text())
def test_any_table_is_read_back_as_it_was(keys, title, statement):
    draws = seeded_draws(0)[: len(keys)]
    text = table_text({"title": title, "costs": 1.5}, Input((), (), draws, (*keys,), (statement,)))
    expected = {"title": title, "costs": 1.5, "draws": [*draws], "keys": keys}
    assert tomllib.loads(text) == {"example": [expected | {"code": f"{statement}\n"}]}


@given(st.lists(st.integers(1, 5), min_size=1, max_size=14))
def test_costs_are_whole_marks_that_add_up_to_the_item(weights):
    item = DraftItem("program", 10, [DraftTable("", Input(), it) for it in weights])
    assert sum(item.costs) == item.marks == max(10, len(weights) + 2)
    assert min(item.costs) >= 1
    assert item.costs[weights.index(max(weights))] == max(item.costs)


def test_a_title_says_what_is_given_and_is_not_used_twice():
    title = Input(args=("a.txt", "-n"), keys=("3", "", "<EOF>")).title()
    assert title == "Is right for a.txt -n, 3, Enter, Ctrl-D"
    assert unused_title("Adds", ["adds", "Adds (2)"]) == "Adds (3)"
