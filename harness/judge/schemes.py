"""Reads one program's verdicts as marks: by weight, or by price. Nothing here runs."""

from collections.abc import Mapping, Sequence

from harness.judge.charging import Charges
from harness.judge.prices import SLIPS, mend_check
from harness.judge.spec import Spec
from harness.judge.verdicts import Verdict, counted, item_result, leaders, left_out_note
from harness.marks import shares
from harness.results import Finding, Hint, ItemResult

# By item, each hint with the requirements that it explains.
Hints = Mapping[str, Sequence[tuple[Hint, Sequence[str]]]]


class ByWeight:
    """Each item earns the share of its checks' weight that passed."""

    def __init__(self, spec: Spec, verdicts: list[Verdict], hints: Hints) -> None:
        rubric = spec.rubric
        by_item = {name: [it for it in verdicts if it.check.item == name] for name in rubric.marks}
        self._by_item, self._rubric, self._hints = by_item, rubric, hints

    def leaders(self) -> list[Verdict]:
        """The failures that are explained in the report."""
        failed = (leaders(counted(its)) for its in self._by_item.values())
        return [each for its in failed for each, leader in its.items() if leader is each]

    def items(self) -> list[ItemResult]:
        return [
            item_result(self._rubric, name, its, _of_item(self._hints, name))
            for name, its in self._by_item.items()
        ]

    def findings(self) -> list[Finding]:
        return [each for item in self.items() for each in shares(item)]

    def notes(self) -> list[str]:
        return list(filter(None, (left_out_note(*each) for each in self._by_item.items())))

    def review(self) -> list[str]:
        return []


class ByPrice:
    """Each item loses the prices of its findings."""

    def __init__(self, spec: Spec, verdicts: list[Verdict], hints: Hints) -> None:
        self._spec, self._hints = spec, hints
        self._charges = Charges(spec, verdicts)

    def leaders(self) -> list[Verdict]:
        return self._charges.leaders

    def items(self) -> list[ItemResult]:
        findings, names = self.findings(), self._spec.rubric.marks
        return [self._charges.item(it, findings, _of_item(self._hints, it)) for it in names]

    def findings(self) -> list[Finding]:
        explaining = [it for hints in self._hints.values() for it in reversed(hints)]
        return self._charges.findings({each: hint for hint, ids in explaining for each in ids})

    def notes(self) -> list[str]:
        return []

    def review(self) -> list[str]:
        found = [
            f'"{it.check.title}" could not be checked, and cost nothing.'
            for it in self._charges.unexplained
        ]
        ids = {each.id for each in self.findings()}
        if len(ids) > 1 and mend_check(self._spec, SLIPS).id in ids:
            found.append("A slip was mended, and more marks were lost. Is the mend what was meant?")
        return found


def _of_item(hints: Hints, item: str) -> list[Hint]:
    return [hint for hint, _ in hints.get(item, ())]
