"""The sample output's messages, as a teacher has worded them, and reading what they tell."""

import re
from collections.abc import Iterable, Iterator

from harness import Wording, setting

VERDICTS = {"win": "PLAYER_WINS", "lose": "DEALER_WINS", "tie": "PUSH"}
RESULTS = {"win": "WIN_RESULT", "lose": "LOSS_RESULT", "tie": "PUSH_RESULT"}
BLACKJACKS = {"win": "PLAYER_BLACKJACK", "lose": "DEALER_BLACKJACK", "tie": "BOTH_BLACKJACK"}
COUNT_WORDS = {
    "played": r"played|total",
    "won": r"won|wins?",
    "lost": r"lost|loss|losses|loses",
    "drawn": r"drawn|draws?|drew|tie[ds]?|push|pushes|pushed",
}
COUNTS = {it: f"GAMES_{it.upper()}" for it in COUNT_WORDS}
_NUMBERED = ("NUMBERED_START", "NUMBERED_END")
# Said in the course of a game, whoever wins it.
_ASIDES = (
    *("START", "HIT_PROMPT", "CANNOT_STAND", "PLAYER_BUSTS", "DEALER_TURN", "DEALER_BUSTS"),
    *("TWO_BLACKJACKS", "END", "AFTER_GAME", "AGAIN_PROMPT", *_NUMBERED),
)
_ANNOUNCEMENTS = (*VERDICTS.values(), *RESULTS.values(), *BLACKJACKS.values())
_NAMES = [
    *(*_ASIDES, *_ANNOUNCEMENTS, *COUNTS.values()),
    *("FIRST_PROMPT", "DEALER_HAND", "PLAYER_HAND", "RESULT", "SUMMARY"),
]


def spaced(text: str) -> str:
    return " ".join(text.split())


# A message that is removed has none.
LINES = {it: list(filter(None, map(spaced, setting(it).split("\n")))) for it in _NAMES}
FREE: list[str] = setting("free")
SHOWS_TOTALS = any(
    re.search(r"\{(dealer|player)\b", setting(it))
    for it in ("RESULT", *RESULTS.values())
    if it not in FREE
)
COUNTED = [it for it, key in COUNTS.items() if LINES[key] or f"{{{it}" in setting("SUMMARY")]
_NAMED = [it for it in COUNTED if it != "played"] or COUNTED
COUNTS_IN_WORDS = f"the number{'s' * (len(_NAMED) > 1)} of games " + " and ".join(
    filter(None, (", ".join(_NAMED[:-1]), *_NAMED[-1:]))
)


def without_asides(text: str) -> list[str]:
    """Its lines, but for those of other messages, which may well have a verdict's words in them."""
    results = {it for key in _ANNOUNCEMENTS for it in LINES[key]}
    asides = {it for key in _ASIDES for it in LINES[key]} - results
    numbered = [it for key in _NUMBERED for it in LINES[key]]
    lines = (it for it in map(spaced, text.split("\n")) if it not in asides)
    return [line for line in lines if not any(_is_numbered(it, line) for it in numbered)]


def _is_numbered(message: str, line: str) -> bool:
    found = Wording.match(message, line)
    return bool(found and all(it.isdigit() for it in found.groups()))


def verdicts_in(lines: list[str], right: str) -> list[str]:
    """The outcomes that are announced in the sample's words. One verdict may contain another."""
    own = [
        outcome
        for outcome, key in RESULTS.items()
        if LINES[key] and all(any(Wording.match(it, line) for line in lines) for it in LINES[key])
    ]
    if own:  # two of these may differ only in the order of their totals
        return [right] if right in own else own[:1]
    text, said = " ".join(lines), set[str]()
    known = [(" ".join(LINES[key]), it) for of in (VERDICTS, BLACKJACKS) for it, key in of.items()]
    for words, outcome in sorted(known, key=lambda it: -len(it[0])):
        whole = rf"(?:(?<!\w)|(?=\W)){re.escape(words)}(?:(?!\w)|(?<=\W))"
        if words and re.search(whole, text, re.IGNORECASE):
            said.add(outcome)
            text = re.sub(whole, "\n", text, flags=re.IGNORECASE)
    return [it for it in VERDICTS if it in said]


def totals_in(lines: Iterable[str], outcome: str, side: str) -> Iterator[str]:
    messages = [RESULTS[outcome]] if LINES[RESULTS[outcome]] else ["RESULT", VERDICTS[outcome]]
    found = filled_in(messages[0], side, lines) if {*FREE}.isdisjoint(messages) else ()
    # Without a number, the line only looks like the result.
    return (it for it in found if re.search(r"\d|None", it))


def filled_in(message: str, blank: str, lines: Iterable[str]) -> Iterator[str]:
    """What stands in this blank, wherever one of the lines is a line of the message."""
    for line in lines:
        for found in filter(None, (Wording.match(it, line) for it in LINES[message])):
            if blank in found.groupdict():
                yield found[blank]
