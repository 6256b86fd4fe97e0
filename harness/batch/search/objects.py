"""Finds short uses of a reference's class: an object is made, changed, and then looked at."""

import ast
import builtins
import keyword
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness.batch.search.calls import Args, CallSearch, Uses, changed_names, errors, is_meant
from harness.batch.search.members import (
    ARITHMETIC,
    SPECIAL,
    attributes_in,
    has_a_lower_limit,
    is_for_users,
    with_its_bases,
)
from harness.batch.search.trying import Try
from harness.batch.search.values import call_text, literal

_MOST_EARLIER = 8
_LOOKS = 2
_MOVED = 4  # tries of a method that are moved to its limits


class ClassSearch:
    """Searches one class, as short sequences of statements on one object."""

    def __init__(
        self, node: ast.ClassDef, tree: ast.Module, calls: CallSearch, chance: random.Random
    ) -> None:
        self._node = node
        self._calls = calls
        self._chance = chance
        self._body = [it for each in with_its_bases(node, tree) for it in each.body]
        self._methods = {it.name: it for it in self._body if isinstance(it, ast.FunctionDef)}
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", node.name).lower()
        is_taken = keyword.iskeyword(name) or name == node.name or hasattr(builtins, name)
        self._object = f"my_{name}" if is_taken else name
        self._made: list[Args] = []
        self._changes: list[str] = []  # statements that are known to work

    def search(self) -> list[Uses]:
        """The tries of making an object, and then those of each public method."""
        attributes = [f"{self._object}.{name}" for name in self._attributes()]
        making = partial(
            self._calls.search, f"{self._node.name}.__init__", self._constructor(), self._node
        )
        made = making(lambda args: (self._make(args), *attributes))
        if not made.working:
            return []
        # What is multiplied by 0 or 1 shows little.
        telling = [it for it in made.working if 0 not in it and 1 not in it] or made.working
        self._made = self._calls.maker.constructors[self._node.name] = telling
        refused = [it for it in making(lambda args: (self._make(args),)).tries if errors(it)]
        made.tries = [it for it in made.tries if attributes and not errors(it)] + refused
        public = {name: it for name, it in self._methods.items() if is_for_users(it)}
        changers = [name for name in public if self._changes_it(name)]
        questions = [n for n, it in public.items() if n not in changers and len(it.args.args) == 1]
        found: dict[str, Uses] = {}
        # Twice, so that each change is also tried after every other, and after itself.
        for name in [*changers, *changers, *(it for it in public if it not in changers)]:
            looks = self._looks(name, questions) if name in changers else []
            uses = self._search_method(name, looks)
            uses.tries += found[name].tries if name in found else []
            found[name] = uses
        # A base class's fault would be charged again in each table that repeated its methods.
        own = [uses for name, uses in found.items() if self._is_its_own(name)]
        is_made_anew = bool(self._fields()) or self._is_its_own("__init__")
        return [*[made] * is_made_anew, *own] if own else [made, *found.values()]

    def _search_method(self, name: str, looks: list[str]) -> Uses:
        """`looks` are the members that show what it has changed. A question has none."""
        method, after = self._methods[name], list(map(self._look, looks))
        build = partial(self._short_use, name, after)
        uses = self._calls.search(f"{self._node.name}.{name}", method, method, build)
        working = [it for it in uses.tries if not (errors(it) or it.input.keys)]
        for tried in sorted(working, key=lambda it: -self._calls_in(it, name))[:_MOVED]:
            before = tried.input.code[: -len(after) - 1]
            self._calls.move_to_limits(uses, tried, partial(self._use_after, before, name, after))
        uses.tries = list(_about_the_call(uses.tries, len(after)))
        uses.tries = [
            it for it in uses.tries if not self._is_set_up_at_a_limit(it, name)
        ] or uses.tries
        uses.seen_by = [f"{self._node.name}.{it}" for it in looks if it not in self._attributes()]
        if not self._changes_it(name):
            return uses
        # Right programs differ on a change by 0, unless the reference has a rule for it.
        if not has_a_lower_limit(self._definitions(name)):
            uses.working = [it for it in uses.working if not any(map(_is_zero, it))] or uses.working
            kept = [it for it in uses.tries if not any(_is_zero(value) for _, value in it.placed)]
            uses.tries = kept if any(not errors(it) for it in kept) else uses.tries
        uses.tries = [self._with_history(it, uses) for it in uses.tries]
        if uses.working and not any(map(errors, uses.tries)):
            uses.tries += self._until_refused(name, uses.working[0], after)
        self._changes += [self._use(name, it) for it in _spread(uses.working)]
        return uses

    def _until_refused(self, method: str, args: Args, looks: list[str]) -> list[Try]:
        """A try that repeats one call on the smallest object, if the reference then refuses it."""
        made = min(self._made, key=_magnitude)
        code = (self._make(made), *[self._use(method, args)] * _MOST_EARLIER)
        outcomes = self._calls.run(code).run.outcomes[-len(code) :]
        at = next((at for at, it in enumerate(outcomes) if it.error), None)
        tried = self._calls.run((*code[: at + 1], *looks)) if at else None
        return [tried] if tried and errors(tried) and is_meant(tried) else []

    def _is_set_up_at_a_limit(self, tried: Try, method: str) -> bool:
        """Whether a statement before the call is an edge case, which has a table of its own."""
        before = tried.input.code[: self._place_of_the_call(tried, method)]
        return tried.is_at_a_limit and self._calls.run(before).is_at_a_limit

    def _with_history(self, tried: Try, uses: Uses) -> Try:
        """The try, with a branch of its own if it shows how the call builds on earlier ones."""
        name, code = uses.node.name, tried.input.code
        at, history = self._place_of_the_call(tried, name), set[str]()
        if len({*code[1:at]}) > 1 and not (errors(tried) or self._calls_in(tried, name) > 1):
            history.add("after several others")
        if self._calls_in(tried, name) > 1:
            is_refused_anyway = errors(tried) and errors(self._calls.run((code[0], code[at])))
            history.update(() if is_refused_anyway else ["again"])
        site = f"{uses.node.lineno}:0"
        return replace(tried, branches=tried.branches | {(site, it) for it in history})

    def _place_of_the_call(self, tried: Try, method: str) -> int:
        """The last call of the method. A special method is used in the last statement."""
        code, start = tried.input.code, f"{self._object}.{method}("
        return max(
            (at for at, it in enumerate(code) if it.startswith(start)), default=len(code) - 1
        )

    def _calls_in(self, tried: Try, method: str) -> int:
        return sum(it.startswith(f"{self._object}.{method}(") for it in tried.input.code)

    def _definitions(self, method: str) -> list[ast.FunctionDef]:
        """Its own, and those of the bases, which it may call."""
        return [it for it in self._body if isinstance(it, ast.FunctionDef) and it.name == method]

    def _changes_it(self, method: str) -> bool:
        return any("self" in changed_names(it) for it in self._definitions(method))

    def _is_its_own(self, method: str) -> bool:
        """Whether this class defines it, or defines or sets something that it uses."""
        defined = {it.name for it in self._node.body if isinstance(it, ast.FunctionDef)}
        assigned = (it for it in self._node.body if isinstance(it, ast.Assign))
        defined.update(ast.unparse(it.targets[0]) for it in assigned)
        # What it only changes later, as its base does too, makes no inherited method its own.
        inherited = (it for it in self._body if it not in self._node.body)
        shared = set[str]().union(*(attributes_in(it, ast.Store) for it in inherited))
        defined |= attributes_in(self._node, ast.Store) - shared
        for constructor in (it for it in self._definitions("__init__") if it in self._node.body):
            defined |= attributes_in(constructor, ast.Store)
        node = self._methods.get(method)
        return method in defined or bool(node and defined & attributes_in(node, ast.Load))

    def _looks(self, changer: str, questions: list[str]) -> list[str]:
        """Attributes that show what a method has changed, or else methods that do.

        Those that read what it sets come first.
        """
        uses = (ast.Store, ast.Load)
        stored, read = (self._touched_by(changer, it) for it in uses)
        changed, attributes = stored or read, self._attributes()
        if any(changed & {it, *self._touched_by(it, ast.Load)} for it in attributes):
            return attributes
        telling = [it for it in questions if changed & self._touched_by(it, ast.Load)]
        if attributes:
            return telling or attributes
        return list(dict.fromkeys(telling + questions))[: max(_LOOKS, len(telling))]

    def _touched_by(self, method: str, use: type[ast.expr_context]) -> set[str]:
        return set[str]().union(*(attributes_in(it, use) for it in self._definitions(method)))

    def _look(self, name: str) -> str:
        return f"{self._object}.{name}" if name in self._attributes() else self._use(name, ())

    def _short_use(self, method: str, looks: list[str], args: Args) -> tuple[str, ...]:
        """Statements that make an object, perhaps change it, call the method, and look."""
        chance = self._chance
        before = chance.choices(self._changes, k=chance.randrange(3)) if self._changes else []
        return self._use_after(
            (self._make(chance.choice(self._made)), *before), method, looks, args
        )

    def _use_after(
        self, before: tuple[str, ...], method: str, looks: list[str], args: Args
    ) -> tuple[str, ...]:
        return (*before, self._use(method, args), *looks)

    def _make(self, args: Args) -> str:
        return f"{self._object} = {call_text(self._node.name, args)}"

    def _use(self, method: str, args: Args) -> str:
        if method in ARITHMETIC:
            result = f"{self._object} {ARITHMETIC[method]} {literal(args[0])}"
            return f"print({result})" if "__str__" in self._methods else result
        if method in SPECIAL:
            return SPECIAL[method].format(self._object, *map(literal, args))
        return call_text(f"{self._object}.{method}", args)

    def _fields(self) -> list[ast.AnnAssign]:
        return [it for it in self._body if isinstance(it, ast.AnnAssign)]

    def _constructor(self) -> ast.FunctionDef | None:
        """Its __init__, or for a dataclass one made up from its fields."""
        if "__init__" in self._methods or not self._fields():
            return self._methods.get("__init__")
        needed = [it for it in self._fields() if it.value is None]
        fields = (f"{ast.unparse(it.target)}: {ast.unparse(it.annotation)}" for it in needed)
        [function] = ast.parse(f"def __init__(self, {', '.join(fields)}): pass").body
        assert isinstance(function, ast.FunctionDef)
        return function

    def _attributes(self) -> list[str]:
        """Its properties, and the attributes that keep a parameter under its own name."""
        functions = [it for it in self._body if isinstance(it, ast.FunctionDef)]
        names = [it.name for it in functions if "property" in map(ast.unparse, it.decorator_list)]
        if constructor := self._constructor():
            stored = (it for it in ast.walk(constructor) if isinstance(it, ast.Attribute))
            kept = {it.attr for it in stored if isinstance(it.ctx, ast.Store)}
            is_written = "__init__" in self._methods
            names += [
                it.arg for it in constructor.args.args[1:] if it.arg in kept or not is_written
            ]
        return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _is_zero(value: object) -> bool:
    return type(value) in (int, float) and not value


def _magnitude(args: Args) -> float:
    return float(sum(it for it in args if type(it) in (int, float)))


def _spread(working: list[Args]) -> list[Args]:
    """The first few, and those with the largest numbers, which may reach a limit elsewhere."""
    different = list({repr(it): it for it in working}.values())
    first, rest = different[: _MOST_EARLIER // 2], different[_MOST_EARLIER // 2 :]
    rest.sort(key=_magnitude, reverse=True)
    return [*first, *rest[: _MOST_EARLIER // 2]]


def _about_the_call(tries: list[Try], looks: int) -> Iterator[Try]:
    """Leaves out those where an earlier statement raised, and any look that raised."""
    for tried in tries:
        code = tried.input.code
        raised = [bool(each.error) for each in tried.run.outcomes[-len(code) :]]
        call = len(code) - looks - 1
        if not any(raised[:call]) and (raised[call] or not any(raised)):
            kept = (it for at, it in enumerate(code) if at <= call or not raised[at])
            yield replace(tried, input=replace(tried.input, code=tuple(kept)))
