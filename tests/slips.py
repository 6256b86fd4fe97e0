"""Puts a beginner's slip into a program's text, at a random place."""

import ast
import io
import tokenize
import warnings
from functools import cache
from itertools import pairwise

from harness.intake.source import source_text
from tests.support import ROOT

KINDS = ("colon", "closing bracket", "closing quote", "opening quote", "equals", "tab", "curly")


@cache
def right_programs():
    files = sorted(ROOT.glob("tests/programs/*/right/**/*.py"))
    texts = (source_text(it.name, it.read_bytes())[0] for it in files)
    return [text for text in texts if tree_of(text)]


def tree_of(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.dump(ast.parse(text))
        except SyntaxError:
            return None


def slipped(text, kind, chance):
    """The text with one slip that stops it compiling, or None if it has no place for one."""
    places = list(_places(text, kind))
    for row, start, end, new in chance.sample(places, min(5, len(places))):
        lines = text.split("\n")
        lines[row - 1] = lines[row - 1][:start] + new + lines[row - 1][end:]
        if not tree_of(changed := "\n".join(lines)):
            return changed
    return None


def with_several(text, count, chance):
    """Each on a line of its own, or None if they did not fall so."""
    lines = text.split("\n")
    variants = [slipped(text, kind, chance) or text for kind in chance.choices(KINDS, k=count)]
    changes = {
        at: line for it in variants for at, line in enumerate(it.split("\n")) if line != lines[at]
    }
    wrong = "\n".join(changes.get(at, line) for at, line in enumerate(lines))
    return wrong if len(changes) == count else None


def _places(text, kind):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    tokens = [it for it in tokens if it.type != tokenize.COMMENT and it.start[0] == it.end[0]]
    for token, following in pairwise(tokens):
        word, (row, start), (_, end) = token.string, token.start, token.end
        is_text = token.type == tokenize.STRING and word[-3:] not in ('"""', "'''")
        opening = word.find(word[-1]) if is_text else 0
        ends_a_line = following.type == tokenize.NEWLINE
        is_colon, is_closer = word == ":" and ends_a_line, word in (")", "]", "}")
        if (kind == "colon" and is_colon) or (kind == "closing bracket" and is_closer):
            yield row, start, end, ""
        elif kind == "equals" and word == "==":
            yield row, start, end, "="
        elif kind == "tab" and ends_a_line and token.line.startswith("    "):
            depth = (len(token.line) - len(token.line.lstrip(" "))) // 4
            yield row, 0, 4 * depth, "\t" * depth
        elif kind == "closing quote" and is_text:
            yield row, end - 1, end, ""
        elif kind == "opening quote" and is_text:
            yield row, start + opening, start + opening + 1, ""
        elif kind == "curly" and is_text:
            left, right = "\u201c\u201d" if word[-1] == '"' else "\u2018\u2019"
            yield row, start + opening, end, left + word[opening + 1 : -1] + right
