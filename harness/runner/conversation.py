"""Drives one run to its end: answers its prompts, and passes on its calls to stand-ins."""

from collections.abc import Callable

from harness.runner.child import events
from harness.runner.child.orders import Plan
from harness.runner.observation import Prompt
from harness.runner.recorder import Recorder
from harness.runner.reference_process import ReferenceProcess
from harness.runner.scenario import END_OF_INPUT, Reply, Scenario
from harness.runner.terminal import Cut, Terminal

_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def converse(
    terminal: Terminal,
    scenario: Scenario,
    plan: Plan,
    recorder: Recorder,
    reference: ReferenceProcess | None,
    after_loading: Callable[[], None],
) -> events.End:
    """Returns the process's last event. Raises Cut if the run ends without one."""
    terminal.send(plan)
    while True:
        text, event = terminal.next()
        if text:
            recorder.text(text)
        if type(event) is events.Transfer:
            if reference is None:
                raise Cut("garbled")
            terminal.send(reference.answer(event))
            continue
        try:
            waiting = recorder.record(event)
        except _MALFORMED:
            raise Cut("garbled") from None
        # Outside the `try`, because a fault in a check is not the student's.
        if isinstance(waiting, Prompt):
            terminal.send(_reply_to(waiting, scenario).order())
        elif waiting and waiting.name in scenario.after:
            terminal.send(Reply(state=scenario.after[waiting.name](waiting) or {}).order())
        elif type(event) is events.Loaded:
            after_loading()
            terminal.send(Reply().order())
        elif type(event) is events.End:
            return event


def _reply_to(prompt: Prompt, scenario: Scenario) -> Reply:
    too_many = len(prompt.run.prompts) > scenario.budget.prompts
    if (reply := None if too_many else scenario.keys(prompt)) is None:
        raise Cut("stopped")
    reply = Reply(reply) if isinstance(reply, str) else reply
    prompt.key, prompt.ended_input = reply.key, reply is END_OF_INPUT
    return reply
