"""Runs scenarios against one submission, each in a process of its own."""

import os
import secrets
import signal
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from harness.intake.program import Code
from harness.results import Place
from harness.runner.conversation import Conversation
from harness.runner.fork_server import ForkServer, pack
from harness.runner.observation import Run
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
        self._endless_loops: set[int] = set()
        self.stuck: list[Place] = []  # top-level lines to skip when loading

    @property
    def layers(self) -> list[str]:
        return self._started().layers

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
            "variables": dict(self._watched.variables),
            "suspects": sorted(self._endless_loops),
            "stuck": [(place.file, place.line) for place in self.stuck],
        }
        files = {file.name for file in self._code.files}
        terminal = Terminal(self._marker, seconds)
        try:
            terminal.attach(server.start(terminal.device, plan))
            run = Conversation(terminal, scenario, cast, files, str(server.scratch.path)).hold()
            status = server.stop()
        except BaseException:
            self.close()
            raise
        finally:
            terminal.close()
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

    def _started(self) -> ForkServer:
        if self._server is None:
            code = self._code
            setup = {
                "marker": self._marker,
                "main": (code.main.name, code.main.runnable),
                "modules": {name: (it.name, it.runnable) for name, it in code.modules.items()},
                "provided": {name: (f"<{name}>", text) for name, text in self._provided.items()},
                "watched": dict(self._watched.functions),
            }
            self._server = ForkServer(setup, self._data, self._sandbox)
        return self._server
