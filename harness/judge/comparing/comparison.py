"""Puts the comparisons of screens, endings, statements and files together."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import get_args

from harness.judge.comparing import examples, runs
from harness.judge.comparing.files import tally_files
from harness.judge.comparing.objects import Play, attributes_read, first_faulty_method
from harness.judge.comparing.screens import Leniency
from harness.judge.comparing.setup import Setup, statements_in
from harness.judge.comparing.strays import Strays
from harness.judge.comparing.symptoms import Tally
from harness.judge.comparing.unmeant import require_meant
from harness.judge.failure import Mismatch, SpecError, Symptom
from harness.judge.spec import Spec
from harness.judge.tables import Aspect
from harness.runner.observation import Run

_ASPECTS = get_args(Aspect)


@dataclass(frozen=True)
class Comparison:
    spec: Spec
    leniency: Leniency
    compare: Collection[str] | None  # None for all
    program: str  # the name of the student's file
    play: Play
    play_reference: Play

    def require_same(self, setup: Setup, run: Run) -> None:
        """Raises a Failure for the run's first difference, with all of them as its `mismatch`."""
        for aspect in (it for it in self.compare or () if it not in _ASPECTS):
            raise SpecError(f"compare takes a list of {', '.join(_ASPECTS)}, and not {aspect!r}.")
        model, tally = self.play_reference(setup), Tally(self.spec.reference)
        require_meant(self.spec, setup, model, self.compare, self.leniency)
        leniency = self.leniency
        if leniency.sets_strays_apart:
            strays = Strays(self.spec, setup, model, self.program)
            leniency = replace(leniency, is_stray=strays.is_stray)
        if setup.code is None:
            self._tally_run(tally, run, model, leniency)
            is_complete = len(run.keys) >= len(model.keys)
        else:
            self._tally_example(tally, setup, run, model, leniency)
            is_complete = examples.ran_to_the_end(run, model)
        # A program that is stopped at a prompt has not finished writing.
        if "files" in self._aspects and runs.status_of(model) != "waiting":
            tally_files(tally, run, model, self.spec, setup, self.leniency)
        if tally.stray and not tally.symptoms and leniency.strays == "priced":
            tally.symptoms.append(Symptom(tally.stray, is_particular=True))
        mismatch = Mismatch(tuple(tally.symptoms), is_complete, tally.is_partly_right)
        for failure in (it.failure for it in tally.symptoms):
            failure.given = setup.labelled(self.program) | failure.given
            failure.seen, failure.reference, failure.mismatch = run, lambda: model, mismatch
        if tally.symptoms:
            raise tally.symptoms[0].failure

    @property
    def _aspects(self) -> Collection[str]:
        return self.compare or _ASPECTS

    def _tally_run(self, tally: Tally, run: Run, model: Run, leniency: Leniency) -> None:
        run = runs.without_last_pause(run, model, leniency)
        if "output" in self._aspects:
            runs.tally_screen(tally, run, model, leniency, self.program)
        if "status" in self._aspects or runs.status_of(run) == "runaway":
            runs.tally_ending(tally, run, model)

    def _tally_example(
        self, tally: Tally, setup: Setup, run: Run, model: Run, leniency: Leniency
    ) -> None:
        statements = statements_in(setup.code or "")
        places = examples.tally_statements(tally, run, model, statements, self._aspects, leniency)
        required = attributes_read(self.spec)
        # A run that did not end would be slow to repeat.
        if (
            places
            and run.ended_well
            and (found := first_faulty_method(setup, self.play, self.play_reference, required))
        ):
            for at in (at for at, place in enumerate(places) if place > found.position):
                tally.symptoms[at].failure.cause = found.cause
                tally.symptoms[at] = replace(tally.symptoms[at], is_particular=True)
