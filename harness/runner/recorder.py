"""Writes a process's output and events down as a Run. It answers nothing, and trusts nothing."""

import errno
import re
from collections.abc import Iterable
from dataclasses import replace

from harness.intake.program import Code
from harness.results import Place
from harness.runner import reference_process
from harness.runner.child import events
from harness.runner.observation import (
    Call,
    Denial,
    Ending,
    Kind,
    Outcome,
    Prompt,
    Raised,
    Run,
    Text,
    written_in,
)
from harness.runner.screen import on_screen
from harness.runner.values import Reader
from harness.runner.watchdog import Hang

_MOST_DENIALS = _MOST_SKIPPED_IN_LOADING = 10
_MOST_LACKED = 100
_KEPT_OF_A_RUNAWAY = 300  # events after the last prompt
_KEPT_OF_A_FLOOD = 20_000  # characters
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]{6,}")


class Recorder:
    def __init__(self, label: str, code: Code, folder: str, of_reference: bool) -> None:
        self._files = {file.name for file in code.files}
        self._bare_waits = code.bare_waits
        self._folder = folder
        self._reader = Reader(of_reference)
        self._open: dict[int, Call] = {}
        self._innermost: Call | None = None
        self._stand_in_speaks = False
        self._step_start = 0
        self._long_at: int | None = None  # since the last prompt
        self.run = Run(label, uncomparable=self._reader.uncomparable)
        self.wrote = self.disk_was_full = False

    def text(self, text: str, is_stderr: bool = False) -> None:
        self.run.events.append(
            Text(self._scrubbed(text), self._innermost, is_stderr, self._stand_in_speaks)
        )

    def record(self, event: events.Event) -> Prompt | Call | None:
        """Returns the prompt or the returned call, if it is one. Raises on what is malformed."""
        # Not a `match`, which is slower, since nearly every event is one of the first three.
        if type(event) is events.Enter:
            self._enter(event)
        elif type(event) is events.Leave:
            return self._leave(event)
        elif type(event) is events.Ask:
            return self._ask(event)
        elif type(event) is events.Speaker:
            self._stand_in_speaks = event.is_stand_in
        elif type(event) is events.End:
            self._end(event)
        else:
            self._record_rarer(event)
        return None

    def cut_short(self, kind: Kind, place: Place | None = None, status: int | None = None) -> None:
        within = _own_names(self._open.values())
        self._finish(Ending(kind, "", place, within, status=status))

    def stopped(self) -> None:
        """The check would not answer the last prompt."""
        self.cut_short("stopped", self.run.prompts[-1].place)

    def hung(self, hang: Hang) -> None:
        places = [Place(*frame.line) for frame in hang.frames]
        statements = [Place(*it.line) for it in hang.frames if it.function == "<module>"]
        if hang.frames and not hang.presumed:
            self.run.confirmed[hang.frames[0].line] = "timed out"
        self.run.presumed |= hang.presumed
        within = tuple(frame.function for frame in hang.frames)
        place, top_level = next(iter(places), None), next(iter(statements), None)
        self._long_at = None  # how much got out before it hung depends on the machine
        self._finish(Ending("timed out", "", place, within, top_level=top_level))

    def _enter(self, event: events.Enter) -> None:
        run, (number, name, args, aliases, stand_in, changes) = self.run, event
        if changes:
            self._change(changes)
        args = list(map(self._reader.read, args)) if args else args
        inside, position = self._innermost, len(run.events)
        call = Call(name, args, aliases, inside, run.state, run, position, None, stand_in)
        self._open[number] = self._innermost = call
        run.events.append(call)
        run.calls.append(call)

    def _leave(self, event: events.Leave) -> Call:
        read, (number, value, args, changes) = self._reader.read, event
        if changes:
            self._change(changes)
        call = self._close(number)
        call.returned, call.after, call.finished = read(value), self.run.state, True
        if len(args) != len(call.args):
            raise ValueError("the arguments do not match")
        call.args_after = list(map(read, args)) if args else args
        return call

    def _ask(self, event: events.Ask) -> Prompt:
        run, text, place = self.run, self._scrubbed(event.prompt), self._place(event.line)
        if event.changes:
            self._change(event.changes)
        prompt = Prompt(text, self._innermost, run.state, place, run, len(run.events))
        prompt.echoes, prompt.by_stand_in = event.echo, self._stand_in_speaks
        prompt.is_bare_wait = event.line in self._bare_waits
        run.events.append(prompt)
        run.prompts.append(prompt)
        self._long_at = None
        return prompt

    def _change(self, changes: dict[str, events.Data]) -> None:
        self.run.state = state = dict(self.run.state)
        for name, value in changes.items():
            state[name] = self._reader.read(value)

    def _record_rarer(self, event: events.Event) -> None:
        run, read = self.run, self._reader.read
        match event:
            case events.Unwind() if event.number in self._open:
                self._close(event.number)
            case events.Stderr():
                self.text(event.text, is_stderr=True)
            case events.StoodIn(outcome="declined"):
                if event.number in self._open:
                    self._open[event.number].stood_in = False
            case events.StoodIn():
                run.stand_ins.add(event.name)
                run.stand_in_raised |= event.outcome == "raised"
            case events.ExitMessage():
                run.events.append(Text(self._scrubbed(event.text), None, is_exit_message=True))
            case events.Unrecorded():
                run.unrecorded.add(event.name)
            case events.Skipped(while_loading=False):
                run.skipped.append(self._crash(event.error))
            case events.Skipped() if len(run.skipped_in_loading) < _MOST_SKIPPED_IN_LOADING:
                run.skipped_in_loading.append(self._crash(event.error))
            case events.Denied() if len(run.denied) < _MOST_DENIALS:
                run.denied.append(Denial(self._scrubbed(event.act[:400]), self._place(event.line)))
            case events.Lacked() if len(run.lacked) < _MOST_LACKED:
                module = event.module[:200]
                run.lacked[module] = event.used or run.lacked.get(module, False)
            case events.Wrote():
                self.wrote = True
            case events.Long():
                run.was_long, self._long_at = True, len(run.events)
            case events.Confirmed() if event.line[0] in (*self._files, reference_process.FILE):
                run.confirmed[event.line] = event.kind
            case events.Presumed():
                run.presumed = True
            case events.Batch():
                run.values += read(event.values)
                run.changed.update(event.changed)
            case events.Names():
                run.functions, run.stuck = event.functions, [Place(*it) for it in event.stuck]
                run.variables = {name: read(value) for name, value in event.variables.items()}
            case events.Evaluated():
                output = on_screen(written_in(run.events[self._step_start :]))
                crash = self._crash(event.error) if event.error else None
                error, self._step_start = crash.error if crash else None, len(run.events)
                run.outcomes.append(
                    Outcome(read(event.value), error, output, crash, len(run.events))
                )

    def _end(self, end: events.End) -> None:
        run, message = self.run, self._scrubbed(end.message)
        run.draws_taken = end.draws
        if end.changes:
            self._change(end.changes)
        if end.error:
            self._finish(replace(self._crash(end.error), status=end.status))
        else:
            place, within = self._place(end.line), tuple(end.within)
            self._finish(Ending(end.kind, "", place, within, None, end.status, message))

    def _finish(self, ending: Ending) -> None:
        if ending.hung:
            self._trim()
        self.run.ending = replace(ending, position=len(self.run.events))

    def _trim(self) -> None:
        """Keep what is the same on every run, however long the program was let go on."""
        run = self.run
        start = run.prompts[-1].position + 1 if run.prompts else 0
        first_call = int(bool(run.label and run.calls))
        keep = max(first_call, min(start + _KEPT_OF_A_RUNAWAY, self._long_at or start))
        del run.events[keep:]
        run.calls = [call for call in run.calls if call.position < keep]
        run.unrecorded.clear()
        for event in run.events:
            if isinstance(event, Text):
                event.text = event.text[:_KEPT_OF_A_FLOOD]

    def _crash(self, error: events.Error) -> Ending:
        raised, place = self._raised(error), self._place(error.line)
        within, position = tuple(error.within), len(self.run.events)
        return Ending("crashed", str(raised), place, within, raised, 1, position=position)

    def _raised(self, error: events.Error) -> Raised:
        self.disk_was_full |= error.errno in (errno.ENOSPC, errno.EDQUOT)
        classes = tuple(name[:100] for name in error.classes[:50]) or ("BaseException",)
        message = self._scrubbed(error.message[:2000])
        return Raised(classes, message, self._scrubbed(error.name)[:200], error.stand_in[:200])

    def _close(self, number: int) -> Call:
        call = self._open.pop(number)
        call.end = len(self.run.events)
        if call is self._innermost:
            self._innermost = next(reversed(self._open.values()), None)
        return call

    def _place(self, line: events.Line | None) -> Place | None:
        return Place(*line) if line and line[0] in self._files else None

    def _scrubbed(self, text: str) -> str:
        """Take out what differs from one run to the next."""
        text = text.replace(self._folder, ".")
        return _ADDRESS.sub("0x...", text) if " at 0x" in text else text


def _own_names(calls: Iterable[Call]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(call.name for call in calls if not call.stood_in))
