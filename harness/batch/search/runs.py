"""Finds whole runs of a reference, by giving it arguments and answering its prompts."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from harness.batch.inputs import Input
from harness.batch.search.choosing import covering, differing, size
from harness.batch.search.fractional_keys import over_fractional_limits
from harness.batch.search.guesses import Guesser
from harness.batch.search.probe import REPEATS
from harness.batch.search.trying import Feature, Player, Trier, Try
from harness.intake.trees import called_name
from harness.runner.observation import END_OF_INPUT_KEY, Text

_TRIES, _TRIES_WITH_NOTHING_NEW, _TRIES_WITHOUT_INPUT = 400, 120, 10
MOST_HANGS = 3  # each takes a second, so a search that meets this many stops
_MOST_USUAL, _MOST_ODD, _LEAST = 7, 3, 3
_MOST_OVER_LIMITS = 4
_MOST_ARGUMENTS = 4


class RunSearch:
    """Searches for the arguments and keys that take a program through all that it does."""

    def __init__(self, trier: Trier, guesser: Guesser) -> None:
        self._trier = trier
        self._guesser = guesser
        self._unfinished: list[Try] = []
        self._ends_input = trier.mentions("EOFError", "stdin", "fileinput")
        declared = (it for it in trier.nodes if called_name(it) == "add_argument")
        names = (
            getattr(it, "value", None) for call in declared for it in ast.iter_child_nodes(call)
        )
        self._options = [it for it in names if isinstance(it, str) and it.startswith("-")]
        self._takes_arguments = trier.mentions("argv", "argparse")

    def search(self, starts: list[Input]) -> list[Try]:
        """Each different run that ended well. `starts` are inputs to try, and to go on from."""
        trier, found, seen = self._trier, dict[Input, Try](), set[Feature]()
        leads, hangs, last_new = list(starts), 0, 0
        for number in range(_TRIES):
            given = starts[number] if number < len(starts) else self._next(leads)
            tried = trier.run(given, self.player(given.first_draw))
            hangs += tried.hung
            if tried.run.ended_well and not tried.run.denied:
                tried = self._with_files_named(tried)
                found.setdefault(tried.input, tried)
            elif tried.run.ending.kind == "stopped":
                self._unfinished.append(tried)
            if tried.input in found and not (features := self.features(tried)) <= seen:
                seen, last_new = seen | features, number
                leads.append(replace(given, keys=tried.input.keys))
            takes_input = tried.run.prompts or self._takes_arguments
            patience = _TRIES_WITH_NOTHING_NEW if takes_input else _TRIES_WITHOUT_INPUT
            is_spent = (
                found or self._unfinished or not takes_input
            ) and number > last_new + patience
            if is_spent or hangs >= MOST_HANGS:
                break
        return list(found.values())

    def unfinished(self) -> list[Try]:
        """The first few keys of runs that never came to an end."""
        inputs = (replace(it.input, keys=it.input.keys[:_LEAST]) for it in self._unfinished[-10:])
        tries = (self._with_files_named(self._trier.run(it)) for it in inputs)
        return differing([it for it in tries if not self._is_odd(it)], [], _LEAST)

    def choose(self, found: list[Try]) -> tuple[list[Try], list[Try]]:
        """A few usual runs, and a few that show how odd inputs are dealt with."""
        usual = [each for each in found if not self._is_odd(each)]
        odd = [each for each in found if self._is_odd(each)]
        kept = self._shortened(covering(usual, self.features, [], _MOST_USUAL), [])
        kept += differing(usual, kept, _LEAST)
        kept.sort(key=lambda it: -len(it.branches))
        kept += over_fractional_limits(self._trier, kept)[:_MOST_OVER_LIMITS]
        # A program that takes one refused key could use the rest to answer the next prompt.
        single = [it for it in odd if len(self._odd_slots(it)) < 2]
        chosen = covering(single, self.features, kept, _MOST_ODD)
        chosen += covering(odd, self.features, kept + chosen, _MOST_ODD - len(chosen))
        chosen = self._shortened(chosen, kept)
        odd = chosen + self._with_a_negative_number(single, kept, chosen)
        kept, odd = ([self._insisting(it) for it in tries] for tries in (kept, odd))
        return kept, odd + self._with_an_argument_too_many(kept, odd)

    def features(self, tried: Try) -> frozenset[Feature]:
        """What a run shows: its branches, boundaries, status, first draw and options.

        An odd input counts only where the reference has a branch for it.
        """
        ending = {("0:0", f"status {tried.run.ending.status}")}
        if self._is_odd(tried):
            branches = frozenset(it for it in tried.branches if it[1] not in REPEATS)
            return branches | ending | {("0:0", it) for it in self._refused_negatives(tried)}
        draws = {("0:0", f"draw {it}") for it in tried.input.draws[:1]}
        options = {("0:0", it) for it in tried.input.args if it in self._options}
        numbers = {("0:0", it) for it in self._about_numbers(tried)}
        return tried.branches | tried.boundaries | ending | draws | options | numbers

    def _refused_negatives(self, tried: Try) -> Iterator[str]:
        """A limit of 0 has a branch for 0 itself, which a negative number takes too."""
        for (slot, key), (following, _) in pairwise(tried.placed):
            if slot == following and key == "-1" and 0 in self._trier.clues[slot].near:
                yield f"a negative number for {slot}"

    def _about_numbers(self, tried: Try) -> Iterator[str]:
        """What its numbers show though no branch does: a fraction, or an extreme among others."""
        given: defaultdict[str, list[float]] = defaultdict(list)
        for slot, key in tried.placed:
            if self._trier.clues[slot].is_number and re.fullmatch(r"\d+(\.\d+)?", key):
                given[slot].append(float(key))
        for slot, numbers in given.items():
            if not all(map(float.is_integer, numbers)):
                yield f"a fraction for {slot}"
            for extreme in (min, max):
                if extreme(numbers) not in (numbers[0], numbers[-1]):
                    yield f"the {extreme.__name__} of {slot} is at neither end"

    def player(self, first_draw: float) -> Player:
        """A function that answers prompts, each time in a new random style.

        One with its own style. It may keep to one site's values, such as a secret's letters.
        """
        chance, clues, typed = self._trier.chance, self._trier.clues, list[str]()
        oddness, focus = chance.choice((0, 0, 0, 0.3)), chance.choice((0, 0, 0.5, 1))
        site, length = chance.randrange(1000), chance.choice((1, 2, 3, 3, 5, 8))

        def answer(slot: str) -> str:
            sites = clues[slot].sought(first_draw) or [[]]
            left = [it for it in map(str, sites[site % len(sites)]) if it not in typed]
            if self._ends_input and len(typed) >= length:
                key = END_OF_INPUT_KEY
            elif left and chance.random() < focus:
                key = chance.choice(left)
            else:
                key = self._guesser.key(slot, first_draw, chance.random() < oddness)
            typed.append(key)
            return key

        return answer

    def _next(self, leads: list[Input]) -> Input:
        """A changed copy of an input that showed something new, or else a fresh one."""
        chance = self._trier.chance
        if leads and chance.random() < 0.4:
            lead = chance.choice(leads)
            if lead.keys or not lead.args:
                keys = lead.keys[: chance.randint(0, max(0, len(lead.keys) - 1))]
                return replace(lead, keys=keys, draws=lead.draws or self._trier.draws[0])
            at = chance.randrange(len(lead.args))
            return replace(lead, args=(*lead.args[:at], self._argument(at), *lead.args[at + 1 :]))
        args = self._arguments() if self._takes_arguments else ()
        return Input(args, tuple(self._trier.files), chance.choice(self._trier.draws))

    def _arguments(self) -> tuple[str, ...]:
        chance = self._trier.chance
        args = tuple(map(self._argument, range(chance.randint(0, _MOST_ARGUMENTS))))
        if self._options and chance.random() < 0.5:
            value = (str(self._guesser.number("option")),) * chance.randrange(2)
            args += (chance.choice(self._options), *value)
        return args

    def _argument(self, at: int) -> str:
        return self._guesser.key(f"argument {at}", None, self._trier.chance.random() < 0.1)

    def _with_files_named(self, tried: Try) -> Try:
        """The try with only the files that it, or the source, names."""
        given = tried.input
        named = (it for it in given.files if it.rpartition("/")[2] in (*given.args, *given.keys))
        files = tuple(dict.fromkeys((*self._trier.named_files, *named)))
        return replace(tried, input=replace(given, files=files))

    def _is_odd(self, tried: Try) -> bool:
        repeats = len({*tried.input.args}) < len(tried.input.args)
        return (
            repeats or bool(tried.run.ending.status) or any(map(self._guesser.is_odd, tried.placed))
        )

    def _odd_slots(self, tried: Try) -> set[str]:
        return {it[0] for it in tried.placed if self._guesser.is_odd(it)}

    def _insisting(self, tried: Try) -> Try:
        """With a key typed twice where that is refused twice, since `if` is no `while`."""
        typed = enumerate(pairwise(tried.placed[len(tried.input.args) :]))
        asked_again = {slot: at for at, ((slot, _), (then, _)) in typed if slot == then}
        for at in sorted(asked_again.values(), reverse=True):
            keys = (*tried.input.keys[: at + 1], *tried.input.keys[at:])
            again = self._trier.run(replace(tried.input, keys=keys))
            if again.input.keys == keys and _gist(again) == _gist(tried):
                tried = again
        return tried

    def _with_a_negative_number(
        self, found: list[Try], usual: list[Try], odd: list[Try]
    ) -> list[Try]:
        """A run with one, if none has one though the reference has a branch for it.

        Another odd key may take that branch too, as where a word is read as -1.
        """

        def has_one(tried: Try) -> bool:
            negative = (slot for slot, key in tried.placed if re.fullmatch(r"-\d+", key))
            return any(0 in self._trier.clues[slot].near for slot in negative)

        seen = {branch for it in usual for branch in it.branches}
        own = [it for it in found if has_one(it) and not it.branches <= seen]
        return [] if any(map(has_one, odd)) else sorted(own, key=size)[:1]

    def _with_an_argument_too_many(self, usual: list[Try], odd: list[Try]) -> list[Try]:
        """A run that would work but for that, if the reference refuses it."""
        if not (longest := max(usual, key=lambda it: len(it.input.args), default=None)):
            return []
        given = replace(longest.input, args=(*longest.input.args, "extra"))
        if not longest.input.args or any(it.input.args == given.args for it in odd):
            return []
        tried = self._trier.run(given)
        return [tried] if tried.run.ending.kind == "exited" and tried.run.ending.status else []

    def _shortened(self, chosen: list[Try], kept: list[Try]) -> list[Try]:
        """Each without the keys that its own features do not need."""
        seen = {feature for each in kept for feature in self.features(each)}
        shortened = []
        for tried in chosen:
            if not (own := self.features(tried) - seen):
                continue
            for at in reversed(range(len(tried.input.keys))):
                keys = tried.input.keys
                less = self._trier.run(replace(tried.input, keys=keys[:at] + keys[at + 1 :]))
                is_alike = own <= self.features(less) and self._is_odd(less) == self._is_odd(tried)
                if less.run.ended_well and is_alike and size(less) < size(tried):
                    tried = less
            seen |= self.features(tried)
            shortened.append(tried)
        return shortened


def _gist(tried: Try) -> object:
    """How it ended and what it printed, however often."""
    run = tried.run
    lines = "".join(it.text for it in run.events if isinstance(it, Text)).split("\n")
    return run.ending.kind, run.ending.status, run.files, {*lines}
