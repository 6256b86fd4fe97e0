"""One run, from the first event to the last: answering it, and writing down what it does."""

import re
import time
from collections.abc import Collection, Iterable
from typing import Any

from harness.results import Place
from harness.runner import events
from harness.runner.child.values import decode
from harness.runner.fork_server import pack
from harness.runner.observation import Call, Ending, Prompt, Run, Text, enclosing
from harness.runner.scenario import Reply, Scenario
from harness.runner.stand_ins import Cast, Understudy
from harness.runner.terminal import Cut, Terminal

MOST_PROMPTS = 3000
_MOST_DENIALS = 10
_KEPT_OF_A_RUNAWAY = 300  # events after the last prompt
_KEPT_OF_A_FLOOD = 20_000  # characters
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]{6,}")
_MALFORMED = (ValueError, TypeError, LookupError, RecursionError)


class Conversation:
    def __init__(
        self,
        terminal: Terminal,
        scenario: Scenario,
        cast: Cast,
        files: Collection[str],
        scratch: str,
    ) -> None:
        self._terminal = terminal
        self._scenario = scenario
        self._cast = cast
        self._files = files
        self._scratch = scratch
        self._run = Run(scenario.label)
        self._open: list[Call] = []
        self._unwound: list[Call] = []
        self._understudy: Understudy | None = None
        self._ending: Ending | None = None
        self.process_stays = False

    def hold(self, plan: bytes) -> Run:
        run = self._run
        try:
            self._terminal.send(plan)
            self._listen()
            raise Cut("garbled")  # a value that nobody asked for
        except Cut as cut:
            run.ending = self._ending or self._cut_short(cut)
        except RecursionError:  # stand-ins that call back without end
            run.ending = Ending("endless", within=_own_names(self._open))
        if run.ending.kind in ("endless", "flooded", "timed out"):
            self._trim()
        never_returned = self._scenario.do == "call" and not (run.calls and run.call.finished)
        if never_returned and run.ending.kind == "finished":
            run.ending = Ending("garbled")
        return run

    def _listen(self) -> events.Value:
        """Follow the run until it hands a value to a stand-in. Its end comes as a Cut."""
        while True:
            try:
                text, event = self._terminal.next()
                if text:
                    self._unwound.clear()
                    self._run.events.append(Text(self._scrubbed(text), self._innermost()))
                if changes := getattr(event, "changes", None):
                    changed = {name: decode(value) for name, value in changes.items()}
                    self._run.state = {**self._run.state, **changed}
                waiting = self._record(event)
            except _MALFORMED:
                raise Cut("garbled") from None
            # Outside the `try`, because a fault in a check is not the student's.
            if isinstance(event, events.Value):
                return event
            if isinstance(waiting, Prompt):
                self._answer(waiting)
            elif waiting and waiting.name in self._scenario.after:
                state = self._scenario.after[waiting.name](waiting)
                self._send(Reply(state=state or {}).encoded())
            elif isinstance(event, events.StandIn):
                self._stand_in(event)

    def _record(self, event: events.Event) -> Prompt | Call | None:
        run = self._run
        match event:
            case events.Enter():
                self._close_from(event.depth)
                args = [decode(arg) for arg in event.args]
                inside, position = self._innermost(), len(run.events)
                call = Call(event.name, args, event.aliases, inside, run.state, run, position)
                for record in (run.events, run.calls, self._open):
                    record.append(call)
            case events.Leave():
                call = self._open[event.depth]
                self._close_from(event.depth)
                call.returned, call.after, call.finished = decode(event.value), run.state, True
                call.args_after = [decode(arg) for arg in event.args]
                if len(call.args_after) != len(call.args):
                    raise ValueError("the arguments do not match")
                return call
            case events.Unwind():
                unwound = self._unwound + self._open[event.depth :]
                self._close_from(event.depth)
                self._unwound = unwound
            case events.Ask():
                text, place = self._scrubbed(event.prompt), self._place(event.places)
                prompt = Prompt(text, self._innermost(), run.state, place, run, len(run.events))
                run.events.append(prompt)
                run.prompts.append(prompt)
                return prompt
            case events.Stderr():
                run.events.append(Text(self._scrubbed(event.text), self._innermost(), True))
            case events.Slip():
                run.slips.append(self._trouble(event.error, event.places))
            case events.Denied() if len(run.denied) < _MOST_DENIALS:
                run.denied.append(self._trouble(event.act, event.places))
            case events.Batch():
                run.values += decode(event.values)
                run.changed.update(event.changed)
                self._terminal.wind_clock()
            case events.Names():
                run.functions, run.stuck = event.functions, [Place(*it) for it in event.stuck]
                run.variables = {name: decode(value) for name, value in event.variables.items()}
            case events.StandIn() | events.Value():
                for arg in event.args:
                    decode(arg)  # so that what is malformed is refused here
            case events.End():
                detail, place = self._scrubbed(event.detail[:400]), self._place(event.places)
                within = _own_names(self._open + self._unwound)
                self._ending = Ending(event.kind, detail, place, within)
                self.process_stays = event.stays
                raise Cut(event.kind)
        return None

    def _answer(self, prompt: Prompt) -> None:
        asked = time.monotonic()
        too_many = len(self._run.prompts) > MOST_PROMPTS
        reply = None if too_many else self._scenario.answer(prompt)
        if reply is None:
            self._ending = Ending("stopped", "", prompt.place, _own_names(self._open))
            raise Cut("stopped")
        reply = Reply(reply) if isinstance(reply, str) else reply
        prompt.key = reply.key
        self._terminal.answered(time.monotonic() - asked)
        self._send(reply.encoded())

    def _stand_in(self, request: events.StandIn) -> None:
        if request.name not in self._cast.replaced and not self._cast.called_back.get(request.name):
            raise Cut("garbled")
        self._understudy = self._understudy or Understudy(
            self._cast, self._scenario.seed, self._exchange, lambda: self._run.state
        )
        call = self._innermost() if self._scenario.do != "each" else None
        if call:
            call.stood_in = True
        order = self._understudy.perform(request)
        if call and order["do"] == "decline":
            call.stood_in = False
        self._send(order)

    def _exchange(self, order: dict[str, Any]) -> events.Value:
        self._send(order)
        return self._listen()

    def _send(self, message: dict[str, Any]) -> None:
        self._terminal.send(pack(message))

    def _cut_short(self, cut: Cut) -> Ending:
        if cut.kind != "timed out":
            return Ending(cut.kind, within=_own_names(self._open))
        # The dump spells file names in ASCII.
        files = {name.encode("ascii", "backslashreplace").decode(): name for name in self._files}
        frames = [frame for frame in self._terminal.stack() if frame[0] in files]
        if self._scenario.do == "inspect":  # it is the top-level statement that can be skipped
            frames = [frame for frame in frames if frame[2] == "<module>"]
        place = Place(files[frames[0][0]], frames[0][1]) if frames else None
        return Ending("timed out", "", place, tuple(name for _, _, name in frames))

    def _trim(self) -> None:
        run = self._run
        keep = run.prompts[-1].position + 1 if run.prompts else 0
        # How much got out before a time limit depends on the machine.
        keep += 0 if run.ending.kind == "timed out" else _KEPT_OF_A_RUNAWAY
        del run.events[keep:]
        run.calls = [call for call in run.calls if call.position < keep]
        for event in run.events:
            if isinstance(event, Text):
                event.text = event.text[:_KEPT_OF_A_FLOOD]

    def _close_from(self, depth: int) -> None:
        self._unwound = []
        for call in self._open[depth:]:
            call.end = len(self._run.events)
        del self._open[depth:]

    def _innermost(self) -> Call | None:
        return self._open[-1] if self._open else None

    def _trouble(self, detail: str, places: events.Places) -> Ending:
        within = _own_names(enclosing(self._innermost()))
        return Ending("crashed", self._scrubbed(detail[:400]), self._place(places), within)

    def _place(self, places: events.Places) -> Place | None:
        known = [Place(*place) for place in places if place[0] in self._files]
        return known[-1] if known else None

    def _scrubbed(self, text: str) -> str:
        """Take out what differs from one run to the next."""
        text = text.replace(self._scratch, ".")
        return _ADDRESS.sub("0x...", text) if " at 0x" in text else text


def _own_names(calls: Iterable[Call]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(call.name for call in calls if not call.stood_in))
