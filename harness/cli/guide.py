"""The guide command."""

import sys
from pathlib import Path

from msgspec.structs import replace

from harness.batch.startup import conditions_for
from harness.cli.console import say
from harness.errors import UsageError
from harness.files import write_whole
from harness.judge import spec as specs
from harness.judge.guide import guide_of
from harness.judge.program import Program
from harness.judge.spec import Spec
from harness.judge.subject import reference_of
from harness.judge.suite import module_of
from harness.report.guide import guide_page, guide_text


def write_guide(assignment: str, out: Path | None, ids: bool) -> None:
    spec = specs.named(assignment)
    guide = replace(guide_of(spec), samples=_samples(spec))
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


def _samples(spec: Spec) -> dict[str, str]:
    """They are played on the reference, so that they follow a variant's rules and words."""
    reader = spec.rubric.sample_reader and module_of(spec, spec.rubric.sample_reader)
    if not (examples := getattr(reader, "examples", None)):
        return {}
    runs = examples(Program(reference_of(spec, conditions_for([spec], 0, None))))
    return {caption: run.screen for caption, run in runs.items()}
