import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.lms_samples import write
from tests.support import CHANGE, FAULTY


@pytest.fixture
def run(tmp_path):
    trap = b"raise SystemExit('imported outside the sandbox')"
    write(tmp_path, {"lab4.py": FAULTY, "conftest.py": trap, "__init__.py": trap})

    def pytest_with(*arguments):
        command = [sys.executable, "-m", "pytest", "--fairdeal", ".", *arguments]
        command += [f"--fairdeal-assignment={CHANGE}", "-p", "no:cacheprovider"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return pytest_with


def test_each_check_is_a_test_with_the_reports_explanation(run, tmp_path):
    said = run("--junitxml=junit.xml", "--timeout=60")
    assert "2 failed, 8 passed" in said
    assert "FAILED lab4.py::make_change::many" in said
    failures = ElementTree.parse(tmp_path / "junit.xml").findall(".//failure")
    assert "make_change(143) returned [100, 20, 10, 5, 2, 1]" in failures[0].text
    assert "Hint: Each coin is used at most once" in failures[0].text


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        (["-k", "describe_change"], "2 passed, 8 deselected"),
        (["-x"], "1 failed, 2 passed"),
        (["lab4.py::make_change::one-coin"], " 1 passed in"),
        (["--collect-only", "-q"], "10 tests collected"),
    ],
)
@pytest.mark.slow
def test_the_usual_ways_of_choosing_tests_work(run, arguments, outcome):
    assert outcome in run(*arguments)


def test_students_in_a_tar_each_have_their_own_file(run, tmp_path):
    write(tmp_path, {"class/ann/lab4.py": FAULTY, "class/bo/lab4.py": FAULTY})
    shutil.make_archive(tmp_path / "class", "gztar", tmp_path / "class")
    said = run("--fairdeal=class.tar.gz", "--collect-only", "-q")
    assert "ann/lab4.py::make_change::many" in said
    assert "bo/lab4.py::make_change::many" in said


def test_without_the_option_the_plugin_loads_nothing(tmp_path):
    test = b"""import sys
def test_it():
    assert [m for m in sorted(sys.modules) if m.startswith(("harness", "msgspec", "pexpect"))] == [
        "harness", "harness.cli", "harness.cli.pytest_plugin"]
"""
    write(tmp_path, {"test_it.py": test})
    assert subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path).returncode == 0
