"""Runs an instrumented reference on one input at a time, and keeps the clues that it gives."""

import ast
import math
import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.batch.inputs import Input, seeded_draws
from harness.batch.search import probe
from harness.batch.search.instrument import GIVEN, NOTED, PROBE, instrumented
from harness.intake.program import Code
from harness.intake.trees import called_name
from harness.runner.faults import retried
from harness.runner.observation import END_OF_INPUT_KEY, Prompt, Run
from harness.runner.runner import Installation, Runner
from harness.runner.sandbox import Sandbox
from harness.runner.scenario import END_OF_INPUT, Budget, Reply, Scenario, Script, Statement

Feature = tuple[str, str]  # a site, and what happened there
Placed = tuple[str, Any]  # an input, after its slot: the prompt, argument or parameter that took it
Player = Callable[[str], str]  # answers the prompt with this slot
_BUDGET = Budget(seconds=1, output_bytes=2**18, blocked_seconds=1, prompts=40)


@dataclass
class Clues:
    """What is known of the inputs that one slot takes."""

    question: str = ""  # the prompt, or the parameter's name
    is_number: bool = False
    is_fraction: bool = False
    is_read_in_parts: bool = False  # so it has a form, as a sum or a command has
    largest: float = math.inf  # a larger number made the reference slow
    separators: list[str] = field(default_factory=list)
    near: list[Any] = field(default_factory=list)  # the limits that they are compared with
    # The values that they are looked for among, by the first draw, which picks a secret, and site.
    equal: dict[tuple[float, str], list[Any]] = field(default_factory=dict)

    def sought(self, first_draw: float | None = None) -> list[list[Any]]:
        """The values of each site."""
        return [it for (draw, _), it in self.equal.items() if first_draw in (None, draw)]


@dataclass(frozen=True)
class Try:
    """One input, and what the reference did with it."""

    input: Input  # with the keys and draws that were taken, and no others
    run: Run
    placed: tuple[Placed, ...]
    branches: frozenset[Feature]
    boundaries: frozenset[Feature]
    calls: Mapping[str, list[str]]  # by function, some of the arguments that it was given
    gaps: Mapping[str, int]  # by site, how far the last comparison there was from its limit

    @property
    def hung(self) -> bool:
        return self.run.ending.hung

    @property
    def is_at_a_limit(self) -> bool:
        """Whether two numbers that were put in order were equal."""
        return any(by.startswith("0") for _, by in self.boundaries)

    @property
    def result(self) -> str:
        """All that came of it, for telling two tries apart."""
        outcomes = [(it.value, it.error and it.error.name) for it in self.run.outcomes]
        return repr((self.run.output, outcomes, self.run.files, self.run.ending.status))


class Trier:
    """Runs the instrumented reference, and gathers the clues from all of its tries."""

    def __init__(
        self,
        source: str,
        provided: Mapping[str, str],
        files: Mapping[str, bytes],
        sandbox: Sandbox,
        seed: int,
    ) -> None:
        """`files` are those that an input may have, by their paths in the spec's folder."""
        self.tree = ast.parse(source)
        trees = [self.tree, *map(ast.parse, provided.values())]
        self.nodes = [node for tree in trees for node in ast.walk(tree)]
        self.files = files
        texts = "\n".join([source, *provided.values()])
        self.named_files = tuple(it for it in files if Path(it).name in texts)
        self.chance = random.Random(seed)
        self.clues: defaultdict[str, Clues] = defaultdict(Clues)  # by slot
        self.draws: list[tuple[float, ...]] = [()]
        if self.mentions("random", "secrets") and "seed" not in map(called_name, self.nodes):
            ends = [(end, *seeded_draws(f"{seed} {end}")[1:]) for end in (0.999, 0.001)]
            self.draws = [seeded_draws(seed), *ends]  # a range is often wrong at an end
        code = Code.of_reference(instrumented(source))
        modules = {**provided, PROBE: Path(probe.__file__).read_text("utf-8")}
        self._runner = Runner(Installation(code, provided=modules, is_reference=True), sandbox)

    def close(self) -> None:
        self._runner.close()

    def mentions(self, *names: str) -> bool:
        """Whether the reference or a course module uses one of these names."""
        fields = ("id", "attr", "name", "module")
        return any(getattr(node, it, None) in names for node in self.nodes for it in fields)

    def run(self, given: Input, player: Player | None = None, passed: Sequence[Placed] = ()) -> Try:
        """Tries one input.

        `player` goes on where the keys end. `passed` are the values in an example's code.
        """
        arguments = [(f"argument {at}", it) for at, it in enumerate(given.args)]
        run, placed = retried(lambda: self._run(given, player, [*arguments, *passed]))
        noted = defaultdict(set, run.state.get(NOTED) or {})
        self._keep_clues(noted, placed, given.first_draw)
        if run.was_long or run.ending.hung:
            self._keep_numbers_small(placed)
        branches, boundaries = frozenset(noted["branches"]), frozenset(noted["boundaries"])
        calls, gaps = dict(noted["calls"]), dict(noted["gaps"])
        return Try(given.taken_by(run), run, tuple(placed), branches, boundaries, calls, gaps)

    def _run(
        self, given: Input, player: Player | None, placed: list[Placed]
    ) -> tuple[Run, list[Placed]]:
        """Returns the run, and `placed` with each key that was typed added to it."""
        keys = iter(given.keys)

        def spelt() -> list[str]:
            return [probe.spelt(value) for _, value in placed]

        def answer(prompt: Prompt) -> Reply | None:
            slot = re.sub(r"\d+", "", prompt.text)[:40] or f"line {prompt.place}"
            self.clues[slot].question = prompt.text.strip() or prompt.line
            if (key := next(keys, None)) is None and player:
                key = player(slot)
            if key is None:
                return None
            placed.append((slot, key))
            return END_OF_INPUT if key == END_OF_INPUT_KEY else Reply(key, {GIVEN: spelt()})

        statements = map(Statement, (f"{PROBE}.start({spelt()})", *given.code))
        scenario = Scenario(
            steps=list(statements) if given.code else [Script()],
            arguments=given.args,
            files={Path(name).name: self.files[name] for name in given.files},
            keys=answer,
            draws=given.draws,
            budget=_BUDGET,
            variables={GIVEN: GIVEN, NOTED: NOTED},
        )
        return self._runner.run(scenario), placed

    def _keep_numbers_small(self, placed: list[Placed]) -> None:
        """After a slow run, lowers the limit of each slot that took a large number."""
        for slot, value in placed:
            if re.fullmatch(r"\d\d+", str(value)):
                self.clues[slot].largest = min(self.clues[slot].largest, max(12, int(value) // 4))

    def _keep_clues(self, noted: Mapping[str, Any], placed: list[Placed], draw: float) -> None:
        """Adds what the probe noted of each input to the clues of the slot that took it."""
        slots: defaultdict[str, list[Clues]] = defaultdict(list)
        for slot, value in placed:
            slots[probe.spelt(value)].append(self.clues[slot])
        # One that went to two slots says nothing for certain about either.
        known = {it: own[0] for it, own in slots.items() if all(own[0] is each for each in own)}
        for value in noted["numbers"] & known.keys():
            known[value].is_number = True
        for value in noted["fractions"] & known.keys():
            known[value].is_fraction = True
        for value in noted["read_in_parts"] & known.keys():
            known[value].is_read_in_parts = True
        for value, separator in sorted(noted["separators"]):
            if value in known:
                _add(known[value].separators, separator)
        for value, site, kind, other in sorted(noted["clues"], key=repr):
            if (clues := known.get(value)) and kind == "near":
                _add(clues.near, other)
            elif clues:
                _add(clues.equal.setdefault((draw, site), []), other)


def _add(values: list[Any], value: Any) -> None:
    if value not in values:
        values.append(value)
