"""Shows checks a function's result as the assignment wants it. Callers get it as written.

This mends the two mistakes of interface that cannot be mended in the function alone: a result
inside a tuple that callers unpack, and text that is returned for callers to print.
"""

from dataclasses import dataclass, replace
from typing import Any

from harness.runner.child.orders import AS_TEXT, ReturnShape
from harness.runner.observation import Call, Run, Text


@dataclass(frozen=True)
class View:
    """A way of reading one function's result, so that checks see it as the assignment wants."""

    shape: ReturnShape  # AS_TEXT, or a tuple with None at the result's place

    def apply(self, function: str, run: Run) -> None:
        """Changes what the run says that the function returned and printed."""
        if run.label == function:
            run.values = list(map(self._result, run.values))
        for number in range(len(run.outcomes)):
            self._apply_to_statement(function, run, number)
        for call in run.calls_to(function):
            if self.shape == AS_TEXT and isinstance(call.returned, str):
                _show_as_printed(call)
            call.returned = self._result(call.returned)

    def _apply_to_statement(self, function: str, run: Run, number: int) -> None:
        """Where the statement's value is what the function returned."""
        outcome = run.outcomes[number]
        start = run.outcomes[number - 1].end if number else 0
        calls = (it for it in run.calls_to(function) if start <= it.position < outcome.end)
        if not any(it.inside is None and it.returned == outcome.value for it in calls):
            return
        run.outcomes[number] = replace(outcome, value=self._result(outcome.value))
        if self.shape == AS_TEXT and isinstance(outcome.value, str):
            _print_at_end(run, number, f"{outcome.value}\n")

    def _result(self, value: Any) -> Any:
        if self.shape == AS_TEXT:
            return None if isinstance(value, str) else value
        assert isinstance(self.shape, tuple)
        fits = isinstance(value, tuple | list) and len(value) == len(self.shape)
        return value[self.shape.index(None)] if fits else value


def _print_at_end(run: Run, statement: int, text: str) -> None:
    """Adds text to a run, as if the statement with this number had printed it last."""
    end = run.outcomes[statement].end
    for event in run.events[end:]:
        if not isinstance(event, Text):
            event.position += 1
        if isinstance(event, Call) and event.end is not None:
            event.end += 1
    run.events.insert(end, Text(text, None))
    run.outcomes[statement:] = [replace(it, end=it.end + 1) for it in run.outcomes[statement:]]
    outcome = run.outcomes[statement]
    run.outcomes[statement] = replace(outcome, output=outcome.output + text)


def _show_as_printed(call: Call) -> None:
    """Makes the text that a call returned count as its own output."""
    events, end = call.run.events, call.end or 0
    if call.run.label and not call.run.outcomes and call is call.run.call:
        events.append(Text(f"{call.returned}\n", call))
        call.end = len(events)
        return
    text = events[end] if end < len(events) else None
    if isinstance(text, Text) and call.returned in text.text:  # its caller has printed it
        text.inside, call.end = call, end + 1
