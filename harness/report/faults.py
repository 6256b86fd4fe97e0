"""An item's failed checks, grouped by cause."""

from msgspec import Struct

from harness.results import CheckResult, Explanation, ItemResult


class Fault(Struct, frozen=True):
    check: CheckResult  # the one that explains the cause
    others: list[CheckResult]

    @property
    def shown(self) -> Explanation:
        return self.check.explanation or Explanation(message=f"Failed: {self.check.title}")

    @property
    def checks(self) -> list[CheckResult]:
        return [self.check, *self.others]

    @property
    def weight(self) -> float:
        return sum(check.weight for check in self.checks)


def faults_of(item: ItemResult) -> list[Fault]:
    """The costliest first."""
    failed = [check for check in item.checks if not check.passed]
    explained = {check.id: Fault(check, []) for check in failed if check.explanation}
    faults = list(explained.values())
    for check in failed:
        if check.explanation:
            continue
        if check.same_as in explained:
            explained[check.same_as].others.append(check)
        else:
            faults.append(Fault(check, []))
    return sorted(faults, key=lambda fault: -fault.weight)
