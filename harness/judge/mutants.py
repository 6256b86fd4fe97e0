"""Makes small wrong versions of a reference. Strings are left alone, since wording may be free."""

import ast
import copy
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from harness.intake.trees import is_main_guard
from harness.text import shared_start

_COMPARISONS: dict[type, tuple[type[ast.cmpop], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_OPERATORS: dict[type, type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
}
_LONGEST_NAME = 70
_DROPPED = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue, ast.If)


@dataclass(frozen=True)
class Mutant:
    """A version of the reference for the audit to grade."""

    name: str  # it holds no line number, so it stays true when other lines change
    function: str | None  # "" at the top level; None for a right program that is graded alike
    line: int
    source: str


def mutants(reference: str) -> list[Mutant]:
    """Every different program that one small change makes of the reference."""
    tree = ast.parse(reference)
    found, uses, sources = [], Counter[str](), {ast.unparse(tree)}
    for number, statement in enumerate(tree.body):
        function = getattr(statement, "name", "")
        own: list[_Site] = [(tree, "body", number, statement, statement)] * _acts(statement)
        for parent, field, place, node, context in (*own, *_sites(statement, statement)):
            for variant in _variants(node):
                before = _first_line(context)
                _put(parent, field, place, variant)
                after = "dropped" if isinstance(node, ast.stmt) else _first_line(context)
                if isinstance(variant, ast.AugAssign):
                    after = _first_line(variant)
                source = ast.unparse(tree)
                _put(parent, field, place, node)
                if source in sources:
                    continue
                sources.add(source)
                name = f"{function or 'top level'}: {_differing(before, after)}"
                uses[name] += 1
                name += f" ({uses[name]})" if uses[name] > 1 else ""
                found.append(Mutant(name, function, getattr(node, "lineno", 0), source + "\n"))
    return found


def combined(reference: str, first: Mutant, second: Mutant) -> Mutant:
    """Both changes at once. They must be in different top-level statements."""
    tree = ast.parse(first.source)
    pairs = zip(ast.parse(reference).body, ast.parse(second.source).body, strict=True)
    for at, (right, changed) in enumerate(pairs):
        if ast.unparse(right) != ast.unparse(changed):
            tree.body[at] = changed
    name = f"{first.name} + {second.name}"
    return Mutant(name, first.function, first.line, ast.unparse(tree) + "\n")


def with_a_slip(mutant: Mutant, chance: random.Random) -> Mutant | None:
    """With the colon or the bracket that ends one of its lines left off, if any has one."""
    lines = mutant.source.split("\n")
    ends = [at for at, line in enumerate(lines) if line.endswith((":", ")"))]
    for at in chance.sample(ends, len(ends)):
        source = "\n".join([*lines[:at], lines[at][:-1], *lines[at + 1 :]])
        try:
            ast.parse(source)  # the line may be part of a string
        except SyntaxError:
            name = f"{mutant.name} + a slip in {lines[at].strip()[:_LONGEST_NAME]}"
            return Mutant(name, mutant.function, mutant.line, source)
    return None


_Site = tuple[ast.AST, str, int | None, ast.AST, ast.AST]


def _acts(statement: ast.stmt) -> bool:
    """Whether a top-level statement is a step of the program, and not a definition or a guard."""
    return isinstance(statement, ast.Expr | ast.AugAssign | ast.If) and not is_main_guard(statement)


def _sites(parent: ast.AST, statement: ast.AST) -> Iterator[_Site]:
    """Each node with the way to replace it, and the statement that it is part of."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        children = list(enumerate(value)) if isinstance(value, list) else [(None, value)]
        for place, child in children:
            if isinstance(child, ast.AST):
                context = child if isinstance(child, ast.stmt) else statement
                yield parent, field, place, child, context
                yield from _sites(child, context)


def _put(parent: ast.AST, field: str, place: int | None, node: ast.AST) -> None:
    if place is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[place] = node


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    """Each small change to one node."""

    def changed(**fields: object) -> ast.AST:
        variant = copy.copy(node)
        vars(variant).update(fields)
        return variant

    match node:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (
                    changed(ops=[*ops[:at], it(), *ops[at + 1 :]]) for it in _COMPARISONS[type(op)]
                )
        case ast.Constant(value=bool(value)):
            yield changed(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (changed(value=value + step) for step in (1, -1))
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            yield changed(op=_OPERATORS[type(op)]())
        case ast.BoolOp(op=op, values=values):
            yield changed(op=ast.Or() if isinstance(op, ast.And) else ast.And())
            yield from values
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call(func=ast.Name(id=name), args=[first, *_]) if name != "print":
            yield first
    if isinstance(node, _DROPPED):
        yield ast.Pass()


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _differing(before: str, after: str) -> str:
    """A change as "before => after". Of a long line, only the stretch round it is given."""
    if len(before) <= _LONGEST_NAME:
        return f"{before} => {after}"
    if after == "dropped":
        return f"{before[:_LONGEST_NAME]}... => dropped"
    start = max(0, shared_start(before, after) - 20)
    same_end = max(0, shared_start(before[::-1], after[::-1]) - 10)
    return " => ".join(f"...{it[start : len(it) - same_end]}..." for it in (before, after))
