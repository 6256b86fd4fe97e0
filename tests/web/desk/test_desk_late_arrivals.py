"""Work that comes after the class was shared out is not left lying."""

from tests import courses
from tests.desks import Client
from tests.lms_samples import ADA, OMAR, ZOE
from tests.support import fairdeal

NOTICE = "Waiting, and in nobody's share: 1 submission."


def test_a_tutor_whose_share_is_done_is_led_to_a_late_arrival(out, desk):
    work = {ADA: courses.RIGHT.encode(), ZOE: courses.RIGHT.encode()}
    courses.grade(out.parent, "[criteria.names]\nmarks = 4", work)
    cora = Client(desk.port, desk.link)
    tess = cora.tutor("Tess")
    assert cora.post("/tutors/share", {"seen": 0, "evenly": ["Tess"]}).status == 200
    for who in ("1201", "1202"):
        fairdeal("decide", out, who, "--mark", "names", 3, "--reason", "Clear")
    assert "Start marking" not in tess.get("/").text

    courses.grade(out.parent, "[criteria.names]\nmarks = 4", {**work, OMAR: work[ADA]})
    assert "Start marking</a>" in tess.get("/").text
    assert NOTICE in cora.get("/").text
    assert "/work/1204-" in tess.get("/next").headers["Location"]
