"""Works out what each requirement and each kind of mend costs, after a teacher's changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from harness.errors import did_you_mean
from harness.judge.checks import Check, check_id
from harness.judge.spec import Spec
from harness.marks import half_marks


@dataclass(frozen=True)
class MendKind:
    name: str  # the end of its finding's id
    key: str  # under [prices], for all functions at once
    share: float  # of the total, by default
    title: str
    advice: str
    applies_to: str = "Each function"  # for the guide, where it is about a function


_INTERFACE = "interface", 1 / 50
SLIPS = MendKind(
    "starts",
    "slips",
    1 / 10,
    "The file starts as it was handed in",
    "Run the file once more just before you hand it in. Python stops at the first slip, and names "
    "its line.",
)
CRASH = MendKind(
    "runs",
    "crash",
    1 / 25,
    "No statement outside the functions crashes",
    "Play as far as this line, and read the last line of Python's message.",
)
BLOCKING_CRASH = MendKind(
    "gets-through",
    "slips",
    1 / 10,
    "No statement crashes and keeps the rest of the program from running",
    "Run the program to its end before you hand it in. The last lines of Python's message give the "
    "line and the reason.",
)
LEFTOVER_TESTS = MendKind(
    "leftover-tests",
    "leftover-tests",
    1 / 20,
    "No test calls are left to spoil a run",
    "Every statement outside a function runs when the program does. Delete the calls that were "
    "only there to try a function out.",
)
NAME = MendKind(
    "name",
    *_INTERFACE,
    "Has the name that the assignment gives it",
    "Rename it, and each call to it.",
)
PARAMETERS = MendKind(
    "parameters",
    *_INTERFACE,
    "Takes the parameters that the assignment gives it, in order, and works on those",
    "Change the def line, and each call to match. A function should get what it works on through "
    "its parameters, and no more than the assignment lists.",
)
RESULT_ALONE = MendKind(
    "result-alone",
    *_INTERFACE,
    "Returns its result alone",
    "Return just the value that is asked for, and change the callers to match.",
)
RETURNS_FOR_PRINTING = MendKind(
    "prints",
    *_INTERFACE,
    "Prints its text, and does not return it",
    "Use print inside the function. Its callers then only have to call it.",
    "A function whose job is to show something",
)
PRINTS_FOR_RETURNING = MendKind(
    "returns",
    "prints-for-returning",
    1 / 50,
    "Returns its result, and does not print it",
    "print shows a value to the user, and gives the caller None. Use return to hand it back.",
    "A function whose job is to give a value back",
)
OF_THE_PROGRAM = (SLIPS, CRASH, BLOCKING_CRASH, LEFTOVER_TESTS)
OF_A_FUNCTION = (NAME, PARAMETERS, RESULT_ALONE, RETURNS_FOR_PRINTING, PRINTS_FOR_RETURNING)


def whole_item(spec: Spec) -> str:
    """The item that pays for what belongs to no function."""
    marks = spec.rubric.marks
    return spec.rubric.whole_program or max(marks, key=marks.__getitem__)


def mend_check(spec: Spec, kind: MendKind, function: str = "") -> Check:
    """The requirement that a mend is charged to. It is never run."""
    rubric = spec.rubric
    item = function if function in rubric.marks else whole_item(spec)
    name = kind.name if function in ("", item) else f"{function} {kind.name}"
    default = kind.share * spec.max_score
    keys = [check_id(item, name), kind.key]  # the most particular first
    if kind is PRINTS_FOR_RETURNING:
        keys.append(NAME.key)
    price = next((rubric.prices[key] for key in keys if key in rubric.prices), default)
    return Check(
        check_id(item, name),
        item,
        kind.title if function in ("", item) else f"{function}: {kind.title}",
        function,
        lambda program: None,
        prices={"": half_marks(default if price == "off" else price)},
        advice=kind.advice,
        is_off=price == "off" or function in rubric.dropped,
    )


def mend_ids(spec: Spec) -> set[str]:
    pairs = [(kind, name) for kind in OF_A_FUNCTION for name in spec.functions]
    pairs += [(NAME, name) for name in spec.classes]
    return {mend_check(spec, *it).id for it in (*pairs, *((kind, "") for kind in OF_THE_PROGRAM))}


def priced(spec: Spec, checks: list[Check]) -> list[Check]:
    """With their final prices. Those with none share their item's marks between them."""
    rubric = spec.rubric
    if not any(each.prices for each in checks):
        for key in [
            *(f"prices.{it}" for it in rubric.prices),
            *["own_work"] * bool(rubric.own_work),
        ]:
            raise spec.loaded.error(key, "this assignment's checks have no prices.")
        for each in (it for it in checks if it.needs):
            raise spec.loaded.error("checks", f"{each.id} has needs, so it must have costs too.")
        return checks
    _validate(spec, checks)
    values = {**{it: it for it in spec.spellings}, **rubric.names, **rubric.settings}
    done = []
    for each in checks:
        marks, teachers = rubric.marks.get(each.item, 0), rubric.prices.get(each.id)
        if each.prices:
            prices, scale = each.prices, marks / (rubric.priced_for.get(each.item) or marks or 1)
        else:
            others = [it.weight for it in checks if it.item == each.item and not it.prices]
            prices, scale = {"": marks}, each.weight / sum(others)
        if isinstance(teachers, float):
            scale = teachers / max(prices.values())
        final = {degree: half_marks(price * scale) for degree, price in prices.items()}
        title, advice = (_filled(text, values) for text in (each.title, each.advice))
        done.append(
            replace(each, title=title, advice=advice, prices=final, is_off=teachers == "off")
        )
    return done


def _filled(text: str, values: Mapping[str, object]) -> str:
    for name, value in values.items() if "{" in text else ():
        text = text.replace(f"{{{name}}}", str(value))
    return text


def _validate(spec: Spec, checks: list[Check]) -> None:
    earlier = mend_ids(spec)
    for each in checks:
        # What builds on a dropped item no longer does, and that item's mends have other ids.
        kept = (it for it in each.needs if it.partition(".")[0] not in spec.rubric.dropped)
        for needed in (it for it in kept if it not in earlier):
            problem = f"{each.id} needs {needed}, which is not an earlier check."
            raise spec.loaded.error("checks", problem + did_you_mean(needed, earlier))
        if each.id in earlier:
            raise spec.loaded.error("checks", f"{each.id} is the id of a mend. Name it otherwise.")
        earlier.add(each.id)
    priceable = earlier | {kind.key for kind in (*OF_THE_PROGRAM, *OF_A_FUNCTION)}
    for name in spec.rubric.prices:
        _require_known(spec, f"prices.{name}", name, priceable)
    for name in spec.rubric.own_work:
        _require_known(spec, "own_work", name, {each.id for each in checks})


def _require_known(spec: Spec, key: str, name: str, known: set[str]) -> None:
    if name not in known:
        heirs = [heir for heir, former in spec.rubric.former_ids.items() if name in former]
        advice = (
            f" It is now part of {' and '.join(heirs)}." if heirs else did_you_mean(name, known)
        )
        advice = advice or " `guide --ids` lists them."
        raise spec.loaded.error(key, f'there is no requirement "{name}".{advice}')
