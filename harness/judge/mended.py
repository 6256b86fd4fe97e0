"""Holds a program together with the mends that made it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from harness.intake.program import Code
from harness.judge.subject import Subject
from harness.judge.verdicts import Verdict
from harness.judge.views import View


@dataclass(frozen=True)
class Mended:
    code: Code
    mends: tuple[Verdict, ...] = ()
    views: Mapping[str, View] = field(default_factory=dict)

    def subject(self, original: Subject) -> Subject:
        """`original` itself if nothing was changed. Otherwise a copy, which the caller closes."""
        if self.code is original.known.code and not self.views:
            return original
        return original.copy(self.code, self.views)
