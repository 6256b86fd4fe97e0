"""Who may see and change what, asked of a real server."""

import re
import socket

import pytest

from harness.decisions.log import Log
from harness.results import slug
from tests import courses
from tests.desks import Client, served

ADA = slug("1201", "parking")
ADJUST = {"works": [ADA], "reason": "x", "action": {"kind": "adjust", "marks": -1}}
FOR_ALL = {
    "for_all": "parking",
    "reason": "x",
    "action": {"kind": "reprice", "finding": courses.CAPITALS, "price": 0},
}
PAGES = ["/", "/queue", "/findings", "/students", "/tutors", "/release", "/log", "/similar"]
PAGES += [f"/work/{ADA}{view}" for view in ("", "/files", "/edit", "/report", "/history")]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One desk for the tests that leave its marks alone."""
    out = courses.copy_of_graded(tmp_path_factory, tmp_path_factory.mktemp("desk"), courses.BY_EYE)
    with served(out) as desk:
        yield out, Client(desk.port, desk.link), desk.link
    assert Log(out / "decisions.sqlite").after() == []


def test_a_link_becomes_a_cookie_and_is_never_stored(shared):
    out, cora, link = shared
    assert (cora.entry.status, cora.entry.headers["Location"]) == (302, "/")
    assert re.search("HttpOnly; .*SameSite=Lax", cora.entry.headers["Set-Cookie"])
    assert link.startswith("http://127.0.0.1:")
    assert link.partition("=")[2].encode() not in (out / "decisions.sqlite").read_bytes()


@pytest.mark.parametrize("path", PAGES)
def test_each_page_needs_a_link_and_allows_only_its_own_scripts(shared, path):
    _, cora, _ = shared
    refused, shown = Client(cora.port).get(f"{path}?token=guess"), cora.get(path)
    assert (refused.status, shown.status) == (403, 200)
    assert "Example" not in refused.text
    assert "default-src 'none'; script-src 'self'" in shown.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"X-XSRFToken": ""},
        {"X-XSRFToken": "é"},
        {"Cookie": ""},
    ],
)
def test_a_change_from_anywhere_else_is_refused(shared, headers):
    assert shared[1].post("/decide", ADJUST, **headers).status == 403


def test_a_tutor_cannot_do_the_coordinators_part(shared):
    tess = shared[1].tutor("Tess")
    asked = {
        "/decide": FOR_ALL,
        "/release": {},
        "/tutors/link": {"name": "Tom"},
        "/tutors/revoke": {"name": "Tess"},
        "/tutors/share": {"evenly": ["Tess"]},
    }
    assert {tess.post(path, values).status for path, values in asked.items()} == {403}
    assert tess.get("/release/1/marks.csv").status == 403
    assert "2 submissions would" in tess.post("/preview", FOR_ALL).json["html"]


def test_a_revoked_or_replaced_link_stops_at_once(shared):
    cora = shared[1]
    first, second = cora.tutor("Tom"), cora.tutor("Tom")
    assert (first.get("/").status, second.get("/").status) == (403, 200)
    cora.post("/tutors/revoke", {"name": "Tom"})
    assert second.post("/decide", ADJUST).status == 403
    assert "is the coordinator" in cora.post("/tutors/link", {"name": "Cora"}).json["error"]


@pytest.mark.parametrize(
    ("values", "status", "said"),
    [
        (b"\xff{", 400, "not complete"),
        ({**ADJUST, "reason": " "}, 400, "needs a reason"),
        ({**ADJUST, "reason": "x" * 2001}, 400, "the limit"),
        ({**ADJUST, "works": ["nobody"]}, 404, "no such submission"),
        ({**ADJUST, "works": [f"{ADA} other-files"]}, 409, "New work has been graded"),
        ({**ADJUST, "action": {"kind": "adjust", "marks": "inf"}}, 400, "has to be from"),
        ({**ADJUST, "action": {"kind": "undo", "number": 1}}, 400, "a form of its own"),
        ({**ADJUST, "action": {"kind": "extend", "extension": "soon"}}, 400, "not an extension"),
        ({**FOR_ALL, "for_all": "other"}, 400, "assignments here are parking"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shared, values, status, said):
    answer = shared[1].post("/decide", values)
    assert (answer.status, said in answer.json["error"]) == (status, True)


@pytest.mark.slow
def test_only_the_coordinator_undoes_a_decision_for_all(desk):
    cora = Client(desk.port, desk.link)
    numbers = cora.post("/decide", FOR_ALL).json["numbers"]
    undo = {"numbers": numbers, "seen": numbers[0]}
    assert (cora.tutor("Tess").post("/undo", undo).status, cora.post("/undo", undo).status) == (
        403,
        200,
    )


@pytest.mark.slow
def test_behind_a_proxy_it_answers_to_its_public_name_and_path(out):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with served(out, "--url", "https://marks.invalid/desk", "--port", port) as desk:
        assert desk.link.startswith("https://marks.invalid/desk/?token=")
        entry = Client(port).get(desk.link.partition("invalid")[2], Host="marks.invalid")
    assert entry.headers["Location"] == "/desk/"
    assert re.search("Secure; .*Path=/desk/", entry.headers["Set-Cookie"])
