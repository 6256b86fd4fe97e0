"""Finds calls of a reference's functions, from those that it makes itself and its signatures."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, product
from typing import Any

from harness.batch.inputs import Input
from harness.batch.search.choosing import covering, differing
from harness.batch.search.guesses import Guesser
from harness.batch.search.instrument import line_of, parameters
from harness.batch.search.probe import RAISED
from harness.batch.search.runs import MOST_HANGS, RunSearch
from harness.batch.search.trying import Feature, Placed, Trier, Try
from harness.batch.search.values import ArgumentMaker, is_a_flag, kinds_of, literal
from harness.intake.trees import called_name
from harness.judge.source import returned_values

_TRIES, _TRIES_WITH_NOTHING_NEW, _KINDS_TO_TRY, _MOST_SEEN = 120, 30, 40, 60
_TRIES_OF_A_KIND = 4
_MOST_USUAL, _MOST_ODD, _LEAST = 16, 4, 4
_CHANGING = ("append", "extend", "insert", "pop", "remove", "clear", "add", "update", "sort")
Args = tuple[Any, ...]
_Build = Callable[[Args], tuple[str, ...]]  # the statements that use these arguments


@dataclass
class Uses:
    """The tries of one function or method that went as the reference means them to."""

    name: str
    node: ast.FunctionDef | ast.ClassDef
    tries: list[Try] = field(default_factory=list)
    working: list[Args] = field(default_factory=list)  # arguments that raise nothing
    seen_by: list[str] = field(default_factory=list)  # the methods that show what it changes


class CallSearch:
    """Searches for the arguments that take each function through all that it does."""

    def __init__(self, trier: Trier, guesser: Guesser, runs: RunSearch) -> None:
        self._trier = trier
        self._guesser = guesser
        self._runs = runs
        self._seen: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.maker = ArgumentMaker(trier, guesser)
        self._classes = [it.name for it in trier.tree.body if isinstance(it, ast.ClassDef)]

    def learn_from(self, tried: Try) -> None:
        """Take the calls that it made as samples of what each function is given."""
        for function, calls in tried.calls.items():
            self._seen[function].update(dict.fromkeys(calls))

    def of_function(self, node: ast.FunctionDef) -> Uses:
        return self.search(node.name, node, node, partial(_calling, node))

    def as_called_in(self, runs: Sequence[Try], node: ast.FunctionDef) -> list[Try]:
        """Tries of a function with the first few sets of arguments that those runs gave it."""
        spelt = dict.fromkeys(text for it in runs for text in it.calls.get(node.name, ()))
        given = (it for it in _arguments(spelt) if len(it) == len(parameters(node, False)))
        tries = (self.run(_calling(node, args)) for args in islice(given, _MOST_USUAL))
        return [it for it in tries if can_be_compared(it) and not (errors(it) or it.run.prompts)]

    def choose(self, found: Uses) -> tuple[list[Try], list[Try], list[Try]]:
        """The usual calls, those at a boundary or with an odd argument, and those that raise."""
        lines = self._lines_of(found.node)

        def branches(tried: Try) -> frozenset[Feature]:
            return frozenset(it for it in tried.branches if line_of(it[0]) in lines)

        def features(tried: Try) -> frozenset[Feature]:
            near = (it for it in tried.boundaries if line_of(it[0]) in lines)
            return branches(tried).union(() if self.is_odd(tried) else near)

        raising = [each for each in found.tries if errors(each)]
        returning = [it for it in found.tries if not (errors(it) or self._is_odd_game(it))]
        plain = [each for each in returning if not self.is_odd(each)]
        clear = [each for each in plain if features(each) == branches(each)]
        if "." in found.name:  # a base class's method has limits too, and no stand-in
            clear = [each for each in clear if not each.is_at_a_limit] or clear
        usual = covering(clear, branches, [], _MOST_USUAL)
        # One call of a path is too few: a limit, as with min(), may hide what it works out.
        for first in usual[: _MOST_USUAL // 2]:
            usual += differing([it for it in clear if branches(it) == branches(first)], [first], 2)
        usual += differing(clear or plain, usual, _LEAST)
        usual += [each for each in clear if each not in usual][: max(0, _LEAST - len(usual))]
        edges = covering(returning, features, usual, _MOST_USUAL)
        refused = covering(raising, features, [], _MOST_ODD)
        return usual, edges, refused

    def run(self, code: Sequence[str], passed: Sequence[Placed] = ()) -> Try:
        """Tries some statements, and answers any prompts that they lead to."""
        draws = self._trier.chance.choice(self._trier.draws)
        given = Input(files=self._trier.named_files, draws=draws, code=tuple(code))
        return self._trier.run(given, self._runs.player(given.first_draw), passed)

    def search(
        self,
        name: str,
        function: ast.FunctionDef | None,
        node: ast.FunctionDef | ast.ClassDef,
        build: _Build,
    ) -> Uses:
        """Tries the arguments that were seen, and then others like those that worked.

        `build` gives the statements that use some arguments, and `node` is what they test.
        """
        wanted, chance = parameters(function, "." in name) if function else [], self._trier.chance
        for parameter in wanted:
            self._trier.clues[f"{name} {parameter.arg}"].question = parameter.arg
        search = _Search(self, Uses(name, node), [f"{name} {it.arg}" for it in wanted], build)
        found = search.found
        known = [it for it in self._seen_arguments(name) if len(it) == len(wanted)]
        for args in known if len(known) <= _MOST_SEEN else chance.sample(known, _MOST_SEEN):
            search.attempt(args)
        samples, is_seen = list(found.working), bool(found.working)
        samples = samples or search.first_that_works(self._kinds(function, wanted))
        last_new = 0
        for number in range(_TRIES if samples else 0):
            if search.attempt(search.like(chance.choice(samples), is_seen)):
                last_new = number
            elif number > last_new + _TRIES_WITH_NOTHING_NEW:
                break
        if function and function.args.defaults:
            for args in found.working[:_LEAST]:
                search.attempt(args[: -len(function.args.defaults)])
        return found

    def move_to_limits(self, found: Uses, tried: Try, build: _Build) -> None:
        """Adds tries like this one, with a number moved onto each limit, and just past it.

        A limit that depends on earlier statements, as a balance does, is seldom met by chance.
        """
        slots, args = [it for it, _ in tried.placed], [it for _, it in tried.placed]
        search, lines = _Search(self, found, slots, build), self._lines_of(found.node)
        gaps = [abs(it) for site, it in tried.gaps.items() if line_of(site) in lines]
        for at, gap in product(range(len(args)), gaps):
            for step in (gap, gap + 1, -gap, -gap - 1) if type(args[at]) is int else ():
                if args[at] + step > 0:
                    search.attempt((*args[:at], args[at] + step, *args[at + 1 :]))

    def _seen_arguments(self, name: str) -> Iterator[Args]:
        """Those seen in runs, and then those written out in the source."""
        function = name.removesuffix(".__init__")
        yield from _arguments(self._seen[name])
        for node in self._trier.nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func) == function:
                with suppress(ValueError, TypeError):
                    yield tuple(map(ast.literal_eval, node.args))

    def _kinds(self, function: ast.FunctionDef | None, wanted: list[ast.arg]) -> list[Args]:
        """Samples of what the arguments might be, the likeliest first."""
        defaults = function.args.defaults[::-1] if function else []
        padded = [*defaults, *[None] * len(wanted)][: len(wanted)][::-1]
        kinds = [
            [True] if function and is_a_flag(it, function) else kinds_of(it, default, self._classes)
            for it, default in zip(wanted, padded, strict=True)
        ]
        ranks = islice(product(*(range(len(it)) for it in kinds)), 10_000)
        likeliest = sorted(ranks, key=sum)[:_KINDS_TO_TRY]
        return [tuple(own[at] for own, at in zip(kinds, it, strict=True)) for it in likeliest]

    def _lines_of(self, node: ast.FunctionDef | ast.ClassDef) -> set[int]:
        """The numbers of its own lines, and of the private functions that it leads to."""
        functions = (it for it in ast.walk(self._trier.tree) if isinstance(it, ast.FunctionDef))
        private = {it.name: it for it in functions if it.name.startswith("_")}
        lines, waiting = set[int](), [node]
        while waiting:
            lines.update(range((own := waiting.pop()).lineno, (own.end_lineno or 0) + 1))
            called = set(map(called_name, ast.walk(own)))
            waiting += [private.pop(name) for name in list(private) if name in called]
        return lines

    def _is_odd_game(self, tried: Try) -> bool:
        """Whether a call that prompts was given odd arguments.

        A game is to cope with odd keys, but nobody is asked to start one with odd arguments.
        """
        arguments = tried.placed[: -len(tried.input.keys)]
        return any(map(self._guesser.is_odd, arguments))

    def is_odd(self, tried: Try) -> bool:
        return any(map(self._guesser.is_odd, tried.placed))


class _Search:
    """Tries arguments on one function, and keeps what it finds."""

    def __init__(self, calls: CallSearch, found: Uses, slots: list[str], build: _Build) -> None:
        self.found = found
        self._calls = calls
        self._slots = slots
        self._build = build
        self._features: set[Feature] = set()
        self._hangs = 0

    def attempt(self, args: Args) -> bool:
        """Tries one set of arguments, and returns whether that showed something new."""
        if self._hangs >= MOST_HANGS:
            return False
        tried = self._calls.run(self._build(args), list(zip(self._slots, args, strict=False)))
        self._hangs += tried.hung
        if not is_meant(tried) or any(tried.input == it.input for it in self.found.tries):
            return False
        site, is_whole = f"{self.found.node.lineno}:0", len(args) == len(self._slots)
        answers = {(site, str(it.value)) for it in tried.run.outcomes if type(it.value) is bool}
        defaults = set() if is_whole else {(site, "defaults")}
        # A flag may decide the result by itself, and so hide a limit that is out by one.
        flags = "".join(str(it) for it in args if type(it) is bool)
        limits = frozenset((place, by + flags) for place, by in tried.boundaries)
        tried = replace(tried, branches=tried.branches | answers, boundaries=limits | defaults)
        self.found.tries.append(tried)
        if is_whole and not (errors(tried) or self._calls.is_odd(tried)):
            self.found.working.append(args)
            self._calls.learn_from(tried)
        features = tried.branches | tried.boundaries
        is_new = not features <= self._features
        self._features |= features
        return is_new

    def like(self, samples: Args, is_seen: bool) -> Args:
        """New arguments of the same kinds as the samples."""
        pairs = zip(self._slots, samples, strict=True)
        return tuple(self._calls.maker.argument(slot, it, is_seen) for slot, it in pairs)

    def first_that_works(self, kinds: list[Args]) -> list[Args]:
        """The first of these samples whose kinds work. Tries of others are dropped."""
        for samples in kinds:
            for _ in range(_TRIES_OF_A_KIND):
                self.attempt(self.like(samples, False))
                if self.found.working:
                    return [samples]
            self.found.tries.clear()
        return []


def _calling(node: ast.FunctionDef, args: Args) -> tuple[str, ...]:
    """The statements that call a function. If it returns nothing, they show what it changes."""
    # What a function with a result does to its arguments on the way is its own affair.
    changed = set() if any(returned_values(node)) else changed_names(node)
    named = dict(zip((each.arg for each in parameters(node, False)), args, strict=False))
    held = {n: it for n, it in named.items() if n in changed and type(it) in (list, dict, set)}
    given = (name if name in held else literal(it) for name, it in named.items())
    before = (f"{name} = {literal(value)}" for name, value in held.items())
    return (*before, f"{node.name}({', '.join(given)})", *held)


def _arguments(spelt: Iterable[str]) -> Iterator[Args]:
    for text in spelt:
        with suppress(ValueError, SyntaxError):  # as "nan" is
            yield ast.literal_eval(text)


def changed_names(function: ast.FunctionDef) -> set[str]:
    """The names whose objects it seems to change."""
    changed: list[ast.AST] = []
    for node in ast.walk(function):
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                changed.append(node.value)
            case ast.Call(ast.Attribute(owner, name)) if name in _CHANGING:
                changed.append(owner)
            case ast.Expr(ast.Call(ast.Attribute(owner), args)):
                changed += [owner, *args]
    return {it.id for node in changed for it in ast.walk(node) if isinstance(it, ast.Name)}


def can_be_compared(tried: Try) -> bool:
    """Whether it finished, with results that a student's can be compared with."""
    return tried.run.ending.kind == "finished" and not (tried.run.uncomparable or tried.run.denied)


def is_meant(tried: Try) -> bool:
    """Whether it can be compared, and any exception in it was raised on purpose."""
    on_purpose = any(what == RAISED for _, what in tried.branches)
    return can_be_compared(tried) and len(errors(tried)) <= on_purpose


def errors(tried: Try) -> set[str]:
    """The names of the exceptions that its statements raised."""
    return {each.error.name for each in tried.run.outcomes if each.error}
