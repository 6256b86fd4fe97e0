"""A small invented class on Canvas, with a rubric that has criteria and a late policy."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.grade_run import GradeRun, Options
from tests.lms_samples import ADA, MING, OMAR, ZOE, Person, download, export, write
from tests.parking import MODEL, PARKING
from tests.support import edited

RIGHT = MODEL
LOWER_CASE = edited(RIGHT, "plate.upper()", "plate")  # costs 1.5
ROUNDS_DOWN = edited(LOWER_CASE, "(minutes + 59) // 60", "minutes // 60")  # and 3 more
CAPITALS, PART_HOURS = "show_ticket.capitals", "hours_started.part-hours"
HOSTILE = '<img src=x onerror="document.title=1"></textarea><script>document.title=1</script>'
LUKASZ = Person("Łukasz", "Invented", "linvent", 5)
NIA = Person("Nia", "Madeup", "nmadeup", 6)
PEOPLE = (ADA, ZOE, MING, OMAR, LUKASZ, NIA)
WORK = {
    ADA: RIGHT.encode(),
    ZOE: f"{LOWER_CASE}# {HOSTILE}\n".encode(),  # late
    MING: {"a.py": RIGHT.encode(), "b.py": ROUNDS_DOWN.encode()},
    LUKASZ: ROUNDS_DOWN.encode(),
    NIA: {"essay.pdf": b"%PDF-1.4\n"},
}
BY_EYE = """
pass_mark = 47
[criteria.names]
title = "Names"
marks = 4
[criteria.layout]
marks = 6
[late]
cost_per_day = 5
most = 12
"""


def grade(root, rubric="", work=WORK, **options):
    """Grades into root/out, and returns what the run reports."""
    shutil.rmtree(root / "download", ignore_errors=True)
    write(root / "download", download("Canvas", work, late=[ZOE]))
    (root / "export.csv").write_bytes(export("Canvas", PEOPLE, title="Pay station", maximum=60))
    (root / "ours.toml").write_text(f'extends = "{PARKING}"\n{rubric}')
    chosen = Options(
        path=root / "download",
        assignment=str(root / "ours.toml"),
        out=root / "out",
        gradebook=root / "export.csv",
        **options,
    )
    return GradeRun(chosen).carry_out(lambda: None)


def copy_of_graded(tmp_path_factory, root, rubric=""):
    """The class is graded once for each process. Only the first rubric runs any program."""
    shutil.copytree(_graded(tmp_path_factory.getbasetemp(), rubric), root, dirs_exist_ok=True)
    return root / "out"


@cache
def _graded(base, rubric):
    root = Path(tempfile.mkdtemp(dir=base))
    if rubric:
        shutil.copytree(_graded(base, ""), root, dirs_exist_ok=True)
    grade(root, rubric)
    return root


def marks(out):
    """Everyone's mark, by first name."""
    works = Classroom(ResultsFolder(Path(out))).works.values()
    names = {person.id_in("Canvas"): person.first for person in PEOPLE}
    return {names[each.id]: each.result.score for each in works}
