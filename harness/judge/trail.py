"""Keeps the runs that an attempt at a check has rested on."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from harness.judge.subject import RunOptions
from harness.runner.observation import Run


@dataclass
class Trail:
    """The runs that one attempt used, of the student's program and of the reference."""

    runs: list[Run] = field(default_factory=list)
    reference_runs: list[Run] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the names given to `is_replaced`
    # The case or the remembered call that is under way, and how many runs came before it.
    purpose: tuple[Hashable, int] = (None, 0)

    @contextmanager
    def serving(self, purpose: Hashable) -> Iterator[None]:
        outer, self.purpose = self.purpose, (purpose, len(self.runs))
        try:
            yield
        finally:
            self.purpose = outer

    def next_purpose(self) -> Hashable:
        """Names the next run, in the same way in a fork of the grader."""
        purpose, before = self.purpose
        return purpose, len(self.runs) - before

    def lengths(self) -> tuple[int, ...]:
        return len(self.runs), len(self.reference_runs), len(self.asked)

    def since(self, lengths: tuple[int, ...]) -> "Trail":
        """What has been added since `lengths` was taken."""
        runs, theirs, asked = lengths
        return Trail(self.runs[runs:], self.reference_runs[theirs:], self.asked[asked:])

    def add(self, other: "Trail") -> None:
        self.runs += other.runs
        self.reference_runs += other.reference_runs
        self.asked += other.asked

    def meets(self, options: RunOptions) -> bool:
        """Whether every one of its runs would do under these options."""
        is_strict = options.fresh or not options.presumes
        return not is_strict or all(map(options.are_met_by, self.runs + self.reference_runs))
