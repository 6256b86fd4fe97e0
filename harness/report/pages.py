"""The HTML pages. Each is one file that needs no network."""

import base64
import hashlib
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from harness.report import overview, wording
from harness.report.difference import first_difference
from harness.report.faults import faults_of
from harness.report.priorities import WORTH_FIXING_FIRST, priorities
from harness.report.replay_command import replay_command
from harness.report.summary import Summary
from harness.report.transcript import is_stand_ins, screen_lines
from harness.results import Place, Result, RunFacts
from harness.text import printable

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment

_TEMPLATES = Path(__file__).with_name("templates")


def student_page(result: Result, facts: RunFacts, *, for_student: bool = False) -> str:
    """With `for_student`, leave out what is for staff: review, links and the tutor's paths."""
    template = start_loading().result().get_template("student.html")
    from harness.report.listing import Listing  # loaded by now

    return template.render(
        result=result,
        summary=Summary.of(result),
        facts=facts,
        for_staff=not for_student,
        fix_first=priorities(result)[:WORTH_FIXING_FIRST],
        listing=Listing(result),
        replay=partial(replay_command, facts, result.id),
    )


def class_page(summaries: Sequence[Summary], facts: RunFacts) -> str:
    template = start_loading().result().get_template("class.html")
    return template.render(
        summaries=summaries,
        facts=facts,
        status_counts=overview.status_counts(summaries),
        queue=overview.review_queue(summaries),
        roster=overview.roster_by_state(facts.roster),
        overviews=overview.overviews(summaries),
        by_key={(summary.id, summary.assignment): summary for summary in summaries},
    )


@cache
def start_loading() -> "Future[Environment]":
    """jinja2 and pygments are slow to load, so a self-check does it while the program runs."""
    loader = ThreadPoolExecutor(1)
    try:
        return loader.submit(_environment)
    finally:
        loader.shutdown(wait=False)


def _environment() -> "Environment":
    import jinja2
    from markupsafe import Markup

    import_module("harness.report.listing")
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
        asset=lambda name: Markup(_asset(name)),
        script_hash=_script_hash,
        faults_of=faults_of,
        first_difference=first_difference,
        screen_lines=screen_lines,
        is_stand_ins=is_stand_ins,
        wording=wording,
        Place=Place,
    )
    environment.filters.update(number=wording.number, stand_ins=wording.stand_ins)
    for name in _TEMPLATES.glob("*.html"):
        environment.get_template(name.name)
    return environment


def _compiled_templates() -> "BytecodeCache | None":
    """Kept where Python keeps its own compiled code, if that can be written to."""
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
def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _script_hash(name: str) -> str:
    """Lets the page's security policy allow this script and no other."""
    digest = hashlib.sha256(_asset(name).encode()).digest()
    return f"sha256-{base64.b64encode(digest).decode()}"
