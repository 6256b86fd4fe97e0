"""Finds where a program uses parts of the standard library that only a later Python 3 has."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from harness.intake.source import SourceFile
from harness.intake.trees import called_name, imported_modules, taken_from

# By minor version, what was added to the modules that a console program is likely to use.
_ADDITIONS = {
    10: {
        "dataclasses": "KW_ONLY",
        "itertools": "pairwise",
        "statistics": "correlation covariance linear_regression",
        "types": "NoneType UnionType",
        "typing": "Concatenate ParamSpec TypeAlias TypeGuard",
    },
    11: {
        "": "tomllib",
        "contextlib": "chdir",
        "datetime": "UTC",
        "enum": "EnumType ReprEnum StrEnum member nonmember verify",
        "math": "cbrt exp2",
        "typing": "LiteralString Never NotRequired Required Self Unpack assert_never",
    },
    12: {
        "calendar": "Day Month JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER "
        "OCTOBER NOVEMBER DECEMBER",
        "csv": "QUOTE_NOTNULL QUOTE_STRINGS",
        "itertools": "batched",
        "math": "sumprod",
        "random": "binomialvariate",
        "typing": "TypeAliasType override",
    },
    13: {
        "copy": "replace",
        "enum": "EnumDict",
        "glob": "translate",
        "math": "fma",
        "os": "process_cpu_count",
        "re": "PatternError",
        "statistics": "kde kde_random",
        "typing": "NoDefault ReadOnly TypeIs",
        "warnings": "deprecated",
    },
    14: {
        "": "annotationlib compression",
        "functools": "Placeholder",
        "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
        "operator": "is_none is_not_none",
        "string": "templatelib",
        "uuid": "uuid6 uuid7 uuid8",
    },
}
ADDED = {
    f"{module}.{name}".lstrip("."): minor
    for minor, modules in _ADDITIONS.items()
    for module, names in modules.items()
    for name in names.split()
}
_KEYWORDS = {
    ("zip", "strict"): 10,
    ("dataclass", "kw_only"): 10,
    ("dataclass", "slots"): 10,
    ("glob", "case_sensitive"): 12,
    ("batched", "strict"): 13,
    ("read_text", "newline"): 13,
    ("replace", "count"): 13,
    ("map", "strict"): 14,
}
# Other classes had methods of these names before, so the source alone cannot tell.
_METHODS = {"bit_count": 10, "is_integer": 12, "walk": 12, "full_match": 13, "copy_into": 14}


class Newer(NamedTuple):
    """Something in a program that needs a later Python."""

    minor: int
    what: str  # for people
    method: str = ""  # if set, it is needed only if an object turns out to lack this method


def newer_library(file: SourceFile) -> Iterator[Newer]:
    modules = {*imported_modules(file)}
    owners = modules & {name.partition(".")[0] for name in ADDED}
    names = modules | {f"{it}.{name}" for it in owners for name in taken_from(it, [file])}
    yield from (Newer(ADDED[name], name) for name in sorted(names & ADDED.keys()))
    for call in (node for node in file.nodes if isinstance(node, ast.Call)):
        name = called_name(call) or ""
        for keyword in (it.arg or "" for it in call.keywords):
            if minor := _KEYWORDS.get((name, keyword)):
                yield Newer(minor, f"{name}({keyword}=...)")
        owner = getattr(getattr(call.func, "value", None), "id", "")
        if name in _METHODS and isinstance(call.func, ast.Attribute) and owner not in modules:
            yield Newer(_METHODS[name], f"the method {name}", name)
    if "__future__.annotations" not in modules:
        for name in _named_before_defined(file.tree):
            yield Newer(14, f"{name} in a type hint before it is defined")


def _named_before_defined(tree: ast.Module) -> Iterator[str]:
    """Before 3.14, a hint is evaluated as its function or class is made."""
    classes = (it for it in reversed(tree.body) if isinstance(it, ast.ClassDef))
    ends = {it.name: it.end_lineno or 0 for it in classes}
    for hint in _evaluated_hints(tree) if ends else ():
        names = (it for it in ast.walk(hint) if isinstance(it, ast.Name))
        yield from (it.id for it in names if it.lineno <= ends.get(it.id, 0))


def _evaluated_hints(scope: ast.Module | ast.ClassDef) -> Iterator[ast.expr]:
    for statement in scope.body:
        match statement:
            case ast.ClassDef():
                yield from _evaluated_hints(statement)
            case ast.AnnAssign(annotation=hint):
                yield hint
            case ast.FunctionDef(args=arguments, returns=result):
                hints = (it.annotation for it in ast.walk(arguments) if isinstance(it, ast.arg))
                yield from filter(None, (*hints, result))
