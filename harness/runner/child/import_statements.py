"""Makes a program's own import statements work as they did on the computer where it was written.

Windows' modules are stood in for, and one that is not here becomes `Absent`. Libraries see neither,
for they tell which system they are on by what they can import.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Collection, Mapping
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .absent import Absent
from .events import Lacked, Line
from .importer import Importer
from .orders import Imports

_import = builtins.__import__


class ImportStatements:
    def __init__(
        self,
        files: Collection[str],
        known: Imports | None,
        importer: Importer,
        report: Callable[[Lacked], object],
    ) -> None:
        """With nothing `known`, as for a reference, a module that is not here is an error."""
        self._files = files
        self._known = known
        self._importer = importer
        self._report = report
        self._stand_ins: Mapping[str, ModuleType] = {}
        self._reported: set[Lacked] = set()

    def install(self, stand_ins: Mapping[str, ModuleType]) -> None:
        self._stand_ins = stand_ins
        vars(builtins)["__import__"] = self._import

    def renew(self) -> None:
        self._reported.clear()

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        frame = sys._getframe(1)
        line = frame.f_code.co_filename, frame.f_lineno
        # Built-in functions import with a list, from whichever frame called them.
        if line[0] not in self._files or level or isinstance(fromlist, list):
            return _import(name, globals, locals, fromlist, level)
        if name in self._stand_ins:
            return self._stand_ins[name]
        names = fromlist or ()
        try:
            module = _import(name, globals, locals, fromlist, level)
        except ImportError as error:
            if not (self._known and (missing := self._missing(name, names, error, self._known))):
                raise
            if line in self._known.guarded:
                self._report_once(Lacked(missing, False))
                raise
            absent = self._absent(missing)
            unbound = self._known.unbound.get(line[0], ())
            vars(absent)["__all__"] = [it for it in unbound if it not in frame.f_globals]
            return absent
        return self._completed(module, name, names, line)

    def _missing(
        self, name: str, names: Collection[str], error: ImportError, known: Imports
    ) -> str | None:
        """The module that this machine lacks. None if the import would fail on any machine."""
        top = name.partition(".")[0]
        if self._importer.serves(top):
            folder = (error.name or "").rpartition(".")[0]
            is_left_out = type(error) is ModuleNotFoundError and self._importer.is_folder(folder)
            return error.name if is_left_out else None
        if top not in sys.modules:
            return None if top in known.misspelt else top
        return name if known.excused >= ({f"{name}.{it}" for it in names} or {name}) else None

    def _completed(self, module: ModuleType, name: str, names: Collection[str], line: Line) -> Any:
        """For `from name import ...`, where some of the names are not here."""
        if not self._known or line in self._known.guarded:
            return module
        excused = (it for it in names if f"{name}.{it}" in self._known.excused and it != "*")
        absent = {it: self._absent(f"{name}.{it}") for it in excused if not hasattr(module, it)}
        present = {it: getattr(module, it) for it in names if absent and hasattr(module, it)}
        return SimpleNamespace(**present, **absent) if absent else module

    def _absent(self, name: str) -> Absent:
        def on_use() -> NoReturn:
            self._report_once(Lacked(name, True))
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

        self._report_once(Lacked(name, False))
        return Absent(on_use)

    def _report_once(self, event: Lacked) -> None:
        if event not in self._reported:
            self._reported.add(event)
            self._report(event)
