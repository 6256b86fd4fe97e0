"""Checks that welcome_message names the game and says something of the rules."""

import re

from harness import Failure, Program, check, remembered

from .driving import User, at_random, is_pause
from .names import WELCOME_MESSAGE as ITEM

_OF_THE_RULES = re.compile(
    r"\b(book|four|4|ask|request|card|draw|deck|pile|pond|point|turn|rank|match|pair|collect|"
    r"win|score|hand)"
)
_ENOUGH_TO_BE_RULES = 25  # words


@remembered
def _said(program: Program) -> str:
    run = program.call(ITEM, keys=User(at_random(0)))
    if not all(map(is_pause, run.prompts)):
        program.note(f"{ITEM}() asks questions of its own. They are not needed, but cost nothing.")
    return run.output.lower()


@check(ITEM, costs=1.5)
def names_the_game(program: Program) -> None:
    """Names the game.

    Print that the user is about to play Go Fish.
    """
    said = _said(program)
    if "gofish" in re.sub(r"[^a-z]", "", said):
        return
    drawn = [it for it in said.split("\n") if len(re.findall(r"[^\w\s]|_", it)) > 12 and "  " in it]
    if len(drawn) < 4:  # a title in large letters cannot be read
        cause = None if said.strip() else gives_rules.id  # printing nothing is one mistake
        raise Failure(f"{ITEM}() does not say that the game is Go Fish.", cause=cause)
    program.review(f"{ITEM}() may name the game in a drawing. It was given the marks.")


@check(ITEM, costs=3.5)
def gives_rules(program: Program) -> None:
    """Explains the rules.

    Print a few lines on what happens in a turn, what a book is, and who wins.
    """
    said = _said(program)
    if len(set(_OF_THE_RULES.findall(said))) >= 2:
        return
    if len(re.findall(r"[^\W\d_]{2,}", said)) < _ENOUGH_TO_BE_RULES:
        raise Failure(f"{ITEM}() does not explain how the game is played.")
    program.review(
        f"Fairdeal cannot tell whether {ITEM}() gives the rules. It was given the marks."
    )
