"""The desk shows how new work differs from old, and one possible program from another."""

import html
import re
from contextlib import closing

import pytest

from harness.batch import releases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.results import slug
from harness.web.address import Address
from harness.web.desk.app import desk_site
from harness.web.desk.changes import change_between
from harness.web.desk.state import Desk
from tests import courses
from tests.courses import BY_EYE, HOSTILE, LOWER_CASE, LUKASZ, RIGHT, WORK
from tests.support import fairdeal


def folded(out, path, name):
    """The captions and changed lines in the page's <details> whose id starts with `name`."""
    desk = Desk(ResultsFolder(out), Address("127.0.0.1", 80))
    with closing(desk.rebuilder):
        link = f"{path}?token={desk.tutors.new_link('Cora', is_coordinator=True)}"
        page = desk_site(desk).test_client().get(link, follow_redirects=True).text
    assert HOSTILE not in page
    part = "".join(re.findall(rf'<details id="{name}.*?</details>', page, re.DOTALL))
    shown = re.findall(r'<(?:figcaption|code class="(?:added|removed)[^"]*")>([^<]*)', part)
    return [" ".join(html.unescape(it).split()) for it in shown]


@pytest.mark.slow
def test_a_resubmission_is_compared_with_what_was_marked_and_with_the_one_before(out):
    history = f"/work/{slug('1205', 'parking')}/history"
    assert folded(out, history, "resubmission") == []
    fairdeal("decide", out, "1205", "--mark", "names", 3, "--reason", "Clear")
    courses.grade(out.parent, BY_EYE, WORK | {LUKASZ: {"second.py": LOWER_CASE.encode()}})
    last = {"last.py": f"{LOWER_CASE}# {HOSTILE}\n".encode(), "notes.txt": b"Sorry"}
    courses.grade(out.parent, BY_EYE, WORK | {LUKASZ: last})
    since_second = [f"+ # {HOSTILE}", "notes.txt is new", "+ Sorry"]
    assert folded(out, history, "resubmission") == [
        "last.py, which was second.py",
        *since_second,
    ]
    caption, removed, added, *rest = folded(out, "/queue", "changes")
    assert caption.startswith("last.py, which was ")
    assert (removed[0], added[0], rest) == ("-", "+", since_second)
    assert removed[1:].replace("minutes //", "(minutes + 59) //") == added[1:]


@pytest.mark.slow
def test_every_difference_between_two_possible_programs_is_shown(out):
    caption, *lines = folded(out, "/queue", "differences")
    both = zip(RIGHT.split("\n"), courses.ROUNDS_DOWN.split("\n"), strict=True)
    changed = [(f"- {a.strip()}", f"+ {b.strip()}") for a, b in both if a != b]
    assert (caption, lines) == ("From a.py to b.py", [*changed[0], *changed[1]])


@pytest.mark.slow
def test_a_release_names_those_whom_it_leaves_out(out):
    left_out, *_ = releases.outlook(Classroom(ResultsFolder(out)), []).warnings()
    assert left_out.startswith("3 submissions left out, as not fully marked: ")
    assert re.findall(r"\((\d+)\)", left_out) == ["1201", "1202", "1205"]


def test_a_long_diff_says_how_much_is_left_out():
    lines = change_between("a.py", "", "x = 1\n" * 250).diff.split("\n")
    assert (len(lines), lines[-1]) == (201, "@@ and 52 more lines @@")
