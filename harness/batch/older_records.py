"""Fills in the fields that a result stored by an earlier release lacks, from its fixed wording."""

import re

from harness.errors import Hold
from harness.results import Result

_SEVERAL = re.compile(r"Several files could be the program: (.*)\. (?:Keep one|A person)")
_HOLDS: dict[str, Hold] = {
    "^Several files could be": "several programs",
    "^No file defines": "not recognised",
    "^Fairdeal failed": "grader fault",
    "too slow": "too slow",
    "the limit": "too large",
    "zip|cannot be read": "unreadable",
}


def bring_up_to_date(result: Result) -> None:
    if result.status == "held" and result.review and not result.hold:
        reason = result.review[0]
        result.hold = next((kind for it, kind in _HOLDS.items() if re.search(it, reason)), None)
        if several := _SEVERAL.match(reason):
            result.candidates = several[1].split(", ")
