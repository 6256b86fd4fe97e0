import os
import subprocess
import sys
import zipfile

from tests.support import ROOT, reference, scores


def test_a_wheel_grades_and_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert {it.name.partition("-")[0] for it in (tmp_path / "site").iterdir()} == {
        "harness",
        "fairdeal",
    }
    (tmp_path / "mine.py").write_text(reference("blackjack"))

    def installed(*arguments):
        start = "import harness.cli.main as m; assert '/site/' in m.__file__; m.main()"
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-c", start, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, input=b"", capture_output=True, check=True
        ).stdout

    installed("mine.py")
    assert scores(tmp_path / "fairdeal-results") == {"mine": 100}
    assert b"Welcome to Go Fish!" in installed("play", "go-fish")
