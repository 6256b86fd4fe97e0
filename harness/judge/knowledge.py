"""Keeps what is known of a program's shape: its names, its ways of returning, and how to load it.

Some of it is read from the source and some is learnt from runs. Nothing here runs anything.
"""

import ast
import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from harness.intake.program import Code
from harness.intake.trees import called_name
from harness.judge.source import Source, declared_globals, returned_parameter
from harness.judge.spec import Spec
from harness.judge.views import View
from harness.results import Place
from harness.runner.observation import Call, Run
from harness.runner.scenario import Loading, StandIns

_NEAR_MISS = 0.8
_MOST_STUCK = 100


class Knowledge:
    """How one program's names and conventions differ from the assignment's, as far as is known."""

    def __init__(self, spec: Spec, code: Code, views: Mapping[str, View]) -> None:
        self._spec = spec
        self.code = code
        # For each missing function, the student's that seems meant for it.
        self.near_misses = _near_misses(spec, code)
        # Each of the program's names for a watched function, to the assignment's.
        self.spellings = spec.spellings | {it: name for name, it in self.near_misses.items()}
        self.variables = {name: name for name in spec.rubric.variables}  # the other way round
        self.source = Source(code, self.spellings)
        self.loading = Loading()
        self._implied: dict[str, list[str]] = {}
        self._views = views
        self._return_shapes = {name: it.shape for name, it in views.items()}
        self._own_globals: dict[str, dict[str, object]] = {}

    def rename(self, variable: str, spelling: str) -> None:
        """Notes what the program calls one of the watched variables."""
        self.variables[variable] = spelling

    def take_as(self, function: str, spelling: str, *, earning: bool) -> None:
        """Treats `spelling` as a required function. Unless `earning`, it is a near miss."""
        self.spellings[spelling] = function
        if not earning:
            self.near_misses[function] = spelling

    def load_with(self, keys: Iterable[str]) -> None:
        """Sets the keys that answer any prompts while the file is being loaded."""
        self.loading = self.loading._replace(keys=tuple(map(str, keys)))

    def leave_out(self, statements: Iterable[Place]) -> None:
        """These top-level statements do not end, so loading is to skip them."""
        stuck = dict.fromkeys([*self.loading.stuck, *((it.file, it.line) for it in statements)])
        self.loading = self.loading._replace(stuck=tuple(stuck)[:_MOST_STUCK])

    def learn_from(self, call: Call, implied: Mapping[str, int]) -> None:
        """Notes how a function returns, so that a stand-in can do the same.

        `implied` has the variables that this call's function took in place of parameters.
        """
        if (shape := return_shape(call.returned, call.args_after)) is not None:
            self._return_shapes.setdefault(call.name, shape)
        if implied:
            self._implied[call.name] = sorted(implied, key=implied.__getitem__)

    def apply_views(self, run: Run) -> None:
        for name, view in self._views.items():
            view.apply(name, run)

    @cached_property
    def called_while_loading(self) -> frozenset[str]:
        """The functions that only work something out, and that a top-level assignment calls."""
        statements = (it for file in self.code.files for it in file.tree.body)
        assigned = (it for it in statements if isinstance(it, ast.Assign | ast.AnnAssign))
        called = {called_name(node) or "" for each in assigned for node in ast.walk(each)}
        return self._spec.silent_functions.intersection(map(self.spellings.get, called))

    def own_globals(self, function: str) -> dict[str, object]:
        """What a function sets at the top level, and a stand-in for it would not."""
        if function not in self._own_globals:
            found, shared = declared_globals(self.source.reach(function)), self.variables.values()
            self._own_globals[function] = {n: it for n, it in found.items() if n not in shared}
        return self._own_globals[function]

    def other_shapes(self, functions: Iterable[str]) -> dict[str, int | None]:
        """For those whose callers may expect another result than a stand-in gives, that result.

        One that hands an argument back may do so by mistake, so its callers may expect what the
        reference returns (None). One that was never seen to return may be written to hand one back.
        """
        found: dict[str, int | None] = {}
        for name in (it for it in functions if it not in self._views):
            if name in self._return_shapes:
                found[name] = None
            elif (position := returned_parameter(self.source.function(name))) is not None:
                found[name] = position
        return found

    def unfit_classes(self, replaced: frozenset[str], statements: str) -> set[str]:
        """The classes among `replaced` whose stand-ins would crash in these statements.

        A stand-in cannot work on a subclass's object, as `Base.__init__(self)` asks it to. It still
        serves statements that use the base class and none of those subclasses.
        """
        named = {*re.findall(r"\w+", statements)}
        return {
            base
            for base in replaced.intersection(self._spec.classes)
            if (subclasses := self.source.subclasses_naming(base))
            and (base not in named or subclasses & named)
        }

    def stand_ins(
        self, replaced: frozenset[str], usable: frozenset[str], falls_back: bool, reshaped: bool
    ) -> StandIns | None:
        """How the reference is to fit in for `replaced`. A stand-in may call on any of `usable`."""
        spec = self._spec
        functions, classes = replaced.intersection(spec.functions), replaced & {*spec.classes}
        if not (functions or classes):
            return None
        shapes = self._return_shapes | (self.other_shapes(functions) if reshaped else {})
        # Where the assignment leaves a function's parameters open, the reference keeps to its own.
        fixed = [
            n for n, it in spec.functions.items() if n in spec.rubric.marks or not it.args.args
        ]
        return StandIns(
            functions,
            classes,
            # One that returns in a way of its own would not suit a stand-in that called it.
            {name: name in usable or name in self._views for name in (*fixed, *spec.classes)},
            {name: it for name, it in shapes.items() if name in usable and it is not None},
            dict(self._implied),
            dict(it for name in sorted(functions) for it in self.own_globals(name).items()),
            functions & self.called_while_loading,
            falls_back,
        )


def _near_misses(spec: Spec, code: Code) -> dict[str, str]:
    """For each missing function, a spare one with nearly its name, or its former name."""
    present = {spec.spellings[name] for name in code.functions if name in spec.spellings}
    spare = [name for name in code.functions if name not in spec.spellings]
    former = {new: old for old, new in spec.rubric.names.items()}
    found = {}
    for name in (it for it in spec.functions if it not in present and not _is_bound(it, code)):
        if near := closest(name, spare) or closest(former.get(name, name), spare):
            found[name] = near
            spare.remove(near)
    return found


def _is_bound(name: str, code: Code) -> bool:
    """Whether an assignment or an import at the top level defines the name."""
    for statement in (each for file in code.files for each in file.tree.body):
        targets = [*getattr(statement, "targets", ()), *getattr(statement, "names", ())]
        if any(name in (getattr(it, "id", ""), getattr(it, "asname", "")) for it in targets):
            return True
    return False


def closest(name: str, names: Collection[str]) -> str | None:
    """The one of `names` that is nearly `name`, whatever its case and underscores."""
    plain = {each.lower().replace("_", ""): each for each in names}
    close = difflib.get_close_matches(name.lower().replace("_", ""), list(plain), 1, _NEAR_MISS)
    return plain[close[0]] if close else None


def return_shape(returned: Any, args: list[Any]) -> int | tuple[int | None, ...] | None:
    """Which of its list arguments a function handed back, by position.

    It is a tuple if the function returned one, with None for each other part. It is None if no
    argument was handed back.
    """

    def position(value: Any) -> int | None:
        return args.index(value) if isinstance(value, list) and value in args else None

    if not isinstance(returned, tuple):
        return position(returned)
    shape = tuple(map(position, returned))
    return shape if any(each is not None for each in shape) else None
