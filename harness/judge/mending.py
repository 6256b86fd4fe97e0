"""Mends a program's slips and interfaces, as a tutor would, so that each is charged once.

A slip is always mended if it can be. Any other mend is tried, and kept only if the program then
loses no more marks than it did, with the mend's own price counted.
"""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice

from harness.intake.program import Code
from harness.intake.trees import called_name
from harness.judge import lookalikes, prices
from harness.judge.marking import Marker
from harness.judge.mended import Mended
from harness.judge.mends import calls, classes, edits, interfaces, statements
from harness.judge.mends.interfaces import Proposal
from harness.judge.slips import without_slips
from harness.judge.subject import Subject
from harness.judge.verdicts import mend_verdict
from harness.results import Explanation, Place

_MOST_TRIALS = 30
_MOST_RENAMINGS = 6
_MOST_MENDS_OF_A_FUNCTION = 3


@dataclass(frozen=True)
class _Trial:
    proposal: Proposal
    mended: Mended
    is_certain: bool  # that it is what was meant


class Mender:
    def __init__(self, subject: Subject) -> None:
        """`subject` is the program as handed in."""
        self._original = subject
        self._spec = subject.spec
        self._python = subject.conditions.sandbox.interpreter.parser
        self._trials = _MOST_TRIALS
        self._open = ExitStack()

    def mark(self) -> Marker:
        """The verdicts on the mended program. The caller closes the marker's subject."""
        with self._open:
            readings = list(without_slips(self._original))
            marked = [(each, self._marked(each)) for each in readings]
            mended, marker = min(marked, key=lambda it: it[1].lost())
            for name in self._spec.classes:
                mended, marker = self._with_class_name(mended, marker, name)
            mended, marker = self._with_calls_respelt(mended, marker)
            for name in self._spec.functions:
                mended, marker = self._with_interface(mended, marker, name)
            mended, marker = self._without_a_blocking_crash(mended, marker)
            return self._without_test_calls(mended, marker)

    def _marked(self, mended: Mended) -> Marker:
        """Its subject is closed when the mending ends, and starts again if it is needed."""
        marker = Marker(mended.subject(self._original), mends=mended.mends)
        if marker.subject is not self._original:
            self._open.callback(marker.subject.close)
        marker.judge_all()
        return marker

    def _with_class_name(self, mended: Mended, marker: Marker, name: str) -> tuple[Mended, Marker]:
        """A spare class or method is given the name of a missing one, if that does better."""
        found = classes.proposals(self._spec, mended.code, name) if marker.lost_by(name) else ()
        for proposal in islice(found, _MOST_RENAMINGS):
            trial = self._applied(mended, proposal, name)
            other = self._marked(trial) if trial else marker
            if trial and other.lost() < marker.lost() and other.met() > marker.met():
                return trial, other
        return mended, marker

    def _with_calls_respelt(self, mended: Mended, marker: Marker) -> tuple[Mended, Marker]:
        """They are mended together, since one such call may hide what mending another gains."""
        trial = mended
        for _ in self._spec.functions if marker.lost() else ():
            name, proposal = next(calls.respellings(self._spec, trial.code), ("", None))
            if not (proposal and (respelt := self._applied(trial, proposal, name))):
                break
            trial = respelt
        other = marker if trial is mended else self._marked(trial)
        is_better = other.lost() <= marker.lost() and other.met() > marker.met()
        return (trial, other) if is_better else (mended, marker)

    def _with_interface(self, mended: Mended, marker: Marker, name: str) -> tuple[Mended, Marker]:
        """A mend that suits the function is kept only if it suits the whole program too."""
        for _ in range(_MOST_MENDS_OF_A_FUNCTION):
            if not (marker.lost_by(name) and (found := self._best_mend(mended, marker, name))):
                break
            trial, whole = found.mended, self._marked(found.mended)
            fallback = found.proposal.fallback if whole.lost() > whole.lost_by(name) else None
            if fallback and (bolder := self._applied(mended, fallback, name)):
                other = self._marked(bolder)
                # The fallback changes what the program does, so it has to leave no doubt.
                is_sure = not other.unmet(name) or self._names_agree(bolder, name)
                if is_sure and other.lost() < whole.lost():
                    trial, whole = bolder, other
            if whole.lost() > marker.lost() and not found.is_certain:
                break
            mended, marker = trial, whole
        return mended, marker

    def _names_agree(self, mended: Mended, name: str) -> bool:
        """Whether the parameters now have the reference's names, in its order."""
        _, own = mended.code.functions.get(name, (None, None))
        wanted = [it.arg for it in self._spec.functions[name].args.args]
        return own is not None and [it.arg for it in own.args.args] == wanted

    def _best_mend(self, mended: Mended, marker: Marker, name: str) -> _Trial | None:
        best, lost = None, marker.lost_by(name)
        for proposal, is_certain in self._proposals(mended, marker.subject, name):
            if self._trials <= 0 or not (trial := self._applied(mended, proposal, name)):
                continue
            if is_certain:
                return _Trial(proposal, trial, is_certain=True)
            self._trials -= 1
            with closing(trial.subject(self._original)) as subject:
                subject.noted.add_faulty(marker.subject.noted.faulty - {name})
                part = Marker(subject, mends=trial.mends, only=name)
                part.judge_all()
            # Where the function meets no more than it did, the mend has shown nothing.
            cost = part.lost_by(name)
            is_better = cost < lost or (cost == lost and best is None)
            if is_better and part.met(name) > marker.met(name):
                best, lost = _Trial(proposal, trial, is_certain=False), cost
                if not part.unmet(name):
                    break
        return best

    def _proposals(
        self, mended: Mended, subject: Subject, name: str
    ) -> Iterator[tuple[Proposal, bool]]:
        """Each with whether it is plainly what was meant."""
        code, spec = mended.code, self._spec
        spellings = [it for it in code.functions if spec.spellings.get(it) == name]
        if spellings and name not in mended.views:
            is_silent = name in spec.silent_functions
            # Part of an assignment may leave a function's parameters open.
            if name in spec.rubric.marks or not spec.functions[name].args.args:
                found = interfaces.proposals(code, spellings[0], spec.functions[name], is_silent)
                yield from ((each, False) for each in found)
        elif not spellings and not subject.defines(name):
            near = subject.known.near_misses.get(name)
            for spelling in [near] if near else lookalikes.candidates(subject, name):
                if spelling in code.functions:
                    yield interfaces.renaming(code, spelling, name), spelling == near

    def _applied(self, mended: Mended, proposal: Proposal, name: str = "") -> Mended | None:
        code, views = mended.code, dict(mended.views)
        changed = [place for place, _, _ in edits.changed_lines(code, proposal.texts)]
        after = edits.with_texts(code, proposal.texts, self._python)
        if not changed or edits.count_broken(after) > edits.count_broken(code):
            return None
        if proposal.view:
            views[name], after = proposal.view, code
        place = proposal.place or (
            _definition(after, name) if proposal.kind in (prices.NAME, prices.PARAMETERS) else None
        )
        diff = edits.diff(code, proposal.texts)
        check = prices.mend_check(self._spec, proposal.kind, name)
        if any(it.check.id == check.id for it in mended.mends):
            return None
        shown = Explanation(message=proposal.message, place=place or changed[0], mend=diff)
        return Mended(after, (*mended.mends, mend_verdict(check, shown)), views)

    def _without_a_blocking_crash(self, mended: Mended, marker: Marker) -> tuple[Mended, Marker]:
        """One that comes after the first prompt, and hides more than a slip would cost."""
        mend = prices.mend_check(self._spec, prices.BLOCKING_CRASH)
        # It may also break a dear requirement, which all the others build on.
        is_hiding = any(
            it.hid or (it.item == mend.item and it.cost > mend.prices[""])
            for it in marker.findings()
        )
        for crash in list(marker.top_level_crashes().values())[:1]:
            # A run stops at a crash, however stray the statement.
            is_stray = self._spec.rubric.run and not _reads_input(mended.code, crash.place)
            if not (is_hiding or is_stray):
                break
            texts = statements.without_crash(mended.code, crash.ending, self._spec.provided)
            trial = self._applied(mended, Proposal(prices.BLOCKING_CRASH, crash.message, texts))
            other = self._marked(trial) if trial else marker
            if trial and other.lost() < marker.lost() and (is_hiding or other.met() > marker.met()):
                return trial, other
        return mended, marker

    def _without_test_calls(self, mended: Mended, marker: Marker) -> Marker:
        if not marker.lost():
            return marker
        spec = self._spec
        texts = statements.without_test_calls(mended.code, spec.spellings, spec.rubric.entry)
        message = "Test calls were left outside the functions, and they spoil the program's runs."
        proposal = Proposal(prices.LEFTOVER_TESTS, message, texts)
        if not (texts and (trial := self._applied(mended, proposal))):
            return marker
        other = self._marked(trial)
        return other if other.lost() <= marker.lost() and other.met() > marker.met() else marker


def _reads_input(code: Code, place: Place | None) -> bool:
    nodes = (node for it in code.files if place and it.name == place.file for node in it.nodes)
    reads = (it for it in nodes if isinstance(it, ast.Call) and called_name(it) == "input")
    return any(place and it.lineno == place.line for it in reads)


def _definition(code: Code, name: str) -> Place | None:
    file, node = code.functions.get(name, (None, None))
    return Place(file.name, node.lineno) if file and node else None
