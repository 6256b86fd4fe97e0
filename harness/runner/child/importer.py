"""Serves the student's modules and the provided ones from memory."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .compiler import Compiled


class Importer:
    def __init__(
        self,
        modules: dict[str, Compiled],
        aliases: dict[str, str],
        main: str,
        execute: Callable[[Compiled, ModuleType], None],
    ) -> None:
        """`aliases` gives other names for some of the modules. `main` is the program's file."""
        self._modules = modules
        self._aliases = aliases
        self._home = os.path.join(os.path.dirname(main), "")
        self._execute = execute
        self._folder = os.getcwd()
        names = {*modules, *aliases}
        parents = {name[:at] for name in names for at, it in enumerate(name) if it == "."}
        self._packages, self._names = parents, names | parents

    def serves(self, name: str) -> bool:
        return name in self._names

    def is_folder(self, name: str) -> bool:
        return name in self._packages

    def forget(self) -> None:
        """Drop the program's modules, so that the next run imports its own copies."""
        for name in self._names:
            sys.modules.pop(name, None)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not self.serves(name):
            return None
        return ModuleSpec(name, self, is_package=name in self._packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if original := self._aliases.get(module.__name__):
            sys.modules[module.__name__] = __import__(original)
        elif module.__name__ in self._modules:
            self.run(self._modules[module.__name__], module)

    def run(self, compiled: Compiled, module: ModuleType) -> None:
        module.__file__, module.__doc__ = self._path(compiled), compiled.docstring
        self._execute(compiled, module)

    def _path(self, compiled: Compiled) -> str:
        name, home = compiled.file, self._home
        name = name[len(home) :] if name.startswith(home) else os.path.basename(name)
        return os.path.join(self._folder, name)
