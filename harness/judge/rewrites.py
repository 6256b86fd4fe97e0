"""Makes other ways of writing a reference that behave just as it does."""

import ast
from collections.abc import Collection

from harness.intake.trees import stored_names

_MIRRORED: dict[type, type[ast.cmpop]] = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}


def rewrites(reference: str, watched: Collection[str]) -> dict[str, str]:
    """The source of each rewrite, by a description of it.

    Only those that change this reference. `watched` are variables that must stay as they are.
    """
    transformers = {
        "with other local names": _RenameLocals(),
        "with comparisons turned round": _MirrorComparisons(),
        "with if and else swapped": _SwapBranches(),
        "with += spelt out": _SpellOutCounting(watched),
        "with no __main__ guard": _DropGuard(),
        "with prompts printed before input()": _PrintPrompts(),
    }
    plain, found = ast.unparse(ast.parse(reference)), {}
    together = ast.parse(reference)
    for name, transformer in transformers.items():
        source = ast.unparse(ast.fix_missing_locations(transformer.visit(ast.parse(reference))))
        together = transformer.visit(together)
        if source != plain:
            found[f"the reference {name}"] = source + "\n"
    if len(found) > 1:
        found["the reference with all of these"] = ast.unparse(ast.fix_missing_locations(together))
    return found


class _RenameLocals(ast.NodeTransformer):
    def visit_Module(self, node: ast.Module) -> ast.Module:
        nodes = list(ast.walk(node))
        fixed = {
            name for it in nodes if isinstance(it, ast.Global | ast.Nonlocal) for name in it.names
        }
        fixed |= {it.arg for it in nodes if isinstance(it, ast.keyword) and it.arg}
        for function in (it for it in node.body if isinstance(it, ast.FunctionDef)):
            inside = list(ast.walk(function))
            names = [it for it in inside if isinstance(it, ast.Name)]
            parameters = [it for it in inside if isinstance(it, ast.arg)]
            local = set(stored_names(names))
            local = (local | {it.arg for it in parameters}) - fixed
            for name in names:
                name.id = f"my_{name.id}" if name.id in local else name.id
            for parameter in parameters:
                parameter.arg = f"my_{parameter.arg}" if parameter.arg in local else parameter.arg
        return node


class _MirrorComparisons(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        sides = [node.left, *node.comparators]
        # With a plain name or number on one side, the order of evaluation cannot matter.
        simple = any(isinstance(side, ast.Name | ast.Constant) for side in sides)
        if len(sides) == 2 and simple and type(node.ops[0]) in _MIRRORED:
            return ast.Compare(sides[1], [_MIRRORED[type(node.ops[0])]()], [sides[0]])
        return node


class _SwapBranches(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.If:
        self.generic_visit(node)
        if not node.orelse:
            return node
        return ast.If(ast.UnaryOp(ast.Not(), node.test), node.orelse, node.body)


class _SpellOutCounting(ast.NodeTransformer):
    def __init__(self, watched: Collection[str]) -> None:
        self._watched = watched

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        # On a list the two differ, so only where a number is added.
        counts = isinstance(getattr(node.value, "value", None), int | float)
        if not (counts and isinstance(node.target, ast.Name)) or node.target.id in self._watched:
            return node
        value = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)


class _DropGuard(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.If | list[ast.stmt]:
        names = {it.id for it in ast.walk(node.test) if isinstance(it, ast.Name)}
        return node.body if names == {"__name__"} and not node.orelse else node


class _PrintPrompts(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.func, "id", "") != "input" or len(node.args) != 1:
            return node
        return ast.parse(f"print({ast.unparse(node.args[0])}, end='') or input()", mode="eval").body
