"""The computer may choose its moves in any way, so these checks play along with it."""

import re

from harness import Failure, Program, Prompt, Run, check, remembered

SEEDS = range(12)


def number(pattern: str, text: str) -> int:
    found = re.findall(pattern, text)
    return int(found[-1]) if found else 0


@remembered
def game(program: Program, seed: int) -> Run:
    def move(prompt: Prompt) -> str | None:
        left = number(r"(\d+) left", prompt.shown)
        if not left or len(prompt.run.prompts) > 50:
            return None  # ends the run, which fails the check
        return str(min(left, 1 + seed % 3))

    return program.run(keys=move, seed=seed)


@check("program", costs=6, cases=SEEDS)
def keeps_count(program: Program, seed: int) -> None:
    """Keeps count of the sticks, and takes 1 to 3 of those that are left.

    Take both players' moves off the pile, and never choose more than it holds.
    """
    prompts = game(program, seed).prompts
    if not prompts:
        raise Failure("It never asks for a move.")
    left = number(r"(\d+) left", prompts[0].shown)
    for asked in prompts:
        if (shown := number(r"(\d+) left", asked.shown)) != left:
            raise Failure(f"It says that {shown} are left, but {left} are.")
        left -= int(asked.key)
        taken = number(r"I take (\d+)", asked.response)
        if not min(1, left) <= taken <= min(3, left):
            raise Failure(f"It takes {taken} when {left} are left.")
        left -= taken
    if left:
        raise Failure(f"The game ends with {left} left.")


@check("program", costs=3, cases=SEEDS, needs=keeps_count)
def names_the_winner(program: Program, seed: int) -> None:
    """Says that whoever took the last stick wins."""
    ending = game(program, seed).prompts[-1].response
    winner = "I win" if "I take" in ending else "You win"
    if re.findall(r"(?:I|You) win", ending) != [winner]:
        raise Failure(f'It should say "{winner}".')


@check("program", costs=1, cases=SEEDS, needs=keeps_count)
def refuses_too_many(program: Program, seed: int) -> None:
    """Asks again if the player takes more sticks than are left."""
    last = program.run(keys=["3"] * 6, seed=seed, strict=False).prompts[-1]
    if last.key and number(r"(\d+) left", last.shown) in (1, 2):
        raise Failure("It lets the player take 3 when fewer are left.")
