"""Carries out a plan's steps: the whole script, or calls and statements once it is loaded."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from . import shutdown
from .arguments import unpack
from .compiler import WATCH
from .describe import MOST_ITEMS, TOO_LARGE, describe
from .events import Ask, Batch, Data, End, Evaluated, ExitMessage, Line, Loaded, Names
from .host import Host
from .loader import Abandoned
from .namespaces import Namespaces
from .orders import ENTER, ENTERS_TO_ASSUME, Answer, Call, Each, Plan, Script, Statement
from .stand_ins import StandInCaller
from .watcher import Watcher

_CALLS_IN_A_BATCH = 250
MOST_OVERRUNS = 20  # in an Each. The calls after that are not made.
_PLAIN_DATA = (list, dict, set, tuple, str, int, float)


class ProgramHost(Host):
    def serve(self) -> NoReturn:
        while True:
            end = self._run(self.channel.receive())
            out_of_memory = end.error and "MemoryError" in end.error.classes
            if not self._may_stay() or out_of_memory or end.status is None:
                self._end(end)
            self._send_end(end._replace(stays=True))
            if self._watcher.stand_ins:
                self._watcher.stand_ins.withdraw()

    def _run(self, plan: Plan) -> End:
        self._start(plan)
        self._assumes_enter = plan.assumes_enter
        self._enters: dict[Line | None, int] = {}  # how many in a row each line's prompts have got
        if plan.stand_ins:
            self._watcher.stand_ins = StandInCaller(
                plan.stand_ins,
                self.channel,
                self.meter,
                self._namespaces,
                self._watcher,
                self._probe,
            )
        is_script = isinstance(plan.steps[0], Script)
        end = End("finished", 0, None, [])
        try:
            self._run_script(plan) if is_script else self._run_steps(plan)
        except BaseException as error:
            end = self._ended_by(error)
        if is_script and not self._sources.reusable and end.status is not None:
            shutdown.finish_work()
            end = end._replace(changes=self._namespaces.changes())
            self._finalise_objects()
        elif self._sources.reusable:
            self._close_files()
        elif self._wrote:
            shutdown.flush_files()
        self._streams.flush_all()
        self._streams.flush()
        return end

    def _ended_by(self, error: BaseException) -> End:
        if isinstance(error, MemoryError) and (loop := self.meter.endless_loop()):
            within = self._report(error)[0].within
            return End("endless", None, loop, within)
        described = self._report(error)[0]
        self._streams.flush_all()
        if not isinstance(error, SystemExit):
            shutdown.show_crash(error)
            status = -2 if isinstance(error, KeyboardInterrupt) else 1
            return End("crashed", status, described.line, described.within, error=described)
        status, message = shutdown.exit_status(error)
        if message:
            self.channel.emit(ExitMessage(message))
        return End("exited", status, described.line, described.within, message[:-1])

    def _finalise_objects(self) -> None:
        """Let go of the program, so that its files are written and its __del__ methods run."""
        self._streams.flush_all()
        if self._wrote:
            shutdown.flush_files()
        if self._watcher.stand_ins:
            self._watcher.stand_ins.withdraw()
        self._namespaces = Namespaces({})
        self._watcher = Watcher(self.channel, self.meter, self._namespaces, {})
        vars(sys.modules["builtins"]).pop(WATCH)
        self.importer.forget()
        sys.modules.pop("__main__", None)
        if any("__del__" in each.text for each in self._files.values()):  # collecting is slow
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
            gc.collect()

    def _run_script(self, plan: Plan) -> None:
        [script] = plan.steps
        assert isinstance(script, Script)
        self._loader.skips_crashes, self._loader.keys = script.skip_crashes, []
        self._begin(plan)
        self.importer.run(self._main, self._module("__main__"))

    def _run_steps(self, plan: Plan) -> None:
        self._loader.skips_crashes = False
        self._load(self._module("__main__"), self._open_for_good)
        if self._wrote:
            shutdown.flush_files(self._opened if self._sources.reusable else None)
            self.channel.exchange(Loaded())
        self._surroundings.start(plan.seed, plan.draws)
        self._begin(plan)
        scope = _Scope(self._namespaces.find)
        for step in plan.steps:
            self.meter.renew()
            if isinstance(step, Call):
                self._call(step)
            elif isinstance(step, Each):
                self._each(step)
            elif isinstance(step, Statement):
                self._evaluate(step, scope)
            else:
                self._inspect()

    def _open_for_good(self, *args: Any, **named: Any) -> Any:
        """The game is skipped but not its tidying up, which must leave a log usable."""
        file = self._open(*args, **named)
        if file.writable():
            file.close = file.flush
        return file

    def _begin(self, plan: Plan) -> None:
        watcher = self._watcher
        self._streams.mute(False)
        self.meter.reports_length = True
        watcher.pause_after, watcher.recorded_once = plan.pause_after, plan.recorded_once
        if watcher.stand_ins:
            watcher.stand_ins.supply()
        watcher.apply(plan.first)

    def _function(self, name: str) -> Any:
        """The student's own, or None if there is only a stand-in."""
        stand_ins = self._watcher.stand_ins
        if name in self._watcher.functions or (stand_ins and name in stand_ins.functions):
            return self._watcher.functions.get(name)
        return self._namespaces.find(name)

    def _call(self, step: Call) -> None:
        args = list(unpack(step.args, self._namespaces.find))
        for name, position in step.bind.items():
            args[position] = self._namespaces.refill(name, args[position])
        own = self._function(step.function)
        self._watcher.call(step.function, own, tuple(args[: step.passed]), {}, self._probe)

    def _each(self, step: Each) -> None:
        function, stand_ins = self._function(step.function), self._watcher.stand_ins
        if stand_ins and step.function in stand_ins.functions:
            own = function

            def function(*args: Any) -> Any:
                return self._watcher.call(step.function, own, args, {})

        self._out_of_sight(lambda: self._make_calls(function, step))

    def _make_calls(self, function: Callable[..., Any], step: Each) -> None:
        calls, untouched = (unpack(step.calls, self._namespaces.find) for _ in range(2))
        overruns, renew, probe = 0, self._loader.renew, self._loader.probe
        for start in range(0, len(calls), _CALLS_IN_A_BATCH):
            values, stop = [], start + _CALLS_IN_A_BATCH
            for args in calls[start:stop]:
                value: Data = {"no answer": None}
                try:
                    if overruns < MOST_OVERRUNS:
                        value = describe(function(*args), probe)
                except BaseException as error:
                    if isinstance(error, MemoryError):
                        self.meter.endless_loop()
                    overruns += isinstance(error, (Abandoned, MemoryError, RecursionError))
                    value = {"no answer": [it.__name__ for it in type(error).__mro__[:-1]]}
                values.append({"no answer": None} if renew() else value)
            same = calls[start:stop] == untouched[start:stop]
            changed = [
                at
                for at in range(start, start if same else start + len(values))
                if describe(calls[at]) != describe(untouched[at])
            ]
            self.channel.emit(Batch(values, changed))

    def _evaluate(self, step: Statement, scope: dict[str, Any]) -> None:
        try:
            code = compile(step.code, "<step>", "eval", dont_inherit=True)
        except SyntaxError:
            code = compile(step.code, "<step>", "exec", dont_inherit=True)
        try:
            value = eval(code, scope)
        except BaseException as error:
            self.channel.emit(Evaluated(None, self._report(error)[0]))
        else:
            self.channel.emit(Evaluated(describe(value, self._probe), None))

    def _inspect(self) -> None:
        variables, room = {}, 4 * MOST_ITEMS
        for namespace in reversed(self._namespaces.all):
            for name, value in list(namespace.items()):
                if issubclass(type(value), _PLAIN_DATA) and name[:2] != "__":
                    variables[name] = describe(value) if room > 0 else TOO_LARGE
                    room -= len(repr(variables[name])) // 10
        self.channel.emit(Names(sorted(self._watcher.functions), variables, self._loader.stuck))

    def _ask(self, prompt: str, echo: bool) -> str | None:
        if self._loader.keys:
            return self._loader.keys.pop(0)
        if self._loader.may_abandon:
            self._loader.abandon()
        line, changes = self.meter.here(), self._namespaces.changes()
        enters = self._enters.get(line, 0)
        if enters < ENTERS_TO_ASSUME:
            answer: Answer = self.channel.exchange(Ask(prompt, echo, line, changes))
            self._watcher.apply(answer)
        else:
            self.channel.emit(Ask(prompt, echo, line, changes, waits=False))
            self.channel.orders_taken += 1
            answer = ENTER
        self._enters[line] = enters + 1 if answer == ENTER and self._assumes_enter else 0
        self.meter.renew()
        return answer.key


class _Scope(dict):  # type: ignore[type-arg]
    """What Statement steps assign, in front of the program's own names, which stay as they are."""

    def __init__(self, find: Callable[[str], Any]) -> None:
        self._find = find

    def __missing__(self, name: str) -> Any:
        return self._find(name)
