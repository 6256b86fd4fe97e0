"""get_hit_choice and get_play_choice: asking until the answer is valid."""

from dataclasses import dataclass

from harness import Failure, Program, Run, Undecided, check, diagnosis, remembered

_PROMPTS = ("Shall we go on [y|n]? ", "Another round [y|n]? ")


@dataclass(frozen=True)
class Choice:
    function: str
    keys: tuple[str, str]
    words: tuple[str, str]
    foreign: str  # a key that is valid only for the other function


HIT = Choice("get_hit_choice", ("h", "s"), ("hit", "stand"), "y")
PLAY = Choice("get_play_choice", ("y", "n"), ("yes", "no"), "h")


@remembered
def _asked(program: Program, choice: Choice, keys: tuple[str, ...], text: str = _PROMPTS[0]) -> Run:
    definition = program.source.function(choice.function)
    # Without its parameter it can still earn the marks for reading and validating.
    takes_text = choice is PLAY and not (definition and not definition.args.args)
    return program.call(choice.function, *[text][:takes_text], keys=keys, strict=False)


def _expect(program: Program, choice: Choice, keys: tuple[str, ...]) -> None:
    run, right = _asked(program, choice, keys), keys[-1]
    typed = ", then ".join(map(repr, run.keys))
    if run.ending.kind == "stopped":
        message = f"{run.label} asked again after {typed}, though {right!r} is a valid answer."
        raise Failure(message, cause="refuses")
    program.require_end(run)
    if not run.keys:
        raise Failure(f"{run.label} did not ask for anything.", cause="silent")
    if len(run.keys) < len(keys):
        message = f"Given {typed}, {run.label} returned {run.returned!r}. It should ask again."
        raise Failure(message, cause="accepts")
    if run.returned != right:
        raise Failure(
            f"Given {typed}, {run.label} returned {run.returned!r}, expected {right!r}.",
            expected=repr(right),
            actual=repr(run.returned),
            cause="returns",
        )


def _checks(choice: Choice) -> list[object]:
    item, (first, second) = choice.function, choice.keys

    def types(program: Program, keys: tuple[str, ...]) -> None:
        _expect(program, choice, keys)

    def near_enough(program: Program, case: tuple[str, str]) -> None:
        """Takes a capital, a spaced key or a whole word as that key, or asks again."""
        typed, meant = case
        if not _returns(program, choice, (meant,), meant):
            raise Undecided("It does not return the plain key.")
        other = first if meant == second else second
        run = _asked(program, choice, (typed, other))
        if run.ended_well and len(run.keys) == 1 and run.returned == meant:
            return
        _expect(program, choice, (typed, other))

    dialogues: dict[str, list[tuple[str, ...]]] = {
        f"returns {first}": [(first,)],
        f"returns {second}": [(second,)],
        "asks again after an invalid key": [("x", first), (choice.foreign, second), ("7", second)],
        "asks again as often as it takes": [("x", "q", first), (*"abcdefg1?", second)],
        "refuses an empty line and both keys at once": [("", second), (first + second, second)],
    }
    nearly = [(first.upper(), first), (f" {second} ", second), (choice.words[0], first)]
    return [
        *(
            check(item, cases=cases, name=title, title=title.capitalize())(types)
            for title, cases in dialogues.items()
        ),
        check(item, cases=nearly, weight=0.5)(near_enough),
        *_diagnoses(choice),
    ]


def _returns(program: Program, choice: Choice, keys: tuple[str, ...], value: str) -> bool:
    """Whether it returns this, having read all the keys."""
    run = _asked(program, choice, keys)
    return run.ended_well and run.returned == value and len(run.keys) == len(keys)


def _diagnoses(choice: Choice) -> list[object]:
    first, second = choice.keys

    def reads(program: Program, *keys: str) -> int | None:
        run = _asked(program, choice, keys)
        return len(run.keys) if run.ended_well else None

    def no_validation(program: Program) -> bool:
        """Any answer is accepted.

        The function has to go on asking until it gets one of its two letters. If you have a test
        for that, try it on a wrong letter: a condition built with "or" is easily always true.
        """
        return all(reads(program, bad, first) == 1 for bad in ("x", "7", "", choice.foreign))

    def validates_once(program: Program) -> bool:
        """The answer is checked only once.

        The second answer can be wrong too, and so can the tenth. That takes a loop.
        """
        return reads(program, first) == 1 and reads(program, "x", "q", first) == 2

    def empty_line_accepted(program: Program) -> bool:
        """An empty line counts as a valid answer.

        With a string on its right, "in" looks for a piece of that string, and the empty string
        is a piece of every string. The answer has to equal one of the two letters.
        """
        return reads(program, "", second) == 1 and reads(program, "x", "q", first) == 3

    def never_satisfied(program: Program) -> bool:
        """No answer ends the loop.

        Every answer differs from at least one of the two letters. The loop should go on only
        while the answer differs from both.
        """
        return all(reads(program, *[key] * 4) is None for key in choice.keys) and all(
            _asked(program, choice, (key,) * 4).ending.kind == "stopped" for key in choice.keys
        )

    def never_asks_again(program: Program) -> bool:
        """After an invalid answer, the loop never reads a new one.

        The loop's test can only change if the loop itself asks again and keeps the new answer.
        """
        stuck = _asked(program, choice, ("x", first)).ending.kind in ("endless", "flooded")
        return stuck and _returns(program, choice, (first,), first)

    def second_answer_lost(program: Program) -> bool:
        """The answer given on the second try is lost.

        Asking again is not enough: the new answer is the one that has to be returned.
        """
        retried = [_asked(program, choice, ("x", key)) for key in choice.keys]
        lost = all(it.ended_well and it.keys[1:] and it.returned in (None, "x") for it in retried)
        return lost and _returns(program, choice, (first,), first)

    found = (no_validation, validates_once, empty_line_accepted, never_satisfied)
    return [diagnosis(choice.function)(it) for it in (*found, never_asks_again, second_answer_lost)]


hit_choice = _checks(HIT)


@check(HIT.function, weight=0.5)
def prompts(program: Program) -> None:
    """Shows a prompt."""
    run = _asked(program, HIT, ("h",))
    if not run.prompts:
        raise Undecided("It does not ask.")
    if not run.prompts[0].shown.strip():
        raise Failure(f"{run.label} waits for a key without showing any prompt.")


play_choice = _checks(PLAY)


@check(PLAY.function, cases=_PROMPTS, weight=1.5)
def shows_its_text(program: Program, text: str) -> None:
    """Prompts with the text that it is given."""
    run = _asked(program, PLAY, ("n",), text)
    if not run.prompts:
        raise Undecided("It does not ask.")
    if not run.call.args:
        raise Failure("get_play_choice has no parameter. It should take the text of its prompt.")
    if (shown := run.prompts[0].shown.strip()) != text.strip():
        message = f"{run.label} did not prompt with exactly the text that it was given."
        raise Failure(message, expected=text.strip(), actual=shown)


@diagnosis(PLAY.function)
def prompt_is_fixed(program: Program) -> bool:
    """The prompt is always the same.

    The game asks two different questions with this one function, so the words have to come from
    its parameter.
    """
    runs = [_asked(program, PLAY, ("n",), text) for text in _PROMPTS]
    return all(run.prompts for run in runs) and len({run.prompts[0].shown for run in runs}) == 1
