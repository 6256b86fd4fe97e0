"""Reads who won from free wording: by its words, and by contrast with the other outcomes.

Only plain English is read. Anything else is "unsure", unless it contradicts another outcome.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Literal

from harness.text import spaced

_ALL = frozenset({"win", "lose", "tie"})
_USER = {"you", "your", "yours", "u", "player", "user", "human"}
_RIVAL = {"computer", "comp", "cpu", "pc", "bot", "robot", "ai", "opponent", "machine"}
_SPEAKER = {"i", "me", "my", "mine"}
_WINS = {"win", "wins", "won", "winner", "victory", "victorious", "champion", "triumphs"}
_LOSES = {"lose", "loses", "loose", "lost", "loser", "loss", "defeat"}
_BEATS = {"beat", "beats", "beaten", "defeats", "defeated", "bested"}
_PASSIVE = {"were", "was", "been", "got", "are", "is", "re", "be"}
_NOT = {"not", "t", "didnt", "dont", "never", "cannot"}
_UNREAL = {"almost", "nearly", "could", "would", "might", "will", "ll", "maybe", "if", "can", "let"}
_TIE = re.compile(
    r"\b(tie[ds]?|draw|drawn|drew|push|stalemate|stand-?off|dead heat|(are|is|re|all|dead) "
    r"(even|level|square|equal)|no ?(body|one) (wins|won|loses|is)|no winners?|neither|both win)\b"
)
_IDIOMS = re.compile(
    r"\b(c[oa]mes? out (on top|ahead)|(takes?|took|got) (the (crown|game)|this one)|prevails?)"
)
_DRUM_ROLL = re.compile(r"\b((?:winner|champion) is)[.…:\s]+")  # the name follows, after a pause
_A_COUNT = re.compile(r"\b(wins|won|losses|lost|ties|draws|drawn)\W*[:=]\s*#|\bwon # \w+s\b")


class Outcomes:
    """Built from what one program prints when the user is made to "win", "lose" and "tie"."""

    def __init__(self, samples: Mapping[str, Sequence[str]], rival: Iterable[str] = ()) -> None:
        """`rival` holds the other side's names, beyond the usual ones for a computer."""
        screens = [set(_lines(text)) for texts in samples.values() for text in texts]
        self._always = set.intersection(*screens) if len(samples) > 1 and screens else set()
        self._samples = samples
        self._rival = _RIVAL | set(rival)
        if not any(self._rival & _words(line) for screen in screens for line in screen):
            self._rival |= _own_name_for_the_rival(self._always)

    def judge(self, text: str, outcome: str) -> Literal["right", "wrong", "unsure"]:
        """Whether `text` announces this outcome."""
        possible = self._possible(text)
        if len(possible) == 1 or outcome not in possible:
            return "right" if outcome in possible else "wrong"
        others = {name: texts for name, texts in self._samples.items() if name != outcome}
        telling = self._telling(text)
        if not telling or any(
            self._telling(it) == telling for its in others.values() for it in its
        ):
            return "wrong"
        # It is clear enough if the three messages cannot be matched to the outcomes another way.
        fits = {name: _ALL.intersection(*map(self._possible, its)) for name, its in others.items()}
        for order in permutations(sorted(_ALL)):
            meant = dict(zip(sorted(_ALL), order, strict=True))
            if meant[outcome] in possible - {outcome} and all(meant[it] in fits[it] for it in fits):
                return "unsure"
        return "right"

    def read(self, text: str) -> str | None:
        """The outcome that the words alone announce."""
        possible = self._possible(text)
        return min(possible) if len(possible) == 1 else None

    def _telling(self, text: str) -> list[str]:
        """The lines that are not printed whatever the outcome."""
        return [line for line in _lines(text) if line not in self._always]

    def _possible(self, text: str) -> frozenset[str]:
        """The outcomes that the words do not rule out."""
        lines = self._telling(text) or _lines(text)
        # "I" is the program when it also talks to "you".
        speaks = bool(re.search(r"\b(you|your)\b", text.lower()))
        readings = list(self._readings("\n".join(lines), speaks))
        if readings:
            return _ALL.intersection(*readings) or _ALL
        if any("congrat" in line for line in lines):
            return frozenset({"win", "tie"})
        return _ALL - {"win"} if any("better luck" in line for line in lines) else _ALL

    def _readings(self, text: str, speaks: bool) -> Iterator[frozenset[str]]:
        """For each clause that speaks of an outcome, those that it allows."""
        plain = _IDIOMS.sub("wins", text)
        for clause in re.split(r"[.!?;,\n]|\b(?:and|but|so)\b|->|\s-+\s", plain):
            words = re.findall(r"[a-z]+", re.sub(r"player ?#", "somebody", clause))
            if _A_COUNT.search(clause) or _UNREAL.intersection(words) or "next time" in clause:
                continue
            if tie := _TIE.search(clause):
                denied = _NOT.intersection(re.findall(r"[a-z]+", clause[: tie.start()]))
                yield _ALL - {"tie"} if denied else frozenset({"tie"})
                continue
            for position, word in enumerate(words):
                if word in _WINS or word in _LOSES or word in _BEATS:
                    yield self._allowed_by(words[:position], word, words[position + 1 :], speaks)
                    break

    def _allowed_by(
        self, before: list[str], verb: str, after: list[str], speaks: bool
    ) -> frozenset[str]:
        """The outcomes that one clause allows, given the words before and after its verb."""

        def sides(words: Iterable[str]) -> list[bool]:
            rivals = self._rival | _SPEAKER if speaks else self._rival
            return [word in _USER for word in words if word in _USER or word in rivals]

        gains = verb not in _LOSES and not (verb in _BEATS and _PASSIVE.intersection(before[-1:]))
        if named := sides(before):
            is_user = named[-1]
        elif named := sides(after):
            # "Winner: you" names the winner; "the captain beats you" and "lost to you" do not.
            is_user = named[0] != (verb in _BEATS or (verb in _LOSES and after[0] == "to"))
            if before and verb in ("win", "wins", "won", "lose", "loses") and after[0] != "for":
                return _ALL - {"tie"}
        elif verb in ("victory", "defeat") and not (before or after):
            is_user = True
        else:
            return _ALL if _NOT.intersection(before) else _ALL - {"tie"}
        outcome = "win" if is_user == gains else "lose"
        return _ALL - {outcome} if _NOT.intersection(before) else frozenset({outcome})


def _own_name_for_the_rival(lines: Iterable[str]) -> set[str]:
    """The program's own word for the other side, if its totals show one.

    A total that is worded as the user's is, but for one word, names the other side by it.
    """
    totals = [_words(it) - {"the"} for it in lines if it.count("#") == 1]
    wordings = [words - _USER for words in totals if words & _USER]
    others = (words for words in totals if not words & _USER)
    names = {name for it in others for own in wordings if own < it for name in it - own}
    return names if len(names) == 1 else set()


def _words(line: str) -> set[str]:
    return set(re.findall(r"[a-z]{2,}", line))


def _lines(text: str) -> list[str]:
    """The lines that are not blank, in lower case, and with # for each number."""
    masked = _DRUM_ROLL.sub(r"\1 ", re.sub(r"\d+", "#", text.lower()))
    return [spaced(line) for line in masked.split("\n") if line.strip()]
