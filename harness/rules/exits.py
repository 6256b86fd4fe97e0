"""Finding where a program ends itself, under any alias, and whether it was ending anyway."""

import ast
from collections.abc import Iterator

from harness.rules.tree import FUNCTIONS, Tree

_EXITS = frozenset(
    {"builtins.exit", "builtins.quit", "sys.exit", "os.sys.exit", "os._exit", "os.abort"}
)
_SYSTEM_EXIT = "builtins.SystemExit"
_MOST_ALIASES = 8


def exits(tree: Tree) -> Iterator[ast.Call | ast.Raise]:
    if not any(word in tree.file.text for word in ("exit", "Exit", "quit", "abort")):
        return
    names = _Names(tree)
    for node in tree.file.nodes:
        if isinstance(node, ast.Call) and names.meanings(node.func) & _EXITS:
            yield node
        elif isinstance(node, ast.Raise) and node.exc:
            raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
            if _SYSTEM_EXIT in names.meanings(raised):
                yield node


class _Names:
    """Follows imports and assignments to the dotted names that an expression may stand for."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._starred: list[str] = []
        self._bound: dict[tuple[ast.AST, str], list[str | ast.expr | None]] = {}
        for node in tree.file.nodes:
            for name, meaning in self._bindings(node):
                self._bound.setdefault((tree.scopes(node)[0], name), []).append(meaning)

    def meanings(self, node: ast.expr, depth: int = 0) -> set[str]:
        if depth > _MOST_ALIASES:
            return set()
        match node:
            case (
                ast.Attribute(value=owner, attr=name)
                | ast.Call(
                    func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name)), *_]
                )
            ):
                return {f"{each}.{name}" for each in self.meanings(owner, depth + 1)}
            case ast.Call(func=ast.Name(id="__import__"), args=[ast.Constant(value=str(module))]):
                return {module}
            case ast.Name(id="__builtins__"):
                return {"builtins"}
            case ast.Name(id=name):
                return self._named(node, name, depth)
        return set()

    def _named(self, node: ast.expr, name: str, depth: int) -> set[str]:
        for scope in self._tree.scopes(node):
            if (scope, name) in self._bound:
                found: set[str] = set()
                for meaning in filter(None, self._bound[scope, name][:_MOST_ALIASES]):
                    found |= {meaning} if isinstance(meaning, str) else self._alias(meaning, depth)
                return found
        return {f"{module}.{name}" for module in ("builtins", *self._starred)}

    def _alias(self, value: ast.expr, depth: int) -> set[str]:
        return self.meanings(value, depth + 2)

    def _bindings(self, node: ast.AST) -> Iterator[tuple[str, str | ast.expr | None]]:
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    yield (alias.asname, alias.name) if alias.asname else (top, top)
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                self._starred.append(module)
            case ast.ImportFrom(module=module, names=aliases):
                yield from ((a.asname or a.name, f"{module}.{a.name}") for a in aliases)
            case ast.Name(id=name, ctx=ast.Store()):
                parent, _ = next(self._tree.ancestors(node))
                assigned = isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr)
                yield name, getattr(parent, "value", None) if assigned else None
            case ast.arg(arg=name):
                yield name, None
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                if not isinstance(next(self._tree.ancestors(node))[0], ast.ClassDef):
                    bases = getattr(node, "bases", None)
                    yield name, bases[0] if bases else None


def is_last_act(
    node: ast.AST, tree: Tree, trees: list[Tree], seen: frozenset[str] = frozenset()
) -> bool:
    """Whether the program would end at `node` anyway, with no loop left on the way."""
    child = node
    for parent, field in tree.ancestors(node):
        siblings = getattr(parent, field)
        if isinstance(child, ast.stmt) and not _only_exits_follow(child, siblings, tree):
            return False
        if isinstance(parent, ast.While | ast.For) and field != "orelse":
            return False
        if isinstance(parent, ast.Try) and field == "body" and parent.orelse:
            return False
        if isinstance(parent, FUNCTIONS):
            name = getattr(parent, "name", "")
            calls = [(call, each) for each in trees for call in _calls(name, each)]
            return name in seen or (
                bool(calls) and all(is_last_act(*call, trees, seen | {name}) for call in calls)
            )
        child = parent
    return True


def _only_exits_follow(statement: ast.stmt, block: list[ast.stmt], tree: Tree) -> bool:
    later = block[block.index(statement) + 1 :]
    later = [each for each in later if not isinstance(each, ast.Pass | ast.FunctionDef)]
    if not later:
        return True
    first = later[0].value if isinstance(later[0], ast.Expr) else later[0]
    return len(later) == 1 and first in set(exits(tree))


def _calls(name: str, tree: Tree) -> Iterator[ast.Call]:
    for node in tree.file.nodes:
        if isinstance(node, ast.Call) and name in (
            getattr(node.func, "id", None),
            getattr(node.func, "attr", None),
        ):
            yield node
