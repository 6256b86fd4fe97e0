"""Shows checks a function's result as the assignment wants it. Callers get it as written.

This mends the two mistakes of interface that cannot be mended in the function alone: a result
inside a tuple that callers unpack, and text that is returned for callers to print.
"""

from dataclasses import dataclass
from typing import Any

from harness.runner.child.orders import AS_TEXT, ReturnShape
from harness.runner.observation import Call, Run, Text


@dataclass(frozen=True)
class View:
    shape: ReturnShape  # AS_TEXT, or a tuple with None at the result's place

    def apply(self, function: str, run: Run) -> None:
        if run.label == function:
            run.values = list(map(self._result, run.values))
        for call in run.calls_to(function):
            if self.shape == AS_TEXT and isinstance(call.returned, str):
                _show_as_printed(call)
            call.returned = self._result(call.returned)

    def _result(self, value: Any) -> Any:
        if self.shape == AS_TEXT:
            return None if isinstance(value, str) else value
        assert isinstance(self.shape, tuple)
        fits = isinstance(value, tuple | list) and len(value) == len(self.shape)
        return value[self.shape.index(None)] if fits else value


def _show_as_printed(call: Call) -> None:
    events, end = call.run.events, call.end or 0
    if call.run.label and call is call.run.call:
        events.append(Text(f"{call.returned}\n", call))
        call.end = len(events)
        return
    text = events[end] if end < len(events) else None
    if isinstance(text, Text) and call.returned in text.text:  # its caller has printed it
        text.inside, call.end = call, end + 1
