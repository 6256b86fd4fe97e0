"""Holds a merged rubric's settings to their ranges, and makes its messages follow them."""

import msgspec

from harness.errors import did_you_mean
from harness.judge.adapting import messages_of
from harness.judge.rubric import Loaded, Rubric
from harness.judge.variation import Conditional

NONE = "none"


def with_settings_applied(loaded: Loaded) -> Rubric:
    """The rubric with its settings checked, and put into its messages.

    A message whose condition does not hold becomes empty.
    """
    rubric = loaded.rubric
    _validate(loaded)
    settings = rubric.settings | {name: _in_range(loaded, name) for name in rubric.ranges}
    wording = dict(rubric.wording)
    for name, text in messages_of(rubric).items():
        for setting in rubric.constants:
            text = text.replace(f"{{{setting}}}", str(settings.get(setting)))
        wording[name] = text if text.strip() else ""
    removed = [name for name, it in rubric.messages.items() if not it.holds(wording | settings)]
    return msgspec.structs.replace(
        rubric, settings=settings, wording=wording | dict.fromkeys(removed, "")
    )


def _in_range(loaded: Loaded, name: str) -> int | float:
    """A setting's value, with "none" as 0. Raises UsageError if it is out of range."""
    value, allowed = loaded.rubric.settings[name], loaded.rubric.ranges[name]
    if allowed.or_none and (value == 0 or str(value).lower() == NONE):
        return 0
    is_whole = isinstance(allowed.least, int)
    if isinstance(value, bool | str) or (is_whole and isinstance(value, float)):
        problem = "give a whole number" if is_whole else "give a number"
    elif allowed.least <= value <= allowed.most:
        return value
    else:
        problem = f"{value} is out of range. Give a number"
    other = f', or "{NONE}"' * allowed.or_none
    raise loaded.error(
        f"settings.{name}", f"{problem} from {allowed.least} to {allowed.most}{other}."
    )


def _validate(loaded: Loaded) -> None:
    rubric = loaded.rubric
    messages = list(messages_of(rubric))
    conditions: list[tuple[str, Conditional]] = [("edits", it) for it in rubric.edits]
    conditions += [(f"messages.{name}", it) for name, it in rubric.messages.items()]
    either = [*rubric.settings, *messages]
    for key, name, known, place in (
        *((f"ranges.{it}", it, [*rubric.settings], "[settings]") for it in rubric.ranges),
        *((f"messages.{it}", it, messages, "[wording]") for it in rubric.messages),
        *((key, name, [*rubric.ranges], "[ranges]") for key, it in conditions for name in it.below),
        *(("wording.free", it, messages, "[wording]") for it in rubric.free_messages),
        *(
            (key, name, either, "[settings] or [wording]")
            for key, it in conditions
            for name in filter(None, (it.when, it.unless))
        ),
    ):
        if name not in known:
            raise loaded.error(key, f'"{name}" is not under {place}.{did_you_mean(name, known)}')
