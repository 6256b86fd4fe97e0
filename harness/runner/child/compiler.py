"""Compiles a file one top-level statement at a time, so that one statement can be skipped."""

from __future__ import annotations
import __future__

import ast
from collections.abc import Collection, Iterator
from types import CodeType

from .instrument import Loop, instrumented
from .orders import Source

WATCH = "__fairdeal_watch__"
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BINDINGS = (*_SCOPES, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
# The names that a statement binds, and those that it is wanted for.
_Binding = tuple[set[str], set[str], ast.stmt]


class Statement:
    def __init__(self, node: ast.stmt, code: CodeType, watched: Collection[str]) -> None:
        self.code = code
        self.lines = range(node.lineno, (node.end_lineno or 0) + 1)
        self.deletes = isinstance(node, ast.Delete) and isinstance(node.targets[0], ast.Name)
        self.is_simple = not hasattr(node, "body")  # so a run can carry on without it
        # Whether it may give a watched name a function that WATCH has not seen.
        self.may_bind = not isinstance(node, (ast.FunctionDef, ast.Expr))
        if isinstance(node, ast.Assign) and not any(type(it) is ast.Call for it in ast.walk(node)):
            self.may_bind = not _bound_by(node).isdisjoint(watched)


class Compiled:
    def __init__(
        self,
        source: Source,
        watched: Collection[str],
        given: Collection[str] = (),
        is_main: bool = False,
    ) -> None:
        """`given` holds the functions of the course's modules."""
        self.file, self.text = source
        tree = ast.parse(self.text, self.file)
        self.docstring = ast.get_docstring(tree, clean=False)
        nodes = list(ast.walk(tree))
        self.imports = [name for node in nodes for name in _imported(node)]
        self.functions = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
        self._flags = 0
        if "__future__.annotations" in self.imports:
            self._flags = __future__.annotations.compiler_flag
        _mark_watched(nodes, watched, given)
        body = list(_without_guard(tree.body)) if is_main else tree.body
        unreached = list(_unreached_bindings(body, nodes, watched))
        self.loops: list[Loop] = []
        self.statements = [
            Statement(each, self._compile(instrumented(each, self.file, self.loops)), watched)
            for each in body
            # Compiled alone, any string would be taken for the docstring.
            if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
        ]
        # Bindings that functions need, but that only a game in progress would reach.
        self.unreached: list[tuple[set[str], set[str], CodeType]] = []
        for names, wanted, statement in unreached:
            try:
                self.unreached.append((names, wanted, self._compile([statement])))
            except SyntaxError:  # it makes sense only where it stands, as `nonlocal` does
                continue

    def _compile(self, statements: list[ast.stmt]) -> CodeType:
        module = ast.Module(statements, [])
        code: CodeType = compile(module, self.file, "exec", self._flags, dont_inherit=True)
        return code


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []


def _mark_watched(nodes: list[ast.AST], watched: Collection[str], given: Collection[str]) -> None:
    methods = {each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body}
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and node.name in watched and node not in methods:
            name = None if node.name in given and _wraps_its_namesake(node, nodes) else node.name
            watch = ast.Call(ast.Name(WATCH, ast.Load()), [ast.Constant(name)], [])
            first = node.decorator_list[0] if node.decorator_list else node
            node.decorator_list.insert(
                0, ast.fix_missing_locations(ast.copy_location(watch, first))
            )


def _wraps_its_namesake(function: ast.FunctionDef, nodes: list[ast.AST]) -> bool:
    """Then it is the course's function inside it that is watched, and given results."""
    aliases = {it.asname for it in nodes if isinstance(it, ast.alias) and it.name == function.name}
    return any(
        (isinstance(it, ast.Attribute) and it.attr == function.name)
        or (isinstance(it, ast.Name) and it.id in aliases)
        for it in ast.walk(function)
    )


def _without_guard(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    guards = ("__name__ == '__main__'", "'__main__' == __name__")
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) in guards:
            yield from statement.body
        else:
            yield statement


def _unreached_bindings(
    body: list[ast.stmt], nodes: list[ast.AST], watched: Collection[str]
) -> Iterator[_Binding]:
    needed = set(watched)
    # Even a plain top-level assignment may have been abandoned, at a prompt.
    top = [[it] if isinstance(it, (ast.Assign, ast.AnnAssign)) else _bindings_in(it) for it in body]
    scopes: list[tuple[set[str], list[ast.stmt]]] = [(needed, [it for its in top for it in its])]
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        inside = list(ast.walk(function))
        declared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
        names = [node for node in inside if isinstance(node, ast.Name)]
        local = {name.id for name in names if isinstance(name.ctx, ast.Store)} - declared
        local.update(node.arg for node in inside if isinstance(node, ast.arg))
        needed.update({name.id for name in names} - local)
        own = list(_bindings_in(ast.Module(function.body, [])))
        # Required functions defined inside main() bring its other names with them.
        holds_watched = any(getattr(each, "name", None) in watched for each in own)
        scopes.append((needed if holds_watched else declared, own))
    for allowed, statements in scopes:
        yield from reversed(list(_leading_to(needed, allowed, statements)))


def _leading_to(needed: set[str], allowed: set[str], scope: list[ast.stmt]) -> Iterator[_Binding]:
    """Last first: what binds a needed name, and what that is worked out from."""
    serves: dict[str, set[str]] = {}
    for statement in reversed(scope):
        binds = _bound_by(statement)
        if wanted := binds & needed:
            binds, wanted = wanted, wanted if wanted <= allowed else set()
        else:
            wanted = {name for each in binds for name in serves.get(each, ())}
        if wanted:
            yield binds, wanted, statement
            for node in () if isinstance(statement, _SCOPES) else ast.walk(statement):
                if isinstance(node, ast.Name):
                    serves.setdefault(node.id, set()).update(wanted)


def _bindings_in(node: ast.AST) -> Iterator[ast.stmt]:
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, _BINDINGS):
                yield child
            elif not isinstance(child, ast.expr):
                yield from _bindings_in(child)


def _bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _SCOPES):
        return {statement.name}
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
