"""Keeps the runs that an attempt at a check has rested on."""

from dataclasses import dataclass, field

from harness.judge.subject import RunOptions
from harness.runner.observation import Run


@dataclass
class Trail:
    """The runs that one attempt used, of the student's program and of the reference."""

    runs: list[Run] = field(default_factory=list)
    reference_runs: list[Run] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the names given to `is_replaced`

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
