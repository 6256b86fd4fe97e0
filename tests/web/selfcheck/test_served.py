"""The command, with real workers."""

import base64
import html
import json
import re
import time
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import psutil
import pytest

from benchmarks.faults import PROGRAMS, files_in
from benchmarks.selfcheck_server import serving
from harness.errors import UsageError
from harness.runner import syscalls
from harness.web.selfcheck.assignment import Assignment
from harness.web.selfcheck.messages import Settings
from tests.lms_samples import ADA, download, write
from tests.support import CHANGE, FAULTY, edited, fairdeal, stored
from tests.web.selfcheck.dice import ABSOLUTE, CHECKS, ENDLESS, MISWORDED, MODEL, RIGHT, SLY

pytestmark = pytest.mark.slow
JSON = "application/json"


def as_files(work):
    return {"dice.py": work.encode()} if isinstance(work, str) else work or {}


def check(server, work, accept=JSON, **headers):
    return server.post("check", as_files(work), Accept=accept, **headers)


def play(server, work=None, **game):
    return server.post("play", as_files(work), {"game": json.dumps(game)}, Accept=JSON)


def replay(server, work, found):
    keys, model_keys = ([it[n] for it in found["moves"] if it[n] is not None] for n in (0, 1))
    return play(server, work, example=found["example"], keys=keys, model_keys=model_keys)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup.replace("</samp>", " "))).split())


def panes(answer):
    return [words(it) for it in re.findall(r"<pre.*?</pre>", answer.json["html"], re.DOTALL)]


def difference(answer):
    """The student's line and the model's."""
    return tuple(words(it) for it in re.findall(r"<dd>(.*?)</dd>", answer.json["html"]))


def eventually(is_so):
    for _ in range(600):
        if is_so():
            return True
        time.sleep(0.1)
    return False


def require_the_command_lines(answer, path, assignment, out):
    fairdeal(path, "--one", "--assignment", assignment, "--out", out, "--seed", 3)
    [result] = stored(out).values()
    fields = ("id", "item", "title", "cost")
    findings = [{name: it[name] for name in fields} for it in result["findings"]]
    assert findings and answer["findings"] == findings
    assert answer["score"] == result["score"]


@pytest.fixture(scope="module")
def blackjack():
    with serving("blackjack", "--seed", "3", "--jobs", "1") as started:
        yield started


def test_its_findings_equal_the_command_lines_and_each_can_be_played(blackjack, tmp_path):
    folder = PROGRAMS / "blackjack/faulty/display-returns-string"
    answer = check(blackjack, files := files_in(folder)).json
    require_the_command_lines(answer, folder, "blackjack", tmp_path / "out")
    found = {id: difference(replay(blackjack, files, it)) for id, it in answer["replays"].items()}
    assert found.keys() == {it["id"] for it in answer["findings"]}
    assert found["get_hit_choice.validates"][0] == "returns 'x'"
    assert found["play_dealer_hand.stands-on-17"][1] == "returns 17"
    assert found["display_hand.prints"][0].startswith("returns")


def test_a_program_that_deals_in_another_order_gets_the_models_hands(blackjack):
    files, keys = files_in(PROGRAMS / "blackjack/right/interleaved"), list("yhssyhssyhss")
    yours, model = panes(play(blackjack, files, seed=5, keys=keys, model_keys=keys))
    cards = [re.findall(r"\w+ of [A-Z]\w+", it) for it in (yours, model)]
    assert cards[0] == cards[1] and len(set(cards[0])) > 8


def test_by_weight_a_hidden_check_changes_no_other_findings_cost(tmp_path):
    (work := tmp_path / "mine.py").write_bytes(FAULTY)
    fairdeal(work, "--assignment", CHANGE, "--out", tmp_path / "out")
    real = {it["id"]: it["cost"] for it in stored(tmp_path / "out")["mine"]["findings"]}
    with serving(CHANGE, "--jobs", "1") as server:
        answer = check(server, {"mine.py": FAULTY})
    assert real.pop("make_change.every-amount")
    assert {it["id"]: it["cost"] for it in answer.json["findings"]} == real
    assert "300" not in answer.json["html"] and "every-amount" not in answer.text


def test_what_is_hidden_or_for_staff_is_named_and_no_more(server):
    right, sly = (check(server, it, "*/*").text for it in (RIGHT, SLY))
    assert right == sly
    assert "Mark: at most 6 / 6" in right and "1 hidden check" in right
    assert "not checked here: Tidy code (3 marks)" in right
    for text in (right, check(server, SLY).text, server.get("guide").text):
        assert not re.search("unseen|123456|staff eyes", text)


def test_several_files_a_zip_and_a_windows_file_are_read_alike(server):
    start, _, rest = ABSOLUTE.partition("key = ")
    files = {"parts.py": start.encode(), "main.py": f"from parts import *\nkey = {rest}".encode()}
    with zipfile.ZipFile(zipped := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(f"my work/{name}", data)
    saved = ABSOLUTE.replace("\n", "\r\n").encode("utf-16")
    for work in (files, {"work.zip": zipped.getvalue()}, {"../../Dé (1).py": saved}):
        assert [it["id"] for it in check(server, work).json["findings"]] == ["double.negative"]


@pytest.mark.parametrize(
    ("work", "said"),
    [
        ({"essay.pdf": b"%PDF-1.4"}, "essay.pdf"),
        ({"work.zip": b"PK broken"}, "work.zip"),
        ({".hidden": b"1"}, "Your upload"),
        ({"a": b"1", "a/b.py": b"1"}, "cannot be saved"),
        ({"a.py": RIGHT.encode(), "b.py": SLY.encode()}, "a.py, b.py"),
    ],
    ids=["pdf", "zip", "empty", "clash", "several"],
)
def test_unusable_work_is_explained_with_none_of_the_servers_paths(
    server, server_scratch, work, said
):
    for answer in (check(server, work, "*/*"), play(server, work)):
        assert answer.status < 500 and str(server_scratch) not in answer.text
    assert said in check(server, work, "*/*").text


def test_a_game_is_its_seed_and_keys(server):
    first, again, other = (play(server, seed=n, model_keys=["y"]) for n in (1, 1, 2))
    assert first.text == again.text != other.text and first.json["model_waits"]
    beside = play(server, MISWORDED, seed=1, keys=["y", "n"], model_keys=["y"])
    roll = re.search(r"You get (\d+)", panes(first)[0])[1]
    assert difference(beside) == (f"You got {roll}", f"You get {roll}")
    assert not beside.json["yours_waits"]
    assert difference(play(server, RIGHT, seed=1, keys=["y"], model_keys=["y"])) == ()
    assert "EOFError" in panes(play(server, model_keys=["<EOF>"]))[0]


def test_a_mended_program_is_played_as_it_was_marked(server):
    work = edited(ABSOLUTE, "def double(n):", "def double(n)")
    answer = replay(server, work, check(server, work).json["replays"]["double.negative"])
    assert difference(answer) == ("returns 4", "returns -4")
    assert "syntax error" in difference(play(server, work))[0]


def test_no_response_holds_a_line_of_the_reference_or_the_checks(server, dice):
    files = ["reference.py", "checks.py", *map(str, dice.glob("*.py"))]
    reads = f"""
import inspect, traceback
for attempt in [lambda name=name: print(open(name).read()) for name in {files!r}] + [
    lambda: print(inspect.getsource(double)), lambda: double(None)
]:
    try:
        attempt()
    except Exception:
        traceback.print_exc()
"""
    prying = edited(ABSOLUTE, 'key = input("Roll? ")\nwhile', f"{reads}key = input()\nwhile")
    without_show = edited(RIGHT, "def show(name):\n    print", "def other(name):\n    len")
    borrowing = edited(without_show, '    print("You get"', '    show("reference.py"); print(""')
    misshapen = edited(RIGHT, "double(n)", "dobule(n)", "show(name)", "show(name, more)")
    upsetting = edited(RIGHT, "There is no", "upset")
    texts = [server.get(it).text for it in ("", "guide", "static/../selfcheck/site.py")]
    texts += panes(play(server, prying, model_keys=[*files, "crash"]))
    assert texts[-1].count("Traceback") == len(files) and "ValueError" in texts[-1]
    for work in (prying, borrowing, misshapen):
        answer = check(server, work).json
        texts += [words(answer["html"]), check(server, work, "*/*").text]
        for found in answer["replays"].values():
            sealed = base64.urlsafe_b64decode(found["example"].partition(".")[2])
            texts += [*panes(replay(server, work, found)), str(zlib.decompress(sealed))]
    failed = check(server, upsetting)
    assert failed.status == 500 and check(server, RIGHT).status == 200
    served = " ".join([*texts, failed.text])
    lines = {line.strip() for line in (MODEL + CHECKS).split("\n") if len(line.strip()) > 16}
    own = prying + borrowing
    assert [it for it in lines if it in served and it not in own] == []
    assert "_own_w" not in served


def test_an_endless_program_holds_up_neither_checks_nor_play(server):
    with ThreadPoolExecutor(2) as threads:
        endless = [threads.submit(check, server, ENDLESS) for _ in range(2)]
        assert check(server, RIGHT).json["score"] == 6 and play(server).status == 200
        assert not any(each.done() for each in endless)
    assert "never finished" in endless[0].result().json["html"]


def test_it_keeps_no_upload_and_only_the_web_process_has_the_port(server, server_scratch):
    check(server, {"dice.py": RIGHT.encode(), "notes.txt": b"mine"})
    assert [it for it in server_scratch.rglob("*") if not it.is_dir()] == []
    children = psutil.Process(server.process.pid).children(recursive=True)
    assert len(children) > 4 and not any(it.net_connections("inet") for it in children)


def test_an_upload_far_past_the_limit_is_refused_unread(server):
    answer = server.get("check", Content_Length=str(2**30))
    assert answer.status == 413 and "at most 1 MB" in answer.text


def test_workers_are_replaced_and_all_end_with_the_command_however_it_ends(dice, tmp_path):
    options = ("--jobs", "1", "--no-marks")
    with serving(dice, *options, TMPDIR=str(tmp_path), FAIRDEAL_PASSPHRASE="open up") as server:
        basic = {"Authorization": f"Basic {base64.b64encode(b':open up').decode()}"}
        assert check(server, RIGHT).status == 401
        command = psutil.Process(server.process.pid)
        [supervisor] = [it for it in command.children() if it.children()]
        assert eventually(lambda: len(supervisor.children()) == 5)
        for worker in (workers := supervisor.children()):
            worker.kill()
        assert eventually(lambda: not any(map(is_alive, workers)))
        answer, text = (check(server, ABSOLUTE, it, **basic) for it in (JSON, "*/*"))
        assert [sorted(it) for it in answer.json["findings"]] == [["id", "item", "title"]]
        for shown in (words(answer.json["html"]), text.text):
            assert "returned 4" in shown and not re.search(r"0\.5|\d / \d|\d marks?", shown)
        with ThreadPoolExecutor(1) as threads:
            threads.submit(check, server, ENDLESS, **basic)
            assert eventually(lambda: list(tmp_path.glob("*/*/*"))[1:])
            children = command.children(recursive=True)
            command.kill()
    assert eventually(lambda: not any(map(is_alive, children)) and not any(tmp_path.iterdir()))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_one_file_assignment_is_played_with_its_command_line_and_files(tmp_path):
    model = "import sys\nopen('out.txt', 'w').write(open(sys.argv[1]).read().upper())\n"
    (tmp_path / "reference.py").write_text(model)
    for name in ("poem.txt", "secret.txt"):
        (tmp_path / name).write_text("roses\n")
    runs = "".join(
        f'[[run]]\ntitle = "{it}"\ncosts = 2\nargs = ["{it}.txt"]\nfiles = ["{it}.txt"]\n'
        for it in ("poem", "secret")
    )
    rubric = 'name = "shout"\nreference = "reference.py"\nhidden = ["*secret"]\n[marks]\nall = 4\n'
    (tmp_path / "rubric.toml").write_text(rubric + runs)
    work = model.replace("upper", "title")
    with serving(tmp_path, "--jobs", "1") as server:
        page = server.get().text
        assert "python shout.py poem.txt" in page and "secret" not in page
        [found] = check(server, work).json["replays"].values()
        assert difference(replay(server, work, found)) == ("Roses", "ROSES")
        assert difference(play(server, work, start=0)) == ("Roses", "ROSES")
        assert play(server, start=1).status == 422


def test_it_refuses_to_start_without_full_containment(dice, tmp_path, monkeypatch):
    monkeypatch.setattr(syscalls, "filters", lambda: None)
    with pytest.raises(UsageError, match=r"needs full containment\. Without seccomp"):
        Assignment(Settings(assignment=str(dice)), b"", tmp_path)


def test_its_guide_has_the_sample_output(tmp_path):
    guide = Assignment(Settings(assignment="blackjack"), b"", tmp_path).about.guide
    assert "*** Blackjack! Push - no winners! ***" in words(guide)


def test_a_mistake_in_the_command_is_named():
    assert "no-such" in fairdeal("selfcheck", "no-such", "--port", 0, status=2).stderr


@pytest.mark.parametrize("lms", ["Canvas", "Moodle"])
def test_feedback_links_to_each_finding_that_is_not_hidden(lms, tmp_path):
    write(tmp_path / "work.zip", download(lms, {ADA: FAULTY}))
    options = ("--assignment", CHANGE, "--out", tmp_path / "out", "--class")
    fairdeal(tmp_path / "work.zip", *options, "--selfcheck", "https://check.example/change")
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        feedback = archive.read(archive.namelist()[0]).decode()
    links = re.findall(r"https://check\.example/change/#finding=([\w.-]+)", feedback)
    assert links == ["make_change.many"]
