"""A whole run of `grade`: what can be refused is refused first, and then the work is shared out."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from harness.batch import overrides, setting
from harness.batch.folder import Manifest, ResultsFolder
from harness.batch.pool import in_parallel
from harness.batch.publish import GRADEBOOK, Published, final_results, publish
from harness.batch.worker import Done, Job, Move
from harness.errors import RefusedError, UsageError
from harness.files import write_whole
from harness.judge.grading import finder_for, grade, programs_in
from harness.judge.guide import scheme_of
from harness.judge.spec import Spec
from harness.report import pages
from harness.results import RunFacts
from harness.version import VERSION

DEFAULT_OUT = "fairdeal-results"


@dataclass(frozen=True, kw_only=True)
class Options:
    path: Path
    assignment: str | None = None
    out: Path | None = None
    jobs: int = 1
    seed: int = 0
    force: Literal["one", "class"] | None = None
    python: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    similar: bool = False
    require_sandbox: bool = False


@dataclass(frozen=True)
class Finished:
    manifest: Manifest
    published: Published
    reused: int
    faults: int
    moves: list[Move]


class GradeRun:
    def __init__(self, options: Options) -> None:
        self._started = time.monotonic()
        self._options = options
        self.reading, self.specs = setting.read(options.path, options.assignment, options.force)
        self.folder = ResultsFolder(_out(options))
        self.folder.require_ours()
        private = [options.path, self.folder.path]
        self._conditions = setting.conditions_for(self.specs, options.seed, options.python, private)
        self._refuse_nothing_to_grade()
        self._column = self._gradebook_column()
        if options.similar:
            from harness.report.similar import require_library

            require_library()
        self.containment = setting.probe(self.specs[0], self._conditions, self._load_pages)
        if options.require_sandbox and self.containment.gaps:
            raise UsageError(f"--require-sandbox: {' '.join(self.containment.gaps)}")
        for spec in self.specs:
            setting.require_working(spec, self._conditions)

    def changed_schemes(self) -> list[Spec]:
        """The assignments whose stored marks were made with other requirements or prices."""
        stored = self.folder.schemes()
        return [it for it in self.specs if it.name in stored and stored[it.name] != scheme_of(it)]

    def carry_out(self, progress: Callable[[], object]) -> Finished:
        options, facts, submissions = self._options, self._facts(), self.reading.submissions
        depends_on = [setting.own_fingerprint(), facts.python, str(facts.seed), *facts.containment]
        fingerprint = " ".join(depends_on + [spec.fingerprint for spec in self.specs])
        manifest = Manifest(
            submissions=[submission.id for submission in submissions],
            assignments={spec.name: setting.how_to_name(spec) for spec in self.specs},
            python=options.python and self._conditions.sandbox.interpreter.executable,
            column=self._column,
            setting=fingerprint,
            facts=facts,
            schemes={spec.name: scheme for spec in self.specs if (scheme := scheme_of(spec))},
        )
        done: list[Done] = []
        with self.folder.claimed():
            files, entries = (
                tuple(it.file for it in self.specs),
                overrides.read(self.folder.overrides),
            )
            job = Job(self.folder, files, fingerprint, entries, facts)
            for submission, each in in_parallel(job, submissions, self._conditions, options.jobs):
                done.append(each or job.failed(submission, "its worker process was killed."))
                progress()
            if options.gradebook:
                write_whole(self.folder.export, options.gradebook.read_bytes())
            if options.similar:
                self._find_similar(manifest)
            facts.seconds = round(time.monotonic() - self._started, 2)
            published = publish(self.folder, manifest)
        moves = sorted((move for each in done for move in each.moves), key=lambda move: move.id)
        reused, faults = sum(it.reused for it in done), sum(it.is_fault for it in done)
        return Finished(manifest, published, reused, faults, moves)

    def _load_pages(self) -> None:
        loading = pages.start_loading()
        if len(self.reading.submissions) > 1:
            loading.result()  # workers must not be forked while it is under way

    def _facts(self) -> RunFacts:
        return RunFacts(
            version=VERSION,
            python=self._conditions.sandbox.interpreter.version,
            seed=self._options.seed,
            reading=self.reading.description,
            command=setting.command(),
            out=os.fsencode(self.folder.path).decode(errors="replace"),
            containment=self.containment.layers,
            containment_gaps=self.containment.gaps,
            is_class=self.reading.is_class,
            working_folder=os.fsencode(Path.cwd()).decode(errors="replace"),
        )

    def _refuse_nothing_to_grade(self) -> None:
        """In a class, such a submission is one line of the results. Alone, it is a wrong call."""
        if self.reading.is_class:
            return
        [submission] = self.reading.submissions
        try:
            contents = submission.read()
            if programs_in(finder_for(contents.files, self.specs, self._conditions), self.specs):
                return
        except RefusedError:
            return
        [result] = grade(submission.id, contents, self.specs, self._conditions)
        raise UsageError(f"{self._options.path}: {' '.join(result.review)}")

    def _gradebook_column(self) -> str | None:
        export, column = self._options.gradebook, self._options.column
        if export is None:
            if column is not None:
                raise UsageError("--column needs --gradebook, the export that has the column.")
            return None
        from harness.report.gradebook import Gradebook

        if len(self.specs) > 1:
            raise UsageError("A gradebook column takes one assignment. Name it with --assignment.")
        if export.resolve() == (self.folder.path / GRADEBOOK).resolve():
            raise UsageError(f"{export} is what Fairdeal writes. Name the LMS's own export.")
        gradebook = Gradebook.open(export, column, [self.specs[0].title, self.specs[0].name])
        sent_by = {it.student.lms for it in self.reading.submissions if it.student} - {"Gradescope"}
        if gradebook.layout.lms and sent_by - {gradebook.layout.lms}:
            raise UsageError(
                f"{export} is from {gradebook.layout.lms}, but the download is from "
                f"{min(sent_by)}. Export the gradebook of the same course."
            )
        return gradebook.sheet.header[gradebook.column.index]

    def _find_similar(self, manifest: Manifest) -> None:
        from harness.report.similar import similar_pairs

        given = [text for spec in self.specs for text in (*spec.provided.values(), *spec.starters)]
        manifest.facts.similar = similar_pairs(final_results(self.folder, manifest), given)


def _out(options: Options) -> Path:
    """Nothing is ever written among the submissions."""
    given, out = options.path.resolve(), options.out or Path(DEFAULT_OUT)
    if given.is_relative_to(out.resolve()) and (out.resolve() != given or given.is_dir()):
        raise UsageError(
            f"{options.path} is inside the results folder {out}. Choose another --out."
        )
    if not out.resolve().is_relative_to(given):
        return out
    if options.out or given.parent == given:
        raise UsageError(f"{out} is inside {options.path}, which is never written to. Use --out.")
    return given.with_name(f"{given.name}-{DEFAULT_OUT}")
