"""Reads survivors.toml, where an author says why the audit should pass over something."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec

from harness.batch.laws import Breach
from harness.errors import UsageError
from harness.judge import alternatives
from harness.judge.mutants import mutants
from harness.judge.spec import Spec
from harness.judge.suite import module_of
from harness.text_files import read_as

RECORDED = "survivors.toml"


class _Reason(msgspec.Struct, forbid_unknown_fields=True):
    reason: str
    mutants: list[str]
    unless: str = ""  # "file.NAME": a value in a file of the checks that, if true, cancels this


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

    @property
    def about_mutants(self) -> list[_Reason | _Exception]:
        return [*self.equivalent, *self.elsewhere, *self.exception]

    @property
    def mutants(self) -> set[str]:
        return {name for each in self.about_mutants for name in each.mutants}


def recorded_for(spec: Spec) -> Recorded:
    """A variant has its own entries, and those of the assignment that it extends."""
    own = own_entries(spec)
    if (file := spec.loaded.folder / RECORDED) == file_for(spec):
        return own
    inherited, names = _read(spec, file), _new_names(spec)
    for each in inherited.about_mutants:
        each.mutants = [names.get(name, name) for name in each.mutants]
    for exception in inherited.exception:
        exception.findings = [_renamed(it, spec.rubric.names) for it in exception.findings]
    kinds = Recorded.__struct_fields__
    return Recorded(*(getattr(inherited, kind) + getattr(own, kind) for kind in kinds))


def own_entries(spec: Spec) -> Recorded:
    return _read(spec, file_for(spec))


def file_for(spec: Spec) -> Path:
    return spec.file.with_name(RECORDED)


def _new_names(spec: Spec) -> dict[str, str]:
    """What each mutant is called, now that functions have been renamed."""
    former = _renamed(spec.reference, {new: old for old, new in spec.rubric.names.items()})
    pairs = zip(mutants(former), mutants(spec.reference), strict=False)
    return {before.name: after.name for before, after in pairs}


def _renamed(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _read(spec: Spec, file: Path) -> Recorded:
    recorded = read_as(Recorded, file)
    kinds = (recorded.equivalent, recorded.elsewhere, recorded.exception, recorded.forbidden)
    if not all(each.reason.strip() for kind in kinds for each in kind):
        raise UsageError(f"{file}: reason: every entry needs one.")
    for name in (it for each in recorded.forbidden for it in each.alternatives):
        if name not in alternatives.NAMES:
            known = ", ".join(alternatives.NAMES)
            raise UsageError(f'{file}: alternatives: there is no "{name}". They are {known}.')
    for kind in (recorded.equivalent, recorded.elsewhere):
        kind[:] = [it for it in kind if not (it.unless and _value_of(spec, file, it.unless))]
    return recorded


def _value_of(spec: Spec, file: Path, dotted: str) -> object:
    """As the checks work it out under this assignment's settings."""
    module, _, name = dotted.rpartition(".")
    source = file.parent / f"{module}.py"
    if not (source.is_file() and name in (values := vars(module_of(spec, str(source))))):
        raise UsageError(f'{file}: unless: there is no "{dotted}". Write it as "file.NAME".')
    return values[name]
