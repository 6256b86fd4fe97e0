"""The marking guide, for handing out with an assignment: as text, or as a page to print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness import phrases
from harness.policy import Criterion, LatePolicy
from harness.report import pages
from harness.results import Guide, GuideItem, Requirement
from harness.text import printable

_PRICED = (
    "You start with full marks. Each requirement that your program breaks costs the price beside "
    "it, and your report shows every mark that was taken off.",
    "One mistake costs once, however often it shows. Where one requirement builds on another, "
    "only the first that is broken is charged.",
    "Fix a mistake and you get its price back, unless it was hiding another, shares its price "
    "with another, or a limit was reached. A further mistake never raises your mark.",
    "The prices in a part may add up to more than its marks, but no part goes below 0.",
    "Marks need evidence. A part that shows nothing right earns 0, and a requirement that another "
    "mistake keeps from being shown is charged to that mistake.",
)
_BY_WEIGHT = (
    "Each part's marks are shared among its checks by weight, and you earn the share of those "
    "that pass. Your report shows every mark that was taken off.",
    "One mistake costs once: where a function fails only because another is wrong, it is checked "
    "with a working one in that one's place.",
)
_TABLES = (
    "Requirements are tried on different inputs. Two of one part that go wrong in different ways "
    "count as two mistakes, even if one change puts both right, unless one builds on the other."
)
_OWN_WORK = "Only your own work earns marks: the code that you were given, unchanged, earns 0."
_MENDS = (
    "These are put right for you and charged once, and the rest is marked as usual. Your report "
    "shows the change. Wrong logic is never mended. Where a part above lists one of these, its "
    "price there applies."
)


class Entry(NamedTuple):
    id: str
    title: str
    price: str  # empty where marks go by weight
    degrees: Sequence[tuple[str, str]] = ()
    builds_on: Sequence[str] = ()


class Section(NamedTuple):
    title: str
    marks: str  # empty unless it is an item
    entries: list[Entry]
    remarks: list[str]


def guide_text(guide: Guide, *, ids: bool = False) -> str:
    """With `ids`, each requirement has the id by which a teacher can reprice it."""
    blocks = [
        f"{guide.title}: marking guide\nOut of {phrases.count(guide.max_score, 'mark')}.",
        "\n".join(["== How it is marked ==", *(f"- {law}" for law in _laws(guide))]),
        *("\n".join(_section_lines(section, ids)) for section in _sections(guide)),
        *(f"== Sample output: {name} ==\n{it.rstrip()}" for name, it in guide.samples.items()),
    ]
    return printable("\n\n".join(blocks)) + "\n"


def guide_page(guide: Guide) -> str:
    return pages.render("guide.html", guide=guide, laws=_laws(guide), sections=_sections(guide))


def _laws(guide: Guide) -> list[str]:
    laws = _PRICED if guide.priced else _BY_WEIGHT
    return [*laws, *[_TABLES] * guide.has_tables, *[_OWN_WORK] * guide.own_work]


def _sections(guide: Guide) -> list[Section]:
    known = [*guide.mends, *(each for item in guide.items for each in item.requirements)]
    titles = {each.id: each.title for each in known}
    sections = [_item(item, titles) for item in guide.items]
    if guide.mends:
        mends = [_entry(each, titles) for each in guide.mends]
        sections.append(Section("Small mistakes that are mended", "", mends, [_MENDS]))
    if guide.rules:
        sections.append(_penalties(guide))
    if guide.criteria:
        by_eye = [_criterion(name, each) for name, each in guide.criteria.items()]
        sections.append(Section("Marked by a tutor", "", [], by_eye))
    if guide.late:
        sections.append(Section("Late work", "", [], [_late_policy(guide.late)]))
    return sections


def _criterion(name: str, criterion: Criterion) -> str:
    marks = phrases.count(criterion.marks, "mark")
    return f"{criterion.title or name}: {marks}. {criterion.description}".strip()


def _late_policy(late: LatePolicy) -> str:
    due = f"It is due by {phrases.date_and_time(late.due)}. " if late.due else ""
    most = "" if late.most is None else f", up to {phrases.count(late.most, 'mark')}"
    cost = phrases.count(late.cost_per_day, "mark")
    return f"{due}Without an extension, each day late, or part of one, costs {cost}{most}."


def _item(item: GuideItem, titles: dict[str, str]) -> Section:
    remarks = list(item.notes)
    if item.hidden:
        remarks.append(f"Not listed beforehand: {phrases.count(item.hidden, 'more requirement')}.")
    entries = [_entry(each, titles) for each in item.requirements]
    return Section(item.name, phrases.count(item.max_score, "mark"), entries, remarks)


def _entry(requirement: Requirement, titles: dict[str, str]) -> Entry:
    price = "" if requirement.price is None else phrases.number(requirement.price)
    return Entry(
        requirement.id,
        requirement.title,
        f"up to {price}" if price and requirement.degrees else price,
        [(breach, phrases.number(cost)) for breach, cost in requirement.degrees.items()],
        # One that has no title here is hidden, and its id would give it away.
        [titles[each].removesuffix(".") for each in requirement.builds_on if each in titles],
    )


def _penalties(guide: Guide) -> Section:
    entries = [
        Entry(rule, phrases.capitalised(phrases.construct(rule)), phrases.number(cost))
        for rule, cost in guide.rules.items()
    ]
    remarks = []
    if whole := sum(guide.rules.values()):
        remarks.append(
            "Each comes off the total once, however often it appears. The total stops at 0."
        )
    if guide.most_penalty is not None and guide.most_penalty < whole:
        remarks.append(f"Penalties stop at {phrases.count(guide.most_penalty, 'mark')} in all.")
    if guide.rules.get("exit"):
        remarks.append("An exit that is the program's very last act is only pointed out.")
    if not all(guide.rules.values()):
        remarks.append("One that costs 0 is only pointed out.")
    return Section("Penalties", "", entries, [" ".join(remarks)])


def _section_lines(section: Section, ids: bool) -> Iterator[str]:
    yield f"== {section.title}{f' ({section.marks})' if section.marks else ''} =="
    for entry in section.entries:
        price = f" (costs {entry.price})" if entry.price else ""
        yield f"- {entry.title}{price}{f' [{entry.id}]' * ids}"
        yield from (f"    {breach}: {cost}" for breach, cost in entry.degrees)
        if entry.builds_on:
            yield f"    Builds on: {'; '.join(entry.builds_on)}"
    yield from section.remarks
