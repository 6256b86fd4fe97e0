"""Carries a variant's [names] through its rubric. `adapting` does so for the reference."""

import ast
import keyword
import textwrap
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from harness.judge.adapting import rename
from harness.judge.rubric import BY_ITEM, Loaded, Rubric

_LISTS = ("watch", "own_work", "hidden", "dropped")


def renamed(loaded: Loaded) -> Rubric:
    """With each function under `names` called by its new name, wherever the rubric has it."""
    rubric = loaded.rubric
    if not rubric.names:
        return rubric
    _validate(loaded)
    name = partial(with_name, names=rubric.names)
    return replace(
        rubric,
        **{key: {name(n): it for n, it in getattr(rubric, key).items()} for key in BY_ITEM},
        **{key: list(map(name, getattr(rubric, key))) for key in _LISTS},
        former_ids={
            name(heir): list(dict.fromkeys([*ids, *map(name, ids)]))
            for heir, ids in rubric.former_ids.items()
        },
        aliases={alias: it for alias, it in rubric.aliases.items() if it not in rubric.names},
        entry=rubric.entry and name(rubric.entry),
        whole_program=rubric.whole_program and name(rubric.whole_program),
        run=[replace(it, item=it.item and name(it.item)) for it in rubric.run],
        example=[
            replace(it, item=it.item and name(it.item), code=_in_code(it.code, rubric.names))
            for it in rubric.example
        ],
    )


def with_name(text: str, names: Mapping[str, str]) -> str:
    """`text` is a function's name, or an id that starts with one."""
    first, dot, rest = text.partition(".")
    return names.get(first, first) + dot + rest


def _in_code(code: str, names: Mapping[str, str]) -> str:
    try:
        tree = ast.parse(textwrap.dedent(code))
    except (SyntaxError, ValueError):  # refused later, with its place
        return code
    before = ast.dump(tree)
    rename(tree, names)
    return code if ast.dump(tree) == before else ast.unparse(tree)


def _validate(loaded: Loaded) -> None:
    names, marks = loaded.rubric.names, loaded.rubric.marks
    for old, new in names.items():
        if not new.isidentifier() or keyword.iskeyword(new):
            raise loaded.error(f"names.{old}", f'"{new}" cannot be the name of a function.')
        is_taken = new != old and (new in names or {old, new} <= marks.keys())
        if is_taken or list(names.values()).count(new) > 1:
            raise loaded.error(f"names.{old}", f'"{new}" is already in use. Choose another name.')
