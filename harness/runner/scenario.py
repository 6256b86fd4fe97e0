"""What a run is to do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from harness.runner.child.values import encode
from harness.runner.observation import Call, Prompt, State


@dataclass(frozen=True)
class Reply:
    """A key to type, and changes to make first."""

    key: str = ""
    state: State = field(default_factory=dict)  # top-level variables, changed in place
    returns: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # a function's next results

    def encoded(self) -> dict[str, Any]:
        message: dict[str, Any] = {"key": self.key}
        if self.state:
            message["state"] = {name: encode(value) for name, value in self.state.items()}
        if self.returns:
            message["returns"] = {name: list(map(encode, it)) for name, it in self.returns.items()}
        return message


Answer = Callable[[Prompt], str | Reply | None]  # None ends the run


@dataclass(frozen=True, kw_only=True)
class Scenario:
    do: Literal["script", "call", "each", "inspect"]
    label: str = ""
    function: str = ""
    args: Sequence[Any] = ()  # for "each", a tuple of arguments for every call
    bind: Mapping[str, int] = field(default_factory=dict)  # globals that are to be these arguments
    passed: int | None = None  # how many of the arguments the function gets, if not all
    rig: Reply = Reply()
    answer: Answer = lambda prompt: None
    after: Mapping[str, Callable[[Call], State | None]] = field(default_factory=dict)
    seed: int = 0
