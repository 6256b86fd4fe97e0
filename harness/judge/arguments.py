"""Reads the arguments that a check gives to a `Program`, and names its author's mistakes."""

import random
from collections.abc import Iterable, Mapping

from harness.errors import did_you_mean
from harness.judge.adapting import functions_in
from harness.judge.failure import SpecError
from harness.judge.spec import read_files
from harness.judge.subject import Subject
from harness.runner.observation import END_OF_INPUT_KEY, Prompt
from harness.runner.scenario import END_OF_INPUT, Keys, Reply, typing

Files = Mapping[str, str | bytes] | Iterable[str]


def keys(given: Iterable[str] | Keys) -> Keys:
    """The function that answers prompts, from a list of keys or a check's own function."""
    answer = given if callable(given) else typing(given)

    def ending_input(prompt: Prompt) -> str | Reply | None:
        return END_OF_INPUT if (key := answer(prompt)) == END_OF_INPUT_KEY else key

    return ending_input


def texts(option: str, values: Iterable[object]) -> tuple[str, ...]:
    """The values as strings. A lone string is refused, as it would be taken letter by letter."""
    if isinstance(values, str):
        raise SpecError(f"{option}= takes a list, such as [{values!r}].")
    return tuple(map(str, values))


def require_definition(subject: Subject, name: str) -> None:
    """Raises SpecError if a check calls a function that the reference lacks.

    Calling what the reference has not got would look like the student's NameError.
    """
    spec = subject.spec
    if subject.is_reference and name not in {*spec.reference_words, *spec.spellings}:
        advice = did_you_mean(name, functions_in(spec.reference))
        raise SpecError(f'the reference has no function "{name}".{advice}')


def require_watched(subject: Subject, option: str, names: Iterable[str]) -> None:
    for name in (it for it in names if it not in subject.known.spellings):
        is_random = hasattr(random, name.rpartition(".")[2])
        advice = "Use draws= for random numbers." if is_random else "List it under watch."
        raise SpecError(f'{option}= names "{name}", which is not watched. {advice}')


def files(subject: Subject, given: Files) -> dict[str, bytes]:
    """Contents by name, from those themselves or from the names of files in the spec's folder."""
    if isinstance(given, Mapping):
        return {name: it.encode() if isinstance(it, str) else it for name, it in given.items()}
    return read_files(subject.spec.loaded.folder, texts("files", given))
