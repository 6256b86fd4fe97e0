"""Finds the wording with which the reference prints a sample's runs, and replays them with it."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.judge.adapting import blanks_in, constants_in, messages_of, read_apart_from_prints
from harness.judge.spec import Spec, read_source
from harness.judge.subject import Conditions
from harness.judge.variation import Message
from harness.sample.lines import SampleLine, SampleRun
from harness.sample.placing import Expected, Placed, placed
from harness.sample.replay import differences, lines_of, replayed, reworded
from harness.sample.slots import marker, slot_of
from harness.sample.templates import learnt
from harness.text import spaced


@dataclass(frozen=True)
class Fit:
    """A wording that was learnt from a sample, and how far the reference then agrees with it."""

    wording: dict[str, str]  # what the sample says; "" for a message that it does without
    unseen: list[str]  # the messages that none of its runs shows for certain
    inconsistent: list[str]  # those that it shows, but not always in the same words
    unplaced: list[SampleLine]  # its lines that the reference does not print
    missing: list[SampleLine]  # the reference's lines that it lacks
    figures: dict[str, list[str]]  # by message, new numbers that are taken to be part of its words

    @property
    def is_proved(self) -> bool:
        return not (self.unplaced or self.missing)

    @property
    def doubts(self) -> tuple[int, int]:
        """For ranking fits: the lines that disagree, and then the numbers taken for words."""
        return len(self.unplaced + self.missing), sum(map(len, self.figures.values()))


def best_fit(
    spec: Spec, runs: Sequence[SampleRun], clues: Mapping[str, str], conditions: Conditions
) -> Fit:
    """The wording that explains most of the sample.

    A message that the reference prints only on request is brought in only if that helps.
    """
    expected, unused = _expected(spec, clues)
    best = _fit(spec, runs, expected, unused, conditions)
    for name in [it for it in expected.texts if it in unused]:
        if any(best.doubts):
            tried = _fit(spec, runs, expected, unused - {name}, conditions)
            if tried.doubts < best.doubts and tried.wording.get(name):
                best, unused = tried, unused - {name}
    return best


def _expected(spec: Spec, clues: Mapping[str, str]) -> tuple[Expected, set[str]]:
    """What is known of each message, and those that the reference prints only if given."""
    rubric = spec.rubric
    tree = ast.parse(read_source(spec.loaded, "reference", rubric.reference))
    own = {name: str(it.value) for name, it in constants_in(tree).items() if name in spec.wording}
    optional = {it.when for it in rubric.edits} & spec.wording.keys() - own.keys()
    texts = {
        it: text or own.get(it, "") for it, text in spec.wording.items() if it in {*own, *optional}
    }
    about = {name: rubric.messages.get(name, Message()) for name in texts}
    needed = {
        it: (blanks_in(own.get(it, "")) or set()) - {*about[it].optional_blanks} for it in texts
    }
    blanks = {it: [*about[it].optional_blanks, *sorted(needed[it])] for it in texts}
    read = read_apart_from_prints(tree, own)
    required = {it for it in own if about[it].required or it in read}
    return Expected(texts, blanks, needed, required, clues), optional


def _fit(
    spec: Spec,
    runs: Sequence[SampleRun],
    expected: Expected,
    unused: set[str],
    conditions: Conditions,
) -> Fit:
    """Plays the runs with markers, learns each message from its lines, and replays with those."""
    absent = dict.fromkeys(unused, "")
    markers = {name: marker(name, expected.blanks[name]) for name in expected.texts}
    probes = replayed(spec, reworded(spec, markers | absent), runs, conditions)
    uses = placed(
        [
            (run.lines, list(map(slot_of, lines_of(it))), it.ended_well)
            for run, it in zip(runs, probes, strict=True)
        ],
        expected,
    )
    found = learnt(uses, expected)
    has_blank_lines = any(it.blanks_above for run in runs for it in run.lines[1:])
    texts = {
        name: found.texts[name] if has_blank_lines else _laid_out(found.texts[name], model)
        for name, model in expected.texts.items()
        if name in found.texts
    }
    texts |= {name: "" for name in absent if spec.wording[name]}
    loaded = reworded(spec, absent | texts)
    proofs = replayed(spec, loaded, runs, conditions)
    wrong = [it for run, proof in zip(runs, proofs, strict=True) for it in differences(run, proof)]
    unplaced, missing = ([line for pair in wrong for line in pair[side]] for side in (0, 1))
    inconsistent = _inconsistent(uses, texts, unplaced)
    printed = [name for name, text in messages_of(loaded.rubric).items() if text]
    figures = {name: it for name, text in texts.items() if (it := _figures(text, spec.reference))}
    # One use cannot tell a fixed number from one that counts.
    once = {it for it in figures if sum(slot.message == it for slot, _ in uses) < 2}
    sure = texts.keys() - found.unsure - once
    unseen = [it for it in printed if it not in sure and it not in inconsistent]
    return Fit(texts, unseen, inconsistent, unplaced, missing, figures)


def _laid_out(text: str, model: str) -> str:
    """A learnt message, with the blank lines that its `model` has above it.

    A sample that has lost its blank lines takes them from the assignment's present wording.
    """
    if spaced(text) == spaced(model):
        return model
    return text and model[: len(model) - len(model.lstrip("\n"))] + text


def _inconsistent(
    uses: list[Placed], texts: Mapping[str, str], unplaced: list[SampleLine]
) -> list[str]:
    """The messages whose learnt text is wrong for one of their uses."""
    numbers = {it.number for it in unplaced}
    names = (
        slot.message
        for slot, lines in uses
        if any(it.number in numbers for it in lines)
        or (not lines and texts.get(slot.message, True))
    )
    return list(dict.fromkeys(names))


def _figures(text: str, reference: str) -> list[str]:
    """The numbers in a text that are not constants of the reference."""
    known = {str(it.value) for it in constants_in(ast.parse(reference)).values()}
    return [it for it in re.findall(r"\d+", text) if it not in known]
