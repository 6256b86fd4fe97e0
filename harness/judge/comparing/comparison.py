"""Puts the comparisons of screens, endings, statements and files together, for one set-up."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from harness.judge.comparing import examples, runs
from harness.judge.comparing.files import tally_files
from harness.judge.comparing.screens import Leniency, lines_of, turns_of
from harness.judge.comparing.setup import Setup, statements_in
from harness.judge.comparing.symptoms import Tally
from harness.judge.endings import BadEnding
from harness.judge.failure import Mismatch, SpecError
from harness.judge.spec import Spec
from harness.runner.observation import Raised, Run

ASPECTS = ("output", "status", "files")
_WRONG_CALL = re.compile(r"(positional|keyword|takes no) argument")


@dataclass(frozen=True)
class Comparison:
    spec: Spec
    setup: Setup
    rules: Leniency
    compare: Collection[str] | None  # None for all

    def require_same(self, run: Run, model: Run, program: str) -> None:
        """Raises a Failure for the first difference, with all of them as its `mismatch`.

        `model` is the reference's run, and `program` the name of the student's file.
        """
        compare, tally = self.compare or ASPECTS, Tally(self.spec.reference)
        if self.setup.code is None:
            ended = runs.without_last_pause(run, model, self.rules)
            if "output" in compare:
                runs.tally_screen(tally, ended, model, self.rules, program)
            if "status" in compare or runs.status_of(run) == "runaway":
                runs.tally_ending(tally, ended, model)
            is_complete = len(run.keys) >= len(model.keys)
        else:
            statements = statements_in(self.setup.code)
            examples.tally_statements(tally, run, model, statements, compare, self.rules)
            is_complete = examples.ran_to_the_end(run, model)
        # A program that is stopped at a prompt has not finished writing.
        if "files" in compare and runs.status_of(model) != "waiting":
            given = {**self.spec.data, **dict(self.setup.files)}
            tally_files(tally, run, model, given, self._is_named, self.rules)
        mismatch = Mismatch(tuple(tally.symptoms), is_complete, tally.is_partly_right)
        for failure in (it.failure for it in tally.symptoms):
            failure.given = self.setup.labelled(program) | failure.given
            failure.seen, failure.reference, failure.mismatch = run, lambda: model, mismatch
        if tally.symptoms:
            raise tally.symptoms[0].failure

    def require_meant(self, model: Run) -> None:
        """Raises SpecError if what the reference did can hardly be what students are to do."""
        for aspect in (it for it in self.compare or () if it not in ASPECTS):
            raise SpecError(f"compare takes a list of {', '.join(ASPECTS)}, and not {aspect!r}.")
        if self.setup.code is not None and self.setup.args:
            raise SpecError("args= is for a whole run, and not for statements.")
        if self.setup.code is not None:
            self._require_statements_meant(model, statements_in(self.setup.code))
            return
        status, place = runs.status_of(model), model.ending.place
        line = self.spec.reference.split("\n")[place.line - 1] if place else ""
        problem = BadEnding(model, subject="the reference").message.removesuffix(".")
        problem += f", at its line {place.line}." if place else "."
        if status == "runaway":
            raise SpecError(problem)
        is_asked_for = "status" in (self.compare or ()) or re.search(r"\b(raise|assert)\b", line)
        if status == "crash" and not is_asked_for:
            error = model.ending.error
            if error and error.is_a("FileNotFoundError"):
                problem += " List what it reads under files."
            raise SpecError(f'{problem} If a crash is meant, put "status" under compare.')
        self._require_something_to_compare(model)

    def _require_something_to_compare(self, model: Run) -> None:
        compare, setup = {*(self.compare or ASPECTS)}, self.setup
        if compare == {"files"} and not (
            model.files or setup.files or setup.args or self.spec.data
        ):
            raise SpecError("the reference writes no file here, so nothing would be compared.")
        facts = (lines_of(turn, self.rules) for turn in turns_of(model.events))
        if "output" in compare and self.rules.only and model.output.strip() and not any(facts):
            raise SpecError("only: no pattern finds anything in what the reference shows here.")

    def _require_statements_meant(self, model: Run, statements: list[str]) -> None:
        for statement, outcome in zip(statements, model.outcomes, strict=False):
            if outcome.error and self._is_typing_error(outcome.error, statement):
                slips = "".join(f" As it loaded, it raised {it.detail}." for it in model.load_slips)
                raise SpecError(f"with the reference, {statement} raises {outcome.error}.{slips}")
        if len(model.outcomes) < len(statements):
            subject = f"with the reference, {statements[len(model.outcomes)]}"
            advice = " Give what is typed under keys." * (model.ending.kind == "stopped")
            raise SpecError(BadEnding(model, subject=subject).message + advice)

    def _is_typing_error(self, error: Raised, statement: str) -> bool:
        if error.name == "AttributeError":
            missing = re.search(r"has no attribute '([^_']\w*)'", error.message)
            is_read = missing and not re.search(rf"\.{missing[1]}\s*=[^=]", statement)
            return bool(missing and is_read and missing[1] not in self.spec.reference_words)
        if error.name == "AssertionError":
            return statement.startswith("assert")
        is_wrong_call = error.name == "TypeError" and _WRONG_CALL.search(error.message)
        return bool(is_wrong_call) or error.is_a("NameError", "ImportError")

    def _is_named(self, file: str) -> bool:
        setup = self.setup
        given = (*setup.args, *setup.keys, *dict(setup.files), setup.code or "")
        return self.spec.names_file(file) or any(file in it for it in given)
