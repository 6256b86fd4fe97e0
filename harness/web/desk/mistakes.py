"""Findings across the class, where a mistake is decided once for everyone who made it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from flask import Blueprint, abort, request

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.marked_work import MarkedWork
from harness.batch.outlines import Quote
from harness.decisions.actions import LATE, Decision, Reprice, comment_id
from harness.decisions.standing import concerns, of_kind
from harness.results import Result
from harness.web.desk.pages import page
from harness.web.desk.state import current_desk

routes = Blueprint("mistakes", __name__)


class Charge(NamedTuple):
    """Something in one result that can be repriced."""

    id: str
    tag: str  # shown beside it: the item that it came off, or else what sort of charge it is
    title: str
    cost: float
    is_comment: bool = False


class Occurrence(NamedTuple):
    work: MarkedWork
    cost: float
    quote: Quote


@dataclass
class Mistake:
    """One charge, and everyone in the class who has it."""

    assignment: str
    first: Charge
    cases: list[Occurrence] = field(default_factory=list)

    @property
    def stake(self) -> float:
        """The marks that it costs the whole class."""
        return sum(case.cost for case in self.cases)

    @property
    def costs(self) -> str:
        """What it costs each student, such as "3", or "0.5 to 3"."""
        costs = [case.cost for case in self.cases]
        return " to ".join(map(phrases.number, dict.fromkeys([min(costs), max(costs)])))

    def by_code(self) -> list[list[Occurrence]]:
        """Its students in groups that wrote the same code, the largest first."""
        groups: dict[str, list[Occurrence]] = {}
        for case in self.cases:
            groups.setdefault("".join(case.quote.code.split()) or case.quote.message, []).append(
                case
            )
        return sorted(groups.values(), key=len, reverse=True)


def charges_in(result: Result) -> list[Charge]:
    """Each finding, penalty and comment of a result once, with all that it costs."""
    charges: dict[str, Charge] = {}
    for each in [
        *(Charge(it.id, it.item, it.title, it.cost) for it in result.findings),
        *(
            Charge(rule, "penalty", phrases.rule_title(rule), cost)
            for rule, cost in result.penalties.items()
        ),
        *(Charge(it.id, "comment", it.text, it.cost, is_comment=True) for it in result.comments),
        *(
            Charge(LATE, "lateness", "Handed in on time", -it.marks)
            for it in result.adjustments
            if it.kind == "late"
        ),
    ]:
        earlier = charges.get(each.id)
        charges[each.id] = earlier._replace(cost=earlier.cost + each.cost) if earlier else each
    return list(charges.values())


def mistakes_in(classroom: Classroom) -> list[Mistake]:
    """Each charge that can be decided for all, with the most marks at stake first."""
    found: dict[tuple[str, str], Mistake] = {}
    for work in classroom.works.values():
        name = work.result.assignment
        for charge in charges_in(work.result):
            if (name, charge.id) not in found:
                found[name, charge.id] = Mistake(name, charge)
            found[name, charge.id].cases.append(Occurrence(work, charge.cost, _quote(work, charge)))
    reusable = {comment_id(it) for it, _ in classroom.standing.reusable_comments()}
    shared = (it for it in found.values() if not it.first.is_comment or it.first.id in reusable)
    return sorted(shared, key=lambda it: (-it.stake, -len(it.cases), it.first.id))


def prices_for_all(classroom: Classroom, assignment: str) -> dict[str, tuple[Decision, Reprice]]:
    """By finding, the latest price for the whole class that is in force."""
    return {
        price.finding: (decision, price)
        for decision, price in of_kind(classroom.standing.in_force, Reprice)
        if decision.submission is None and concerns(decision.assignment, assignment)
    }


@routes.get("/findings")
def every_mistake() -> str:
    classroom = current_desk().classroom()
    decided = {name: prices_for_all(classroom, name) for name in classroom.policies}
    return page("mistakes.html", classroom, mistakes=mistakes_in(classroom), decided=decided)


@routes.get("/finding")
def one_mistake() -> str:
    classroom = current_desk().classroom()
    wanted = request.args.get("assignment"), request.args.get("id")
    mistake = next(
        (it for it in mistakes_in(classroom) if (it.assignment, it.first.id) == wanted), None
    )
    if mistake is None:
        abort(404, "Nobody in this class has that finding now.")
    own = {
        decision.submission
        for decision, price in of_kind(classroom.standing.in_force, Reprice)
        if price.finding == mistake.first.id
    }
    return page(
        "mistake.html",
        classroom,
        mistake=mistake,
        decided=prices_for_all(classroom, mistake.assignment).get(mistake.first.id),
        priced_alone=own,
    )


def _quote(work: MarkedWork, charge: Charge) -> Quote:
    if charge.id in work.quotes:
        return work.quotes[charge.id]
    place = next((it.place for it in work.result.comments if it.id == charge.id), None)
    late = (it.reason for it in work.result.adjustments if it.kind == "late" and charge.id == LATE)
    return Quote(next(late, ""), place, "")
