"""Searches one reference for its runs, and for the uses of each function and class."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

from harness.batch.inputs import Input
from harness.batch.search.calls import CallSearch, Uses
from harness.batch.search.guesses import Guesser
from harness.batch.search.objects import ClassSearch
from harness.batch.search.runs import RunSearch
from harness.batch.search.trying import Trier, Try
from harness.intake.trees import called_name

Definition = ast.FunctionDef | ast.ClassDef


class InputFinder:
    """Joins the searches of runs, calls and classes. Each is made when first asked for."""

    def __init__(self, trier: Trier, starts: Sequence[Input] = ()) -> None:
        """`starts` are runs and examples that are known to make sense."""
        guesser = Guesser(trier)
        self.trier = trier
        self.runs = RunSearch(trier, guesser)
        self.calls = CallSearch(trier, guesser, self.runs)
        self._starts = starts

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        """What a student could be asked to write."""
        defined = (it for it in self.trier.tree.body if isinstance(it, Definition))
        return {it.name: it for it in defined if _is_asked_for(it)}

    @cached_property
    def whole_runs(self) -> list[Try]:
        return self.runs.search([it for it in self._starts if not it.code])

    @cached_property
    def uses(self) -> dict[str, list[Uses]]:
        """By definition. They build on the calls that are seen in other tries."""
        examples = (self.trier.run(each) for each in self._starts if each.code)
        for tried in (*examples, *self.whole_runs):
            self.calls.learn_from(tried)
        return {
            it.name: self._uses_of(it)
            for it in sorted(self.definitions.values(), key=self._search_order)
        }

    def varied_runs(self) -> list[Try]:
        """Every whole run, beginning with the few that have every feature."""
        return _first(chain(*self.runs.choose(self.whole_runs)), self.whole_runs)

    def varied_uses(self, name: str) -> list[Try]:
        """Every try of a function or a class, in the same order."""
        chosen = (it for found in self.uses[name] for it in chain(*self.calls.choose(found)))
        return _first(chosen, [it for found in self.uses[name] for it in found.tries])

    def _search_order(self, node: Definition) -> tuple[bool, int]:
        """Classes come first, as functions may take them. Callers show what their callees take."""
        reached, waiting = set[str](), [node]
        functions = {it.name: it for it in self.trier.tree.body if isinstance(it, ast.FunctionDef)}
        while waiting and isinstance(node, ast.FunctionDef):
            called = set(map(called_name, ast.walk(waiting.pop())))
            waiting += [it for name, it in functions.items() if name in called - reached]
            reached.update(name for name in functions if name in called)
        return isinstance(node, ast.FunctionDef), -len(reached)

    def _uses_of(self, node: Definition) -> list[Uses]:
        if isinstance(node, ast.FunctionDef):
            return [self.calls.of_function(node)]
        return ClassSearch(node, self.trier.tree, self.calls, self.trier.chance).search()


def _first(chosen: Iterable[Try], every: list[Try]) -> list[Try]:
    by_input = {it.input: it for it in chain(chosen, every)}
    return list(by_input.values())


def _is_asked_for(node: Definition) -> bool:
    """Whether it is public, and is no exception, enum, test or `main`."""
    if isinstance(node, ast.ClassDef):
        is_special = any(re.search("(Error|Exception|Enum)$", ast.unparse(it)) for it in node.bases)
        return not (is_special or node.name.startswith("_"))
    return not re.fullmatch(r"_.*|main|test.*", node.name)
