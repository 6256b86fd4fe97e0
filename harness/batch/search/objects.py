"""Finds short uses of a reference's class: an object is made, changed, and then looked at."""

import ast
import builtins
import keyword
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness.batch.search.calls import Args, CallSearch, Uses, changed_names, errors
from harness.batch.search.trying import Try
from harness.batch.search.values import call_text, literal

# How each special method is used, given the object and the argument.
_SPECIAL = {
    "__str__": "print({0})",
    "__len__": "len({0})",
    "__iter__": "list({0})",
    "__eq__": "{0} == {1}",
    "__lt__": "{0} < {1}",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
}
_ARITHMETIC = {"__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/"}
_MOST_EARLIER = 8
_LOOKS = 2


class ClassSearch:
    """Searches one class, as short sequences of statements on one object."""

    def __init__(
        self, node: ast.ClassDef, tree: ast.Module, calls: CallSearch, chance: random.Random
    ) -> None:
        self._node = node
        self._calls = calls
        self._chance = chance
        self._body = [it for each in _with_its_bases(node, tree) for it in each.body]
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
        self._made = self._calls.maker.constructors[self._node.name] = made.working
        refused = [it for it in making(lambda args: (self._make(args),)).tries if errors(it)]
        made.tries = [it for it in made.tries if attributes and not errors(it)] + refused
        public = {name: it for name, it in self._methods.items() if _is_for_users(it)}
        changers = [name for name, it in public.items() if "self" in changed_names(it)]
        questions = [n for n, it in public.items() if n not in changers and len(it.args.args) == 1]
        found = [made]
        for name in sorted(public, key=lambda it: it not in changers):
            method = public[name]
            after = (attributes or self._looks(method, questions)) if name in changers else []
            build = partial(self._short_use, name, after)
            found.append(self._calls.search(f"{self._node.name}.{name}", method, method, build))
            found[-1].tries = list(_about_the_call(found[-1].tries, len(after)))
            if name in changers:
                self._changes += [self._use(name, it) for it in found[-1].working[:_MOST_EARLIER]]
        # A base class's fault would be charged again in each table that repeated its methods.
        own = [f"{self._node.name}.{name}" for name in public if self._is_its_own(name)]
        return [it for it in found if it is made or it.name in own] if own else found

    def _is_its_own(self, method: str) -> bool:
        """Whether this class defines it, or defines or sets something that it uses."""
        defined = {it.name for it in self._node.body if isinstance(it, ast.FunctionDef)}
        assigned = (it for it in self._node.body if isinstance(it, ast.Assign))
        defined.update(ast.unparse(it.targets[0]) for it in assigned)
        defined |= _attributes_in(self._node, ast.Store)
        return method in defined or bool(defined & _attributes_in(self._methods[method], ast.Load))

    def _looks(self, changer: ast.FunctionDef, questions: list[str]) -> list[str]:
        """Calls that show what a method has changed. Those that read what it sets come first."""
        stored = _attributes_in(changer, ast.Store)
        telling = [it for it in questions if stored & _attributes_in(self._methods[it], ast.Load)]
        chosen = list(dict.fromkeys(telling + questions))[: max(_LOOKS, len(telling))]
        return [self._use(name, ()) for name in chosen]

    def _short_use(self, method: str, looks: list[str], args: Args) -> tuple[str, ...]:
        """Statements that make an object, perhaps change it, call the method, and look."""
        chance = self._chance
        before = chance.choices(self._changes, k=chance.randrange(3)) if self._changes else []
        return (self._make(chance.choice(self._made)), *before, self._use(method, args), *looks)

    def _make(self, args: Args) -> str:
        return f"{self._object} = {call_text(self._node.name, args)}"

    def _use(self, method: str, args: Args) -> str:
        if method in _ARITHMETIC:
            result = f"{self._object} {_ARITHMETIC[method]} {literal(args[0])}"
            return f"print({result})" if "__str__" in self._methods else result
        if method in _SPECIAL:
            return _SPECIAL[method].format(self._object, *map(literal, args))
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


def _attributes_in(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    """The attributes of `self` that it loads, or that it stores."""
    used = (it for it in ast.walk(node) if isinstance(it, ast.Attribute) and type(it.ctx) is use)
    return {it.attr for it in used if ast.unparse(it.value) == "self"}


def _about_the_call(tries: list[Try], looks: int) -> Iterator[Try]:
    """Leaves out those where an earlier statement raised, and any look that raised."""
    for tried in tries:
        code = tried.input.code
        raised = [bool(each.error) for each in tried.run.outcomes[-len(code) :]]
        call = len(code) - looks - 1
        if not any(raised[:call]) and (raised[call] or not any(raised)):
            kept = (it for at, it in enumerate(code) if at <= call or not raised[at])
            yield replace(tried, input=replace(tried.input, code=tuple(kept)))


def _with_its_bases(node: ast.ClassDef, tree: ast.Module) -> Iterator[ast.ClassDef]:
    """Those of the reference's classes that it inherits from, and last itself."""
    bases = set(map(ast.unparse, node.bases))
    for each in tree.body:
        if isinstance(each, ast.ClassDef) and each.name in bases and each.lineno < node.lineno:
            yield from _with_its_bases(each, tree)
    yield node


def _is_for_users(method: ast.FunctionDef) -> bool:
    is_property = any(
        re.search("property|setter|deleter", ast.unparse(it)) for it in method.decorator_list
    )
    is_special = method.name in _SPECIAL or method.name in _ARITHMETIC
    return is_special or not (is_property or method.name.startswith("_"))
