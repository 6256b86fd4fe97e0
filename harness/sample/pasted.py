"""Undoes what a document does to a program's output: typography, page breaks and wrapping."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from harness.errors import UsageError
from harness.sample.lines import SampleLine, is_prose, is_wrapped, likeness, shape_of
from harness.text import spaced, without_escapes
from harness.text_files import read_text

_MOST_LINES = 3000
_LONGEST_LINE = 2000
_DOCUMENTS = {"PK\x03\x04": "Word", "%PDF": "PDF", "{\\rtf": "RTF", "\xd0\xcf\x11\xe0": "Word"}
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\0\u00ad\u200b\u200e\u200f\ufeff", "")
    | {"\uf04a": ":)"}  # Word's smiley, in the Wingdings font
)
_COMPATIBLE = re.compile("[\u00a0\u2000-\u200a\u202f\u2026\ufb00-\ufb06]")  # spaces and ligatures
# What a word processor's sign may have been typed as, the likeliest first.
_TYPED_AS = {
    "\u2013": ("-", "--"),
    "\u2014": ("--", "-", "---"),
    "\uf0e0": ("-->", "->"),
    "\u2192": ("\u2192", "->", "-->"),
    "\u263a": ("\u263a", ":)"),
}
_MOST_SIGNS = 4  # in a line, for every reading of them to be tried
_PAGE_NUMBER = re.compile(
    r"(?<!\S)(?:page \d{1,3}(?: ?(?:of|/) ?\d{1,3})?|\d{1,3} \| ?p ?a ?g ?e"
    r"|(?P<page>\d{1,3}) of (?P<pages>\d{1,3}))(?!\S)",
    re.IGNORECASE,
)
_SET_APART = re.compile(r"(?i)\S(\t| {3}| [-|] )\s*page \d|page \d[\d of/]*(\t| {3}| [-|] )\s*\S")
_BARE_PAGE_NUMBER = re.compile(r"(- ?)?\d{1,3}(?(1) ?-|( ?/ ?\d{1,3})?)")
_A_TALLY = re.compile(r"\b(won|lost|win|game|round)s? \d+ of", re.IGNORECASE)  # "won 3 of 12"
_ABOUT_THE_COURSE = re.compile(
    r"(?i:assignment|semester|universit|college|school of|coursework|copyright)|©"
    r"|\b[A-Z]{2,4} ?\d{3,5}"
)
_ANSWERED = re.compile(r"[?:>] ?[^\W\d]\w*$")
_HEADING = re.compile(
    r"\W*((sample|example)\b|(test|run|session|output|case)( \w+)? #?\d+\b)"
    r"|(```|>>> *$|\S*[$%] ?(python|py |$)|=+ ?RESTART|(PS )?[A-Z]:\\|Process finished)",
    re.IGNORECASE,
)


def read(file: Path, known: Collection[str]) -> tuple[list[SampleLine], list[SampleLine]]:
    """The lines that a program may have printed, and those that are the document's own.

    `known` has lines that the assignment already expects.
    """
    text = read_text(file)
    for start in filter(text.startswith, _DOCUMENTS):
        raise UsageError(
            f"{file} is a {_DOCUMENTS[start]} file. Paste its sample into a .txt file."
        )
    rows = without_escapes(text).replace("\v", "\n").split("\n")
    if len(rows) > _MOST_LINES or max(map(len, rows)) > _LONGEST_LINE:
        raise UsageError(
            f"{file} is too long for a sample. The limit is {_MOST_LINES} lines, each of "
            f"{_LONGEST_LINE} characters."
        )
    rows = [_as_typed(row, known) for row in rows]
    kept, near = _without_pages(rows)
    documents_own = [
        SampleLine(number, row.replace(text.strip(), "").strip())
        for number, (row, text) in enumerate(zip(rows, kept, strict=True), 1)
        if spaced(row) != spaced(text)
    ]
    lines = [replace(it, may_be_a_header=it.number in near) for it in _lines(rows, kept)]
    headings = [it for it in lines if _HEADING.match(it.text.strip())]
    output = _unwrapped(_single_spaced(_without(lines, headings)), known)
    return output, documents_own + headings


def _as_typed(row: str, known: Collection[str]) -> str:
    """A row with a word processor's signs turned back into what was probably typed."""
    row = _COMPATIBLE.sub(lambda it: unicodedata.normalize("NFKC", it[0]), row.translate(_PLAIN))
    pieces = [_TYPED_AS.get(it, (it,)) for it in row]
    likeliest = "".join(it[0] for it in pieces)
    if not 0 < sum(len(it) > 1 for it in pieces) <= _MOST_SIGNS:
        return likeliest
    model = max(known, key=lambda it: likeness(likeliest, it), default="")
    if likeness(likeliest, model) < 0.6:
        return likeliest
    return max(map("".join, product(*pieces)), key=lambda it: likeness(it, model))


def _without_pages(rows: list[str]) -> tuple[list[str], set[int]]:
    """Empties each page number, and what is plainly a header or a footer beside it.

    Also gives the numbers of the other lines that are only ever found beside one.
    """
    alone = (_PAGE_NUMBER.fullmatch(row.strip()) for row in rows)
    lengths = {it["pages"] for it in alone if it}
    kept = [_without_page_number(row, lengths) for row in rows]
    filled = [at for at, row in enumerate(kept) if row.strip()]
    breaks = [bisect_left(filled, at) for at, row in enumerate(rows) if kept[at] != row]
    near = {at for it in breaks for at in filled[max(0, it - 2) : it + 3]}
    elsewhere = {shape_of(kept[at]) for at in filled if at not in near}
    near = {at for at in near if shape_of(kept[at]) not in elsewhere}
    for at in near:
        if _ABOUT_THE_COURSE.search(kept[at]) or _SET_APART.search(rows[at]):
            kept[at] = ""
    return kept, {at + 1 for at in near}


def _without_page_number(row: str, lengths: Collection[str]) -> str:
    """A row with any page number taken out.

    `lengths` has the document's number of pages, where a row gives it with nothing else.
    """
    if _PAGE_NUMBER.fullmatch(row.strip()) or _BARE_PAGE_NUMBER.fullmatch(row.strip()):
        return ""

    def unless_output(found: re.Match[str]) -> str:
        if not (pages := found["pages"]):
            return ""
        is_likely = pages in lengths or int(pages) >= max(10, int(found["page"]))
        return "" if is_likely and not _A_TALLY.search(row) else found[0]

    shorter = _PAGE_NUMBER.sub(unless_output, row.replace("\f", ""))
    return row if shorter == row else shorter.strip()


def _lines(rows: list[str], kept: list[str]) -> Iterator[SampleLine]:
    """The rows that have text. Blank rows round a page break are not counted above a line."""
    blanks, is_at_a_break = 0, False
    for number, (row, text) in enumerate(zip(rows, kept, strict=True), 1):
        if text.strip():
            yield SampleLine(number, text.expandtabs().rstrip(), None, blanks * (not is_at_a_break))
            blanks, is_at_a_break = 0, False
        else:
            blanks, is_at_a_break = blanks + 1, is_at_a_break or row != text


def _without(lines: list[SampleLine], headings: list[SampleLine]) -> list[SampleLine]:
    """The lines that are not headings, each marked if it comes just after one."""
    starts = {it.number for it in headings if "cont" not in it.text.lower()}
    return [
        replace(line, follows_heading=at > 0 and lines[at - 1].number in starts)
        for at, line in enumerate(lines)
        if line not in headings
    ]


def _single_spaced(lines: list[SampleLine]) -> list[SampleLine]:
    """Takes out the blank line that pasting puts after each line that was a paragraph."""
    if sum(it.blanks_above > 0 for it in lines[1:]) < 0.9 * len(lines[1:]):
        return lines
    return [replace(it, blanks_above=max(0, it.blanks_above - 1) // 2) for it in lines]


def _unwrapped(lines: list[SampleLine], known: Collection[str]) -> list[SampleLine]:
    """Joins two lines where they make one that is known, or that stands whole elsewhere.

    So it does with a question that runs on. Other messages are joined once they are placed.
    """
    whole = {*map(shape_of, known), *(it.shape for it in lines)}
    width = max((len(it.text) for it in lines if not is_prose(it)), default=0)
    joined = lines[:1]
    for line in lines[1:]:
        both = replace(joined[-1], text=f"{joined[-1].text} {line.text.strip()}")
        without_a_key = both.shape.rpartition(" ")[0] if " " in line.shape else None
        is_asked = _ANSWERED.search(line.text) and not re.search(r"\d", before := joined[-1].text)
        if {both.shape, without_a_key} & whole or (is_asked and is_wrapped(before, line, width)):
            joined[-1] = both
        else:
            joined.append(line)
    return joined
