"""A whole run of `grade`: what can be refused is refused first, and then the work is shared out."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from harness.batch import overrides_file, reworking, startup
from harness.batch.classroom import Classroom
from harness.batch.deciding import note_overrides
from harness.batch.folder import ResultsFolder
from harness.batch.moves import moves
from harness.batch.policies import policy_of
from harness.batch.pool import in_parallel
from harness.batch.publish import Published, publish
from harness.batch.records import Manifest, Move
from harness.batch.worker import Done, Job
from harness.decisions.actions import Choose, Decision, Edit
from harness.decisions.log import Log
from harness.decisions.standing import Standing
from harness.errors import RefusedError, UsageError
from harness.judge.grading import finder_for, grade, programs_in
from harness.judge.guide import scheme_of
from harness.judge.spec import Spec
from harness.report import pages
from harness.report.gradebook.advice import GRADEBOOK
from harness.results import RunFacts
from harness.runner.cores import on_one_core, spare_core
from harness.version import VERSION

DEFAULT_OUT = "fairdeal-results"


@dataclass(frozen=True, kw_only=True)
class Options:
    """The arguments of `grade`."""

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
    selfcheck: str = ""


@dataclass(frozen=True)
class Finished:
    """What a run did: how many results it reused, how many it failed on, and what moved."""

    classroom: Classroom
    published: Published
    reused: int
    faults: int
    moves: list[Move]


class GradeRun:
    """Making one reads and checks everything, and writes nothing. `carry_out` then grades."""

    def __init__(self, options: Options) -> None:
        self._started = time.monotonic()
        self._options = options
        if options.gradebook and options.gradebook.suffix == ".zip":
            raise UsageError(
                f"{options.gradebook} is a zip. Name the download first, and give --gradebook the "
                "gradebook's export, which is a CSV file."
            )
        self.reading, self.specs = startup.read(options.path, options.assignment, options.force)
        self.folder = ResultsFolder(_out(options))
        self.folder.require_ours()
        self.remembered = self._last_assignment()
        if self.remembered:
            self.reading, self.specs = startup.read(options.path, self.remembered, options.force)
        private = [options.path, self.folder.path]
        self._conditions = startup.conditions_for(self.specs, options.seed, options.python, private)
        if len(self.reading.submissions) == 1 and options.jobs > 1:
            self._conditions = replace(self._conditions, spare_core=spare_core())
        self._refuse_nothing_to_grade()
        self._column = self._gradebook_column()
        self._export = options.gradebook.read_bytes() if options.gradebook else None
        self._policies = {spec.name: policy_of(spec) for spec in self.specs}
        if options.similar:
            from harness.report.similar import require_library

            require_library()
        self._load_pages()
        with on_one_core():
            self.containment = startup.probe(self.specs[0], self._conditions)
        if options.require_sandbox and self.containment.gaps:
            raise UsageError(f"--require-sandbox: {' '.join(self.containment.gaps)}")
        for spec in self.specs:
            startup.require_working(spec, self._conditions)

    def _last_assignment(self) -> str | None:
        """The variant or author's assignment that graded this folder, unless one is named.

        Leaving --assignment out must not put a class back under the built-in rules.
        """
        stored = self.folder.last_manifest()
        if self._options.assignment or not (
            stored and stored.facts.is_class and self.reading.is_class
        ):
            return None
        names = [spec.name for spec in self.specs]
        is_same_class = {it.id for it in self.reading.submissions} & set(stored.submissions)
        if is_same_class and len(names) > 1:  # the work did not single out a built-in one
            names += stored.assignments
        for name in names:
            if (file := stored.assignments.get(name, name)) != name:
                if not Path(file).exists():
                    raise UsageError(
                        f"{self.folder.path} was graded with {file}, which is not there now. "
                        "Name the assignment with --assignment."
                    )
                return file
        return None

    def changed_schemes(self) -> list[Spec]:
        """The assignments whose stored marks were made with other requirements or prices."""
        stored = self.folder.last_manifest()
        return [
            spec
            for spec in self.specs
            if stored and spec.name in stored.assignments
            if stored.schemes.get(spec.name, "") != scheme_of(spec)
        ]

    def carry_out(self, progress: Callable[[], object]) -> Finished:
        """Grades every submission, and writes the reports.

        Until its last step, the folder goes on showing the grading before.
        """
        options, manifest, done = self._options, self._manifest(), list[Done]()
        with self.folder.claimed():
            overrides_file.read(self.folder.overrides)  # to name a mistake before the long wait
            files = tuple(it.file for it in self.specs)
            job = Job(self.folder, files, manifest.setting, self._reworks())
            tasks, records = self.reading.submissions, {}
            for submission, each in in_parallel(job, tasks, self._conditions, options.jobs):
                done.append(each or job.failed(submission, "its worker process was killed."))
                records[submission.id] = done[-1].record
                progress()
            manifest.records = {it: records[it] for it in manifest.submissions}
            if self._export is not None:
                manifest.export = self.folder.save_export(self._export)
            if options.similar:
                self._find_similar(manifest)
            manifest.facts.seconds = round(time.monotonic() - self._started, 2)
            with self.folder.turn():
                return self._take_effect(manifest, done)

    def _take_effect(self, manifest: Manifest, done: list[Done]) -> Finished:
        """Saves the manifest and the reports, and notes the marks that moved."""
        earlier, before, unreadable = self.folder.last_manifest(), None, ""
        try:
            before = Classroom(self.folder) if self.folder.manifest_file.exists() else None
        except UsageError as error:
            unreadable = f"The earlier marks cannot be read, so none is listed as moved. {error}"
        if before:
            note_overrides(before)
        after = Classroom(self.folder, manifest)
        # These were decided while the class was being graded.
        if waiting := [(it.id, it.waiting) for it in after.works.values() if it.waiting]:
            for submission, rework in waiting:
                reworking.store(self.folder, manifest, submission, rework)
            after = Classroom(self.folder, manifest)
        moved = list(moves(before.refreshed(), after)) if before else []
        manifest.moves = [*(earlier.moves if earlier else ()), *moved]
        published = publish(after, is_new_grading=True)
        published.warnings.extend(filter(None, [unreadable, _options_left_out(earlier, manifest)]))
        note_overrides(after)
        self.folder.tidy(manifest, earlier)
        reused, faults = sum(it.reused for it in done), sum(it.is_fault for it in done)
        return Finished(after, published, reused, faults, moved)

    def _manifest(self) -> Manifest:
        facts = self._facts()
        depends_on = [startup.own_fingerprint(), facts.python, str(facts.seed), *facts.containment]
        return Manifest(
            submissions=[submission.id for submission in self.reading.submissions],
            assignments={spec.name: startup.how_to_name(spec) for spec in self.specs},
            python=self._options.python and self._conditions.sandbox.interpreter.executable,
            column=self._column,
            setting=" ".join(depends_on + [spec.fingerprint for spec in self.specs]),
            facts=facts,
            schemes={spec.name: scheme for spec in self.specs if (scheme := scheme_of(spec))},
            policies=self._policies,
        )

    def _reworks(self) -> dict[str, list[Decision]]:
        """By submission, the choices of file and the edits that are in force."""
        reworks: dict[str, list[Decision]] = {}
        for decision in Standing(Log(self.folder.database).after()).in_force:
            if decision.submission and isinstance(decision.action, Choose | Edit):
                reworks.setdefault(decision.submission, []).append(decision)
        return reworks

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
            command=startup.command(),
            out=os.fsencode(self.folder.path).decode(errors="replace"),
            containment=self.containment.layers,
            containment_gaps=self.containment.gaps,
            is_class=self.reading.is_class,
            selfcheck=self._options.selfcheck,
            working_folder=os.fsencode(Path.cwd()).decode(errors="replace"),
        )

    def _refuse_nothing_to_grade(self) -> None:
        """Raises UsageError if a lone submission has no program.

        In a class, such a submission is one line of the results. Alone, it is a wrong call.
        """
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
        """The header of the export's column for these marks. None with no export."""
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
        from harness.report.similar import likenesses

        given = [text for spec in self.specs for text in (*spec.provided.values(), *spec.starters)]
        classroom = Classroom(self.folder, manifest)
        results = map(classroom.in_full, classroom.handed_in)
        manifest.facts.similar, manifest.facts.identical = likenesses(results, given)


def _options_left_out(earlier: Manifest | None, now: Manifest) -> str:
    """A warning if a class is graded again without an option that shaped its marks or feedback."""

    def given(manifest: Manifest) -> dict[str, object]:
        facts = manifest.facts
        return {"--seed": facts.seed, "--python": manifest.python, "--selfcheck": facts.selfcheck}

    before = given(earlier) if earlier and earlier.facts.is_class else {}
    left_out = [f"{it} {value}" for it, value in before.items() if value and not given(now)[it]]
    if not left_out:
        return ""
    return (
        f"The last grading had {' '.join(left_out)}. If that was left out by mistake, grade again."
    )


def _out(options: Options) -> Path:
    """The results folder, which is never among the submissions."""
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
