"""Guesses a value for a slot: from its clues, from its prompt or name, and from the source."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from harness.batch.search.trying import Placed, Trier
from harness.intake.trees import called_name
from harness.runner.observation import END_OF_INPUT_KEY

_NUMBERS = (7, 12, 3, 25, 4, 40, 9, 18, 5, 64, 85, 130)
FRACTIONS = (2.5, 12.75, 40.0, 0.5, 7.25, 98.6)
_WORDS = ("apple", "Level", "banana split", "The quick brown fox", "noon", "Route 66!", "camelCase")
_ODD = ("", "abc", "-3", "1.5")
# What to give, by a word in the prompt or the parameter's name.
_BY_WORD: dict[str, tuple[Any, ...]] = {
    "year": (1999, 2024, 2023, 1988),
    "month|day|hour": (3, 7, 11, 2),
    "name|who|player|owner|author": ("Ada", "Grace", "Linus"),
    "e?mail": ("ada@example.com", "grace@example.org"),
    "letter|char|character|ch": tuple("eatsonzqxj"),
    "word": ("apple", "level", "banana", "Python"),
    "text|sentence|phrase|message|line|string|title|password|s": _WORDS,
    "time": ("7:30", "12:45", "18:00", "9:05", "23:15"),
    "height": (1.75, 1.6, 1.82),
    "weight": (68, 54, 95),
    "price|cost|bill|rate|temperature|celsius|radius": (12.5, 40, 68, 7.25),
}
_DATE_PARTS = {"YYYY": "2024", "MM": "03", "DD": "14", "HH": "07"}
_NOT_INPUTS = ("print", "input", "exit", "open", "format", "write", "add_argument")


class Guesser:
    """Makes up inputs. A slot is the prompt, argument or parameter that takes one."""

    def __init__(self, trier: Trier) -> None:
        self._trier = trier
        self._chance = trier.chance

    def key(self, slot: str, first_draw: float | None, is_odd: bool = False) -> str:
        """A line to type, or an argument. An odd one is likely to be refused."""
        chance, clues = self._chance, self._trier.clues[slot]
        if is_odd:
            return chance.choice(_ODD)
        clue = self.clue(slot, first_draw, clues.is_number)
        if clue is not None and chance.random() < 0.5:
            return str(clue)
        if (shown := list(_shown_in(clues.question))) and chance.random() < 0.7:
            return chance.choice(shown)
        usual = usual_for(clues.question)
        if clues.separators and not any(clues.separators[0] in str(it) for it in usual):
            count = chance.choice((2, 2, 3, 3, 5))
            words = [] if clues.is_read_in_parts else [it for it in usual if isinstance(it, str)]
            parts = self._phrase(words) if words else self._parts(count)
            return chance.choice(clues.separators).join(parts)
        if clues.is_fraction and chance.random() < 0.3:
            return str(chance.choice(FRACTIONS))
        if clues.is_number:
            return str(self.number(slot, [it for it in usual if not isinstance(it, str)]))
        if self._trier.files and re.search("(?i)file|path|^argument", clues.question or slot):
            usual = (*(it.rpartition("/")[2] for it in self._trier.files), "out.txt")
        if usual and usual is not _WORDS:
            return str(chance.choice(usual))
        return self.text() if usual or chance.random() < 0.7 else str(self.number(slot))

    def clue(self, slot: str, first_draw: float | None, is_number: bool) -> Any:
        """A value that the slot's inputs are compared with, or one beside it. None if unknown."""
        clues = self._trier.clues[slot]
        limits = [it for it in clues.near if is_number and not isinstance(it, str)]
        near = [round(it + step, 6) for it in limits for step in (0, 1, -1)]
        kinds = [it for it in (*clues.sought(first_draw), near) if it]
        return self._chance.choice(self._chance.choice(kinds)) if kinds else None

    def number(self, slot: str, usual: Sequence[Any] = ()) -> Any:
        """A number for a slot: one of `usual`, or one near a number in the source."""
        chance, largest = self._chance, self._trier.clues[slot].largest
        number = chance.choice(usual or _NUMBERS)
        if self._numbers and chance.random() < 0.35:
            number = chance.choice(self._numbers) * chance.choice((1, 1, 3, 5))
            number = round(number + chance.choice((0, 0, 0, 1, -1)), 6)
        elif not usual and chance.random() < 0.15:  # as when it picks one of a short list
            number = chance.randint(1, 2)
        return number if number <= largest else chance.randint(2, 12)

    def text(self) -> str:
        """Some words: the source's own, or ordinary ones."""
        chance = self._chance
        if self.texts and chance.random() < 0.5:
            return chance.choice(self.texts) + chance.choice(("", "", "", " apple"))
        return chance.choice(_WORDS)

    def is_odd(self, placed: Placed) -> bool:
        """Whether it is empty, negative, of the wrong kind, or none of the options."""
        slot, value = placed
        clues = self._trier.clues[slot]
        sought = {it for values in clues.sought() for it in values}
        shown = {*_shown_in(clues.question)}
        if str(value) in map(str, (*sought, *shown, *usual_for(clues.question), END_OF_INPUT_KEY)):
            return False
        if clues.is_fraction and re.fullmatch(r"\d+\.\d+", str(value)):
            return False
        if value in (*_ODD, [], (), {}) or re.match(r"-\d", str(value)):
            return True
        if not isinstance(value, str) or clues.separators:
            return False
        if clues.is_number:
            return not re.fullmatch(r"\d+(\.\d+)?", value)
        return len(sought) > 1 or len(shown) > 1

    @cached_property
    def texts(self) -> list[str]:
        """The short strings that the source has for anything but showing."""
        return [it for it in self._constants if isinstance(it, str) and _could_be_typed(it)]

    @cached_property
    def _numbers(self) -> list[float]:
        return [it for it in self._constants if type(it) in (int, float) and 1 < it < 10_000]

    @cached_property
    def _constants(self) -> list[Any]:
        nodes = self._trier.nodes
        shown = {part for node in nodes if _is_for_showing(node) for part in ast.walk(node)}
        constants = (it for it in nodes if isinstance(it, ast.Constant))
        kept = (it.value for it in constants if not (it in shown and isinstance(it.value, str)))
        return list(dict.fromkeys(kept))

    def _phrase(self, words: list[str]) -> list[str]:
        """Two or three of these words, of which the last may be in lower case."""
        *first, last = self._chance.sample(words, min(len(words), self._chance.randint(2, 3)))
        return [*first, self._chance.choice((last, last.lower()))]

    def _parts(self, count: int) -> list[str]:
        """Numbers, words, or numbers with one word of the source's, as a sum or a command has."""
        if self._chance.random() < 0.2:
            return [self._chance.choice(_WORDS).split()[0] for _ in range(count)]
        parts = [str(self._chance.choice((*_NUMBERS[:9], 0, 1))) for _ in range(count)]
        if self.texts and self._chance.random() < 0.6:
            parts[self._chance.randrange(2)] = self._chance.choice(self.texts)
        return parts


def usual_for(question: str) -> tuple[Any, ...]:
    """The usual values for a prompt or a parameter's name, if its words say what it wants."""
    words = re.findall(r"[a-z']+", question.lower())[::-1]
    found = (it for word in words for kind, it in _BY_WORD.items() if re.fullmatch(kind, word))
    return next(found, ())


def _shown_in(question: str) -> Iterator[str]:
    """The answers that a prompt spells out."""
    for options in re.findall(r"[(\[](\w+(?:/\w+)+|[YMDH:/.-]{5,})[)\]]", question):
        filled = re.sub("|".join(_DATE_PARTS), lambda it: _DATE_PARTS[it[0]], options)
        yield from [filled] if filled != options else options.split("/")
    yield from re.findall(r"(?:e\.g\.|such as|like),? ['\"]?([^)'\"]*\w)", question)


def _is_for_showing(node: ast.AST) -> bool:
    """Whether the strings under a node are messages, and so no likely input."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_message = isinstance(node, ast.JoinedStr | ast.Raise)
    return is_docstring or is_message or called_name(node) in _NOT_INPUTS


def _could_be_typed(text: str) -> bool:
    return (
        0 < len(text.strip()) <= 30
        and text.isprintable()
        and text.count(" ") < 2
        and "__" not in text
    )
