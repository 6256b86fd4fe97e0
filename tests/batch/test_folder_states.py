"""Whatever the order of gradings, interruptions and decisions, the folder shows one finished
grading with every decision on it.
"""

import csv
import io
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from harness.batch import deciding
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.grade_run import GradeRun, Options
from harness.batch.publish import republish
from harness.decisions.actions import Adjust, Decision
from harness.decisions.overrides import Entry
from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT, stored

PROGRAMS = {20: RIGHT, 15: FAULTY}
downloads = st.dictionaries(
    st.sampled_from(["ivy", "kim", "max"]), st.sampled_from([15, 20]), min_size=2
)
picks = st.integers(0, 2)


class Folder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder = ResultsFolder(self.root / "out")
        self.automatic, self.taken_off, self.totals, self.hidden = {}, {}, {}, {}

    def teardown(self):
        shutil.rmtree(self.root)

    def run(self, download, progress=lambda: None):
        shutil.rmtree(self.root / "class", ignore_errors=True)
        write(self.root / "class", {f"{who}/a.py": PROGRAMS[it] for who, it in download.items()})
        options = Options(path=self.root / "class", assignment=str(CHANGE), out=self.folder.path)
        return GradeRun(options).carry_out(progress)

    def beneath(self, who):
        return max(0, self.automatic[who] - self.taken_off.get(who, 0))

    def pick(self, number):
        return sorted(self.automatic)[number % len(self.automatic)]

    @initialize(download=downloads)
    def first_grading(self, download):
        self.grade(download)

    @rule(download=downloads)
    def grade(self, download):
        moved = {(it.id, it.before, it.after) for it in self.run(download).moves}
        changes = {(who, it, download.get(who)) for who, it in self.automatic.items()}
        assert moved == {each for each in changes if each[1] != each[2]}
        self.automatic = download

    @rule(download=downloads, after=st.integers(1, 2))
    def stop_while_grading(self, download, after):
        counted = iter(range(1, 9))

        def progress():
            if next(counted) == after:
                raise KeyboardInterrupt

        with suppress(KeyboardInterrupt):
            self.run(download, progress)

    @rule(download=downloads)
    def stop_while_writing_reports(self, download):
        stopping = patch("harness.batch.publish.class_page", side_effect=KeyboardInterrupt)
        with stopping, suppress(KeyboardInterrupt):
            self.run(download)

    @rule(number=picks, score=st.integers(0, 9))
    def override(self, number, score):
        who = self.pick(number)
        deciding.override(self.folder, Entry(id=who, score=score, reason="x"), "Tess")
        self.totals[who], self.hidden[who] = score, self.beneath(who)

    @rule(number=picks)
    def adjust(self, number):
        who = self.pick(number)
        decision = Decision(author="Tess", reason="x", submission=who, action=Adjust(marks=-1))
        republish(deciding.decide(Classroom(self.folder), [decision])[0])
        self.taken_off[who] = self.taken_off.get(who, 0) + 1

    @invariant()
    def every_report_has_the_same_right_marks(self):
        out = self.folder.path
        wanted = {who: self.totals.get(who, self.beneath(who)) for who in self.automatic}
        rows = csv.DictReader(io.StringIO((out / "marks.csv").read_text("utf-8-sig")))
        pages = {
            page.name[:3]: float(re.search(r'"total"><strong>(.*?)<', page.read_text())[1])
            for page in out.glob("students/*")
        }
        assert {who: it["score"] for who, it in stored(out).items()} == wanted
        assert {row["id"]: float(row["score"]) for row in rows} == wanted
        assert pages == wanted
        assert {it.id: it.result.score for it in Classroom(self.folder).works.values()} == wanted

    @invariant()
    def an_override_that_hides_a_change_is_in_review(self):
        for who, result in stored(self.folder.path).items():
            has_moved = self.hidden.get(who, self.beneath(who)) != self.beneath(who)
            assert any("beneath it has moved" in it for it in result["review"]) == has_moved


Folder.TestCase.settings = settings(
    max_examples=12,
    stateful_step_count=14,
    suppress_health_check=list(HealthCheck),
)
TestFolder = pytest.mark.slow(pytest.mark.timeout(900)(Folder.TestCase))
