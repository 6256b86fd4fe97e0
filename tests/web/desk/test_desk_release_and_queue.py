"""What the release page and the queue say of work that a person has still to look at."""

import re

from tests import courses
from tests.desks import Client
from tests.lms_samples import ADA, ZOE
from tests.support import edited


def test_held_work_is_not_counted_as_ready_with_a_mark(desk):
    page = Client(desk.port, desk.link).get("/release").text
    assert "0 submissions can go out with a mark." in page
    assert "2 submissions going out with no mark" in page


def test_a_mend_in_the_queue_names_its_finding_and_links_to_the_example(out, desk):
    slip = edited(courses.RIGHT, "def hours_started", "def hours_startd")
    courses.grade(out.parent, courses.BY_EYE, {ADA: courses.RIGHT.encode(), ZOE: slip.encode()})
    page = Client(desk.port, desk.link).get("/queue").text
    assert re.search(r"<figcaption>#1 [^<]*hours_started[^<]* The rest was marked", page)
    assert re.search(r'href="/work/1202-[^"]+/report#finding1"', page)
