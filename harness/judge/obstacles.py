"""What a program's runs came up against that may be the machine's doing, and not the student's."""

from typing import NamedTuple

from harness.results import Place
from harness.runner.observation import Call, Prompt, Raised, Run

# What a program raises when an answer is not of the kind that it asked for.
_ON_A_BAD_ANSWER = ("ValueError", "LookupError")
_MOST_KEPT = 500


class Asked(NamedTuple):
    place: Place
    line: str


class Obstacles:
    """Gathers the missing imports, uncaught errors and refused answers of a program's runs."""

    def __init__(self) -> None:
        self.absent: dict[str, bool] = {}  # each import that is not here, and whether it was used
        self.errors: dict[Raised, None] = {}  # those that the program did not catch
        self.errors_in_examples: dict[Raised, None] = {}  # of those, its code's in a statement
        self._refused: dict[Asked, str] = {}  # with the first answer that was tried
        self._accepted: set[Asked] = set()

    @property
    def unanswered(self) -> dict[Asked, str]:
        """The questions that no check knew and that took no answer, in a program that took some."""
        refused = self._refused if self._accepted else {}
        return {asked: key for asked, key in refused.items() if asked not in self._accepted}

    def add(self, run: Run) -> None:
        for module, used in run.lacked.items():
            self.absent[module] = used or self.absent.get(module, False)
        raised = [it.error for it in (*run.skipped_in_loading, *run.skipped, run.ending)]
        if len(self.errors) < _MOST_KEPT:
            raised += (it.error for it in run.outcomes)
            self.errors.update(dict.fromkeys(filter(None, raised)))
            own = (it.error for it in run.outcomes if it.crash and it.crash.place)
            self.errors_in_examples.update(dict.fromkeys(filter(None, own)))
        for prompt, following in zip(run.prompts, [*run.prompts[1:], None], strict=False):
            if prompt.place and prompt.key is not None and not prompt.by_stand_in:
                asked = Asked(prompt.place, prompt.line[:200])
                if asked in self._accepted:
                    continue
                if not _was_refused(prompt, following):
                    self._accepted.add(asked)
                elif prompt.is_unknown and len(self._refused) < _MOST_KEPT:
                    self._refused.setdefault(asked, prompt.key)


def _was_refused(prompt: Prompt, following: Prompt | None) -> bool:
    """Whether the program would not take the answer to a prompt.

    At once, the program crashed on the answer, asked again, or left before it had begun.
    """
    run, start = prompt.run, prompt.position
    stop = following.position if following else len(run.events)
    stop = next((at for at in range(start, stop) if isinstance(run.events[at], Call)), stop)
    crashes = (it.error for it in (*run.skipped, run.ending) if start < it.position <= stop)
    if any(error and error.is_a(*_ON_A_BAD_ANSWER) for error in crashes):
        return True
    if following:
        return following.position == stop and following.line == prompt.line
    return run.ended_well and not run.calls
