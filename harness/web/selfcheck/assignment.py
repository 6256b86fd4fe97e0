"""The assignment, loaded and warmed up for the workers, and what the page says of it."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import phrases
from harness.batch import startup
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.attempts import attempt
from harness.judge.guide import guide_with_samples
from harness.judge.recording import Recording
from harness.judge.subject import RunOptions, reference_of
from harness.judge.suite import checks_of
from harness.report.guide import guide_page
from harness.runner.scenario import Scenario, Script, Statement
from harness.web.selfcheck.messages import About, Settings

_MOST_STARTS = 50


class Assignment:
    """The spec and the conditions that every job uses. It is made before the workers fork."""

    def __init__(self, settings: Settings, secret: bytes, scratch: Path) -> None:
        """Raises UsageError if it cannot be served safely."""
        self.settings = settings
        self.secret = secret
        self.spec = spec = specs.named(settings.assignment)
        usual = startup.conditions_for([spec], settings.seed, settings.python, [scratch])
        self.conditions = replace(usual, is_selfcheck=True)
        if gaps := startup.probe(spec, self.conditions).gaps:
            need = "The self-check runs strangers' code, so it needs full containment."
            raise UsageError(" ".join([need, *gaps]))
        startup.require_working(spec, self.conditions)
        self.file = Path(spec.rubric.file or f"{spec.name.replace('-', '_')}.py").name
        starts = list(self._warm_up().items())[:_MOST_STARTS]
        self.starts = [recording for _, recording in starts]
        self.hidden = sum(it.hidden and not it.is_off for it in checks_of(spec, settings.seed))
        self.about = About(
            title=spec.title,
            file=self.file,
            guide=guide_page(guide_with_samples(spec, lambda: self.conditions)),
            left_out=list(self._left_out()),
            starts=[title for title, _ in starts],
            cautions=list(self._cautions()),
        )

    def _warm_up(self) -> dict[str, Recording]:
        """Make the reference's runs, which it remembers. Returns those to offer for play."""
        reference, starts = reference_of(self.spec, self.conditions), dict[str, Recording]()
        for check in (it for it in checks_of(self.spec, self.conditions.seed) if not it.hidden):
            for case in check.cases:
                runs = attempt(reference, check, case, RunOptions(fresh=True)).runs
                for recording in (reference.recordings[run] for run in runs):
                    if title := self._offered_as(recording.scenario, check.title):
                        starts.setdefault(title, recording)
        return starts

    def _offered_as(self, scenario: Scenario, check: str) -> str:
        """The title under which a run can be played, or "".

        A run is offered if keys alone could not start it: it has code, arguments or files.
        """
        if isinstance(scenario.steps[0], Statement):
            return check
        if not (isinstance(scenario.steps[0], Script) and (scenario.arguments or scenario.files)):
            return ""
        command = shlex.join(["python", self.file, *scenario.arguments])
        unnamed = sorted({*scenario.files} - {*scenario.arguments})
        return f"{command} (beside {phrases.listed(unnamed)})" if unnamed else command

    def _left_out(self) -> Iterator[str]:
        if self.hidden:
            hidden = phrases.count(self.hidden, "hidden check")
            yield f"The real marking also has {hidden}, not run here."
        if criteria := self.spec.rubric.criteria:
            named = [
                (it.title or name)
                + f" ({phrases.count(it.marks, 'mark')})" * self.settings.with_marks
                for name, it in criteria.items()
            ]
            yield f"Marked by a tutor, and not checked here: {phrases.listed(named)}."

    def _cautions(self) -> Iterator[str]:
        for name in sorted({"eval", "exec"}.intersection(self.spec.reference_calls)):
            yield (
                f"The reference calls {name}. If that runs what is typed, a student can make it "
                "print its own source."
            )
