"""Checks as pytest items. pytest never imports a student's file, or any other."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from harness import phrases
from harness.batch import startup
from harness.errors import RefusedError, UsageError
from harness.intake.submission import Submission
from harness.judge.grading import finder_for, grade, programs_in
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.judge.suite import checks_of, is_priced
from harness.judge.unmarked import unmarked
from harness.report.plain import explain_check
from harness.results import Result

_Assertion = Callable[[Result], None]
_AS_HANDED_IN = "as-handed-in"


class Collection:
    """Takes the place of pytest's own collection."""

    def pytest_collection(self, session: pytest.Session) -> bool | None:
        config = session.config
        if config.pluginmanager.has_plugin("dsession"):  # xdist's workers collect for themselves
            return None
        try:
            files = list(_files(session))
        except UsageError as error:
            raise pytest.UsageError(str(error)) from None
        items = [item for file in files for item in session.genitems(file)]
        if chosen := [_node_id(config, arg) for arg in config.args if "::" in arg]:
            items = [
                it for it in items if any(f"{it.nodeid}::".startswith(f"{c}::") for c in chosen)
            ]
        config.hook.pytest_collection_modifyitems(session=session, config=config, items=items)
        session.items, session.testscollected = items, len(items)
        config.hook.pytest_collection_finish(session=session)
        return True


class Group(pytest.Collector):
    """A node whose children come from a function."""

    def __init__(self, *, members: Callable[["Group"], Iterator[Any]], **node: Any) -> None:
        super().__init__(**node)
        self._members = members

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        return self._members(self)


class ProgramFile(Group, pytest.File):
    pass


class Conformance(pytest.Item):
    """One test. It asserts something of a result, which is graded when first needed."""

    def __init__(self, *, graded: Callable[[], Result], assertion: _Assertion, **node: Any) -> None:
        super().__init__(**node)
        self._graded = graded
        self._assertion = assertion

    def runtest(self) -> None:
        result = self._graded()
        if result.status != "graded":
            pytest.fail(" ".join(["There is no mark.", *result.review]), pytrace=False)
        self._assertion(result)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid.partition("::")[2]


def _files(session: pytest.Session) -> Iterator[ProgramFile]:
    """A node for each program, named by its own file where that is on the disk."""
    option = session.config.getoption
    path = session.config.invocation_params.dir / option("fairdeal")
    reading, specs = startup.read(path, option("fairdeal_assignment"))
    conditions = startup.conditions_for(specs, option("fairdeal_seed"), None, [path])
    for each in specs:
        startup.require_working(each, conditions)
    for submission in reading.submissions:
        try:
            found = programs_in(finder_for(submission.read().files, specs, conditions), specs)
        except RefusedError:
            found = {}
        if not (found or reading.is_class):
            raise UsageError(" ".join(_grade(submission, specs, conditions).review))
        for spec in found or [None]:
            main = found[spec][0].main.name if spec else ""
            loose = [it.path for it in submission.entries if it.name == main and it.is_on_disk]
            label = path / submission.id / main if reading.is_class else path / main
            file = Path(os.path.abspath(loose[0] if loose else label))
            graded = cache(partial(_grade, submission, [spec] if spec else specs, conditions))
            members = partial(_groups, spec, conditions.seed, graded)
            nodeid = _node_id(session.config, str(file))
            yield ProgramFile.from_parent(session, path=file, nodeid=nodeid, members=members)


def _node_id(config: pytest.Config, argument: str) -> str:
    file, *names = argument.split("::")
    path = os.path.relpath(config.invocation_params.dir / file, config.rootpath)
    return "::".join([path, *names])


def _grade(submission: Submission, specs: list[Spec], conditions: Conditions) -> Result:
    try:
        return grade(submission.id, submission.read(), specs, conditions)[0]
    except RefusedError as refusal:
        return unmarked(submission.id, None, str(refusal), refusal.hold)


def _groups(
    spec: Spec | None, seed: int, graded: Callable[[], Result], file: Group
) -> Iterator[pytest.Item | Group]:
    """For each item, a group with a test for each of its checks. Then a test of the rules."""

    def tests(assertions: dict[str, _Assertion], group: Group) -> Iterator[pytest.Item]:
        for check_id, assertion in assertions.items():
            name = check_id.removeprefix(f"{group.name}.")
            yield Conformance.from_parent(group, name=name, graded=graded, assertion=assertion)

    if spec:
        for item in spec.rubric.marks:
            members = partial(tests, _assertions(spec, seed, item))
            yield Group.from_parent(file, name=item, members=members)
    if not spec or spec.rubric.rules:
        yield Conformance.from_parent(file, name="rules", graded=graded, assertion=_rules)


def _assertions(spec: Spec, seed: int, item: str) -> dict[str, _Assertion]:
    """By the id of the check."""
    ids = [it.id for it in checks_of(spec, seed) if it.item == item and not it.is_off]
    if not is_priced(spec):
        ids += [f"{item}.runs"] if item == spec.rubric.whole_program else []
        return {it: partial(_check, item, it) for it in ids}
    listed: dict[str, _Assertion] = {it: partial(_requirement, it) for it in ids}
    # Which mends a program needs is known only once it is graded, so they share a test.
    return listed | {_AS_HANDED_IN: partial(_unlisted, item, ids)}


def _check(name: str, check_id: str, result: Result) -> None:
    """Asserts that a check passed, where marks go by weight."""
    [item] = (each for each in result.items if each.name == name)
    check = next((each for each in item.checks if each.id == check_id), None)
    if check is None and check_id.endswith(".runs"):  # it is listed only when it fails
        return
    check = check or next((each for each in item.checks if each.id.endswith("defined")), None)
    if check is None:
        pytest.skip("another fault got in the way, and has been charged elsewhere")
    if not check.passed:
        pytest.fail(explain_check(item, check, result), pytrace=False)


def _requirement(check_id: str, result: Result) -> None:
    """Asserts that a priced requirement is met.

    One mistake fails one test. What it covered, or kept from being shown, is skipped.
    """
    checks = {check.id: (item, check) for item in result.items for check in item.checks}
    item, check = checks[check_id]
    if not check.shown or check.same_as:
        pytest.skip(f"it is part of {check.same_as}" if check.same_as else "it could not be shown")
    if not check.passed:
        pytest.fail(explain_check(item, check, result), pytrace=False)


def _unlisted(name: str, listed: list[str], result: Result) -> None:
    """The faults that no requirement's test shows, such as a mend or a missing function."""
    [item] = (each for each in result.items if each.name == name)
    failed = [it for it in item.checks if it.explanation and not it.passed and it.id not in listed]
    if failed:
        accounts = (explain_check(item, check, result) for check in failed)
        pytest.fail("\n\n".join(accounts), pytrace=False)


def _rules(result: Result) -> None:
    if penalised := [phrases.flag_raised(flag) for flag in result.flags if flag.penalised]:
        pytest.fail("\n".join(penalised), pytrace=False)
