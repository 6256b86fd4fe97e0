"""Says where two long values first differ, which is hard to see with both written out."""

from harness.runner.values import same

_READABLE = 80  # characters of a value that can be compared by eye
_LONGEST = 60  # characters of a part that are shown


def differing_part(actual: object, expected: object) -> str | None:
    """Words to follow "gave", or None where the two values are better shown whole."""
    if min(len(repr(actual)), len(repr(expected))) <= _READABLE:
        return None
    found = _inside(actual, expected, "")
    if found and _is_reordered(actual, expected):
        return f"the right items in the wrong order, {found}"
    return found and f"a {type(actual).__name__} {found}"


def _is_reordered(actual: object, expected: object) -> bool:
    if not (isinstance(actual, list | tuple) and isinstance(expected, list | tuple)):
        return False
    ours, theirs = ([*map(repr, it)] for it in (actual, expected))
    return ours != theirs and sorted(ours) == sorted(theirs)


def _inside(actual: object, expected: object, path: str) -> str | None:
    ours, theirs = _parts(actual), _parts(expected)
    if ours is None or theirs is None or type(actual) is not type(expected):
        return None
    for key, wanted in theirs.items():
        place = f"{path}[{_brief(key)}]"
        if key not in ours:
            return f"with nothing at {place}, expected {_brief(wanted)} there"
        if not same(ours[key], wanted):
            here = f"with {_brief(ours[key])} at {place}, expected {_brief(wanted)} there"
            return _inside(ours[key], wanted, place) or here
    for key in (it for it in ours if it not in theirs):
        return f"with {_brief(ours[key])} at {path}[{_brief(key)}], expected nothing there"
    return None


def _parts(value: object) -> dict[object, object] | None:
    """By key or by position."""
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
