"""Turns the verdicts on a priced assignment's requirements into findings. Nothing here runs.

Broken requirements of one item that share a cause are one finding, at the dearest price. A
requirement that builds on a broken one is covered by it. One that another fault kept from being
shown is charged to that fault's finding. One that only repeats an earlier one's differences from
the reference is part of that finding. An item with nothing right earns nothing.
"""

from collections.abc import Mapping

from harness import marks
from harness.judge.endings import BadEnding
from harness.judge.failure import Undecided
from harness.judge.prices import SLIPS, mend_check
from harness.judge.spec import Spec
from harness.judge.stray_checks import STRAY_LINES
from harness.judge.verdicts import Verdict
from harness.results import CheckResult, Explanation, Finding, Hint, ItemResult

NO_OWN_WORK = "own-work"
_NO_OWN_WORK_TITLE = "Meets some requirement that the given code does not already meet"


class Charges:
    """Works out which finding pays for each requirement that is not met."""

    def __init__(self, spec: Spec, verdicts: list[Verdict], alone: bool = False) -> None:
        """`alone` says that these are one function's verdicts, and not the whole program's."""
        self._spec = spec
        self._alone = alone
        self._verdicts = verdicts
        self._by_id = {each.check.id: each for each in verdicts}
        # For each verdict that is not met, the one whose finding accounts for it, if any does.
        self._payer: dict[Verdict, Verdict | None] = {}
        charged = [each for each in verdicts if not each.check.is_off]
        broken = [it for it in charged if it.decided.failure and not self._is_set_aside(it)]
        # With nothing right of its own, one that repeats another shares the dearer price with it.
        repeating = [it for it in broken if it.repeats and it.is_complete and it.is_partly_met]
        broken = [it for it in broken if it.is_complete and it not in repeating]
        self._met = self._items_with_something_right()
        for each in broken:
            alike = (it for it in broken if self._cause(it) == self._cause(each))
            self._payer[each] = max(alike, key=lambda it: it.price)
        self.leaders = [each for each in broken if self._payer[each] is each]
        self._not_shown = [it for it in charged if it.decided.trouble and it not in self._payer]
        self._not_shown = [
            it for it in self._not_shown if not it.covered_by and it not in repeating
        ]
        self._payer.update({each: self._to_blame_for(each) for each in repeating})
        # What was set aside comes first, since the others may be put down to it.
        for each in sorted(self._not_shown, key=self._is_set_aside, reverse=True):
            self._payer[each] = self._to_blame_for(each)

    @property
    def unexplained(self) -> list[Verdict]:
        """Not shown, with no fault to account for it. They cost nothing, and need a person."""
        return [each for each in self._not_shown if not self._payer[each]]

    def findings(self, hints: Mapping[str, Hint] = {}) -> list[Finding]:
        """`hints` is by the id of the requirement that each explains."""
        rubric = self._spec.rubric
        if self._lacks_own_work():
            return marks.charged(map(self._no_own_work, rubric.marks), rubric.marks)
        found = {(it, it.check.item): _finding(it, hints.get(it.check.id)) for it in self.leaders}
        for each in self._not_shown:
            if payer := self._payer[each]:
                fresh = _finding(payer, hints.get(payer.check.id))
                fresh.item, fresh.price = each.check.item, 0
                finding = found.setdefault((payer, each.check.item), fresh)
                finding.price = (finding.price or 0) + each.check.price
                finding.hid = [*finding.hid, each.check.id]
        for item in {item for _, item in found} - self._met:
            own = [(v, it) for (v, name), it in found.items() if name == item]
            max(own, key=lambda it: (not it[0].is_mend, it[1].price))[1].nothing_right = True
        return marks.charged(found.values(), rubric.marks)

    def item(self, name: str, findings: list[Finding], hints: list[Hint]) -> ItemResult:
        rubric = self._spec.rubric
        score = marks.item_score(name, rubric.marks[name], findings)
        own = [it for it in self._verdicts if it.check.item == name and not it.check.is_off]
        checks = list(map(self._check_result, own))
        if self._lacks_own_work() and name == next(iter(rubric.marks)):
            checks.append(self._own_work_result())
        return ItemResult(
            name=name,
            score=score,
            max_score=rubric.marks[name],
            checks=checks,
            hints=hints,
            notes=rubric.unconfirmed_notes(name) if score < rubric.marks[name] else [],
        )

    def _items_with_something_right(self) -> set[str]:
        return {
            it.check.item
            for it in self._verdicts
            if it.check.of != STRAY_LINES  # a program that does nothing meets that
            if not it.decided.trouble
            or it.is_partly_met
            or it.price < it.check.price  # broken in a lesser degree
            or (self._alone and it.check.of != it.check.item)  # only a part of its item
        }

    def _cause(self, verdict: Verdict) -> object:
        """Verdicts with the same cause are one finding. A hidden one never joins a visible one."""
        if verdict.repeats in self._by_id:
            return self._cause(self._by_id[verdict.repeats])
        failure, check = verdict.decided.failure, verdict.check
        cause = failure.cause if failure else None
        if failure and failure.mismatch:  # `repeats` has joined those that belong together
            cause = None if check.item in self._met else "nothing right"
        return check.item, check.hidden, cause or check.id

    def _lacks_own_work(self) -> bool:
        wanted = self._spec.rubric.own_work
        judged = [each for each in self._verdicts if each.check.id in wanted]
        return not self._alone and bool(judged) and all(each.decided.trouble for each in judged)

    def _no_own_work(self, item: str) -> Finding:
        return Finding(
            id=NO_OWN_WORK,
            item=item,
            title=_NO_OWN_WORK_TITLE,
            cost=0,
            price=self._spec.rubric.marks[item],
            advice="Check that this is the file that you worked on, not the one you were given.",
            check=NO_OWN_WORK,
            nothing_right=True,
        )

    def _own_work_result(self) -> CheckResult:
        shown = Explanation(
            message="The program does nothing that the given code did not do already."
        )
        return CheckResult(
            id=NO_OWN_WORK, title=_NO_OWN_WORK_TITLE, passed=False, explanation=shown
        )

    def _is_set_aside(self, verdict: Verdict) -> bool:
        """The slips' doing: code that does not parse, or a name whose statement was taken out."""
        failure, slips = verdict.decided.failure, self._by_id.get(mend_check(self._spec, SLIPS).id)
        error = failure.ending.error if isinstance(failure, BadEnding) else None
        if not (error and slips) or verdict.is_mend:
            return False
        return error.name == "SyntaxError" or error.missing in slips.unset

    def _to_blame_for(self, verdict: Verdict) -> Verdict | None:
        """The finding that most likely kept this requirement from being shown."""
        trouble = verdict.decided.trouble
        named = trouble.because if isinstance(trouble, Undecided) else verdict.repeats
        if self._is_set_aside(verdict):
            named = mend_check(self._spec, SLIPS).id
        if named in self._by_id and (payer := self._accounted_by(self._by_id[named])):
            return payer
        involved = {*verdict.decided.own_calls, *verdict.decided.options.usable}

        def likelihood(each: Verdict) -> tuple[float, ...]:
            same_item = each.check.item == verdict.check.item
            # A comparison that ran to its end, as one of wording does, hardly stopped another.
            failure = each.decided.failure
            hinders = same_item and not (
                failure and failure.mismatch and failure.mismatch.is_complete
            )
            is_called = each.check.of in involved
            is_named = each.check.of == named
            return not each.is_mend, is_named, hinders, is_called, same_item, each.price

        faults = (it for it in self.leaders if it.check.of != STRAY_LINES)
        return max(faults, key=likelihood, default=None)

    def _accounted_by(self, verdict: Verdict) -> Verdict | None:
        """The verdict that pays for this one, by way of those that it builds on or repeats."""
        while (
            verdict not in self._payer
            and (earlier := verdict.covered_by or verdict.repeats) in self._by_id
        ):
            verdict = self._by_id[earlier]
        return self._payer.get(verdict)

    def _check_result(self, verdict: Verdict) -> CheckResult:
        check, payer = verdict.check, self._accounted_by(verdict)
        return CheckResult(
            id=check.id,
            title=check.title,
            passed=not verdict.decided.trouble,
            shown=not (verdict.covered_by or verdict in self._not_shown),
            weight=check.price,
            hidden=check.hidden,
            given_working=sorted(verdict.given_working),
            explanation=verdict.explanation if payer is verdict else None,
            same_as=payer.check.id if payer and payer is not verdict else None,
        )


def _advice(verdict: Verdict) -> str:
    """The requirement's own, after any about a crash."""
    failure, own = verdict.decided.failure, verdict.check.advice
    first = failure.advice if isinstance(failure, BadEnding) and not verdict.is_mend else ""
    return f"{first} Once it runs: {own}" if first and own else first or own


def _finding(verdict: Verdict, hint: Hint | None) -> Finding:
    check, shown = verdict.check, verdict.explanation
    return Finding(
        id=check.id,
        item=check.item,
        title=check.title,
        cost=0,
        price=verdict.price,
        place=(hint and hint.place) or (shown and shown.place) or None,
        advice=f"{hint.title}. {hint.text}" if hint else _advice(verdict),
        check=check.id,
        hidden=check.hidden,
    )
