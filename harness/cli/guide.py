"""The guide command."""

import sys
from pathlib import Path

from harness.batch.startup import conditions_for
from harness.cli.console import say
from harness.errors import UsageError
from harness.files import write_whole
from harness.judge import spec as specs
from harness.judge.extending import has_own_reference
from harness.judge.guide import guide_with_samples
from harness.judge.soundness import require_sound
from harness.judge.subject import Conditions
from harness.report.guide import guide_page, guide_text


def write_guide(assignment: str, out: Path | None, ids: bool) -> None:
    spec = specs.named(assignment)

    def checked_conditions() -> Conditions:
        """Refuses a reference whose samples would show students the wrong rules."""
        conditions = conditions_for([spec], 0, None)
        if has_own_reference(spec.loaded):
            require_sound(spec, conditions)
        return conditions

    guide = guide_with_samples(spec, checked_conditions)
    if out is None:
        sys.stdout.write(guide_text(guide, ids=ids))
        return
    if out.suffix.lower() not in (".html", ".htm", ".txt", ".md"):
        raise UsageError(f"--out: {out} should end in .html for a page, or .txt for text.")
    is_page = out.suffix.lower().startswith(".htm")
    if ids and is_page:
        raise UsageError("--ids is for the text. The page is the one that students are handed.")
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, (guide_page(guide) if is_page else guide_text(guide, ids=ids)).encode())
    say(f"Wrote {out}.")
