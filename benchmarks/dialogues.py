"""The same dialogues for each runner: `python -m benchmarks.dialogues RUNNER N JOBS DIR`."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.faults import PROGRAMS

PROGRAM = PROGRAMS / "blackjack/right/plain-globals/blackjack.py"
PLAY, HIT = r"\[y\|n\]\? ", r"Stand\): "
PROMPTS, KEYS = [PLAY, HIT, HIT, HIT, HIT, PLAY], "yhhhsn"
# The player draws three cards, whichever two of the first four they start with.
STACKS = [f"{low}H {low}D {low}S {low}C 3H 4D 5S KH QD".split() for low in "234"]
LAST_WORDS = "Thanks for playing"
_CARDS = "import os\nstack = os.environ['CARDS'].split()\ndeal_one_card = lambda: stack.pop(0)\n"
_CHECK = '''
@check50.check()
def dialogue_{number}():
    """dialogue {number}"""
    run = check50.run("{python} blackjack.py", env={{"CARDS": "{cards}"}})
    for prompt, key in zip({prompts}, "{keys}"):
        run.stdout(prompt).stdin(key, prompt=False)
    run.stdout("{last_words}").exit(0)
'''


def stack(number: int) -> list[str]:
    return STACKS[number % len(STACKS)]


def write_program(folder: Path) -> None:
    folder.mkdir()
    (folder / "blackjack.py").write_bytes(PROGRAM.read_bytes())
    (folder / "playing_cards.py").write_text(_CARDS)


def write_check50(folder: Path, count: int) -> None:
    folder.mkdir()
    (folder / ".cs50.yml").write_text("check50: true\n")
    shared = {"python": sys.executable, "prompts": PROMPTS, "keys": KEYS, "last_words": LAST_WORDS}
    checks = (_CHECK.format(number=n, cards=" ".join(stack(n)), **shared) for n in range(count))
    (folder / "__init__.py").write_text("import check50\n" + "".join(checks))


def _fairdeal(count: int, folder: Path, extra: bytes = b"") -> list[str]:
    from harness.batch.startup import conditions_for
    from harness.intake.program import Code
    from harness.intake.source import parse
    from harness.judge import spec
    from harness.judge.program import Program
    from harness.judge.subject import Subject

    blackjack = spec.named("blackjack")
    code = Code(parse("blackjack.py", (folder / "blackjack.py").read_bytes() + extra), {})
    with closing(Subject(blackjack, code, conditions_for([blackjack], 0, None))) as subject:
        decks = ({"deal_one_card": stack(number)} for number in range(count))
        return [Program(subject).run(keys=KEYS, returns=deck).output for deck in decks]


def _fairdeal_forking(count: int, folder: Path) -> list[str]:
    """Naming `globals` is enough for a program to be given a new process for every run."""
    return _fairdeal(count, folder, b"\nglobals\n")


def _pexpect(count: int, folder: Path) -> list[str]:
    import pexpect

    screens = []
    for number in range(count):
        os.environ["CARDS"] = " ".join(stack(number))
        child = pexpect.spawn(sys.executable, ["blackjack.py"], cwd=str(folder), encoding="utf-8")
        for prompt, key in zip(PROMPTS, KEYS, strict=True):
            child.expect(prompt)
            child.sendline(key)
        screens.append(child.read())
        child.close()
    return screens


def _floor(count: int, folder: Path) -> list[str]:
    """A fork and two pipes, every key sent at once, and nothing contained or observed."""
    names = ("playing_cards.py", "blackjack.py")
    cards, game = (compile((folder / name).read_bytes(), name, "exec") for name in names)
    screens = []
    for number in range(count):
        (keys, typing), (screen, printing) = os.pipe(), os.pipe()
        os.write(typing, "\n".join([*KEYS, ""]).encode())
        if not (child := os.fork()):
            try:
                os.environ["CARDS"] = " ".join(stack(number))
                with open(keys) as sys.stdin, open(printing, "w") as sys.stdout:
                    module = sys.modules["playing_cards"] = type(sys)("playing_cards")
                    exec(cards, vars(module))
                    exec(game, {"__name__": "__main__"})
            finally:
                os._exit(0)
        for end in (keys, typing, printing):
            os.close(end)
        with open(screen) as stream:
            screens.append(stream.read())
        os.waitpid(child, 0)
    return screens


RUNNERS: dict[str, Callable[[int, Path], list[str]]] = {
    "pexpect": _pexpect,
    "floor": _floor,
    "fairdeal": _fairdeal,
    "fairdeal-forking": _fairdeal_forking,
}

if __name__ == "__main__":
    runner, total, jobs = RUNNERS[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3])
    with ProcessPoolExecutor(jobs) as pool:
        shares = pool.map(runner, [total // jobs] * jobs, [Path(sys.argv[4])] * jobs)
        sys.exit(not all(LAST_WORDS in screen for share in shares for screen in share))
