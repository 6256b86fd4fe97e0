"""Puts calls to `probe` into a program. It then behaves as before, and says what it did."""

import ast
from itertools import pairwise
from typing import Any

PROBE, GIVEN, NOTED = "_fairdeal_probe", "_fairdeal_given", "_fairdeal_noted"
_IMPORTS = f"import {PROBE}; from {PROBE} import given as {GIVEN}, noted as {NOTED}"
_NUMBER_TESTS = ("isdigit", "isdecimal", "isnumeric")


def instrumented(source: str) -> str:
    tree = _Instrumenter().visit(ast.parse(source))
    futures = [at for at, it in enumerate(tree.body) if getattr(it, "module", "") == "__future__"]
    start = futures[-1] + 1 if futures else int(ast.get_docstring(tree) is not None)
    tree.body[start:start] = ast.parse(_IMPORTS).body
    return ast.unparse(ast.fix_missing_locations(tree))


def line_of(site: str) -> int:
    return int(site.partition(":")[0])


def parameters(function: ast.FunctionDef, is_method: bool) -> list[ast.arg]:
    """Those that a caller can give by position."""
    is_static = any(getattr(it, "id", "") == "staticmethod" for it in function.decorator_list)
    return [*function.args.posonlyargs, *function.args.args][is_method and not is_static :]


def _site(node: Any) -> str:
    return f"{node.lineno}:{node.col_offset}"


def _probe(function: str, *args: ast.expr | str) -> ast.Call:
    """The node of a call to a function of `probe`."""
    given = [ast.Constant(it) if isinstance(it, str) else it for it in args]
    return ast.Call(ast.Attribute(ast.Name(PROBE), function), given, [])


def _could_be_an_input(node: ast.expr) -> bool:
    """Whether one side of a comparison may be what was typed or passed."""
    is_length = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len"
    is_constant = isinstance(node, ast.Constant) or getattr(node, "id", "").isupper()
    return not (is_length or is_constant or isinstance(node, ast.BinOp))


def _can_be_repeated(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("int" | "float" | "len"), [inner], []) | ast.Attribute(inner):
            return _can_be_repeated(inner)
    return isinstance(node, ast.Name | ast.Constant)


class _Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._class = ""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._class = self._class, f"{node.name}."
        self.generic_visit(node)
        self._class = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        owner, self._class = self._class, ""
        self.generic_visit(node)
        self._class = owner
        names = (ast.Name(it.arg) for it in parameters(node, bool(owner)))
        notes = [_probe("tested", _site(node), "1"), _probe("called", owner + node.name, *names)]
        start = int(ast.get_docstring(node) is not None)
        node.body[start:start] = map(ast.Expr, notes)
        return node

    def _visit_block(self, node: ast.For | ast.ExceptHandler | ast.match_case) -> ast.AST:
        site = _site(node.body[0])
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_probe("reached", site)))
        return node

    visit_For = visit_ExceptHandler = visit_match_case = _visit_block

    def visit_While(self, node: ast.While) -> ast.AST:
        site = _site(node.body[0])
        self._visit_choice(node)
        node.body.insert(0, ast.Expr(_probe("reached", site)))
        return node

    def _visit_choice(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        # The loader knows a `__main__` guard and `while True` by their look.
        names = {it.id for it in ast.walk(node.test) if isinstance(it, ast.Name)}
        is_kept = "__name__" in names or isinstance(node.test, ast.Constant)
        test, site = node.test, _site(node.test)
        node.test = ast.Constant(None)
        self.generic_visit(node)
        node.test = test if is_kept else self._tested(site, test)
        return node

    visit_If = visit_IfExp = _visit_choice

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        tests, node.ifs = node.ifs, []
        self.generic_visit(node)
        node.ifs = [self._tested(_site(test), test) for test in tests]
        return node

    def _tested(self, site: str, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            return ast.BoolOp(test.op, [self._tested(_site(it), it) for it in test.values])
        return _probe("tested", site, self.visit(test))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sites = list(map(_site, node.comparators))
        is_plain = all(map(_can_be_repeated, node.comparators[:-1]))  # they are written twice
        self.generic_visit(node)
        if not is_plain or any(isinstance(op, ast.Is | ast.IsNot) for op in node.ops):
            return node
        links = zip(sites, node.ops, pairwise([node.left, *node.comparators]), strict=True)
        tests: list[ast.expr] = []
        for site, op, (left, right) in links:
            inputs = "l" * _could_be_an_input(left) + "r" * _could_be_an_input(right)
            tests.append(_probe("compared", site, type(op).__name__, left, right, inputs))
        return ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        node.exc = node.exc and _probe("raising", _site(node), node.exc)
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        patterns = (it for case in node.cases for it in ast.walk(case.pattern))
        values = [it.value for it in patterns if isinstance(it, ast.MatchValue)]
        self.generic_visit(node)
        node.subject = _probe("looked_up", _site(node), node.subject, ast.Tuple(values))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and isinstance(node.slice, ast.Name):
            node.slice = _probe("indexed", _site(node), node.slice, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("int" | "float" as kind), [text]) if (
                type(text) is not ast.Starred
            ):
                node.args = [_probe("as_number" if kind == "int" else "as_fraction", text)]
            case ast.Call(ast.Attribute(text, name) as method) if name in _NUMBER_TESTS:
                method.value = _probe("as_number", text)
            case ast.Call(ast.Attribute(text, "split" | "partition") as method, args):
                separator = getattr(args[0], "value", None) if args else None
                method.value = _probe(
                    "as_parts", text, separator if isinstance(separator, str) else " "
                )
            case ast.Call(ast.Attribute(ast.Name() as table, "get"), [ast.Name() as key, *_]):
                node.args[0] = _probe("indexed", _site(node), key, table)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return node  # `list[Card]` in an annotation is no lookup
