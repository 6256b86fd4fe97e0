"""Scores how unlike real code a mended line is, to choose among several mends that all compile.

It reads names, numbers of arguments and the shapes of expressions. It never runs anything.
"""

import ast
import builtins
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from harness.intake.trees import called_name, stored_names

UNREADABLE = 1000
_OUT_OF_PLACE = 100
_TEXT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
_WHOLE = ("{}", "{} pass", "if 1: pass\n{} pass", "try: pass\n{} pass")
_PARTS = ("f({})", "{{{}}}", "f(x {})", "f({}", "[{}", "{{{}", "{})", "{}]", "{}}}")
_ARGUMENTS = {
    name: range(least, most + 1)
    for names, least, most in (
        ("upper lower title capitalize isdigit isdecimal isalpha keys values items", 0, 0),
        ("clear copy sort reverse", 0, 0),
        ("input strip lstrip rstrip pop list set tuple str float", 0, 1),
        ("len abs int sorted reversed any all append extend remove count index join", 1, 1),
        ("choice shuffle startswith endswith add write", 1, 1),
        ("sum round enumerate get", 1, 2),
        ("range", 1, 3),
        ("randint isinstance insert replace", 2, 2),
    )
    for name in names.split()
}
_TAKE_A_COLLECTION = {"len", "sum", "sorted", "set", "list", "join", "choice", "enumerate"}
_GIVE_A_NUMBER = {"len", "int", "sum", "count", "index", "range"}
_TIDY_AN_ANSWER = {"lower", "upper", "strip"}


class Oddness:
    """Scores changed lines of one file, by the names and functions that the rest of it has."""

    def __init__(self, lines: list[str]) -> None:
        self.scored = 0  # how many lines, so that a search can be bounded
        self._lines = lines
        self._words = Counter(word for line in lines for word in _words(line))
        self._arguments = dict(_ARGUMENTS)
        for tree, _ in (_read(it) for it in lines if it.lstrip().startswith("def ")):
            if tree and isinstance(function := tree.body[0], ast.FunctionDef):
                taken = function.args
                most = sum(it.arg != "self" for it in taken.args)
                least = most - len(taken.defaults)
                self._arguments[function.name] = range(least, (99 if taken.vararg else most) + 1)

    def of(self, line: str, at: int) -> int:
        """The score of `line` in place of the line at this index. 0 is ordinary."""
        self.scored += 1
        above = (_code(it) for it in reversed(self._lines[:at]) if _code(it))
        is_part = next(above, "").endswith((",", "(", "[", "{"))
        tree, score = _read(line, is_part)
        if tree is None:
            return score
        nodes, own = list(ast.walk(tree)), Counter(_words(self._lines[at]))
        names = [it for it in nodes if isinstance(it, ast.Name)]
        bound = set(stored_names(names))
        bound.update(it.arg for it in nodes if isinstance(it, ast.arg))
        unknown = {it.id for it in names if self._words[it.id] <= own[it.id]} - bound
        score += 4 * len(unknown - {*dir(builtins)})
        texts = list(_TEXT.finditer(line))  # two side by side are joined, which few people mean
        score += 4 * sum(a.end() == b.start() and b[0][0] != "#" for a, b in pairwise(texts))
        score += len(re.findall(r"""\B(?:""|'')(?:  |,\))|[(=] (?:""|'')\)""", line))  # emptied
        score += 3 * (self._lines[at].rstrip().endswith(",") and not _code(line).endswith(","))
        # `a[b[0]]` or `a[b][0]`: the rest of the file shows which of them it subscripts.
        indexed = (it.value for it in nodes if isinstance(it, ast.Subscript))
        score += sum(isinstance(it, ast.Subscript) and not self._is_nested(it) for it in indexed)
        return score + sum(each for node in nodes for each in self._oddities(node))

    def _is_nested(self, node: ast.Subscript) -> bool:
        pattern = re.compile(rf"\b{getattr(node.value, 'id', '')}\[[^\[\]]*\]\[")
        return any(map(pattern.search, self._lines))

    def _oddities(self, node: ast.AST) -> Iterator[int]:
        """Points for each thing about one node that a person is unlikely to have meant."""
        match node:
            case ast.Constant(value=str(text)):
                plain = re.sub(r"\x1b\[|:-?[()]", "", text)  # colours and smiles
                yield 2 * sum(plain.count(a) != plain.count(b) for a, b in ("()", "[]", "{}"))
                # Code that a misplaced quote has swallowed.
                for word in re.findall(r"(?:, ?|\+ ?|\.|\b(?:if|for|and|or) )([A-Za-z_]\w*)", text):
                    yield self._words[word] > 1 or word in self._arguments
                yield bool(re.search(r"^, *\w*$|^ *\+ | \+ *$|\w, $| == |\"", text))
                yield 2 * bool(
                    re.search(r"\.\w+\(|;\w+=|[\w ] \+ +[\w,.]|\w for \w+ in | % \w", text)
                )
            case ast.Call(func=function, args=given):
                name = called_name(node) or ""
                is_spread = node.keywords or any(isinstance(it, ast.Starred) for it in given)
                yield 4 * (not is_spread and len(given) not in self._arguments.get(name, range(99)))
                yield 4 * (not isinstance(function, ast.Name | ast.Attribute))
                first = given[0] if given else None
                yield 2 * (name == "input" and called_name(first or node) in _TIDY_AN_ANSWER)
                is_a_test = isinstance(first, ast.Compare | ast.BoolOp)
                yield is_a_test * (3 if name in self._arguments else name != "print")
                yield 2 * (isinstance(first, ast.BinOp) and name in _TAKE_A_COLLECTION)
                yield isinstance(first, ast.IfExp | ast.BinOp) and name in self._arguments
            case ast.Subscript(value=value, slice=index):
                yield 4 * (isinstance(value, ast.Constant) or called_name(value) in _GIVE_A_NUMBER)
                yield 3 * isinstance(index, ast.Compare | ast.BoolOp | ast.Tuple | ast.IfExp)
                yield isinstance(index, ast.BinOp)
            case ast.Attribute(value=value, attr=name):
                is_text = isinstance(value, ast.Constant) and name not in ("join", "format")
                yield is_text + 3 * (
                    called_name(value) in _GIVE_A_NUMBER or isinstance(value, ast.Tuple)
                )
            case ast.BinOp(left=ast.Constant(value=str()), op=ast.Sub() | ast.Div()):
                yield 4
            case ast.BinOp(ast.Constant(value=str()), ast.Mult(), ast.Constant(value=str())):
                yield 4
            case ast.Tuple(elts=items) | ast.List(elts=items):
                yield len({(type(it), len(getattr(it, "elts", ()))) for it in items}) > 1
            case ast.arg(annotation=ast.Constant()):
                yield 2
            case ast.BinOp(right=ast.Set()) | ast.UnaryOp(operand=ast.Constant(value=str())):
                yield 4
            case ast.Expr(value=value):
                yield 3 * (not isinstance(value, ast.Call | ast.Dict))


def _read(line: str, is_part: bool = False) -> tuple[ast.Module | None, int]:
    """Parses a line as a statement, or as part of one that goes on over several lines.

    With the tree comes a score, which is high if the line parses only as the kind that was not
    expected.
    """
    code = _code(line)
    whole = _WHOLE if code.endswith(":") else _WHOLE[:1]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for frame in (*_PARTS, *whole) if is_part else (*whole, *_PARTS):
            try:
                tree = ast.parse(frame.format(code))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
            return tree, 0 if (frame in _PARTS) == is_part else _OUT_OF_PLACE
    return None, UNREADABLE


def _code(line: str) -> str:
    return _TEXT.sub(lambda it: "" if it[0][0] == "#" else it[0], line).strip()


def _words(line: str) -> list[str]:
    return re.findall(r"\w+", _TEXT.sub(" ", line))
