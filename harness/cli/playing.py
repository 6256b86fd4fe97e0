"""play: a program under the same containment as when it is graded, answered by a person."""

import secrets
import sys
from contextlib import closing
from pathlib import Path

from harness.batch import startup
from harness.cli.person import Person
from harness.errors import MachineError
from harness.judge import spec as specs
from harness.judge.playing import model_subject, play_whole, student_subject, trouble_in
from harness.judge.spec import Spec
from harness.runner.faults import MachineFault
from harness.runner.observation import END_OF_INPUT_KEY, Prompt
from harness.runner.scenario import END_OF_INPUT, Keys, Reply
from harness.text import printable


def play(assignment: str, seed: int | None, submission: Path | None, python: str | None) -> None:
    spec = specs.named(assignment)
    seed = secrets.randbelow(2**32) if seed is None else seed
    conditions = startup.conditions_for([spec], seed, python)
    if submission:
        files = startup.read(submission, assignment, "one")[0].submissions[0].read().files
        subject = student_subject(spec, files, conditions, str(submission))
    else:
        subject = model_subject(spec, conditions)
    with closing(subject):
        person = Person()
        try:
            run = play_whole(subject, _keys_from(person, spec), seed)
        except KeyboardInterrupt:
            print()
            return
        except MachineFault as fault:  # a person's game cannot be played again for them
            raise MachineError(str(fault)) from None
    person.show(run)
    if trouble := trouble_in(run):
        print(printable(trouble), file=sys.stderr)


def _keys_from(person: Person, spec: Spec) -> Keys:
    """Answers prompts with a person's keys.

    Ctrl-D ends the game. Where the assignment tests it, the first goes to the program.
    """
    is_tested = any(END_OF_INPUT_KEY in table.keys for table in spec.rubric.tables)

    def answer(prompt: Prompt) -> str | Reply | None:
        key, has_ended = person(prompt), END_OF_INPUT_KEY in prompt.run.keys
        return END_OF_INPUT if key is None and is_tested and not has_ended else key

    return answer
