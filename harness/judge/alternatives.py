"""Versions of a reference with choices that right students often make.

Unlike `rewrites`, they do not behave just as the reference does. Whether one is right is for the
assignment to say, so the audit only warns if it loses marks.
"""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from harness.intake.trees import called_name, opens_a_file
from harness.judge.source import returned_values

_EXITS = ("exit", "quit")


@dataclass(frozen=True)
class Alternative:
    name: str  # as survivors.toml has it
    does: str  # "A program that ..."
    advice: str  # "If that is allowed, ..."
    source: str
    fair_share: float = 0  # of the marks, that it may lose without a warning


class _Change(ast.NodeTransformer):
    """Makes one alternative of a reference. Its attributes are those of an `Alternative`."""

    name: str
    does: str
    advice: str
    fair_share = 0.0

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree


def alternatives(reference: str) -> Iterator[Alternative]:
    """Each alternative that differs from this reference."""
    plain = ast.unparse(ast.parse(reference))
    for kind in _CHANGES:
        tree = ast.parse(reference)
        source = ast.unparse(ast.fix_missing_locations(kind(tree).visit(tree)))
        if source != plain:
            yield Alternative(kind.name, kind.does, kind.advice, source + "\n", kind.fair_share)


def _expression(template: str, *parts: ast.AST) -> ast.expr:
    """Parses a template, with the source of each part in its {}."""
    text = template.format(*(f"({ast.unparse(each)})" for each in parts))
    return ast.parse(text, mode="eval").body


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


class _OwnPrompts(_Change):
    name, does = "prompts", "words its prompts in its own way"
    advice = 'set prompts = "free"'

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_prompt = getattr(node.func, "id", "") == "input"
        return _expression("input('Your answer: ')") if is_prompt else self.generic_visit(node)


class _OtherLabel(_Change):
    name, does = "label", "has the right answer, but another word beside it"
    advice = "or charges less, compare answers with `only`, and give wording a cheap table"
    fair_share = 0.25

    def visit_Module(self, node: ast.Module) -> ast.AST:
        prints = (it for it in ast.walk(node) if called_name(it) == "print")
        for each in sorted(prints, key=lambda it: getattr(it, "lineno", 0), reverse=True):
            match each:
                case ast.Call(
                    args=[ast.Constant(str()) as label, _, *_]
                    | [ast.JoinedStr([ast.Constant() as label, _, *_]), *_]
                    | [ast.BinOp(ast.Constant(str()) as label, ast.Add()), *_]
                ):
                    label.value = f"So, {label.value!s}"
                    break
        return node


class _NoProgress(_Change):
    name, does = "progress", "reads its data without the messages that the reference prints then"
    advice = 'set compare = ["status"] on those examples, or take the messages out of the reference'

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if any(map(opens_a_file, ast.walk(node))) and any(returned_values(node)):
            node.body = [
                it
                for it in node.body
                if not (isinstance(it, ast.Expr) and called_name(it.value) == "print")
            ]
        return node


class _ExplainedRefusals(_Change):
    name, does = "refusals", "says why it passes over an answer, where the reference is silent"
    advice = 'set extra_lines = "free" on the tables with such an answer'

    def visit_While(self, node: ast.While) -> ast.AST:
        if "input" not in map(called_name, ast.walk(node)):
            return self.generic_visit(node)
        message = ast.parse("print('That will not do.')").body[0]
        for each in ast.walk(node):
            match each:
                case (
                    ast.ExceptHandler(body=[ast.Pass() | ast.Continue()])
                    | ast.If(body=[ast.Continue()])
                ):
                    each.body.insert(0, message)
                case ast.If(test=ast.Call(ast.Attribute(attr=test)), orelse=[]):
                    if test.startswith("is") and each is node.body[-1]:
                        each.orelse = [message]
        return node


class _OtherSpellings(_Change):
    name, does = "random", "spells its random draws in another way"
    advice = "give the tables `draws`, and do not call random.seed in the reference"

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        own = "__import__('random')"
        match called_name(node), node.args:
            case "randint", [low, high]:
                return _expression(f"{own}.choice(range({{}}, {{}} + 1))", low, high)
            case "randrange", [count]:
                return _expression(f"int({own}.random() * {{}})", count)
            case "choice", [options]:
                return _expression(
                    f"(lambda all: all[int({own}.random() * len(all))])({{}})", options
                )
        return node


class _OtherOrder(_Change):
    name, does = "order", "lists the options of a random choice in another order"
    advice = "test the rest without the draw; or else give the order in the assignment"

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if called_name(node) == "choice" and len(node.args) == 1 and self._is_listed(node.args[0]):
            node.args = [_expression("{}[::-1]", node.args[0])]
        return node

    def _is_listed(self, options: ast.expr) -> bool:
        assigned = (it for it in ast.walk(self.tree) if isinstance(it, ast.Assign))
        values = [it.value for it in assigned if ast.unparse(it.targets[0]) == ast.unparse(options)]
        return any(
            isinstance(it, ast.List | ast.Tuple) and len(it.elts) > 1 for it in (options, *values)
        )


class _ExitWithMessage(_Change):
    name, does = "exit", "calls sys.exit(message), where the reference prints and then exits"
    advice = 'leave "status" out of compare on those tables, or make the reference exit with 1'

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for block in (getattr(node, it, None) for it in ("body", "orelse")):
            match block:
                case [*_, ast.Expr(ast.Call(ast.Name("print"), [text], [])), ast.Expr(ending)]:
                    if called_name(ending) in _EXITS:
                        block[-2:] = [
                            ast.Expr(_expression("__import__('sys').exit(str({}))", text))
                        ]
        return node


class _OwnFailures(_Change):
    name, does = "failures", "has its own words and status for a failure"
    advice = 'set compare = ["status"] on the tables where the reference fails'

    def visit_Expr(self, node: ast.Expr) -> Any:
        match node.value:
            case ast.Call(args=[text]) if called_name(node.value) in _EXITS and _is_text(text):
                return ast.parse("print('That will not do.'); __import__('sys').exit(2)").body
        return node


class _ExitAtTheEnd(_Change):
    name, does = "ending", "calls sys.exit() at the end of a function that plays the whole game"
    advice = 'set compare = ["output"] on its examples, and make that call the last in each'

    def visit_Module(self, node: ast.Module) -> ast.AST:
        functions = {it.name: it for it in node.body if isinstance(it, ast.FunctionDef)}
        calls = {name: set(map(called_name, ast.walk(it))) for name, it in functions.items()}
        for name, function in functions.items():
            asks = any("input" in calls.get(it or "", ()) for it in (name, *calls[name]))
            has_result = any(returned_values(function))
            if asks and not has_result and not any(name in it for it in calls.values()):
                function.body.append(ast.Expr(_expression("__import__('sys').exit()")))
        return node


class _OwnExceptions(_Change):
    name, does = "exceptions", "raises a subclass of its own, with its own message"
    advice = "do not print the exception's message in the reference, or give it in the assignment"

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        kind = getattr(node.exc, "func", node.exc)
        if isinstance(kind, ast.Name) and kind.id.endswith("Error") and hasattr(builtins, kind.id):
            node.exc = _expression("type('OwnError', ({},), dict())('That will not do.')", kind)
        return node


class _OtherExceptionNames(_Change):
    name, does = "exception-names", "has other names for its exception classes"
    advice = "raise a built-in exception in the reference; or else give the names in the assignment"

    def visit_Module(self, node: ast.Module) -> ast.AST:
        classes = (it for it in node.body if isinstance(it, ast.ClassDef))
        errors = {
            it.name
            for it in classes
            if any(ast.unparse(base).endswith(("Error", "Exception")) for base in it.bases)
        }
        for each in ast.walk(node):
            field = "name" if isinstance(each, ast.ClassDef) else "id"
            if getattr(each, field, None) in errors:
                setattr(each, field, f"My{getattr(each, field)}")
        return node


_CHANGES = (
    *(_OwnPrompts, _OtherLabel, _NoProgress, _ExplainedRefusals, _OtherSpellings, _OtherOrder),
    *(_ExitWithMessage, _OwnFailures, _ExitAtTheEnd, _OwnExceptions, _OtherExceptionNames),
)
NAMES = tuple(each.name for each in _CHANGES)
