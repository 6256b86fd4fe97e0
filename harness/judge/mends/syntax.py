"""Mends the slips that keep a file from compiling, such as a colon, a bracket or a quote.

A change is chosen from the text alone and never by how the program then behaves, so it cannot
search for right logic. Of the changes that take the compiler furthest, the least odd wins.
"""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from itertools import islice

from harness.judge.mends.oddness import UNREADABLE, Oddness

_MOST_SLIPS = 25
_EFFORT = 6_000_000  # characters compiled in the search; a count, so that every run agrees
_EFFORT_TO_SCORE = 1000
_MOST_SCORED = 120  # single changes to one line, and as many double ones
_LONGEST_MENDED = 2000
_LINES_ABOVE = 3
_LINES_BELOW = 40
_MOST_FOR_A_LINE = 16
_LONGEST_SEARCHED = 250  # a longer line is mended only at its likeliest places
_STRAIGHT = str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212", "\"\"''--")
_COMPILES = sys.maxsize  # further than any line
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_HEADER = r"\s*(?:def|class|if|elif|else|for|while|try|except|finally|with)\b"
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*|[=!<>+\-*/%]=|\w+|\S""")
_MISSPELT = [
    (r"\belse if\b|\belseif\b|\belsif\b", "elif"),
    (r"^(\s*)(Def|If|Elif|Else|While|For|Return|Import)\b", lambda it: it[1] + it[2].lower()),
    (r"^(\s*)else(?= +\S.*:)", r"\1elif"),
    (r"^(\s*def \w+) *(?=:|->)", r"\1()"),
    ("=<", "<="),
    ("=>", ">="),
    ("=!", "!="),
    ("&&", "and"),
    (r"\|\|", "or"),
]


def mended(text: str) -> str:
    """The text with each slip put right.

    What cannot be mended is left as it is, and the search goes on below it.
    """
    lines, effort = text.split("\n"), _EFFORT
    passed_over: dict[int, str] = {}
    for _ in range(_MOST_SLIPS):
        if (error := _error(lines)) is None:
            break
        best, furthest = None, _reach(error, lines)
        oddness = Oddness(lines)
        for change in _changes(lines, error, oddness):
            if (effort := effort - len(text) - 500) < 0:
                break
            trial = [change.get(at, line) for at, line in enumerate(lines)]
            if (reach := _reach(_error(trial), trial)) > furthest:
                best, furthest = trial, reach
            if reach == _COMPILES:
                break
        effort -= oddness.scored * _EFFORT_TO_SCORE
        at = min(error.lineno or 1, len(lines)) - 1
        if best is None and (at in passed_over or effort < 0):
            break
        if best is None:
            passed_over[at] = lines[at]
            filler = "if True:" if re.match(_HEADER, lines[at]) else "pass"
            best = [*lines[:at], _indent(lines[at]) + filler, *lines[at + 1 :]]
        lines = best
    return "\n".join(passed_over.get(at, line) for at, line in enumerate(lines))


def with_wide_tabs(text: str) -> str:
    """With each tab of an indentation taken as eight columns, where `mended` tries four first."""
    return "\n".join(_indent(it).expandtabs(8) + it[len(_indent(it)) :] for it in text.split("\n"))


def _error(lines: list[str]) -> SyntaxError | None:
    """The syntax error to mend next.

    The first in the file. Python reports a bad token or bracket before any error above it.
    """
    error = _compile(lines)
    while error and (error.lineno or 0) > 1:
        above = _compile(lines[: (error.lineno or 0) - 1])
        # Cutting the file short makes errors of its own, all at its end or about an open bracket.
        if not above or re.search("expected an indented|expected 'except|EOF|triple", above.msg):
            break
        if "never closed" in above.msg and _goes_on(lines[(above.lineno or 1) - 1 : error.lineno]):
            break
        error = above
    return error


def _goes_on(lines: list[str]) -> bool:
    """Whether these look like the lines of one statement."""
    first, rest = lines[0], lines[1:]
    return not any(
        re.match(r"\s*(def|class|while|return|elif|import)\b|.*[^,]:$", _code(it))
        or (len(_indent(it)) <= len(_indent(first)) and re.match(r"\s*[a-zA-Z_].*[^,]$", _code(it)))
        for it in rest
    )


def _compile(lines: list[str]) -> SyntaxError | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(
                "\n".join(lines) + "\n", "<source>", "exec", ast.PyCF_ONLY_AST, dont_inherit=True
            )
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError):
            return SyntaxError("it cannot be compiled")
    return None


def _reach(error: SyntaxError | None, lines: list[str]) -> int:
    """The line that the compiler gets to."""
    return min(error.lineno or 1, len(lines)) if error else _COMPILES


def _changes(lines: list[str], error: SyntaxError, oddness: Oddness) -> Iterator[dict[int, str]]:
    """Each change to try for an error, as new lines by index, the likeliest first."""
    blamed = min(error.lineno or 1, len(lines)) - 1
    above = [at for at in range(blamed) if lines[at].strip()[:1] not in ("", "#")]
    if "expected an indented block" in error.msg:
        yield from _empty_blocks(lines, blamed, above)
    if isinstance(error, IndentationError):
        yield from _indentations(lines, blamed, above)
    for at in [blamed, *above[: -_LINES_ABOVE - 1 : -1]]:
        yield from ({at: line} for line in _likeliest(lines[at], at, oddness))
    # A bracket that opens a statement of several lines belongs at the end of its last.
    is_open = "never closed" in error.msg or "comma" in error.msg
    below = range(blamed + 1, min(len(lines), blamed + _LINES_BELOW) if is_open else 0)
    # Python also blames the opening bracket for a slip further down in the statement.
    for at in [it for it in below if oddness.of(lines[it], it) == UNREADABLE][:_LINES_ABOVE]:
        yield from ({at: line} for line in _likeliest(lines[at], at, oddness))
    for at in (it for it in below if _code(lines[it])):
        yield from ({at: _appended(lines[at], closer)} for closer in ")]}")


def _likeliest(line: str, at: int, oddness: Oddness) -> list[str]:
    """The least odd versions of a line.

    Two changes to one line are tried only after every single one.
    """
    singles = {
        it: oddness.of(it, at) for it in dict.fromkeys(islice(_line_changes(line), _MOST_SCORED))
    }
    best = sorted(singles, key=singles.__getitem__)[:_MOST_FOR_A_LINE]
    if best and not singles[best[0]]:
        return best
    twice = (it for once in list(singles)[:4] for it in _line_changes(once))
    doubles = {it: oddness.of(it, at) for it in islice(twice, _MOST_SCORED) if it not in singles}
    readable = [it for it in doubles if doubles[it] < UNREADABLE]
    return best + sorted(readable, key=doubles.__getitem__)[: _MOST_FOR_A_LINE // 2]


def _line_changes(line: str) -> Iterator[str]:
    """The line after each single change that might be a slip put right."""
    tokens = [it for it in _TOKEN.finditer(line) if it[0][0] != "#"]
    if not tokens or len(line) > _LONGEST_MENDED:
        return
    yield from _quotes(line, tokens)
    yield from _brackets(line, tokens)
    last = tokens[-1]
    if re.match(_HEADER, line):
        if last[0] != ":":
            yield _put(line, last, ":") if last[0] in (";", ".", ",") else _appended(line, ":")
    elif last[0] == ":":
        yield _put(line, last, "")
    yield from _comparisons(line, tokens)
    for pattern, right in _MISSPELT:
        if (changed := re.sub(pattern, right, line)) != line:  # type: ignore[call-overload]
            yield changed


def _comparisons(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """`==` for `=`, but never for the one that makes the line an assignment."""
    signs = [it for it in tokens if it[0] == "="]
    if re.match(r"\s*(if|elif|while|return|assert|and|or)\b", line):
        yield from (_put(line, it, "==") for it in signs)
        yield _TOKEN.sub(lambda it: "==" if it[0] == "=" else it[0], line)
    elif not re.match(r"\s*def\b", line):
        inner = [it for it in signs if it is not signs[0] or _is_open(line[: it.start()])]
        inner += [it for it in signs[:1] if re.search(r"\bif\b[^:]*$", line[: it.start()])]
        yield from (_put(line, it, "==") for it in inner)


def _quotes(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """With curly quotes straightened, or with a quote added, changed or escaped."""
    if any(it[0] != it[0].translate(_STRAIGHT) and len(it[0]) == 1 for it in tokens):
        # An apostrophe inside the text stays as it is, if the quotes round it can do without it.
        yield line.replace("\u201c", '"').replace("\u201d", '"')
        yield re.sub(r"(?<!\w)[\u2018\u2019]|[\u2018\u2019](?!\w)", "'", line)
        yield line.translate(_STRAIGHT)
    if open_quote := next((it for it in tokens if it[0] in ("'", '"')), None):
        quote, start = open_quote[0], open_quote.end()
        yield re.sub(r"(?<=\w)'(?=s\b|t\b|re\b|ll\b|ve\b)", r"\\'", line)
        code = line.rstrip()
        if other := re.search(r"""['"](?=[^'"]*$)""", code[start:]):
            yield f"{code[: start + other.start()]}{quote}{code[start + other.end() :]}"
        closing = len(code) - len(code.rstrip(")]:"))
        yield from (
            code[: len(code) - n] + quote + code[len(code) - n :] for n in range(closing, -1, -1)
        )
    for quote in "\"'" if len(line) <= _LONGEST_SEARCHED else "":
        if open_quote or len(re.findall(rf"(?<!\\){quote}", _code(line))) % 2:
            yield from (line[:at] + quote + line[at:] for at in _quote_places(line, quote))


def _quote_places(line: str, quote: str) -> list[int]:
    """Where text may start, from the left, and then where it may end, from the right."""
    if quote not in line:
        return []
    starts = r"[(\[{,=+*:] ?|\b(?:in|return|else|or|and|case) |^ *(?=\S)"
    places = [it.end() for it in re.finditer(starts, line)]
    places = [
        each for at in places for each in ([at + 1, at] if line[at : at + 1] == "f" else [at])
    ]
    ends = r"(?= [+*%=!]| (?:if|for|else|or|and|in|not)\b|[)\]},:.;]|(?<! )\+|$)"
    return places + [it.start() for it in re.finditer(ends, line.rstrip())][::-1]


def _brackets(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """With a stray bracket taken out or changed, or a missing one added."""
    waiting: list[str] = []
    for token in tokens:
        if token[0] in _CLOSERS:
            waiting.append(_CLOSERS[token[0]])
        elif token[0] in _CLOSERS.values():
            if not waiting or token[0] not in waiting:
                yield from (_put(line, token, it) for it in (*waiting[-1:], ""))
                return
            if token[0] != (closer := waiting.pop()):
                yield from (_put(line, token, it) for it in (closer + token[0], closer))
                yield from _closings(line, tokens[: tokens.index(token)], closer)
                return
    if not waiting:
        return
    closers = "".join(reversed(waiting))
    # In a test, `f(x > 1:` was far more likely `f(x) > 1:` than `f(x > 1):`.
    is_test = re.match(r"\s*(if|elif|while)\b", line)
    for token in tokens if is_test else ():
        is_call = re.search(r"\w[(\[]", before := line[: token.start()])
        if is_call and token[0] in ("<", ">", "<=", ">=", "==", "!=") and _is_open(before):
            yield f"{before.rstrip()}{closers[0]} {line[token.start() :]}"
    yield (
        _put(line, tokens[-1], f"{closers}:") if tokens[-1][0] == ":" else _appended(line, closers)
    )
    yield from _closings(line, tokens, closers[0])


def _closings(line: str, tokens: list[re.Match[str]], closer: str) -> Iterator[str]:
    """The bracket after each token in turn, from the right."""
    for token in reversed(tokens) if len(line) <= _LONGEST_SEARCHED else ():
        if token[0] != "," and _is_open(line[: token.end()]):
            yield _put(line, token, token[0] + closer)


def _is_open(start: str) -> bool:
    """Whether the start of a line leaves a bracket open."""
    before = [it[0] for it in _TOKEN.finditer(start)]
    return sum(it in _CLOSERS for it in before) > sum(it in _CLOSERS.values() for it in before)


def _empty_blocks(lines: list[str], blamed: int, above: list[int]) -> Iterator[dict[int, str]]:
    """`pass` for a block that was never written, so that the code below is not pulled into it."""
    is_the_end = not _code(lines[blamed]).strip()
    if not (above and _code(header := lines[above[-1]]).endswith(":")):
        return
    between, below = lines[above[-1] + 1 : blamed], lines[blamed]
    depth, is_a_function = len(_indent(header)), re.match(r"\s*def\b", header)
    has_a_placeholder = any(it.strip() and len(_indent(it)) > depth for it in between)
    is_another_part = re.match(r"\s*(elif|else|except|finally|if __name__)\b", below) or (
        re.match(r"\s*(def|class)\b", below) and not re.match(r"\s*class\b", header)
    )
    is_set_apart = between and (is_a_function or len(_indent(below)) < depth)
    is_its_body = is_a_function and re.match(r"return\b|[\"']", below)
    if is_the_end or is_another_part or ((has_a_placeholder or is_set_apart) and not is_its_body):
        yield {above[-1]: _appended(header, " pass")}


def _indentations(lines: list[str], blamed: int, above: list[int]) -> Iterator[dict[int, str]]:
    """Changes of indentation to try.

    Only where the level that was meant is plain, since a level decides what a program does.
    """
    for width in (4, 8, 2):
        tabbed = {at: it for at, it in enumerate(lines) if "\t" in _indent(it)}
        if tabbed:
            yield {at: _indent(it).expandtabs(width) + it.lstrip() for at, it in tabbed.items()}
    opens_a_block = above and _code(lines[above[-1]]).endswith(":")
    for at in [blamed, *above[-1:]]:
        earlier = [lines[n] for n in above if n < at]
        levels = dict.fromkeys(len(_indent(it)) for it in reversed(earlier))
        now = len(_indent(lines[at]))
        if opens_a_block and at == blamed:
            levels = {len(_indent(lines[above[-1]])) + 4: None}
        for level in sorted(levels, key=lambda it: abs(it - now))[:2]:
            if level != now and (opens_a_block or now not in levels or at == blamed):
                yield {at: " " * level + lines[at].lstrip()}


def _code(line: str) -> str:
    """The line without its comment."""
    ends = [it.end() for it in _TOKEN.finditer(line) if it[0][0] != "#"]
    return line[: max(ends, default=0)]


def _appended(line: str, text: str) -> str:
    """The line with text added at the end of its code, before any comment."""
    return _code(line) + text + line[len(_code(line)) :]


def _put(line: str, token: re.Match[str], text: str) -> str:
    """The line with text in place of a token."""
    return line[: token.start()] + text + line[token.end() :]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
