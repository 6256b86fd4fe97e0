"""What an assignment's author writes: checks, diagnoses and preparations."""

import inspect
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from harness.judge.failure import Failure
from harness.judge.program import Program

Cases = Iterable[Any] | Mapping[str, Any]
NO_CASE = object()


@dataclass(frozen=True)
class Check:
    id: str
    item: str
    title: str
    of: str  # what is known to be faulty if this fails
    function: Callable[..., object]
    cases: tuple[Any, ...]
    weight: float
    hidden: bool
    shrink: Callable[[Any], Iterable[Any]] | None

    def __call__(self, program: Program, case: Any) -> None:
        try:
            self.function(*([program] if case is NO_CASE else [program, case]))
        except AssertionError as error:
            _, *frames = traceback.extract_tb(error.__traceback__)
            if len(frames) > 1:  # a helper's assertion is about the spec, not about the student
                raise
            raise Failure(str(error) or f'This does not hold: "{self.title}".') from None


@dataclass(frozen=True)
class Checks:
    """One decorated function. Its cases may depend on the seed."""

    item: str
    function: Callable[..., object]
    cases: Cases | Callable[[int], Cases] | None
    name: str
    title: str
    of: str
    weight: float
    hidden: bool
    shrink: Callable[[Any], Iterable[Any]] | None

    def expand(self, seed: int) -> Iterator[Check]:
        cases = self.cases(seed) if callable(self.cases) else self.cases
        named: list[tuple[str, str, tuple[Any, ...]]]
        if isinstance(cases, Mapping):
            named = [(str(name), f"{self.title}: {name}", (it,)) for name, it in cases.items()]
        else:
            named = [(self.name, self.title, (NO_CASE,) if cases is None else tuple(cases))]
        for name, title, each in named:
            words = "".join(c if c.isalnum() else " " for c in name.lower()).split()
            yield Check(
                f"{self.item}.{'-'.join(words)}",
                self.item,
                title,
                self.of,
                self.function,
                each,
                self.weight,
                self.hidden,
                self.shrink,
            )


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
) -> Callable[[Callable[..., object]], Checks]:
    """Make a function a check of `item`. The first line of its docstring is the title.

    cases: a list, which must all pass for the one check; a dictionary, which makes a check of each
        entry; or a function of the seed that returns either.
    shrink: gives smaller cases to try in place of one that failed.
    of: the function under test, where that is not the item.
    """

    if not isinstance(item, str):
        raise TypeError('give the item that it marks, as in @check("name")')

    def decorate(function: Callable[..., object]) -> Checks:
        wanted = ["program"] if cases is None else ["program", "case"]
        try:
            inspect.signature(function).bind(*wanted)
        except TypeError:
            raise TypeError(f"{function.__name__} has to take ({', '.join(wanted)})") from None
        called = name or function.__name__
        heading = title or _documentation(function)[0] or called.replace("_", " ")
        listed = list(cases) if isinstance(cases, Iterator) else cases
        return Checks(item, function, listed, called, heading, of or item, weight, hidden, shrink)

    return decorate


@dataclass(frozen=True)
class Diagnosis:
    item: str
    label: str
    title: str
    text: str
    matches: Callable[[Program], object]


def diagnosis(item: str) -> Callable[[Callable[[Program], object]], Diagnosis]:
    """Name a misconception, for a student who lost marks on `item`.

    The function says whether the program's behaviour matches it: a false value, True, or the
    syntax-tree node to point at. Its docstring is the hint: a title, then the rule explained.
    """

    def decorate(function: Callable[[Program], object]) -> Diagnosis:
        label = f"{item}.{function.__name__.replace('_', '-')}"
        return Diagnosis(item, label, *_documentation(function), function)

    return decorate


@dataclass(frozen=True)
class Preparation:
    function: Callable[[Program], object]


def preparation(function: Callable[[Program], object]) -> Preparation:
    """Run a function once on each program, before any check."""
    return Preparation(function)


def _documentation(function: Callable[..., object]) -> tuple[str, str]:
    title, _, rest = (inspect.getdoc(function) or "").partition("\n")
    return title.rstrip("."), " ".join(rest.split())
