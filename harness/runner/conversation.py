"""Drives one run to its end: answers its prompts, and passes on its calls to stand-ins.

Half of a game's prompts may be pauses, and waiting for each answer is slow. So a process may stop
waiting at a line that keeps getting Enter. The scenario is still asked for every answer, and unless
each is just what the process assumed, the run is thrown away.
"""

from collections.abc import Callable
from contextlib import suppress

from harness.runner.child import events
from harness.runner.child.orders import ENTER, Answer, Plan
from harness.runner.conversation_log import AnyTerminal, ConversationLog, ReplayedTerminal
from harness.runner.faults import WrongAssumption
from harness.runner.observation import Call, Prompt
from harness.runner.recorder import Recorder
from harness.runner.reference_process import ReferenceProcess
from harness.runner.scenario import END_OF_INPUT, Reply, Scenario
from harness.runner.terminal import Cut

_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def converse(
    terminal: AnyTerminal,
    scenario: Scenario,
    plan: Plan,
    recorder: Recorder,
    reference: ReferenceProcess | None = None,
    after_loading: Callable[[], None] = lambda: None,
) -> events.End:
    """Returns the process's last event. Raises Cut if the run ends without one."""
    terminal.send(plan)
    for text, event in terminal.events:
        if text:
            recorder.text(text)
        if type(event) is events.Transfer:
            if reference is None:
                raise Cut("garbled")
            terminal.send(reference.answer(event))
            continue
        try:
            waiting = None if event is None else recorder.record(event)
        except _MALFORMED:
            raise Cut("garbled") from None
        # Outside the `try`, because a fault in a check is not the student's.
        if type(waiting) is Prompt and type(event) is events.Ask and not event.waits:
            _require_enter(waiting, scenario, plan)
            terminal.restart_watchdog()
        elif type(waiting) is Prompt:
            terminal.send(_answer_to(waiting, scenario))
        elif type(waiting) is Call and waiting.name in scenario.after:
            terminal.send(Reply(state=scenario.after[waiting.name](waiting) or {}).order())
        elif type(event) is events.Loaded:
            after_loading()
            terminal.send(Reply().order())
        elif type(event) is events.End:
            return event
    raise Cut("died")


def replay(log: ConversationLog, scenario: Scenario, recorder: Recorder) -> None:
    """Records a prefetched run. Raises WrongAssumption unless the scenario goes just as it did."""
    terminal = ReplayedTerminal(log)
    try:
        converse(terminal, scenario, scenario.plan(assumes_enter=True), recorder)
    except Cut as cut:
        if cut.kind != "stopped" or next(terminal.events, None):
            raise WrongAssumption from None
        recorder.stopped()
    recorder.run.is_fresh, recorder.run.files = False, log.files


def _require_enter(prompt: Prompt, scenario: Scenario, plan: Plan) -> None:
    if not plan.assumes_enter:
        raise Cut("garbled")
    with suppress(Cut):
        if _answer_to(prompt, scenario) == ENTER:
            return
    raise WrongAssumption


def _answer_to(prompt: Prompt, scenario: Scenario) -> Answer:
    too_many = len(prompt.run.prompts) > scenario.budget.prompts
    if (reply := None if too_many else scenario.keys(prompt)) is None:
        raise Cut("stopped")
    if isinstance(reply, str):
        prompt.key = reply
        return Answer(str(reply), None, None)
    prompt.key, prompt.ended_input = reply.key, reply is END_OF_INPUT
    return reply.order()
