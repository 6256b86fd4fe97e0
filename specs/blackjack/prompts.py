"""Telling what a prompt asks for, whatever its words."""

import re

from harness import Program, Prompt

_HIT_WORDS = re.compile(r"\b(hit|stand)\b|\bh\b.{1,8}\bs\b")
_PLAY_WORDS = re.compile(r"\by(es)?\b.{1,8}\bno?\b|\bplay\b")
_ASKS_FOR_A_KEY = re.compile(r"\b(h|s|y|n|yes|stand)\b")
_PAUSE = re.compile(r"(press|hit|push) (enter|return|any)")


def kind_of(program: Program, prompt: Prompt) -> str | None:
    """What is being asked: "hit", "play" or "other". By its words, and then by who asks."""
    line, wording = prompt.line.strip(), program.wording
    if line and line in (wording["FIRST_PROMPT"].strip(), wording["AGAIN_PROMPT"].strip()):
        return "play"
    if line == wording["HIT_PROMPT"].strip():
        return "hit"
    if is_pause(prompt):
        return "other"
    hit, play = _HIT_WORDS.search(line.lower()), _PLAY_WORDS.search(line.lower())
    if bool(hit) != bool(play):
        return "hit" if hit else "play"
    for kind in ("hit", "play"):
        if prompt.within(f"get_{kind}_choice"):
            return kind
    # A program that asks through its two functions would have used one of them for this.
    has_its_ways = any(it.within("get_hit_choice") for it in prompt.run.prompts)
    in_a_turn = prompt.within("play_player_hand") and has_its_ways
    wordless = prompt.text.strip() and not re.search(r"\w", line)
    aside = in_a_turn or wordless or prompt.within("play_dealer_hand")
    return "other" if aside or re.search(r"\b(name|bet|continue)\b", line.lower()) else None


def is_pause(prompt: Prompt) -> bool:
    line = prompt.line.lower()
    return bool(_PAUSE.search(line)) and not _ASKS_FOR_A_KEY.search(line)


def other_answer(prompt: Prompt) -> str:
    line = prompt.line.lower()
    return "Sam" if "name" in line else "1" if re.search(r"\bbet\b", line) else ""
