"""Lets a file of checks read its assignment's settings and function names as it is imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from harness.judge.spec import Spec

_loading: ContextVar[Spec] = ContextVar("loading")


def setting(name: str) -> Any:
    """A value under [settings] or [wording], or what the students are to call a function.

    Call it at the top level of a file of checks.
    """
    spec = _loading.get(None)
    if spec is None:
        raise RuntimeError("setting() works only while the checks are being imported")
    rubric = spec.rubric
    known = (
        {it: it for it in (*spec.spellings, *rubric.dropped)}
        | rubric.names
        | rubric.wording
        | rubric.settings
    )
    if name not in known:
        raise LookupError(f'the rubric has no setting, message or function "{name}"')
    return known[name]


@contextmanager
def of(spec: Spec) -> Iterator[None]:
    """While it lasts, `setting` reads from this assignment."""
    token = _loading.set(spec)
    try:
        yield
    finally:
        _loading.reset(token)
