"""What an assignment's author writes: checks, diagnoses and preparations."""

import ast
import inspect
import math
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from harness.judge.failure import Failure
from harness.judge.program import Program
from harness.text import spaced

Cases = Iterable[Any] | Mapping[str, Any]
NO_CASE = object()


Observe = Callable[..., Any]  # gives something that has a `run`, and `given`, the set-up by label
Locate = Callable[[Program], ast.AST | None]


@dataclass(frozen=True)
class Check:
    """One test of a program, on one or more cases. If it has prices, it is a requirement."""

    id: str
    item: str
    title: str
    of: str  # what is known to be faulty if this fails
    function: Callable[..., object]
    cases: tuple[Any, ...] = (NO_CASE,)
    weight: float = 1
    hidden: bool = False
    shrink: Callable[[Any], Iterable[Any]] | None = None
    observe: Observe | None = None
    at: Locate | None = None
    prices: Mapping[str, float] = field(default_factory=dict)  # by degree, or under ""
    needs: tuple[str, ...] = ()  # the ids of the requirements that it builds on
    advice: str = ""
    is_off: bool = False  # it is judged, for the sake of what builds on it, but never charged
    known: frozenset[str] = frozenset()  # the causes of the program's earlier failures

    @property
    def price(self) -> float:
        return max(self.prices.values(), default=0)

    def cost(self, failure: Failure | None) -> float:
        """The price for the degree of this failure."""
        return self.prices.get((failure and failure.degree) or "", self.price)

    def __call__(self, program: Program, case: Any) -> None:
        """Tries one case, and raises Failure if the program is wrong."""
        try:
            self._run(program, case)
        except Failure as raised:
            new = raised.mismatch.new_failures(self.known) if raised.mismatch else []
            failure = next(iter(new), raised)
            failure.at = failure.at or (self.at(program) if self.at else None)
            raise failure from None

    def _run(self, program: Program, case: Any) -> None:
        given = [program] if case is NO_CASE else [program, case]
        seen = self.observe(*given) if self.observe else None
        try:
            problem = self.function(seen) if self.observe else self.function(*given)
        except AssertionError as error:
            _, *frames = traceback.extract_tb(error.__traceback__)
            if len(frames) > 1:  # a helper's assertion is about the spec, not about the student
                raise
            raise Failure(str(error) or f'This does not hold: "{self.title}".') from None
        if seen is not None and isinstance(problem, str) and problem:
            message = f"{seen.run.label or 'The program'} {problem}."
            raise Failure(message, given=seen.given, seen=seen.run)


@dataclass(frozen=True)
class Checks:
    """One decorated function. Its cases may depend on the seed."""

    first: Check  # with no cases
    cases: Cases | Callable[[int], Cases] | None

    @property
    def id(self) -> str:
        return self.first.id

    @property
    def item(self) -> str:
        return self.first.item

    def expand(self, seed: int, taken: Collection[str] = ()) -> Iterator[Check]:
        """The checks that it makes with this seed.

        A case whose name would give it an id that is `taken` gets a number too.
        """
        first, cases = self.first, self.cases(seed) if callable(self.cases) else self.cases
        if not isinstance(cases, Mapping):
            yield first if cases is None else replace(first, cases=tuple(cases))
        elif first.prices:  # one requirement has one price, however many cases show it
            yield replace(first, cases=tuple(cases.values()))
        else:
            ids = set(taken)
            for name, case in cases.items():
                ids.add(free := numbered(check_id(first.item, str(name)), ids))
                yield replace(first, id=free, title=f"{first.title}: {name}", cases=(case,))


def numbered(wanted: str, taken: Collection[str]) -> str:
    """The id itself if it is free, and otherwise with the first number from 2 that makes it so."""
    return next(
        it for it in (wanted if n == 1 else f"{wanted}--{n}" for n in count(1)) if it not in taken
    )


def check_id(item: str, name: str) -> str:
    """Such as "total.counts-aces", from an item and any words."""
    return f"{item}.{'-'.join(''.join(c if c.isalnum() else ' ' for c in name.lower()).split())}"


def check(
    item: str,
    *,
    cases: Cases | Callable[[int], Cases] | None = None,
    weight: float = 1,
    hidden: bool = False,
    shrink: Callable[[Any], Iterable[Any]] | None = None,
    of: str | None = None,
    name: str | None = None,
    title: str | None = None,
    costs: float | Mapping[str, float] | None = None,
    needs: "Checks | str | Iterable[Checks | str]" = (),
    observe: Observe | None = None,
    at: Locate | None = None,
) -> Callable[[Callable[..., object]], Checks]:
    """Make a function a check of `item`. Its docstring is a title, and then what to do if it fails.

    cases: a list, which must all pass for the one check; a dictionary, which makes a check of each
        entry; or a function of the seed that returns either.
    shrink: gives smaller cases to try in place of one that failed.
    of: the function under test, where that is not the item.
    costs: its price, which makes it a requirement; or a price for each degree of breaking it.
    needs: earlier requirements that it builds on. If one is not met, this is not charged.
    observe: takes the program and the case in the function's place, and gives it what it saw. The
        function then returns what is wrong, as words that follow the call's name.
    at: finds the student's code to point at, for a failure that does not say.
    """

    if not isinstance(item, str):
        raise TypeError('give the item that it marks, as in @check("name")')
    prices = dict(costs) if isinstance(costs, Mapping) else {} if costs is None else {"": costs}
    if not all(isinstance(it, int | float) and 0 < it < math.inf for it in prices.values()):
        raise TypeError("costs has to be a number above 0")
    needed = [needs] if isinstance(needs, Checks | str) else needs

    def decorate(function: Callable[..., object]) -> Checks:
        wanted = ["program"] if cases is None else ["program", "case"]
        taker = observe or function
        try:
            inspect.signature(taker).bind(*wanted)
        except TypeError:
            raise TypeError(f"{taker.__name__} has to take ({', '.join(wanted)})") from None
        called, (heading, advice) = name or function.__name__, _documentation(function)
        first = Check(
            check_id(item, called),
            item,
            title or heading or called.replace("_", " "),
            of or item,
            function,
            weight=weight,
            hidden=hidden,
            shrink=shrink,
            observe=observe,
            at=at,
            prices=prices,
            needs=tuple(it if isinstance(it, str) else it.id for it in needed),
            advice=advice,
        )
        return Checks(first, list(cases) if isinstance(cases, Iterator) else cases)

    return decorate


@dataclass(frozen=True)
class Diagnosis:
    """A known misconception: a test for it, and the hint to give a student who has it."""

    item: str
    label: str
    title: str
    text: str
    matches: Callable[[Program], object]
    explains: tuple[str, ...] = ()  # requirements' ids


def diagnosis(
    item: str | Checks, *others: Checks
) -> Callable[[Callable[[Program], object]], Diagnosis]:
    """Name a misconception, for a student who lost marks on an item or on these requirements.

    The function says whether the program's behaviour matches it: a false value, True, or the
    syntax-tree node to point at. Its docstring is the hint: a title, then the rule explained.
    """

    def decorate(function: Callable[[Program], object]) -> Diagnosis:
        name = item if isinstance(item, str) else item.item
        label = f"{name}.{function.__name__.replace('_', '-')}"
        explains = tuple(it.id for it in (item, *others) if isinstance(it, Checks))
        return Diagnosis(name, label, *_documentation(function), function, explains)

    return decorate


@dataclass(frozen=True)
class Preparation:
    function: Callable[[Program], object]


def preparation(function: Callable[[Program], object]) -> Preparation:
    """Run a function once on each program, before any check."""
    return Preparation(function)


def _documentation(function: Callable[..., object]) -> tuple[str, str]:
    """The first line of a function's docstring, and the rest."""
    title, _, rest = (inspect.getdoc(function) or "").partition("\n")
    return title.rstrip("."), spaced(rest)
