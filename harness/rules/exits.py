"""Finds where a program ends itself, under any alias, and whether it was ending anyway."""

import ast
from collections.abc import Iterator
from functools import cached_property

from harness.intake.program import Code
from harness.intake.trees import called_name
from harness.rules.tree import FUNCTIONS, LOOPS, TRIES, Tree

_EXITS = frozenset(
    {"builtins.exit", "builtins.quit", "sys.exit", "os.sys.exit", "os._exit", "os.abort"}
)
_SYSTEM_EXIT = "builtins.SystemExit"
_PARTS = {part for name in (*_EXITS, _SYSTEM_EXIT) for part in name.split(".")}
_MOST_ALIASES = 50  # in one chain


def exits(code: Code, tree: Tree) -> set[ast.AST]:
    """The calls and raises that end the program."""
    words = ("exit", "Exit", "quit", "abort")
    if not any(word in file.text for file in code.files for word in words):
        return set()
    names = _Names(code, tree)
    found: set[ast.AST] = set()
    for node in tree.nodes:
        if isinstance(node, ast.Call) and names.meanings(node.func) & _EXITS:
            found.add(node)
        elif isinstance(node, ast.Raise) and node.exc:
            raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
            if _SYSTEM_EXIT in names.meanings(raised):
                found.add(node)
    return found


class _Names:
    """Follows imports and assignments to the dotted names that an expression may stand for."""

    def __init__(self, code: Code, tree: Tree) -> None:
        self._tree = tree
        self._modules = {name: file.tree for name, file in code.modules.items()}
        self._starred: dict[ast.AST, dict[str, None]] = {}
        self._bound: dict[tuple[ast.AST, str], list[str | ast.expr | None]] = {}
        self._known: dict[tuple[ast.AST, str], set[str] | None] = {}
        for node in tree.nodes:
            for name, meaning in self._bindings(node):
                self._bound.setdefault((tree.scopes(node)[0], name), []).append(meaning)

    def meanings(self, node: ast.expr, depth: int = 0) -> set[str]:
        """The dotted names, such as "sys.exit", that an expression may stand for."""
        if depth > _MOST_ALIASES:
            return set()
        match node:
            case (
                ast.Attribute(value=owner, attr=name)
                | ast.Call(
                    func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name)), *_]
                )
            ):
                owners = self.meanings(owner, depth + 1)
                return set().union(*(self._dotted(f"{each}.{name}", depth) for each in owners))
            case ast.Call(func=ast.Name(id="__import__"), args=[ast.Constant(value=str(module))]):
                return {module}
            case ast.Name(id="__builtins__"):
                return {"builtins"}
            case ast.Name(id=name):
                for scope in self._tree.scopes(node):
                    if (found := self._in_scope(scope, name, depth)) is not None:
                        return found
                # The second is for `sys.exit()` whose import was forgotten or did not parse.
                return {f"builtins.{name}", name}
        return set()

    def _in_scope(self, scope: ast.AST, name: str, depth: int) -> set[str] | None:
        """The meanings of a name in one scope. None where the scope does not have the name."""
        key = scope, name
        if key not in self._known and depth <= _MOST_ALIASES:
            self._known[key] = None  # so that `quit = quit` looks further out, and loops end
            self._known[key] = self._look_up(scope, name, depth + 1)
        return self._known.get(key)

    def _look_up(self, scope: ast.AST, name: str, depth: int) -> set[str] | None:
        if (scope, name) in self._bound:
            found: set[str] = set()
            for meaning in filter(None, self._bound[scope, name]):
                if isinstance(meaning, str):
                    found |= self._dotted(meaning, depth)
                else:
                    found |= self.meanings(meaning, depth)
            return {each for each in found if self._matters(each)}
        for module in self._starred.get(scope, ()):
            if module in self._modules:
                if (theirs := self._in_scope(self._modules[module], name, depth)) is not None:
                    return theirs
            elif f"{module}.{name}" in _EXITS:
                return {f"{module}.{name}"}
        return None

    def _dotted(self, path: str, depth: int) -> set[str]:
        """The meanings of a dotted name.

        A name in one of the student's own modules means what it does there.
        """
        module, _, name = path.rpartition(".")
        if module in self._modules and path not in self._modules:
            return self._in_scope(self._modules[module], name, depth) or set()
        return {path}

    def _matters(self, path: str) -> bool:
        """Whether a dotted name could lead to an exit, or to one of the student's modules."""
        parts = path.split(".")
        if len(parts) <= 3 and _PARTS.issuperset(parts):
            return True
        return any(f"{module}.".startswith(f"{path}.") for module in self._modules)

    def _bindings(self, node: ast.AST) -> Iterator[tuple[str, str | ast.expr | None]]:
        """Each name that a node binds, with the import or the expression that it is given."""
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    yield (alias.asname, alias.name) if alias.asname else (top, top)
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                self._starred.setdefault(self._tree.scopes(node)[0], {})[module] = None
            case ast.ImportFrom(module=module, names=aliases):
                yield from ((a.asname or a.name, f"{module}.{a.name}") for a in aliases)
            case ast.Name(id=name, ctx=ast.Store()):
                parent, _ = next(self._tree.ancestors(node))
                assigned = isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr)
                yield name, getattr(parent, "value", None) if assigned else None
            case ast.arg(arg=name) | ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name, None
            case ast.ClassDef(name=name, bases=bases):
                yield name, bases[0] if bases else None


class FinalExits:
    """Tells which exits stand where the program would end anyway, with no loop left on the way."""

    def __init__(self, tree: Tree, leaving: set[ast.AST]) -> None:
        self._tree = tree
        self._leaving = leaving

    def is_last_act(self, node: ast.AST) -> bool:
        ended = self._ends(node)
        return ended is not None and (isinstance(ended, ast.Module) or self._is_last_called(ended))

    def _is_last_called(self, function: ast.AST) -> bool:
        name = getattr(function, "name", None)
        return name in self._calls and name not in self._called_early

    @cached_property
    def _calls(self) -> dict[str | None, list[ast.AST]]:
        calls: dict[str | None, list[ast.AST]] = {}
        for node in self._tree.nodes:
            if name := called_name(node):
                calls.setdefault(name, []).append(node)
        return calls

    @cached_property
    def _called_early(self) -> set[str | None]:
        """The functions after some call of which the program still has work to do."""
        waiting: list[str | None] = []
        last_calls: dict[str | None, list[str | None]] = {}
        for name, calls in self._calls.items():
            for ended in map(self._ends, calls):
                caller = getattr(ended, "name", None)
                if caller in self._calls:
                    last_calls.setdefault(caller, []).append(name)
                elif not isinstance(ended, ast.Module):
                    waiting.append(name)
        for name in waiting:
            waiting += last_calls.pop(name, [])
        return set(waiting)

    def _ends(self, node: ast.AST) -> ast.AST | None:
        """The function or module that has nothing more to do after `node`, if that is so."""
        child, returning = node, False
        for parent, field in self._tree.ancestors(node):
            if isinstance(child, ast.stmt) and not returning:
                if child not in self._last_in_their_blocks:
                    return None
                returning = self._last_in_their_blocks[child]
            if isinstance(parent, LOOPS) and field != "orelse":
                return None
            if isinstance(parent, TRIES) and field == "body" and parent.orelse and not returning:
                return None
            if isinstance(parent, (*FUNCTIONS, ast.Module)):
                return parent
            child = parent
        return None

    @cached_property
    def _last_in_their_blocks(self) -> dict[ast.stmt, bool]:
        """The statements that are the last work in their block, and whether a return follows."""
        found = {}
        for node in self._tree.nodes:
            for field in ("body", "orelse", "finalbody"):
                block = getattr(node, field, None)
                last, returning = True, False
                for statement in reversed(block) if isinstance(block, list) else ():
                    if isinstance(statement, ast.Return):
                        last = returning = True
                    if last:
                        found[statement] = returning
                    last = last and self._is_idle(statement)
        return found

    def _is_idle(self, statement: ast.stmt) -> bool:
        """Whether a statement does no work of its own."""
        match statement:
            case ast.Expr(value=value) | ast.Return(value=value):
                return isinstance(value, ast.Constant | ast.Name | None) or self._only_exits(value)
            case ast.Pass() | ast.FunctionDef():
                return True
        return statement in self._leaving

    def _only_exits(self, value: ast.AST | None) -> bool:
        """Whether it exits and calls nothing else, unlike `sys.exit(main())`."""
        calls = (node for node in ast.walk(value) if isinstance(node, ast.Call)) if value else ()
        return value in self._leaving and all(call in self._leaving for call in calls)
