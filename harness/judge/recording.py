"""Keeps all that a run was given, as plain data, so that a person can play it again.

A scenario answers prompts with a function, which may also change the program's state. A recording
has the keys and the changes that it gave instead.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from harness.runner.observation import END_OF_INPUT_KEY, Call, Prompt, State
from harness.runner.scenario import END_OF_INPUT, Keys, Reply, Scenario


@dataclass
class Recording:
    """A run's scenario, with the answers that a check gave it in place of the check's code."""

    scenario: Scenario  # with no functions of a check's in it
    spellings: Mapping[str, str]  # of the watched functions
    replies: list[str | Reply] = field(default_factory=list)
    after: dict[str, list[State | None]] = field(default_factory=dict)  # at each function's returns

    @property
    def keys(self) -> list[str]:
        return [str(it if isinstance(it, str) else it.key) for it in self.replies]

    def given(self, keys: Sequence[str]) -> Scenario:
        """The same run with these keys. Once they depart from the recording, its changes stop."""
        after = {name: partial(_next, iter(states)) for name, states in self.after.items()}
        replies = [Reply(it) if isinstance(it, str) else it for it in self.replies]
        return self.scenario.replacing(keys=typed(keys, replies), after=after)


def recorded(scenario: Scenario, spellings: Mapping[str, str]) -> tuple[Scenario, Recording]:
    """The scenario to run in its place, and the recording that this fills in."""
    plain = scenario.replacing(keys=_no_key, after={}, purpose=None)
    recording = Recording(plain, dict(spellings))

    def answer(prompt: Prompt) -> str | Reply | None:
        if (reply := scenario.keys(prompt)) is not None:
            recording.replies.append(reply)
        return reply

    def after(name: str) -> Callable[[Call], State | None]:
        states = recording.after[name] = []

        def change(call: Call) -> State | None:
            states.append(scenario.after[name](call))
            return states[-1]

        return change

    changes = {name: after(name) for name in scenario.after}
    return scenario.replacing(keys=answer, after=changes), recording


def typed(keys: Sequence[str], replies: Sequence[Reply] = ()) -> Keys:
    """Types the keys in turn, each with the changes that `replies` made at that prompt."""

    def answer(prompt: Prompt) -> Reply | None:
        number = len(prompt.run.prompts) - 1
        if number >= len(keys):
            return None
        if keys[number] == END_OF_INPUT_KEY:
            return END_OF_INPUT
        follows = number < len(replies) and all(
            key == str(reply.key) for key, reply in zip(keys[:number], replies, strict=False)
        )
        return replace(replies[number], key=keys[number]) if follows else Reply(keys[number])

    return answer


def _next(states: Iterator[State | None], _: Call) -> State | None:
    return next(states, None)


def _no_key(_: Prompt) -> None:
    return None
