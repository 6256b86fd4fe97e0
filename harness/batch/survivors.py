"""Reads survivors.toml, where an author says why the audit should pass over something."""

from typing import Literal

import msgspec

from harness.batch.laws import Breach
from harness.errors import UsageError
from harness.judge import alternatives
from harness.judge.rubric import read_as
from harness.judge.spec import Spec

RECORDED = "survivors.toml"


class _Reason(msgspec.Struct, forbid_unknown_fields=True):
    reason: str
    mutants: list[str]


class _Exception(msgspec.Struct, forbid_unknown_fields=True):
    law: Literal[2, 3, 4]
    reason: str
    mutants: list[str] = []  # any breach that one of these takes part in
    findings: list[str] = []  # any breach that is about none but these

    def covers(self, names: tuple[str, ...], breach: Breach) -> bool:
        by_findings = bool(breach.findings) and breach.findings <= {*self.findings}
        return breach.law == self.law and (by_findings or not {*names}.isdisjoint(self.mutants))


class _Forbidden(msgspec.Struct, forbid_unknown_fields=True):
    reason: str
    alternatives: list[str]


class Recorded(msgspec.Struct, forbid_unknown_fields=True):
    equivalent: list[_Reason] = []  # the assignment allows what they do
    elsewhere: list[_Reason] = []  # they rightly lose marks on another item than their function's
    exception: list[_Exception] = []  # they rightly break a law
    forbidden: list[_Forbidden] = []  # the assignment rules out what they do


def recorded_for(spec: Spec) -> Recorded:
    file = spec.loaded.folder / RECORDED
    recorded = read_as(Recorded, file)
    kinds = (recorded.equivalent, recorded.elsewhere, recorded.exception, recorded.forbidden)
    if not all(each.reason.strip() for kind in kinds for each in kind):
        raise UsageError(f"{file}: reason: every entry needs one.")
    for name in (it for each in recorded.forbidden for it in each.alternatives):
        if name not in alternatives.NAMES:
            known = ", ".join(alternatives.NAMES)
            raise UsageError(f'{file}: alternatives: there is no "{name}". They are {known}.')
    return recorded
