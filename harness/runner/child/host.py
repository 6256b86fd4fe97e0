"""One run: the whole script, or the script loaded without its game and then some calls."""

from __future__ import annotations

import builtins
import marshal
import os
import sys
import time
from types import CodeType, FrameType, ModuleType

from .channel import FLOOD_BYTES, Channel
from .compiler import WATCH, Compiled, Statement
from .importer import Importer
from .steps import STEP, Budget
from .surroundings import Surroundings
from .values import encode
from .watcher import Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_STEPS_TO_LOAD = 100_000  # for each top-level statement
_STEPS_IN_A_BATCH = 20_000  # for each call
_BATCH_REPORT = 250
_MOST_ENDLESS_IN_A_BATCH = 5
_ANY_ANSWER = "1"  # it passes for a name and for a number
_NO_ANSWER = {"opaque": "<no answer>"}
_exit, _cpu_seconds = os._exit, time.process_time


class _Abandoned(BaseException):
    """Unwinds one statement. Every later step raises it again, so no `except:` can keep it."""


class Host:
    def __init__(self, setup: dict[str, Any]) -> None:
        self.channel = Channel(setup["marker"], self._on_flood)
        self.surroundings = Surroundings(self.deny)
        self._budget = Budget(self._on_spent)
        self._watched = setup["watched"]
        self._watcher = Watcher(self.channel, self._watched)
        self._reusable = setup["reusable"]
        provided = {name: Compiled(it, self._watched) for name, it in setup["provided"].items()}
        given = {name for module in provided.values() for name in module.functions}
        self._main = Compiled(setup["main"], self._watched, given, is_main=True)
        own = {name: Compiled(it, self._watched, given) for name, it in setup["modules"].items()}
        modules = {**own, **provided}
        self._provided = list(setup["provided"])
        self._files = {setup["main"][0], *(file for file, _ in setup["modules"].values())}
        self.importer = Importer(modules, self._execute)
        self.imports = {name for each in (self._main, *modules.values()) for name in each.imports}
        self._skipping = True  # whether trouble abandons a statement, or ends the run
        self._flooded = self._abandoning = self._looping = False
        self._keys_to_load: list[str] = []
        self._stuck: list[tuple[str, int]] = []  # top-level statements that are known not to end

    def install(self) -> None:
        self.channel.take_over_streams(self._ask)
        self.surroundings.install(self.imports)
        vars(builtins).update({STEP: self._budget.step, "input": self._input})
        read = os.read
        vars(os).update(
            _exit=lambda code: self._leave(),
            abort=self._leave,
            read=lambda fd, size: read(fd, size) if fd else sys.stdin.buffer.read1(size),  # type: ignore[union-attr]
        )
        if "getpass" in self.imports:
            vars(__import__("getpass"))["getpass"] = lambda prompt="Password: ": input(prompt)
        sys.argv = [os.path.basename(self._main.file)]

    def run(self, plan: dict[str, Any]) -> None:
        """Returns only if this process can take another run."""
        self._watcher = Watcher(self.channel, self._watched)
        vars(builtins)[WATCH] = self._watcher.decorator
        self._skipping = True
        self._budget.suspects = set(plan["suspects"])
        self._stuck = plan["stuck"]
        self._watcher.variables = plan["variables"]
        self.surroundings.start(plan["seed"])
        module = sys.modules["__main__"] = ModuleType("__main__")
        try:
            if plan["do"] == "script":
                self._begin(plan)
                self.importer.run(self._main, module)
            else:
                self._keys_to_load = plan["keys_to_load"]
                self._load(module)
                self._keys_to_load = []
                self.surroundings.start(plan["seed"])
                self._begin(plan)
                getattr(self, "_" + plan["do"])(plan)
        except SystemExit as error:
            self._end("exited", "", self._places(error))
        except BaseException as error:
            ending = ("crashed", _describe(error), self._places(error)[-1:])
        else:
            ending = ("finished", "", [])
        # Well before the limit on processor time, which counts every run in a process.
        if not self._reusable or ending[1].startswith("Memory") or _cpu_seconds() > 1:
            self._end(*ending)
        self.channel.emit("end", *ending, self._watcher.changes(), True)
        self.channel.mute(True)
        self.importer.forget()
        for name in (*plan["stand_ins"], *plan["defaults"]):
            vars(builtins).pop(name, None)

    def deny(self, act: str) -> None:
        self.channel.emit_now("denied", act, self._here())

    def _load(self, module: ModuleType) -> None:
        """The game is skipped but not its tidying up, which must leave a log usable."""

        def open_for_good(*args: Any, **named: Any) -> Any:
            file = plain_open(*args, **named)
            if file.writable():
                file.close = file.flush
            return file

        plain_open, self._watcher.quiet = open, True
        vars(builtins)["open"] = open_for_good
        try:
            self.importer.run(self._main, module)
        finally:
            vars(builtins)["open"] = plain_open

    def _begin(self, plan: dict[str, Any]) -> None:
        self._skipping = self._watcher.quiet = False
        self._renew()
        self.channel.mute(False)
        if plan["stand_ins"]:
            for name in self._provided:  # a stand-in may need one that the student never imports
                __import__(name)
        self._watcher.supply(plan["stand_ins"])
        plan["defaults"] = {n: it for n, it in plan["defaults"].items() if n not in vars(builtins)}
        vars(builtins).update(plan["defaults"])
        self._watcher.implied = plan["implied"]
        self._watcher.pause_after = set(plan["pause_after"])
        self._watcher.apply(plan["rig"])

    def _call(self, plan: dict[str, Any]) -> None:
        args = list(marshal.loads(plan["args"]))
        for name, position in plan["bind"].items():
            args[position] = self._watcher.assign(name, args[position])
        own = self._watcher.functions.get(plan["function"])
        if own is None and plan["function"] not in plan["stand_ins"]:
            raise NameError(f"name {plan['function']!r} is not defined")
        self._watcher.call(plan["function"], own, tuple(args[: plan["passed"]]), {})

    def _each(self, plan: dict[str, Any]) -> None:
        function = self._watcher.functions[plan["function"]]
        self._skipping = self._watcher.quiet = True
        self.channel.mute(True)
        cases, untouched = marshal.loads(plan["args"]), marshal.loads(plan["args"])
        endless, renew = 0, self._budget.renew
        for start in range(0, len(cases), _BATCH_REPORT):
            values, stop = [], start + _BATCH_REPORT
            self.channel.forget_output()
            for args in cases[start:stop]:
                value: Any = _NO_ANSWER
                renew(_STEPS_IN_A_BATCH)
                try:
                    if endless < _MOST_ENDLESS_IN_A_BATCH:
                        value = encode(function(*args))
                except BaseException as error:
                    endless += isinstance(error, (_Abandoned, MemoryError, RecursionError))
                    self.channel.forget_output()
                values.append(value)
            same = cases[start:stop] == untouched[start:stop]
            places = range(start, start if same else start + len(values))
            changed = [place for place in places if cases[place] != untouched[place]]
            self.channel.emit_now("batch", values, changed)
        self.channel.mute(False)

    def _inspect(self, plan: dict[str, Any]) -> None:
        variables = {
            name: encode(value)
            for namespace in reversed(self._watcher.namespaces)
            for name, value in namespace.items()
            if isinstance(value, (list, dict, set, tuple, str, int, float)) and name[:2] != "__"
        }
        self.channel.emit_now("names", sorted(self._watcher.functions), variables, self._stuck)

    def _execute(self, compiled: Compiled, module: ModuleType) -> None:
        namespace = vars(module)
        if compiled.file in self._files:
            self._watcher.namespaces.append(namespace)
        loading = self._skipping
        stuck = [line for file, line in self._stuck if file == compiled.file]
        for statement in compiled.statements:
            if not loading:
                self._perform(statement, namespace)
            elif not (statement.deletes or any(line in statement.lines for line in stuck)):
                self._looping = False
                self._attempt(statement.code, namespace)
                if self._looping:
                    self._stuck.append((compiled.file, statement.lines[0]))
            if statement.may_bind:
                self._watcher.adopt(namespace)
        for names, wanted, code in compiled.buried if loading else ():
            if not (names <= namespace.keys() or wanted <= namespace.keys()):
                keys, self._keys_to_load = self._keys_to_load, [_ANY_ANSWER]
                self._attempt(code, namespace)
                self._keys_to_load = keys

    def _attempt(self, code: CodeType, namespace: dict[str, Any]) -> None:
        self._renew(_STEPS_TO_LOAD)
        try:  # noqa: SIM105 - contextlib is slow to import
            exec(code, namespace)
        except BaseException:
            pass
        self._renew(_STEPS_TO_LOAD)

    def _perform(self, statement: Statement, namespace: dict[str, Any]) -> None:
        try:
            exec(statement.code, namespace)
        except Exception as error:
            places = self._places(error)
            if not statement.is_simple or len(places) != 1 or isinstance(error, MemoryError):
                raise
            self.channel.emit("slip", _describe(error), places)

    def _input(self, prompt: object = "", /) -> str:
        return self._ask(str(prompt))

    def _ask(self, prompt: str) -> str:
        if self._keys_to_load:
            return self._keys_to_load.pop(0)
        if self._skipping:
            self._abandon()
        reply = self.channel.exchange("ask", prompt, self._here(), self._watcher.changes())
        self._watcher.apply(reply)
        self._renew()
        return str(reply["key"])

    def _renew(self, *steps: int) -> None:
        self._flooded = self._abandoning = False
        self._budget.renew(*steps)
        self.channel.forget_output()

    def _abandon(self) -> NoReturn:
        self._abandoning = True
        self._budget.spend(at_once=True)
        raise _Abandoned

    def _on_flood(self, beyond_waiting: bool) -> None:
        """A few more steps show which loop it is."""
        self._flooded = True
        self._budget.spend()
        if beyond_waiting:
            self._stop_looping(self._here())

    def _on_spent(self, file: str, line: int) -> None:
        self._stop_looping([(file, line)] if file in self._files else self._here())

    def _stop_looping(self, places: list[tuple[str, int]]) -> None:
        if self._skipping:
            self._looping = self._looping or not self._abandoning
            self._abandon()
        printing = self._flooded and self.channel.event_bytes < FLOOD_BYTES // 2
        self._end("flooded" if printing else "endless", "", places)

    def _leave(self) -> NoReturn:
        if self._skipping:
            self._abandon()
        self._end("exited", "", self._here())

    def _end(self, kind: str, detail: str, places: list[tuple[str, int]]) -> NoReturn:
        try:
            self._skipping = False
            self.channel.forget_output()
            self.channel.emit_now("end", kind, detail, places[-1:], self._watcher.changes(), False)
        finally:
            _exit(0)

    def _here(self) -> list[tuple[str, int]]:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename not in self._files:
            frame = frame.f_back
        return [(frame.f_code.co_filename, frame.f_lineno)] if frame else []

    def _places(self, error: BaseException) -> list[tuple[str, int]]:
        places, entry = [], error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename in self._files:
                places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
            entry = entry.tb_next
        return places


def _describe(error: BaseException) -> str:
    try:
        message = "" if isinstance(error, RecursionError) else str(error)[:300]
    except Exception:
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
