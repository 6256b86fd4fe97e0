"""Tells from its source whether a program can be run twice in one process, and not notice.

A fork costs several times what a run does. Each run gets new modules, streams, files and a new
seed anyway, so only a program that reaches beyond those needs one. Anything doubtful counts as
that. The judge does not rely on this for a lost mark: it runs every failure again in a fresh
process.
"""

import ast
from collections.abc import Collection, Iterable

from harness.intake.trees import bound_names

_STATELESS = {"__future__", "collections", "dataclasses", "enum", "functools", "itertools", "math"}
_STATELESS |= {"copy", "datetime", "operator", "random", "re", "string", "textwrap", "time"}
_STATELESS |= {"typing"}
_PARTLY = {
    "builtins": {"input", "print"},
    "os": {"getcwd", "linesep", "listdir", "name", "path", "remove", "sep", "system"},
    "sys": {"argv", "exit", "platform", "stderr", "stdin", "stdout"},
}
_BUILT_IN = {"compile", "delattr", "exec", "getattr", "globals", "locals", "setattr", "vars"}
_BUILT_IN |= {"help", "breakpoint"}
_PLAIN_DUNDERS = {
    "__init__",
    "__name__",
    "__str__",
    "__repr__",
    "__len__",
    "__doc__",
    "__eq__",
    "__lt__",
}


def leaves_no_trace(
    nodes: Iterable[ast.AST], own_modules: Collection[str], is_stand_in: bool = False
) -> bool:
    nodes = list(nodes)
    # As a run ends, its process closes its files and knows what it evaluated. Stand-ins are not
    # told of the end.
    doubtful = _BUILT_IN | {"eval", "open"} if is_stand_in else _BUILT_IN
    own_objects = {"self", *_class_names(nodes)}
    bare_uses = 0  # of os and the like, as opposed to a harmless part of them
    for node in nodes:
        match node:
            case ast.Name(id=name):
                bare_uses += name in _PARTLY
                harmless = name not in doubtful and _is_plain(name)
            case ast.Attribute(value=owner, attr=name, ctx=use):
                base = getattr(owner, "id", "")
                bare_uses -= name in _PARTLY.get(base, ())
                harmless = isinstance(use, ast.Load) or base in own_objects
                harmless = harmless and _is_plain(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                harmless = _is_plain(name)
            case ast.Import(names=aliases):
                known = {*_STATELESS, *own_modules}
                harmless = all(
                    a.name in known or (a.name in _PARTLY and not a.asname) for a in aliases
                )
            case ast.ImportFrom(module=module, names=aliases):
                parts = _PARTLY.get(module or "", ())
                harmless = module in {*_STATELESS, *own_modules} or all(
                    a.name in parts for a in aliases
                )
            case _:
                # A generator left unfinished runs its `finally` whenever it is collected.
                harmless = not isinstance(node, ast.Yield | ast.YieldFrom)
        if not harmless:
            return False
    return not bare_uses


def _class_names(nodes: list[ast.AST]) -> set[str]:
    """The names that `class` statements bind, and that nothing else does."""
    classes = {it for it in nodes if isinstance(it, ast.ClassDef) and not it.decorator_list}
    if not classes:
        return set()
    others = bound_names(it for it in nodes if it not in classes)
    parameters = (it.arg for it in nodes if isinstance(it, ast.arg))
    return {it.name for it in classes}.difference(others, parameters)


def _is_plain(name: str) -> bool:
    return not name.startswith("__") or name in _PLAIN_DUNDERS
