"""Loads an assignment's checks, diagnoses and preparations, and names the mistakes in them."""

import fnmatch
import hashlib
import importlib
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType

from harness.errors import UsageError
from harness.judge import settings
from harness.judge.checks import Check, Checks, Diagnosis, Preparation
from harness.judge.dialogue_files import transcript_checks
from harness.judge.prices import priced
from harness.judge.requirements.calls import call_id
from harness.judge.rubric import RUBRIC
from harness.judge.spec import Spec, describe_fault, read_source
from harness.judge.stray_checks import stray_checks, with_strays_settled
from harness.judge.table_checks import placed, table_checks

Part = Checks | Diagnosis | Preparation


@cache
def parts_of(spec: Spec) -> list[Part]:
    """All that the assignment's files of checks define, and the checks of its dialogue files."""
    parts = [*_written_parts(spec), *transcript_checks(spec.loaded)]
    known = {*spec.rubric.marks, *spec.rubric.dropped}
    for part in parts:
        if not isinstance(part, Preparation) and part.item not in known:
            function = part.first.function if isinstance(part, Checks) else part.matches
            code, items = function.__code__, ", ".join(spec.rubric.marks)
            raise UsageError(
                f'{code.co_filename}, line {code.co_firstlineno}: "{part.item}" is not under '
                f"[marks] in {spec.loaded.folder / RUBRIC}, which has {items}."
            )
    return parts


@cache
def checks_of(spec: Spec, seed: int) -> list[Check]:
    """Every check, in the order in which they are run, with its final price."""
    rubric = spec.rubric
    checks: list[Check] = []
    tables = table_checks(spec)
    for part in parts_of(spec):
        if isinstance(part, Checks):
            try:
                checks += part.expand(seed, {it.id for it in (*tables, *checks)})
            except Exception as error:
                raise UsageError(describe_fault(error, spec.loaded.folder)) from None
    checks = placed(spec, tables, checks)
    for each in checks:
        if not (each.weight > 0 and each.cases):
            raise spec.loaded.error("checks", f"{each.id} needs a weight above 0, and a case.")
    for twice in (name for name, uses in Counter(each.id for each in checks).items() if uses > 1):
        raise spec.loaded.error("checks", f"two checks are called {twice}.")
    for item in sorted(rubric.marks.keys() - {each.item for each in checks}):
        raise spec.loaded.error(
            f"marks.{item}",
            "no check is written for this item. Give it a [[run]] or an [[example]].",
        )
    checks += stray_checks(spec, checks)
    checks, hidden = [_after_drops(spec, it) for it in priced(spec, checks)], set[str]()
    names = {each.id: [each.id, *rubric.former_ids.get(each.id, ())] for each in checks}
    for pattern in rubric.hidden:
        if not (found := [it for it in names if fnmatch.filter(names[it], pattern)]):
            raise spec.loaded.error("hidden", f'"{pattern}" matches no check.')
        hidden.update(found)
    checks = [replace(each, hidden=True) if each.id in hidden else each for each in checks]
    return list(with_strays_settled(spec, checks))


def is_priced(spec: Spec) -> bool:
    """Whether its marks go by the prices of findings, and not by the weights of checks."""
    return bool(spec.rubric.tables) or any(
        isinstance(part, Checks) and part.first.prices for part in parts_of(spec)
    )


def module_of(spec: Spec, name: str) -> ModuleType:
    """One of its files of checks, imported under its settings."""
    rubric, folder = spec.rubric, spec.loaded.folder
    # The folder is a package of its own, so that its files can import each other.
    variant = ascii((folder, rubric.settings, rubric.names, rubric.wording)).encode()
    package = ModuleType(f"_spec_{hashlib.sha256(variant).hexdigest()[:12]}")
    package.__path__ = [str(folder)]
    sys.modules.setdefault(package.__name__, package)
    file, parent = folder / name, package.__name__
    if not file.is_relative_to(folder):  # a variant's, which reaches the base's files with `..`
        folder = file.parent
        parent += f".v{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
        sys.modules.setdefault(parent, ModuleType(parent)).__path__ = [str(folder)]
    with settings.of(spec):
        dotted = ".".join(file.relative_to(folder).with_suffix("").parts)
        return importlib.import_module(f"{parent}.{dotted}")


def _after_drops(spec: Spec, check: Check) -> Check:
    """A check as it stands once a variant has dropped some items.

    A dropped item is still judged, so that its faults are not charged to its callers.
    """
    dropped = spec.rubric.dropped
    if check.item in dropped or check.id in (call_id(check.item, it) for it in dropped):
        return replace(check, is_off=True)
    kept = (it for it in check.needs if it.partition(".")[0] not in dropped)
    return replace(check, needs=tuple(kept))


def _written_parts(spec: Spec) -> Iterator[Part]:
    """Imports each file of checks, and gives its top-level parts in the order written."""
    loaded, seen = spec.loaded, set[int]()
    for name in map(str, spec.check_files):
        read_source(loaded, "checks", name)
        try:
            module = module_of(spec, name)
        except Exception as error:
            home = loaded.folder if Path(name).is_relative_to(loaded.folder) else Path(name).parent
            raise UsageError(describe_fault(error, home)) from None
        for value in vars(module).values():
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, Part) and id(part) not in seen:
                    seen.add(id(part))
                    yield part
