"""Turns what the search found into items, each with its marks shared among titled tables."""

import ast
import doctest
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from harness.batch.drafting.freedoms import (
    gives_a_list,
    has_no_use_for_none,
    refuses_in_silence,
    without_refused_keys,
)
from harness.batch.drafting.numbers import answer_in_numbers, printed
from harness.batch.inputs import Input, unused_title
from harness.batch.search.calls import Uses, can_be_compared, errors
from harness.batch.search.choosing import differing
from harness.batch.search.finder import Definition, InputFinder
from harness.batch.search.fractional_keys import without_fractions
from harness.batch.search.probe import REPEATS
from harness.batch.search.trying import Feature, Trier, Try

PROGRAM = "program"
PROGRAM_MARKS = 10
_FUNCTION_MARKS, _CLASS_MARKS = 5, 10
_MOST_SESSIONS = _MOST_FROM_RUNS = 4
_FRACTION: Feature = ("0:0", "a fraction")
_FIRST_RUN_COSTS = 3  # at least, for it covers every run that builds on it
_WORDING = "Words its output as the assignment does"
_SPECIAL_TITLES = {"__init__": "A new {0}", "__str__": "Printing {1}", "__len__": "len() of {1}"}


@dataclass(frozen=True)
class DraftTable:
    """A [[run]] or an [[example]] to write. `weight` decides its share of the item's marks."""

    title: str
    input: Input
    weight: int
    needs: tuple[str, ...] = ()
    compare: tuple[str, ...] = ()
    only_numbers: bool = False
    own_messages: bool = False  # a student may say why a key is refused
    gives_a_list: bool = False  # whose order the assignment may leave open


@dataclass(frozen=True)
class DraftItem:
    name: str
    usual_marks: int
    tables: list[DraftTable] = field(default_factory=list)

    @property
    def marks(self) -> int:
        spare = _FIRST_RUN_COSTS - 1 if self.name == PROGRAM else 0
        return max(self.usual_marks, len(self.tables) + spare)

    @property
    def costs(self) -> list[int]:
        """Whole marks, at least one each, that follow the weights and add up to the item's."""
        costs = [1] * len(self.tables)
        for _ in range(self.marks - len(costs) if costs else 0):
            costs[min(range(len(costs)), key=lambda at: costs[at] / self.tables[at].weight)] += 1
        return costs


def program_item(finder: InputFinder) -> DraftItem:
    """The item for whole runs."""
    shown = [it for it in finder.whole_runs if _shows_something(it)]
    usual, odd = finder.runs.choose(shown) if shown else (finder.runs.unfinished(), [])
    if shown and usual:
        # The first is the dearest, so it should hang on no refusal and no fraction.
        plain = without_fractions(finder.trier, without_refused_keys(finder.trier, usual[0]))
        usual = (
            usual
            if plain is usual[0]
            else [plain, *(it for it in usual if it.input != plain.input)]
        )
    tables = _sessions(finder.trier, usual, odd, compare=())
    if answer_in_numbers([it.run for it in usual]):
        # Or else a missing space would cost as much as a wrong answer.
        wording = replace(tables[0], title=_WORDING, weight=1, needs=(tables[0].title,))
        numbers = [replace(it, only_numbers=True) for it in tables[: len(usual)]]
        tables = [*numbers, wording, *tables[len(usual) :]]
    return DraftItem(PROGRAM, PROGRAM_MARKS, tables)


def defined_item(finder: InputFinder, node: Definition, runs: Sequence[Try]) -> DraftItem:
    """The item for a function or a class, with any examples from its docstrings.

    A function is also tried as the draft's whole `runs` call it. A fault that spoils those is
    then found in the function, and is not charged to the program.
    """
    tried = (finder.calls.run(code) for code in _doctests(node, finder.trier.tree))
    documented = [it for it in tried if can_be_compared(it) and "NameError" not in errors(it)]
    if isinstance(node, ast.FunctionDef):
        [found] = finder.uses[node.name]
        called = finder.calls.as_called_in(runs, node)
        tables = list(_examples(finder, found, documented, called))
        return DraftItem(node.name, _FUNCTION_MARKS, tables)
    tables, seen_in = [], dict[str, str]()  # for each method, the first table that looks with it
    for found in finder.uses[node.name]:
        for table in _examples(finder, found, []):
            # A wrong method that shows what others change would be charged in all their tables.
            earlier = (seen_in[it] for it in (found.name, *found.seen_by) if it in seen_in)
            tables.append(replace(table, needs=table.needs or tuple(dict.fromkeys(earlier))))
            seen_in = dict.fromkeys(found.seen_by, table.title) | seen_in
    if documented:
        tables.append(
            DraftTable(f"{node.name} does as its examples show", _joined(finder, documented), 1)
        )
    return DraftItem(node.name, _CLASS_MARKS, tables)


def _sessions(
    trier: Trier, usual: list[Try], odd: list[Try], compare: tuple[str, ...]
) -> list[DraftTable]:
    """The tables for some whole runs.

    So that a mistake costs once, each builds on the first, and on any other that was the first to
    take one of its branches or to meet one of its limits. One that has only to fail builds on none.
    """
    tables: list[DraftTable] = []
    first_with: dict[Feature, str] = {}
    for tried in [*usual, *odd]:
        fails, is_odd = bool(tried.run.ending.status), tried in odd
        title = unused_title(tried.input.title(fails, is_odd), (it.title for it in tables))
        if fails:
            tables.append(DraftTable(title, tried.input, 1, compare=("status",)))
            continue
        features = [it for it in tried.branches | tried.boundaries if it[1] not in REPEATS]
        if without_fractions(trier, tried) is not tried:  # `int` for `float` fails them all
            features.append(_FRACTION)
        shared = {first_with.get(it) for it in features}
        features.append(outcome := ("0:0", printed(tried.run)))
        if any(re.fullmatch(r"-\d+", key) for key in tried.input.keys):
            shared.add(first_with.get(outcome))  # one check may refuse both ends of a range
        needs = (
            tuple(it.title for it in tables if it is tables[0] or it.title in shared)
            if usual
            else ()
        )
        first_with = dict.fromkeys(features, title) | first_with
        weight = 1 if is_odd else 2 if needs else 5
        is_refused = refuses_in_silence(trier, tried)
        tables.append(
            DraftTable(title, tried.input, weight, needs, compare, own_messages=is_refused)
        )
    return tables


def _examples(
    finder: InputFinder, found: Uses, documented: list[Try], called: Sequence[Try] = ()
) -> Iterator[DraftTable]:
    """A function's tables: of usual calls, of edge cases, and of calls that raise."""
    subject, (usual, edges, refused) = _subject(found), finder.calls.choose(found)
    usual, title = documented + usual, f"{subject} is right in the usual cases"
    if _only_prompts_and_prints(usual + edges):
        yield from _sessions(
            finder.trier, usual[:_MOST_SESSIONS], edges[:_MOST_SESSIONS], ("output",)
        )
        usual = edges = []
    elif usual:
        usual += differing(called, usual + edges, len(usual + edges) + _MOST_FROM_RUNS)
    for own_title, tries, weight, needs in (
        (title, usual, 3, ()),
        (f"{subject} is right in the edge cases", edges, 1, (title,)),
        (f"{subject} raises an exception where it should", refused, 1, ()),
    ):
        if tries:
            given = _joined(finder, tries)
            compare = ("output", "files") if has_no_use_for_none(finder.trier, given) else ()
            is_refused = any(refuses_in_silence(finder.trier, it) for it in tries)
            table = DraftTable(own_title, given, weight, needs, compare, own_messages=is_refused)
            yield replace(table, gives_a_list=any(map(gives_a_list, tries)))


def _shows_something(tried: Try) -> bool:
    return bool(tried.run.output.strip() or tried.run.files or tried.run.ending.status)


def _only_prompts_and_prints(tries: list[Try]) -> bool:
    """Whether the calls ask for input and have no result.

    As a game does. A student's may well end by returning something, or by exiting.
    """
    runs = [each.run for each in tries]
    has_result = any(run.files or any(it.value is not None for it in run.outcomes) for run in runs)
    return any(run.prompts for run in runs) and not has_result


def _subject(found: Uses) -> str:
    owner, _, method = found.name.partition(".")
    one = f"{'an' if owner[0] in 'AEIO' else 'a'} {owner}"
    return _SPECIAL_TITLES.get(method, found.name).format(owner, one)


def _doctests(node: Definition, tree: ast.Module) -> Iterator[list[str]]:
    """The statements of each docstring in it, and those of the module's that name it."""
    for each in (*(it for it in ast.walk(node) if isinstance(it, Definition)), tree):
        with suppress(ValueError):  # it is badly indented
            examples = doctest.DocTestParser().get_examples(ast.get_docstring(each) or "")
            code = [example.source.rstrip("\n") for example in examples]
            if code and (each is not tree or any(f"{node.name}(" in it for it in code)):
                yield code


def _joined(finder: InputFinder, tries: Sequence[Try]) -> Input:
    """One input with the statements of all these tries.

    One after the other. The first alone, if one leaves something behind that upsets the next.
    """
    first, inputs = tries[0].input, list(dict.fromkeys(each.input for each in tries))
    joined = replace(
        first,
        code=tuple(chain(*(it.code for it in inputs))),
        keys=tuple(chain(*(it.keys for it in inputs))),
        draws=tuple(chain(*(it.draws for it in inputs))),
    )
    again = finder.trier.run(joined)
    is_alike = again.input == joined and errors(again) <= set[str]().union(*map(errors, tries))
    return joined if can_be_compared(again) and is_alike else first
