"""welcome_message: it names the game and says something of the rules."""

import re

from harness import Failure, Program, Run, check, remembered

from .table import User, at_random, is_pause

ITEM = "welcome_message"
_OF_THE_RULES = re.compile(
    r"\b(book|four|4|ask|request|card|draw|deck|pile|pond|point|turn|rank|match|pair|collect|"
    r"win|score|hand)"
)
_ENOUGH_TO_BE_RULES = 25  # words


@remembered
def _welcome(program: Program) -> Run:
    return program.call(ITEM, keys=User(at_random(0)), strict=False)


def _said(program: Program) -> str:
    run = _welcome(program)
    program.require_end(run)
    if not all(map(is_pause, run.prompts)):
        program.note(
            "welcome_message() asks questions of its own. The assignment does not call for them, "
            "and a user has to get past them before every game, but they cost nothing."
        )
    return run.output.lower()


@check(ITEM, weight=2)
def names_the_game(program: Program) -> None:
    """Names the game."""
    said = _said(program)
    if "gofish" in re.sub(r"[^a-z]", "", said):
        return
    # A title drawn in large letters cannot be read.
    if (
        sum(len(re.findall(r"[^\w\s]|_", line)) > 12 and "  " in line for line in said.split("\n"))
        < 4
    ):
        raise Failure("welcome_message() does not say that the game is Go Fish.")
    program.review("welcome_message() may name the game in a drawing. It was given the marks.")


@check(ITEM, weight=3)
def gives_rules(program: Program) -> None:
    """Says something of the rules."""
    said = _said(program)
    if len(set(_OF_THE_RULES.findall(said))) >= 2:
        return
    if len(re.findall(r"[^\W\d_]{2,}", said)) < _ENOUGH_TO_BE_RULES:
        raise Failure("welcome_message() does not explain how the game is played.")
    program.review(
        "Fairdeal cannot tell whether welcome_message() gives the rules. It was given the marks."
    )
