"""The top-level names of a program's own modules, and the variables among them that are watched."""

from __future__ import annotations

import builtins
from typing import Any

from .describe import describe, length_if_all_text
from .events import Changes, Data
from .remote import RemoteClass

_MUTABLE = (list, dict, set)


class Namespaces:
    def __init__(self, variables: dict[str, str]) -> None:
        self.all: list[dict[str, Any]] = []  # the main file's first
        self._variables = variables  # the assignment's name, to the program's
        self._reported: dict[str, Data] = {}

    def find(self, name: str) -> Any:
        """Raises NameError, as the program would."""
        for namespace in (*self.all, vars(builtins)):
            if name in namespace:
                return namespace[name]
        raise undefined(name)

    def find_class(self, name: str) -> Any:
        """The program's own, or None."""
        found = next((each[name] for each in self.all if name in each), None)
        found = found.__fairdeal_own__() if type(found) is RemoteClass else found
        return found if issubclass(type(found), type) else None

    def variables(self) -> dict[str, Any]:
        found = {}
        for name, spelling in self._variables.items():
            for namespace in self.all:
                if spelling in namespace:
                    found[name] = namespace[spelling]
                    break
        return found

    def changes(self) -> Changes:
        """The watched variables whose contents differ from what was last reported."""
        changed = None
        for name, spelling in self._variables.items():
            value, reported = self._value(spelling), self._reported.get(name)
            # Text alone can be compared where it is, without running any of the program's code.
            if type(value) is list and length_if_all_text(value) >= 0 and value == reported:
                continue
            if (value := describe(value)) != reported:
                changed = changed or {}
                changed[name] = self._reported[name] = value
        return changed

    def aliases(self, values: tuple[Any, ...]) -> list[str | None]:
        """For each value, the watched variable that it is."""
        found: list[str | None] = [None] * len(values) if self._variables else []
        for at, value in enumerate(values if self._variables else ()):
            for name, spelling in self._variables.items() if type(value) in _MUTABLE else ():
                if value is self._value(spelling):
                    found[at] = name
        return found

    def set_variable(self, name: str, value: Any) -> None:
        spelling = self._variables.get(name, name)
        self._home(spelling)[spelling] = value

    def refill(self, name: str, value: Any) -> Any:
        """Give a variable new contents in place, so that every alias sees them. Returns it."""
        spelling = self._variables.get(name, name)
        target = self._home(spelling).get(spelling)
        if isinstance(target, list) and isinstance(value, list):
            target[:] = value
        elif any(isinstance(target, kind) and isinstance(value, kind) for kind in (dict, set)):
            target.clear()  # type: ignore[union-attr]
            target.update(value)  # type: ignore[union-attr]
        else:
            self.set_variable(name, target := value)
        return target

    def _value(self, spelling: str) -> Any:
        for namespace in self.all:
            if spelling in namespace:
                return namespace[spelling]
        return None

    def _home(self, spelling: str) -> dict[str, Any]:
        return next((each for each in self.all if spelling in each), self.all[0])


def undefined(name: str) -> NameError:
    error = NameError(f"name {name!r} is not defined")
    error.name = name
    return error
