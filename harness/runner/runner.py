"""Runs scenarios against one program, each from a clean start.

It keeps a working folder, a fork server for the program, and one for the reference if stand-ins are
ever needed. No run can change a later one's result: whatever that should know is in its scenario.
"""

import ast
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain

from harness.intake.program import Code
from harness.runner import reference_process
from harness.runner.child import orders
from harness.runner.child.confine import NOBODY
from harness.runner.conversation import converse, replay
from harness.runner.conversation_log import AnyTerminal
from harness.runner.faults import MachineFault, WrongAssumption
from harness.runner.fork_server import ForkServer
from harness.runner.imports import course_aliases, imports_of
from harness.runner.launcher import LentLauncher
from harness.runner.observation import Ending, Run
from harness.runner.prefetched import Prefetched, key_of
from harness.runner.recorder import Recorder
from harness.runner.reference_process import ReferenceProcess
from harness.runner.reuse import leaves_no_trace
from harness.runner.sandbox import Sandbox
from harness.runner.scenario import Scenario
from harness.runner.scratch import Scratch
from harness.runner.terminal import Cut, Terminal


@dataclass(frozen=True)
class Installation:
    """A program, with all that it is run beside."""

    code: Code
    watched: Mapping[str, str] = field(default_factory=dict)  # its spellings, to the checks' names
    provided: Mapping[str, str] = field(default_factory=dict)  # the course's modules' source
    data: Mapping[str, bytes] = field(default_factory=dict)  # for the working folder
    reference: str = ""  # the source of its stand-ins
    is_reference: bool = False


class Runner:
    def __init__(
        self, installation: Installation, sandbox: Sandbox, lent: LentLauncher | None = None
    ) -> None:
        self.installation = installation
        self.sandbox = sandbox
        self._lent = lent
        self.prefetched: Prefetched | None = None
        self._scratch: Scratch | None = None
        self._servers: dict[bool, ForkServer] = {}  # by whether it is the stand-ins'
        self._may_assume_enter = True

    def layers(self) -> list[str]:
        """The layers of containment that took hold."""
        with self._closed_on_failure():
            return self._server(is_stand_in=False).layers

    def watch(self, watched: Mapping[str, str]) -> None:
        if watched != self.installation.watched:
            self.close()
            self.installation = replace(self.installation, watched=dict(watched))

    def run(self, scenario: Scenario) -> Run:
        """Raises MachineFault if the machine, and not the program, spoilt the run.

        Unless the scenario is fresh, it may raise WrongAssumption. `retried` deals with both.
        """
        if run := self._replayed(scenario):
            return run
        try:
            with self._closed_on_failure():
                return self._run(scenario)
        except WrongAssumption:
            self._may_assume_enter = False
            raise

    def take_seconds(self) -> float:
        """The time that the program has used, since this was last asked."""
        return sum(server.take_seconds() for server in self._servers.values())

    def close(self) -> None:
        """End its processes and remove its folder. They start again if they are needed."""
        servers, self._servers, scratch, self._scratch = self._servers, {}, self._scratch, None
        for server in servers.values():
            server.close()
        if scratch:
            scratch.remove()

    def _replayed(self, scenario: Scenario) -> Run | None:
        """The run, if it has been prefetched."""
        if scenario.fresh or not self.prefetched:
            return None
        code, is_reference = self.installation.code, self.installation.is_reference
        if not (log := self.prefetched.find(key := key_of(scenario, is_reference))):
            return None
        recorder = Recorder(scenario.label, code, log.folder, is_reference)
        try:
            replay(log, scenario, recorder)
        except WrongAssumption:
            self.prefetched.discard(key)
            raise
        return recorder.run

    def _run(self, scenario: Scenario) -> Run:
        installation = self.installation
        plan = scenario.plan(self._may_assume_enter and not scenario.fresh)
        with _disk_or_system():
            server, scratch = self._server(is_stand_in=False), self._folder()
            scratch.lay_out({**installation.data, **scenario.files})
            terminal = server.process(scenario.fresh)
        folder = str(scratch.path)
        recorder = Recorder(scenario.label, installation.code, folder, installation.is_reference)
        run, reference = recorder.run, None
        if scenario.stand_ins:
            start = partial(self._server, is_stand_in=True)
            reference = ReferenceProcess(start, plan, scenario.fresh, recorder.record)

        def after_loading() -> None:
            with _disk_or_system():
                scratch.add(scenario.files)

        try:
            talking = self._talking_to(terminal)
            if not converse(talking, scenario, plan, recorder, reference, after_loading).stays:
                server.kill()
        except Cut as cut:
            if plan.assumes_enter and _may_lack_prompts(run, cut):
                raise WrongAssumption from None
            _record_cut(cut, recorder, server)
        is_alone = terminal.plans == 1 and (reference is None or reference.is_fresh)
        run.is_fresh = is_alone and not plan.recorded_once
        if reference:
            reference.finish()
        with _disk_or_system():
            run.files = scratch.changes()
            if recorder.wrote:
                scratch.require_room()
        if recorder.disk_was_full:
            raise MachineFault("The temporary disk was full.")
        if _lacks_results(run, scenario):
            run.ending = Ending("garbled")
            server.kill()
        return run

    def _talking_to(self, terminal: Terminal) -> AnyTerminal:
        return terminal

    def _abandon_run(self) -> None:
        self.close()

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._abandon_run()
            raise

    def _folder(self) -> Scratch:
        self._scratch = self._scratch or Scratch(NOBODY if self.sandbox.as_nobody else None)
        return self._scratch

    def _server(self, is_stand_in: bool) -> ForkServer:
        if is_stand_in not in self._servers:
            sources = _sources(self.installation, is_stand_in)
            with _disk_or_system():
                folder = self._folder().path
                self._servers[is_stand_in] = ForkServer(sources, self.sandbox, folder, self._lent)
        return self._servers[is_stand_in]


def _record_cut(cut: Cut, recorder: Recorder, server: ForkServer) -> None:
    run = recorder.run
    if cut.kind == "died":
        status = server.await_death()
        recorder.cut_short("garbled" if status is None else "died", status=status)
        if status is not None and status < 0:
            run.ending = replace(run.ending, detail=signal.strsignal(-status) or "")
    elif cut.hang:
        recorder.hung(cut.hang)
    elif cut.kind == "stopped":
        recorder.stopped()
    else:
        recorder.cut_short(cut.kind)
    server.kill()


def _may_lack_prompts(run: Run, cut: Cut) -> bool:
    """A prompt that was not waited at is not sent at once, so it is lost if the process is."""
    return cut.kind != "stopped" and run.keys.count("") >= orders.ENTERS_TO_ASSUME


def _lacks_results(run: Run, scenario: Scenario) -> bool:
    """It claims to have finished, without reporting what its steps gave."""
    kinds = [type(step) for step in scenario.steps]
    unreturned = orders.Call in kinds and not (run.calls and run.call.finished)
    unevaluated = len(run.outcomes) != kinds.count(orders.Statement)
    return run.ending.kind == "finished" and (unreturned or unevaluated)


@contextmanager
def _disk_or_system() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MachineFault(f"The system could not run it: {error.strerror or error}.") from None


def _sources(installation: Installation, is_stand_in: bool) -> orders.Sources:
    code, provided = installation.code, installation.provided
    main = code.main.name, code.main.runnable
    modules = {name: (it.name, it.runnable) for name, it in code.modules.items()}
    watched, trees = dict(installation.watched), [file.nodes for file in code.files]
    if is_stand_in:
        main, modules, watched = (reference_process.FILE, installation.reference), {}, {}
        trees = [_nodes(installation.reference)]
    aliases = {} if is_stand_in else course_aliases(code, provided)
    is_reference = is_stand_in or installation.is_reference
    imports = None if is_reference else imports_of(code, provided)
    nodes = chain(*trees, *map(_nodes, provided.values()))
    reusable = leaves_no_trace(nodes, {*modules, *provided, *aliases}, is_stand_in)
    given = {name: (f"<{name}>", text) for name, text in provided.items()}
    return orders.Sources(
        main, modules, given, watched, reusable, is_stand_in, is_reference, aliases, imports
    )


@cache
def _nodes(source: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source)))
