"""The requirements of a function that asks until it is given one of a few answers."""

from collections.abc import Mapping, Sequence

from harness.judge.checks import Checks, Diagnosis, check, diagnosis
from harness.judge.failure import Failure
from harness.judge.program import Program, remembered
from harness.judge.requirements.conditions import uncompared_value
from harness.runner.observation import Run

_WRONG = "xq7?abcdefg"


def asks_until_valid(
    function: str,
    answers: Mapping[str, str],
    *,
    marks: float,
    args: tuple[object, ...] = (),
    also_invalid: Sequence[str] = (),
) -> list[Checks | Diagnosis]:
    """`answers` has each valid key and the word that it stands for. `marks` is the item's."""
    keys, wrong = list(answers), [it for it in _WRONG if it not in answers]
    first, last, listed = keys[0], keys[-1], " or ".join(answers)

    @remembered
    def asked(program: Program, *typed: str) -> Run:
        return program.call(function, *args, keys=typed, strict=False)

    def reads(program: Program, *typed: str) -> int | None:
        run = asked(program, *typed)
        return len(run.keys) if run.ended_well else None

    def failure(run: Run, problem: str, degree: str | None = None) -> Failure:
        message = f"Given {', then '.join(map(repr, run.keys))}, {run.label} {problem}."
        return Failure(message, seen=run, degree=degree)

    def require_all_read(program: Program, typed: tuple[str, ...]) -> None:
        run = asked(program, *typed)
        if run.ending.kind == "stopped":
            raise failure(run, f"asked again, though {typed[-1]!r} is a valid answer")
        program.require_end(run)
        if len(run.keys) < len(typed):
            raise failure(run, f"returned {run.returned!r}. It should ask again")

    def require_returned(program: Program, typed: tuple[str, ...]) -> None:
        if (run := asked(program, *typed)).ended_well and run.returned != typed[-1]:
            raise failure(run, f"returned {run.returned!r}, expected {typed[-1]!r}")

    def reading(
        name: str, title: str, advice: str, costs: float, needs: Checks, *cases: tuple[str, ...]
    ) -> Checks:
        def rule(program: Program, typed: tuple[str, ...]) -> None:
            require_all_read(program, typed)

        rule.__doc__ = f"{title}\n{advice}"
        return check(function, name=name, costs=costs, needs=needs, cases=cases)(rule)

    @check(function, costs=marks)
    def asks(program: Program) -> None:
        """Asks the user for an answer.

        Read the answer with input, inside the function.
        """
        if not (run := asked(program, first)).prompts:
            program.require_end(run)
            raise Failure(f"{run.label} did not ask for anything.")

    @check(
        function,
        costs={"no answer ends it": marks - 1, "one key is refused": marks / 2},
        needs=asks,
    )
    def can_be_left(program: Program) -> None:
        """Stops asking once the answer is valid.

        Every answer differs from at least one valid key. The loop should go on only while the
        answer differs from all of them.
        """
        refused = [key for key in keys if reads(program, key) is None]
        for run in (asked(program, key) for key in refused):
            degree = "no answer ends it" if refused == keys else "one key is refused"
            if run.ending.kind == "stopped":
                raise failure(run, "asked again, though that is a valid answer", degree)
            program.require_end(run, degree=degree)

    @check(function, costs=2.5, needs=can_be_left, cases=keys)
    def returns_the_answer(program: Program, key: str) -> None:
        """Returns the key that was typed.

        The caller needs the answer itself, as a string.
        """
        require_returned(program, (key,))

    validates = reading(
        "validates",
        f"Asks again if the answer is not {listed}",
        'Test the answer in a loop, and read a new one inside it. A condition built with "or" is '
        "easily always true, so try yours on a wrong letter.",
        4,
        can_be_left,
        *((wrong[at], key) for at, key in enumerate(keys)),
    )
    keeps_asking = reading(
        "keeps asking",
        "Asks again as often as it takes",
        "The second answer can be wrong too, and so can the tenth. That takes a loop.",
        2.5,
        validates,
        (*wrong[:2], first),
        (*wrong, last),
    )
    refuses_pieces = reading(
        "refuses pieces",
        "Refuses an empty line, and two keys at once",
        'With a string on its right, "in" looks for a piece of that string, and the empty string '
        "is a piece of every string. The answer has to equal one of the keys.",
        1.5,
        keeps_asking,
        *((it, last) for it in ("", "".join(keys), *also_invalid)),
    )

    @check(function, costs=2.5, needs=[keeps_asking, returns_the_answer], cases=keys)
    def returns_the_retry(program: Program, key: str) -> None:
        """Returns the valid answer after invalid ones.

        Asking again is not enough: the new answer is the one that has to be returned.
        """
        require_returned(program, (wrong[0], key))
        require_returned(program, (*wrong[:2], key))

    nearly = [first.upper(), f" {first} ", answers[first]]

    @check(function, costs=1.5, needs=[refuses_pieces, returns_the_retry], cases=nearly)
    def near_enough(program: Program, typed: str) -> None:
        """Takes a capital, a spaced key or a whole word as that key, or asks again.

        If you tidy the answer in order to test it, return the tidied answer.
        """
        if reads(program, typed, last) != 1:
            require_all_read(program, (typed, last))
        elif (run := asked(program, typed, last)).returned != first:
            raise failure(run, f"returned {run.returned!r}, expected {first!r}")

    @check(function, costs=1, needs=asks)
    def prompts(program: Program) -> None:
        """Shows a prompt.

        Give input the words of the question.
        """
        if not (run := asked(program, first)).prompts[0].shown.strip():
            raise Failure(f"{run.label} waits for a key without showing any prompt.")

    @diagnosis(validates)
    def never_asks_again(program: Program) -> bool:
        """After an invalid answer, the loop never reads a new one.

        The loop's test can only change if the loop itself asks again and keeps the new answer.
        """
        return asked(program, wrong[0], first).ending.kind in ("endless", "flooded")

    ladder = [asks, can_be_left, returns_the_answer, validates, keeps_asking, refuses_pieces]
    uncompared = uncompared_value(can_be_left, validates, returns_the_answer, near_enough)
    return [*ladder, returns_the_retry, near_enough, prompts, never_asks_again, uncompared]
