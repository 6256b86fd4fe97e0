"""The HTML pages. Each is one file that needs no network."""

import base64
import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from harness import phrases
from harness.report import arithmetic, conformance, mend, next_step, overview
from harness.report.deductions import deductions_of
from harness.report.difference import first_difference
from harness.report.replay_command import how_to_replay, replay_command
from harness.report.summary import Summary
from harness.report.transcript import extract, is_stand_ins, screen_lines
from harness.results import Result, RunFacts, slug
from harness.text import printable

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment

_TEMPLATES = Path(__file__).with_name("templates")


def student_page(result: Result, facts: RunFacts, *, for_student: bool = False) -> str:
    """One result's page.

    With `for_student`, leave out what is for staff: review, links and the tutor's paths.
    """
    return render("student.html", **report_values(result, facts, for_student=for_student))


def report_values(
    result: Result, facts: RunFacts, *, for_student: bool = False
) -> dict[str, object]:
    """What report.html is drawn from."""
    start_loading().result()
    from harness.report.listing import Listing  # loaded by now

    deductions = deductions_of(result)
    return {
        "result": result,
        "summary": Summary.of(result),
        "facts": facts,
        "for_student": for_student,
        "deductions": deductions,
        "listing": Listing(result, deductions),
        "replay": partial(replay_command, facts, result.id),
        "how_to_replay": how_to_replay(facts),
    }


def class_page(summaries: Sequence[Summary], facts: RunFacts) -> str:
    return render(
        "class.html",
        summaries=summaries,
        facts=facts,
        counts=overview.submission_counts(summaries, facts.roster),
        roster_counts=overview.roster_counts(facts.roster),
        slug=slug,
        queue=overview.review_queue(summaries),
        roster=overview.roster_by_state(facts.roster),
        overviews=overview.overviews(summaries),
        by_key={(summary.id, summary.assignment): summary for summary in summaries},
    )


def render(template: str, **values: object) -> str:
    return start_loading().result().get_template(template).render(values)


@cache
def start_loading() -> "Future[Environment]":
    """Starts to load the templates in a thread.

    jinja2 and pygments are slow to load, so a self-check does it while the program runs.
    """
    loader = ThreadPoolExecutor(1)
    try:
        return loader.submit(_environment)
    finally:
        loader.shutdown(wait=False)


def _environment() -> "Environment":
    import jinja2
    from markupsafe import Markup

    from harness.report.listing import hanging, indentation

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_compiled_templates(),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(
        asset=lambda name: Markup(asset(name)),
        script_hash=_script_hash,
        arithmetic=arithmetic,
        conformance=conformance,
        mend=mend,
        next_step=next_step,
        extract=extract,
        indentation=indentation,
        first_difference=first_difference,
        screen_lines=screen_lines,
        is_stand_ins=is_stand_ins,
        phrases=phrases,
    )
    environment.filters.update(
        hanging=hanging,
        number=phrases.number,
        minus=_with_minus_signs,
        stand_ins=conformance.stand_ins,
    )
    for name in _TEMPLATES.glob("*.html"):
        environment.get_template(name.name)
    return environment


def _with_minus_signs(sums: str) -> str:
    return re.sub(r"(?<!\S)-", "\N{MINUS SIGN}", sums)


def _compiled_templates() -> "BytecodeCache | None":
    """A cache of compiled templates, beside Python's own compiled code."""
    import jinja2

    folder = _TEMPLATES.with_name("__pycache__")

    class Cache(jinja2.FileSystemBytecodeCache):
        def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
            with suppress(OSError):
                super().dump_bytecode(bucket)

    # jinja2 notices a changed template, but not a change to the settings in this file.
    pattern = f"{Path(__file__).stat().st_mtime_ns}-{jinja2.__version__}-%s.jinja"
    return Cache(str(folder), pattern) if folder.is_dir() else None


@cache
def asset(name: str) -> str:
    """The text of a style sheet or a script."""
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _script_hash(name: str) -> str:
    """The digest by which the page's security policy allows this script and no other."""
    digest = hashlib.sha256(asset(name).encode()).digest()
    return f"sha256-{base64.b64encode(digest).decode()}"
