"""Putting a known fault into any right program, whatever its style."""

import ast
import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

PROGRAMS = Path(__file__).resolve().parents[1] / "tests" / "programs"


@dataclass(frozen=True)
class Fault:
    item: str  # the one that it should cost
    function: str
    code: str  # the function's new first lines; {0} and {1} are its parameters


_LOW = 'sum(min("A23456789TJQK".index(c[0]) + 1, 10) for c in {0})'
_ACES = 'sum(c[0] == "A" for c in {0})'
_DEAL = "import playing_cards as _cards\n"
_BLACKJACK = [
    Fault("get_hand_total", "get_hand_total", f"if {_ACES}: return {_LOW} + 10 * {_ACES}"),
    Fault("get_hand_total", "get_hand_total", f"if {_ACES} > 1: return {_LOW}"),
    Fault("display_hand", "display_hand", "return print({0}, get_hand_total({1}), list({1}))"),
    Fault("display_hand", "display_hand", "{0} = {0} + ' '"),
    Fault("get_hit_choice", "get_hit_choice", "return input('h or s? ')"),
    Fault("get_play_choice", "get_play_choice", "return input({0})"),
    Fault("get_play_choice", "get_play_choice", "{0} = 'Play [y|n]? '"),
    Fault("play_player_hand", "play_player_hand", _DEAL + "_cards.deal_one_card()"),
    Fault("play_player_hand", "play_player_hand", f"if {_LOW} == 20: return 20"),
    Fault("play_player_hand", "play_player_hand", f"if {_LOW} == 14: {{0}}[9]"),
    Fault("play_dealer_hand", "play_dealer_hand", _DEAL + "_cards.deal_one_card()"),
    Fault("play_dealer_hand", "play_dealer_hand", f"while {_LOW} == 16: pass"),
    Fault("play_dealer_hand", "play_dealer_hand", f"if {_LOW} == 16: return 16"),
]
_GO_FISH = [
    Fault("draw_card", "draw_card", "deck[0]"),
    Fault("draw_card", "draw_card", "if len(deck) == 1: deck.clear()"),
    Fault("display", "display", "print('The computer has', sorted(map(str, comp)))"),
    Fault("display", "display", "if len(user) > 8: deck.append(user.pop())"),
    Fault("play_again", "play_again", "deck.append(user)"),
    Fault("welcome_message", "welcome_message", "print(undefined_title)"),
    Fault("is_game_over", "is_game_over", "if not deck: return True"),
    Fault("is_game_over", "is_game_over", "if not deck: return False"),
    Fault("ask_comp", "ask_comp", "[c for c in comp if comp.count(c) < 4][0]"),
    Fault("ask_comp", "ask_comp", "if deck: comp.append(deck.pop())"),
    Fault("score", "score", "if len(user) < len(comp): print('It is a tie.'); return"),
    Fault("game", "game", "ask_comp() if comp else display()\ndeal_cards()"),
]
FAULTS = {"blackjack": _BLACKJACK, "go_fish": _GO_FISH}


def right_programs(game: str) -> dict[str, dict[str, bytes]]:
    folders = sorted((PROGRAMS / game / "right").iterdir())
    return {folder.name: files_in(folder) for folder in folders}


def files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def with_faults(files: dict[str, bytes], faults: Iterable[Fault]) -> dict[str, bytes]:
    trees = {name: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
    for fault in faults:
        names = {fault.function, fault.function.replace("display_", "diplay_")}
        nodes = (node for tree in trees.values() for node in ast.walk(tree))
        function = next(it for it in nodes if isinstance(it, ast.FunctionDef) and it.name in names)
        code = fault.code.format(*(parameter.arg for parameter in function.args.args))
        [wrapper] = ast.parse("def wrapper():\n" + indent(code, " ")).body
        assert isinstance(wrapper, ast.FunctionDef)
        kept = [ast.Global, ast.Nonlocal]
        start = int(ast.get_docstring(function) is not None)
        while type(function.body[start]) in kept:
            start += 1
        function.body[start:start] = wrapper.body
    return files | {name: ast.unparse(tree).encode() for name, tree in trees.items()}


def class_of(game: str, size: int) -> Iterator[dict[str, bytes]]:
    """No two are the same file, and every second one has a fault."""
    chance, programs = random.Random(0), list(right_programs(game).values())
    faults = itertools.cycle(FAULTS[game])
    for number in range(size):
        files = with_faults(chance.choice(programs), [next(faults)] if number % 2 else [])
        ending = b"\nnumber = %d\n" % number
        yield {name: data + ending * name.endswith(".py") for name, data in files.items()}
