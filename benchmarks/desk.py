"""The desk with a class of 1,500: eight tutors marking, each page, and a repricing for all.

A few dozen programs are really graded, and their records are then copied under invented names.
"""

import http.client
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

import psutil
from msgspec.structs import replace

from benchmarks.faults import FAULTS, right_programs, with_faults
from benchmarks.measure import ROOT
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder, record_name
from harness.batch.grade_run import GradeRun, Options
from harness.batch.publish import republish
from harness.runner.cores import cores
from harness.student import Student
from harness.web.desk.mistakes import mistakes_in

_STUDENTS, _PROGRAMS, _TUTORS, _ROUNDS = 1500, 30, 8, 40
_RUBRIC = 'extends = "blackjack"\n[criteria.style]\nmarks = 10\n'


class _Tutor:
    def __init__(self, link: str) -> None:
        self._port, self._headers = urlsplit(link).port, dict[str, str]()
        entry, _ = self._send("GET", f"/?{urlsplit(link).query}")
        self._headers["Cookie"] = entry.headers["Set-Cookie"].partition(";")[0]
        self._headers["X-XSRFToken"] = re.findall(r'"xsrf" content="(\w+)', self.get("/"))[0]

    def get(self, path: str) -> str:
        response, text = self._send("GET", path)
        return self.get(response.headers["Location"]) if response.status == 302 else text

    def post(self, path: str, **values: object) -> Any:
        return json.loads(self._send("POST", path, json.dumps(values))[1])

    def _send(self, method: str, path: str, body: str = "") -> tuple[http.client.HTTPResponse, str]:
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        connection.request(method, path, body, self._headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        if response.status >= 400:
            sys.exit(f"{path}: {text}")
        return response, text


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = _class_in(Path(name))
        command = [sys.executable, str(ROOT / "grade.py"), "desk", str(folder.path), "--port", "0"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
            try:
                link = next(line.strip() for line in desk.stdout or () if "token=" in line)
                print(
                    f"The desk opens {_STUDENTS} students in {time.perf_counter() - started:.1f} s"
                )
                _measure(_Tutor(link), Classroom(folder))
                print(f"It holds {psutil.Process(desk.pid).memory_info().rss / 2**20:.0f} MB")
            finally:
                desk.terminate()


def _measure(coordinator: _Tutor, classroom: Classroom) -> None:
    names = [f"Tutor {number}" for number in range(_TUTORS)]
    tutors = [_Tutor(coordinator.post("/tutors/link", name=name)["link"]) for name in names]
    coordinator.post("/tutors/share", evenly=names)
    with ThreadPoolExecutor(_TUTORS) as threads:
        rounds = [each for own in threads.map(_mark, tutors, range(_TUTORS)) for each in own]
    _show("a saved decision", [saving for saving, _ in rounds], 200)
    _show("the next page", [following for _, following in rounds], 200)
    commonest = max(mistakes_in(classroom), key=lambda it: len(it.cases))
    finding = f"/finding?assignment=blackjack&id={commonest.first.id}"
    for path in ("/", "/findings", finding, "/queue", "/students", "/tutors", "/release", "/log"):
        _show(path.partition("?")[0], [_timed(partial(coordinator.get, path)) for _ in range(20)])

    def reprice(path: str, price: int) -> None:
        action = {"kind": "reprice", "finding": commonest.first.id, "price": price}
        coordinator.post(path, for_all="blackjack", reason="To time it", force=True, action=action)

    for label, path in (("its preview", "/preview"), ("a repricing for all", "/decide")):
        seconds = [_timed(partial(reprice, path, price)) for price in range(10)]
        _show(f"{label} ({len(commonest.cases)} have it)", seconds, 2000)


def _mark(tutor: _Tutor, seed: int) -> list[tuple[float, float]]:
    """About a submission a second, which is far quicker than anyone reads."""
    chance, page, rounds = random.Random(seed), tutor.get("/next"), []
    for _ in range(_ROUNDS):
        time.sleep(2 * chance.random())
        work = re.findall(r'name="works\[\]" value="([^"]+)', page)[0]
        action = {"kind": "mark", "criterion": "style", "score": chance.randint(0, 10)}
        saving = _timed(partial(tutor.post, "/decide", works=[work], action=action))
        started, page = time.perf_counter(), tutor.get(f"/next?after={work.split()[0]}")
        rounds.append((saving, time.perf_counter() - started))
    return rounds


def _class_in(root: Path) -> ResultsFolder:
    chance, programs = random.Random(0), list(right_programs("blackjack").values())
    for number in range(_PROGRAMS):
        faults = chance.sample(FAULTS["blackjack"], number % 3)
        for name, data in with_faults(chance.choice(programs), faults).items():
            (file := root / "class" / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    (rubric := root / "rubric.toml").write_text(_RUBRIC)
    run = GradeRun(
        Options(path=root / "class", assignment=str(rubric), out=root / "out", jobs=cores())
    )
    folder, manifest = run.folder, run.carry_out(lambda: None).classroom.manifest
    records = [folder.required_record(manifest, each) for each in manifest.submissions]
    rows = ["Student,ID,SIS User ID,SIS Login ID,Section,Blackjack (1)", "Points Possible,,,,,110"]
    manifest.submissions, manifest.records = [str(1000 + n) for n in range(_STUDENTS)], {}
    for number, who in enumerate(manifest.submissions):
        record = records[number % len(records)]
        student = Student(lms="Canvas", name=f"invented{who}", lms_id=who, return_as=f"x_{who}_1")
        results = [replace(result, id=who, student=student) for result in record.results]
        manifest.records[who] = record_name(who, record.work, record.fingerprint)
        folder.save_record(manifest.records[who], replace(record, results=results))
        rows.append(f"Invented {who},{who},9{who},user{who},Section {number % 40},")
    manifest.column = "Blackjack (1)"
    manifest.export = folder.save_export("\n".join(rows).encode())
    folder.save_manifest(manifest)
    republish(Classroom(folder))
    return folder


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _show(label: str, seconds: list[float], most: int | None = None) -> None:
    median, slow = (1000 * quantiles(seconds, n=20, method="inclusive")[at] for at in (9, 18))
    verdict = "" if most is None else f"   {'met' if slow <= most else 'MISSED'}: at most {most}"
    print(
        f"{label:<40}median {median:>6.0f} ms, 95th percentile {slow:>6.0f} ms{verdict}", flush=True
    )


if __name__ == "__main__":
    main()
