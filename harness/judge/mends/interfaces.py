"""Proposes changes that give a function the right name, parameters and kind of result.

Each changes the function and its callers together, so that the program does what it did. The two
exceptions put `return` for a last `print`, or `print` for a `return` whose text nobody uses. None
touches how a result is worked out.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from harness.intake.program import Code
from harness.intake.source import SourceFile
from harness.intake.trees import called_name, stored_names
from harness.judge import prices
from harness.judge.mends.edits import Edit, edited, end_of, replacing, start_of, text_of
from harness.judge.source import returned_values
from harness.judge.views import View
from harness.results import Place
from harness.runner.child.orders import AS_TEXT, OWN

_MOST_TO_REORDER = 3


@dataclass(frozen=True)
class Proposal:
    """A mend to try: its kind, what to tell the student, and the new text of each file."""

    kind: prices.MendKind
    message: str
    texts: dict[str, str]
    view: View | None = None  # then `texts` is only shown, and the view is what takes effect
    fallback: "Proposal | None" = None  # to the function alone, in case its callers were right
    place: Place | None = None  # where that is not the function's definition


def renaming(code: Code, spelling: str, name: str, kind: str = "function") -> Proposal:
    """Proposes `name` for what the student called `spelling`, wherever it is used."""
    edits = []
    for file in code.files:
        for node in file.nodes:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == spelling:
                keyword = b"class" if isinstance(node, ast.ClassDef) else b"def"
                line = file.text.split("\n")[node.lineno - 1].encode()
                at = line.find(spelling.encode(), line.find(keyword) + len(keyword))
                ends = (node.lineno, at), (node.lineno, at + len(spelling.encode()))
                edits.append(Edit(file.name, *ends, name))
            elif spelling in (getattr(node, "id", ""), getattr(node, "attr", ""), _imported(node)):
                pattern = rf"(?:^|(?<=\.)){re.escape(spelling)}(?=$| +as\b)"
                edits.append(replacing(file, node, re.sub(pattern, name, text_of(file, node))))
    message = f"There is no {kind} called {name}. Yours is called {spelling}."
    return Proposal(prices.NAME, message, edited(code, edits))


def proposals(code: Code, spelling: str, model: ast.FunctionDef, is_silent: bool) -> list[Proposal]:
    """Each change to the parameters or the result that could make a function fit.

    `model` is the reference's version, and `is_silent` says that it only works something out.
    """
    function = _Function(code, spelling)
    wanted, has = len(model.args.args), len(function.parameters)
    found = [*function.using_its_parameters(), *function.other_results(model, is_silent)]
    if has == wanted:
        return [*function.reordered(model), *found]
    return [
        *(function.with_another(model) if has < wanted else function.with_fewer(wanted)),
        *found,
    ]


class _Function:
    """One function of the student's and the calls to it, with the changes that could suit it."""

    def __init__(self, code: Code, name: str) -> None:
        self._code, self._name = code, name
        self._file, self._node = code.functions[name]
        self.parameters = self._node.args.args
        self._calls = [
            (file, node)
            for file in code.files
            for node in file.nodes
            if isinstance(node, ast.Call) and called_name(node) == name
        ]
        inside = list(ast.walk(self._node))
        self._names = [it for it in inside if isinstance(it, ast.Name)]
        self._declarations = [it for it in inside if isinstance(it, ast.Global)]

    def reordered(self, model: ast.FunctionDef) -> Iterator[Proposal]:
        """Proposes each other order of the parameters, with the calls changed to match.

        A parameter that has the reference's name for its place stays there. If the function mixes
        those up, its logic is wrong, and no order is to blame.
        """
        count = len(self.parameters)
        pairs = enumerate(zip(self.parameters, model.args.args, strict=True))
        fixed = [place for place, (own, wanted) in pairs if own.arg == wanted.arg]
        positional = all(len(it.args) in (0, count) for _, it in self._calls)
        if count > _MOST_TO_REORDER or self._node.args.defaults or not positional:
            return
        for order in list(permutations(range(count)))[1:]:
            if any(order[place] != place for place in fixed):
                continue
            lists: list[tuple[SourceFile, list[ast.arg] | list[ast.expr]]]
            lists = [(self._file, self.parameters), *((f, it.args) for f, it in self._calls)]
            edits = [
                replacing(file, node, text_of(file, nodes[source]))
                for file, nodes in lists
                for node, source in zip(nodes, order, strict=False)
            ]
            problem = "takes its parameters in another order"
            alone = self._parameters(problem, edits[:count])
            yield replace(self._parameters(problem, edits), fallback=alone)

    def using_its_parameters(self) -> Iterator[Proposal]:
        """Proposes that it use a parameter, where it reads the global that is passed for it."""
        edits, used = [], []
        for place, parameter in enumerate(self.parameters):
            name = self._always_passed(place)
            if name and name in self._free_names():
                uses = [it for it in self._names if it.id == name]
                edits += [replacing(self._file, it, parameter.arg) for it in uses]
                used.append(name)
        if used:
            problem = f"works on the global {used[0]}, and not on its parameter"
            yield self._parameters(problem, edits)

    def with_another(self, model: ast.FunctionDef) -> Iterator[Proposal]:
        """Proposes one more parameter.

        A global that it reads becomes the missing parameter. Failing that, it is not used.
        """
        if len(model.args.args) != len(self.parameters) + 1:
            return
        for place, wanted in enumerate(model.args.args):
            for name in self._free_names()[:6]:
                edits = [self._insertion(self._file, self._node, self.parameters, place, name)]
                edits += [self._insertion(f, it, it.args, place, name) for f, it in self._calls]
                edits += [
                    self._undeclared(it, name) for it in self._declarations if name in it.names
                ]
                yield self._parameters(f"has no parameter for {name}, and reads the global", edits)
            if place == len(self.parameters):
                unused = self._insertion(
                    self._file, self._node, self.parameters, place, f"{wanted.arg}=None"
                )
                yield self._parameters(f"has no parameter {wanted.arg}", [unused])

    def with_fewer(self, wanted: int) -> Iterator[Proposal]:
        """Proposes ways to do without the extra parameters.

        An extra parameter gets a default: what callers pass for it, or else 0 or `[]`.
        """
        required = len(self.parameters) - len(self._node.args.defaults)
        if required <= wanted:
            return
        extra = self.parameters[wanted:required]
        problem = f"needs more arguments than the assignment gives it: {extra[0].arg}"
        passed = [self._always_passed(place) for place in range(wanted, required)]
        if all(passed) and required == len(self.parameters):
            renamed = dict(zip((it.arg for it in extra), passed, strict=True))
            edits = [
                replacing(self._file, it, renamed[it.id]) for it in self._names if it.id in renamed
            ]
            edits.append(_without_last(self._file, self.parameters, wanted))
            edits += [_without_last(file, call.args, wanted) for file, call in self._calls]
            yield self._parameters(problem, edits)
        known = [self._literal_passed(at) or self._namesake(at) for at in range(wanted, required)]
        for blank in ("0",) if all(known) else ("0", "[]"):
            pairs = ((end_of(it), value or blank) for it, value in zip(extra, known, strict=True))
            edits = [Edit(self._file.name, end, end, f"={value}") for end, value in pairs]
            yield self._parameters(problem, edits)

    def other_results(self, model: ast.FunctionDef, is_silent: bool) -> Iterator[Proposal]:
        """Printing for returning, returning for printing, or a result without its tuple."""
        returned = list(returned_values(self._node))
        if not any(returned_values(model)):
            is_text = not all(isinstance(getattr(it, "value", ""), int) for it in returned)
            yield from self._printing(returned) if is_text else ()
        elif not returned:
            yield from self._returning()
        elif len(sizes := {len(it.elts) for it in returned if isinstance(it, ast.Tuple)}) == 1:
            yield from self._results_alone(returned, sizes.pop(), is_silent)

    def _printing(self, returned: list[ast.expr]) -> Iterator[Proposal]:
        """Proposes `print` for each `return` of a value."""
        last = list(_last_statements(self._node.body))
        edits = [
            replacing(
                self._file,
                it,
                f"print({text_of(self._file, it.value)})" + "; return" * (it not in last),
            )
            for it in ast.walk(self._node)
            if isinstance(it, ast.Return) and it.value and it.value in returned
        ]
        discarded = {
            id(getattr(it, "value", 0))
            for f in self._code.files
            for it in f.nodes
            if isinstance(it, ast.Expr)
        }
        is_used = any(id(call) not in discarded for _, call in self._calls)
        message = f"{self._name} returns its text, where it should print it."
        view = View(AS_TEXT) if is_used else None
        yield Proposal(prices.RETURNS_FOR_PRINTING, message, edited(self._code, edits), view)

    def _returning(self) -> Iterator[Proposal]:
        """Proposes `return` for each `print` that ends the function."""
        last = [
            (it, it.value) for it in _last_statements(self._node.body) if isinstance(it, ast.Expr)
        ]
        edits = [
            replacing(self._file, statement, f"return {text_of(self._file, _shown(call.args[-1]))}")
            for statement, call in last
            if isinstance(call, ast.Call) and called_name(call) == "print" and call.args
        ]
        if edits:
            message = f"{self._name} prints its result, where it should return it."
            yield Proposal(prices.PRINTS_FOR_RETURNING, message, edited(self._code, edits))

    def _results_alone(
        self, returned: list[ast.expr], size: int, is_silent: bool
    ) -> Iterator[Proposal]:
        """Proposes each part of the returned tuple as the result."""
        tuples = [it for it in returned if isinstance(it, ast.Tuple)]
        positions = {it.arg: place for place, it in enumerate(self.parameters)}
        # A stand-in gives the other parts from the arguments, or from the function if that is safe.
        others = [
            positions.get(getattr(it, "id", ""), OWN if is_silent else -1) for it in tuples[0].elts
        ]
        for place in range(min(size, _MOST_TO_REORDER)):
            edits = [
                replacing(self._file, it, text_of(self._file, it.elts[place])) for it in tuples
            ]
            view = View((*others[:place], None, *others[place + 1 :]))
            message = f"{self._name} returns its result inside a tuple."
            yield Proposal(prices.RESULT_ALONE, message, edited(self._code, edits), view)

    def _parameters(self, problem: str, edits: list[Edit]) -> Proposal:
        return Proposal(prices.PARAMETERS, f"{self._name} {problem}.", edited(self._code, edits))

    def _free_names(self) -> list[str]:
        """The variables that it reads and never sets, which some other code does set."""
        own = {it.id for it in self._names if not isinstance(it.ctx, ast.Load)}
        own.update(it.arg for it in self.parameters)
        nodes = (node for file in self._code.files for node in file.nodes)
        assigned = set(stored_names(nodes))
        names = dict.fromkeys(it.id for it in self._names if it.id in assigned - own)
        return sorted(names, key=str.isupper)

    def _always_passed(self, place: int) -> str:
        """The variable that every call passes at this place, or "" if there is none."""
        passed = {
            getattr(it.args[place], "id", "") if place < len(it.args) else ""
            for _, it in self._calls
        }
        return passed.pop() if len(passed) == 1 else ""

    def _literal_passed(self, place: int) -> str:
        """The first literal that a call passes at this place, or ""."""
        passed = (it.args[place] for _, it in self._calls if place < len(it.args))
        return next((ast.unparse(it) for it in passed if isinstance(it, ast.Constant)), "")

    def _namesake(self, place: int) -> str:
        """The parameter's own name, if a top-level variable has it by then."""
        name, earlier = self.parameters[place].arg, self._file.tree.body
        assigned = (
            it for it in earlier if isinstance(it, ast.Assign) and it.lineno < self._node.lineno
        )
        return name if any(getattr(it.targets[0], "id", "") == name for it in assigned) else ""

    def _undeclared(self, declaration: ast.Global, name: str) -> Edit:
        """Takes a name out of a `global` statement."""
        others = ", ".join(it for it in declaration.names if it != name)
        return replacing(self._file, declaration, f"global {others}" if others else "pass")

    def _insertion(
        self,
        file: SourceFile,
        owner: ast.FunctionDef | ast.Call,
        items: list[ast.arg] | list[ast.expr],
        place: int,
        text: str,
    ) -> Edit:
        """Puts `text` at this place among the parameters or the arguments."""
        if place < len(items):
            at, text = start_of(items[place]), f"{text}, "
        elif items:
            at, text = end_of(items[-1]), f", {text}"
        else:
            line, column = end_of(owner.func) if isinstance(owner, ast.Call) else start_of(owner)
            at = line, file.text.split("\n")[line - 1].encode().find(b"(", column) + 1
        return Edit(file.name, at, at, text)


def _without_last(file: SourceFile, items: list[ast.arg] | list[ast.expr], kept: int) -> Edit:
    """Takes out all but the first `kept` parameters or arguments."""
    start = end_of(items[kept - 1]) if kept else start_of(items[0])
    return Edit(file.name, start, end_of(items[-1]), "")


def _imported(node: ast.AST) -> str:
    return node.name if isinstance(node, ast.alias) and hasattr(node, "lineno") else ""


def _shown(printed: ast.expr) -> ast.expr:
    """The value in `"Total: " + str(total)` or f"Total: {total}"."""
    match printed:
        case ast.BinOp(op=ast.Add(), left=ast.Constant(value=str()), right=value):
            return _shown(value)
        case ast.Call(func=ast.Name(id="str"), args=[value]):
            return value
        case ast.JoinedStr(values=[*_, ast.FormattedValue(value=ast.Name() as value)]):
            return value
    return printed


def _last_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements with which a block can end, following each branch of a last `if`."""
    for last in block[-1:]:
        if isinstance(last, ast.If):
            yield from (*_last_statements(last.body), *_last_statements(last.orelse))
        else:
            yield last
