"""Checks that get_hit_choice and get_play_choice ask until the answer is valid."""

from harness import Failure, Program, asks_until_valid, check

from .cards import HIT_CHOICE, PLAY_CHOICE

_PROMPTS = ("Shall we go on [y|n]? ", "Another round [y|n]? ")

hit = asks_until_valid(HIT_CHOICE, {"h": "hit", "s": "stand"}, marks=8, also_invalid="y")
play = asks_until_valid(
    PLAY_CHOICE, {"y": "yes", "n": "no"}, marks=7, args=_PROMPTS[:1], also_invalid="h"
)


@check(
    PLAY_CHOICE,
    costs={"other words": 2, "more words added": 1},
    needs=[f"{PLAY_CHOICE}.prompts", f"{PLAY_CHOICE}.parameters"],
    cases=_PROMPTS,
)
def shows_its_text(program: Program, text: str) -> None:
    """Prompts with the text that it is given.

    The game asks two questions with this one function, so the words come from its parameter.
    """
    run = program.call(PLAY_CHOICE, text, keys="n", strict=False)
    if (shown := run.prompts[0].shown.strip() if run.prompts else "") != text.strip():
        message = f"{run.label} did not prompt with exactly the text that it was given."
        degree = "more words added" if text.strip() in shown else "other words"
        raise Failure(message, expected=text.strip(), actual=shown, degree=degree)
