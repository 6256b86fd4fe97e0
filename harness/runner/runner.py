"""Runs scenarios against one submission, each from a clean start."""

import ast
import os
import secrets
import signal
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain

from harness.intake.program import Code
from harness.results import Place
from harness.runner.conversation import Conversation
from harness.runner.fork_server import ForkServer, pack
from harness.runner.observation import Run
from harness.runner.reuse import leaves_no_trace
from harness.runner.sandbox import Sandbox
from harness.runner.scenario import Scenario
from harness.runner.stand_ins import Cast
from harness.runner.terminal import Terminal


@dataclass(frozen=True)
class Watched:
    """The names to report on."""

    functions: Mapping[str, str] = field(default_factory=dict)  # by the student's spelling
    variables: Mapping[str, str] = field(default_factory=dict)  # to the student's spelling


class Runner:
    def __init__(
        self,
        code: Code,
        watched: Watched,
        sandbox: Sandbox,
        provided: Mapping[str, str],
        data: Mapping[str, bytes],
    ) -> None:
        """`provided` holds the source of the course's modules; `data`, files for the scratch."""
        self._code = code
        self._watched = watched
        self._sandbox = sandbox
        self._provided = provided
        self._data = data
        self._marker = f"\x1e{secrets.token_hex(6)}"
        self._server: ForkServer | None = None
        self._terminal: Terminal | None = None
        trees = [*(file.nodes for file in code.files), *map(_nodes, provided.values())]
        self._reusable = leaves_no_trace(chain(*trees), {*code.modules, *provided})
        self._endless_loops: set[int] = set()
        self.stuck: list[Place] = []  # top-level lines to skip when loading
        self.keys_to_load: list[str] = []

    @property
    def layers(self) -> list[str]:
        return self._started().layers

    def warm_up(self) -> None:
        """Start the server without waiting for it."""
        self._started()

    def watch(self, watched: Watched) -> None:
        if watched.functions != self._watched.functions:
            self.close()
        self._watched = watched

    def run(self, scenario: Scenario, cast: Cast, seconds: float) -> Run:
        server = self._started()
        plan = {
            "do": scenario.do,
            "function": scenario.function,
            "args": pack(list(scenario.args)),
            "bind": dict(scenario.bind),
            "passed": scenario.passed,
            "rig": scenario.rig.encoded(),
            "pause_after": list(scenario.after),
            "seed": scenario.seed,
            "stand_ins": sorted(cast.replaced),
            "implied": dict(cast.implied),
            "defaults": dict(cast.defaults),
            "variables": dict(self._watched.variables),
            "suspects": sorted(self._endless_loops),
            "keys_to_load": self.keys_to_load,
            "stuck": [(place.file, place.line) for place in self.stuck],
        }
        files, status = {file.name for file in self._code.files}, 0
        try:
            if not self._terminal:
                server.scratch.reset()
                self._terminal = Terminal(self._marker)
                self._terminal.attach(server.start(self._terminal.device))
            self._terminal.begin(seconds)
            talk = Conversation(self._terminal, scenario, cast, files, str(server.scratch.path))
            run = talk.hold(pack(plan))
            if not (talk.process_stays and self._reusable):
                status = server.stop()
                self._hang_up()
        except BaseException:
            self.close()
            raise
        if run.ending.kind in ("endless", "flooded") and run.ending.place:
            self._endless_loops.add(run.ending.place.line)
        elif run.ending.kind == "died" and os.WIFSIGNALED(status):
            killer = os.WTERMSIG(status)
            if killer != signal.SIGKILL:
                run.ending = replace(run.ending, detail=signal.strsignal(killer) or "")
        return run

    def close(self) -> None:
        server, self._server = self._server, None
        if server:
            server.close()
        self._hang_up()

    def _hang_up(self) -> None:
        terminal, self._terminal = self._terminal, None
        if terminal:
            terminal.close()

    def _started(self) -> ForkServer:
        if self._server is None:
            code = self._code
            setup = {
                "marker": self._marker,
                "main": (code.main.name, code.main.runnable),
                "modules": {name: (it.name, it.runnable) for name, it in code.modules.items()},
                "provided": {name: (f"<{name}>", text) for name, text in self._provided.items()},
                "reusable": self._reusable,
                "watched": dict(self._watched.functions),
            }
            self._server = ForkServer(setup, self._data, self._sandbox)
        return self._server


@cache
def _nodes(source: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source)))
