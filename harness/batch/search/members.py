"""Reads from the source what a class has: its bases, its public methods, and what they use."""

import ast
import re
from collections.abc import Iterator

# How each special method is used, given the object and the argument.
SPECIAL = {
    "__str__": "print({0})",
    "__len__": "len({0})",
    "__iter__": "list({0})",
    "__eq__": "{0} == {1}",
    "__lt__": "{0} < {1}",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
}
ARITHMETIC = {"__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/"}


def attributes_in(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    """The attributes of `self` that it loads, or that it stores."""
    used = (it for it in ast.walk(node) if isinstance(it, ast.Attribute) and type(it.ctx) is use)
    return {it.attr for it in used if ast.unparse(it.value) == "self"}


def has_a_lower_limit(methods: list[ast.FunctionDef]) -> bool:
    """Whether one of them compares a parameter with 0 or 1."""
    names = {it.arg for method in methods for it in method.args.args}
    nodes = (it for method in methods for it in ast.walk(method) if isinstance(it, ast.Compare))
    sides = ({*map(ast.unparse, (it.left, *it.comparators))} for it in nodes)
    return any(it & names and it & {"0", "1"} for it in sides)


def with_its_bases(node: ast.ClassDef, tree: ast.Module) -> Iterator[ast.ClassDef]:
    """Those of the reference's classes that it inherits from, and last itself."""
    bases = set(map(ast.unparse, node.bases))
    for each in tree.body:
        if isinstance(each, ast.ClassDef) and each.name in bases and each.lineno < node.lineno:
            yield from with_its_bases(each, tree)
    yield node


def is_for_users(method: ast.FunctionDef) -> bool:
    is_property = any(
        re.search("property|setter|deleter", ast.unparse(it)) for it in method.decorator_list
    )
    is_special = method.name in SPECIAL or method.name in ARITHMETIC
    return is_special or not (is_property or method.name.startswith("_"))
