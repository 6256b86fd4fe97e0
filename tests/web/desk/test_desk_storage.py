"""What the desk has acknowledged is kept, and what earlier releases stored opens in it."""

import http.client
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.decisions.log import Log
from harness.results import slug
from tests import courses
from tests.desks import Client, served
from tests.support import ROOT, scores, stored

pytestmark = pytest.mark.slow
ADA = slug("1201", "parking")


def comment(text):
    return {"works": [ADA], "request": text, "action": {"kind": "comment", "text": text}}


def test_a_kill_during_writes_from_eight_clients_loses_nothing_that_was_acknowledged(out):
    acknowledged, unanswered, enough = [], [], threading.Event()

    def write(client, name):
        for number in range(500):
            text = f"{name} {number}"
            try:
                assert client.post("/decide", comment(text)).status == 200
            except (OSError, http.client.HTTPException):
                unanswered.append((client, text))
                return
            acknowledged.append(text)
            if len(acknowledged) >= 120:
                enough.set()

    with served(out) as desk, ThreadPoolExecutor(8) as threads:
        cora = Client(desk.port, desk.link)
        clients = {f"tutor{n}": cora.tutor(f"tutor{n}") for n in range(8)}
        writers = [threads.submit(write, client, name) for name, client in clients.items()]
        assert enough.wait(100)
        desk.process.kill()
        assert [each.result() for each in writers] == [None] * 8
    log = Log(out / "decisions.sqlite")
    assert set(acknowledged) <= {it.action.text for it in log.after()}
    assert len(unanswered) == 8
    # Each sends its last again, not knowing whether that was saved.
    with served(out, "--port", desk.port):
        assert {client.post("/decide", comment(text)).status for client, text in unanswered} == {
            200
        }
    everything = sorted(acknowledged + [text for _, text in unanswered])
    assert sorted(it.action.text for it in log.after()) == everything
    assert all(it.action.text.startswith(it.author) for it in log.after())
    assert len(stored(out)["1201"]["comments"]) == len(everything)


def test_a_regrade_while_the_desk_is_open_reaches_it_and_keeps_its_decisions(desk, out):
    cora = Client(desk.port, desk.link)
    cora.post("/decide", {"works": [ADA], "reason": "x", "action": {"kind": "adjust", "marks": -1}})
    newer = courses.WORK | {courses.ADA: courses.LOWER_CASE.encode()}
    courses.grade(out.parent, courses.BY_EYE, newer)
    page = cora.get(f"/work/{ADA}").text
    assert "<strong>47.5</strong>" in page
    assert "The work has changed since Cora adjusted the mark by -1" in page
    assert "Graded again: 50 to 48.5 (new work" in cora.get(f"/work/{ADA}/history").text


def test_a_folder_of_format_1_opens_with_its_marks_and_overrides(tmp_path):
    kept = shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "kept")
    before, zoe = scores(kept), slug("1202", "blackjack")
    with served(kept) as desk:
        cora = Client(desk.port, desk.link)
        page = cora.get(f"/work/{zoe}").text
        assert f"<strong>{before['1202']:g}</strong>" in page
        assert "set display_hand to 8 by an override" in page
        assert "Choose a.py" in cora.get("/queue").text
        waiver = {"kind": "reprice", "finding": "get_hand_total.several-aces", "price": 0}
        assert cora.post("/decide", {"works": [zoe], "reason": "x", "action": waiver}).status == 200
    assert scores(kept) == before | {"1202": 88}
