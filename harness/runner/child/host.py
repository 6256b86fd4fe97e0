"""What every process has, whichever program it holds: streams, a meter, and a way to load code.

`ProgramHost` and `ReferenceHost` build on it.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
import time
from _weakrefset import WeakSet
from collections.abc import Callable, Hashable, Iterator
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, NoReturn

from . import windows
from .channel import Channel
from .compiler import WATCH, Compiled
from .confine import Guard
from .events import Denied, End, Error, Line, Overrun, Wrote
from .import_statements import ImportStatements
from .importer import Importer
from .keyboard import Keyboard
from .loader import Loader
from .meter import Meter
from .namespaces import Namespaces
from .orders import Plan, Setup
from .paths import Paths
from .repeats import Repeats
from .streams import Streams
from .surroundings import Surroundings
from .watcher import Watcher

_LONGEST_MESSAGE = 2000
_REUSED_FOR = 1  # seconds of processor time
# Python's own, and room for the few frames under the program and for its prints.
_RECURSION_LIMIT, _OUR_FRAMES = 1000, 40
_exit, _processor_seconds = os._exit, time.process_time
_set_recursion_limit = sys.setrecursionlimit


class Host:
    def __init__(self, setup: Setup) -> None:
        sources = self._sources = setup.sources
        watched = sources.watched
        provided = {name: Compiled(it, watched) for name, it in sources.provided.items()}
        given = {name for module in provided.values() for name in module.functions}
        self._main = Compiled(sources.main, watched, given, is_main=not sources.is_stand_in)
        own = {name: Compiled(it, watched, given) for name, it in sources.modules.items()}
        self._files = {each.file: each for each in (*own.values(), self._main)}
        modules = {**own, **provided}
        self.imports = {name for each in (self._main, *modules.values()) for name in each.imports}
        self.channel = Channel(setup.marker)
        loops = {file: each.loops for file, each in self._files.items()}
        self.meter = Meter(self.channel, loops, self._stop, self._state_at)
        self.guard = Guard(
            setup.confinement, self._deny, self._before_writing, self._before_evaluating
        )
        self.importer = Importer(modules, sources.aliases, self._main.file, self._execute)
        self._import_statements = ImportStatements(
            self._files, sources.imports, self.importer, self.channel.emit_in_place
        )
        self._paths = Paths()
        self._streams = Streams(self.channel, self._ask, self.meter.count_output)
        self._surroundings = Surroundings(self._deny)
        self._loader = Loader(self.channel, self.meter, self._report, self._adopt)
        self._namespaces = Namespaces({})
        self._watcher = Watcher(self.channel, self.meter, self._namespaces, watched)
        self._repeats = Repeats(
            {each.file for each in (self._main, *modules.values())},
            lambda name: name == "__main__" or self.importer.serves(name),
            lambda function: self._watcher.unwrapped(function),
            self._taken,
        )
        self._opened: WeakSet[Any] = WeakSet()
        self._wrote = self._has_run = self._evaluated_names = False

    def install(self) -> None:
        """Change the interpreter, once, before any module that the program imports is loaded."""
        self._streams.install(self.imports)
        self._streams.open_file = self._open
        self._surroundings.install(self.imports)
        self._paths.install()
        vars(os).update(_exit=lambda code: self._leave(code & 0xFF), abort=lambda: self._leave(-6))
        sys.setrecursionlimit = lambda limit: _set_recursion_limit(limit + _OUR_FRAMES)
        actual = sys.getrecursionlimit
        sys.getrecursionlimit = lambda: actual() - _OUR_FRAMES

    def install_after_libraries(self) -> None:
        """The changes that only the program's own code should see."""
        self._paths.install_in_libraries()
        keyboard = Keyboard(self._streams)
        keyboard.install_raw_mode()
        self._import_statements.install(windows.install(keyboard))

    def serve(self) -> NoReturn:
        """Take plans until the process must end."""
        raise NotImplementedError

    def _ask(self, prompt: str, echo: bool) -> str | None:
        raise NotImplementedError

    def _start(self, plan: Plan) -> None:
        if self._has_run:
            self.importer.forget()
            self._import_statements.renew()
            self._streams.renew()
            self.guard.forget_files()
        self._has_run, self._wrote = True, False
        self._namespaces = Namespaces(plan.variables)
        self._watcher = Watcher(self.channel, self.meter, self._namespaces, self._sources.watched)
        vars(builtins)[WATCH] = self._watcher.decorator
        sys.argv = [os.path.basename(self._main.file), *plan.arguments]
        sys.setrecursionlimit(_RECURSION_LIMIT)
        self._loader.start(plan.loading)
        self._surroundings.start(plan.seed, plan.draws)
        self.meter.begin(plan.budget)

    def _module(self, name: str) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=builtins, __annotations__={}, __cached__=None)
        return module

    def _load(self, module: ModuleType, opener: Callable[..., Any]) -> None:
        """Run the file for its definitions alone, with `opener` in the place of open."""
        self._streams.keep_open(True)
        self._streams.open_file = opener
        try:
            self._out_of_sight(lambda: self.importer.run(self._main, module))
        finally:
            self._loader.keys = []
            self._streams.open_file = self._open
            self._streams.keep_open(False)

    def _out_of_sight(self, action: Callable[[], Any]) -> Any:
        """Nothing is shown or reported, and trouble ends the action and not the run."""
        streams, watcher, meter = self._streams, self._watcher, self.meter
        before = streams.muted, watcher.quiet, meter.reports_length, self._loader.may_abandon
        streams.mute(True)
        watcher.quiet, meter.reports_length, self._loader.may_abandon = True, False, True
        try:
            return action()
        finally:
            streams.mute(before[0])
            _, watcher.quiet, meter.reports_length, self._loader.may_abandon = before
            if not watcher.quiet:
                watcher.watch_again()

    def _probe(self, action: Callable[[], Any]) -> Any:
        return self._out_of_sight(lambda: self._loader.probe(action))

    def _execute(self, compiled: Compiled, module: ModuleType) -> None:
        if compiled.file in self._files:
            self._namespaces.all.append(vars(module))
        self._loader.execute(compiled, module)

    def _adopt(self, namespace: dict[str, Any]) -> None:
        self._watcher.adopt(namespace)

    def _open(self, file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
        """A program can read its own source, though that is never written to disk."""
        try:
            self._opened.add(opened := self._paths.open(file, mode, *args, **named))
            return opened
        except FileNotFoundError:
            name = os.path.relpath(os.fsdecode(self._paths.meant(file))).casefold()
            for each in self._files.values():
                if os.path.basename(each.file).casefold() == name and not self._sources.is_secret:
                    return io.BytesIO(each.text.encode()) if "b" in mode else io.StringIO(each.text)
            raise

    def _deny(self, act: str) -> None:
        self.channel.emit_in_place(Denied(act, self.meter.here()))

    def _before_writing(self) -> None:
        if not self._wrote:
            self._wrote = True
            self.channel.emit_in_place(Wrote())

    def _before_evaluating(self, code: CodeType) -> None:
        """Text that is given to eval can leave something behind only by naming it."""
        if code.co_filename != "<string>":  # one of the program's own statements
            return
        caller = sys._getframe(2).f_code.co_filename
        has_names = code.co_names or any(type(it) is CodeType for it in code.co_consts)
        self._evaluated_names |= bool(has_names) and caller in self._files

    def _close_files(self) -> None:
        """As the end of the process would."""
        for file in list(self._opened):
            try:
                type(file).close(file)  # its own `close` may have been replaced
            except (OSError, ValueError):
                continue

    def _state_at(self, frame: FrameType) -> Hashable | None:
        """Only a program that leaves no trace has all its state in its own values."""
        is_readable = self._sources.reusable and not self._evaluated_names
        reads_stdin = any("stdin" in each.text for each in self._files.values())  # it has a buffer
        return self._repeats.state(frame) if is_readable and not reads_stdin else None

    def _taken(self) -> Hashable:
        """How far the program has got through all that comes to it from outside."""
        given = self.channel.orders_taken, self._watcher.results_left, len(self._loader.keys)
        surroundings = self._surroundings
        return *given, surroundings.now, surroundings.draws.taken, self.guard.paths_used

    def _report(self, error: BaseException) -> tuple[Error, int]:
        """The exception as data, and how many of the student's frames it came through."""
        entries = list(_entries(error.__traceback__))
        own = [it for it in entries if it.tb_frame.f_code.co_filename in self._files]
        try:
            message = "" if isinstance(error, RecursionError) else str(error)[:_LONGEST_MESSAGE]
        except BaseException:
            message = ""
        errno = error.errno if isinstance(error, OSError) else 0
        stand_ins = self._watcher.stand_ins
        described = Error(
            [kind.__name__ for kind in type(error).__mro__[:-1]],
            message,
            _missing_name(error, entries[-1] if entries else None),
            errno if type(errno) is int and 0 < errno < 2**16 else 0,
            (own[-1].tb_frame.f_code.co_filename, own[-1].tb_lineno or 0) if own else None,
            self._watcher.running(it.tb_frame for it in entries),
            stand_ins.raiser_of(error) if stand_ins else "",
        )
        return described, len(own)

    def _stop(self, kind: Overrun, line: Line | None) -> None:
        """The budget is used up."""
        if not self._loader.may_abandon:
            self._end(self._cut_short(kind, None, line))
        if self.meter.here():
            self._loader.abandon(overran=True)

    def _leave(self, status: int) -> NoReturn:
        if self._loader.may_abandon:
            self._loader.abandon()
        self._end(self._cut_short("exited", status, self.meter.here()))

    def _cut_short(self, kind: Any, status: int | None, line: Line | None) -> End:
        within = self._watcher.running(reversed(list(_stack(sys._getframe()))))
        return End(kind, status, line, within)

    def _may_stay(self) -> bool:
        is_unchanged = self._sources.reusable and not self._surroundings.draws.is_installed
        return is_unchanged and not self._evaluated_names and _processor_seconds() < _REUSED_FOR

    def _end(self, end: End) -> NoReturn:
        try:
            self._send_end(end)
        finally:
            _exit(0)

    def _send_end(self, end: End) -> None:
        self._loader.may_abandon = False
        self.meter.renew()
        changes = self._namespaces.changes() or end.changes
        self.channel.emit_in_place(
            end._replace(draws=self._surroundings.draws.taken, changes=changes)
        )
        self.channel.send()


def _entries(entry: TracebackType | None) -> Iterator[TracebackType]:
    while entry:
        yield entry
        entry = entry.tb_next


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _missing_name(error: BaseException, last: TracebackType | None) -> str:
    name = getattr(error, "name", None) if isinstance(error, (NameError, ImportError)) else None
    if isinstance(error, FileNotFoundError):
        name = error.filename
    elif type(error) is NameError and name is None and last and sys.version_info < (3, 10):
        code = last.tb_frame.f_code  # there, only the instruction that failed has it
        name = "".join(code.co_names[code.co_code[last.tb_lasti + 1] :][:1])
    return name if type(name) is str else ""
