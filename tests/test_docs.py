"""The manual's `sh` blocks are run, in order, after writing the files that it shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lms_samples import ADA, ZOE, download, export, write
from tests.support import ROOT, reference

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:<!-- (write|append to) (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
INSTALLED = 'fairdeal() { python grade.py "$@"; }\n'  # this checkout, whatever is on the PATH


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "page", [it for it in PAGES if "```sh" in it.read_text("utf-8")], ids=lambda it: it.name
)
def test_the_commands_work(page, tmp_path):
    for name in ("grade.py", "examples", "reference"):
        (tmp_path / name).symlink_to(ROOT / name)
    program = reference("blackjack").encode()
    write(tmp_path / "submissions.zip", download("Canvas", {ADA: program, ZOE: program}))
    (tmp_path / "export.csv").write_bytes(export("Canvas"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for action, file, language, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            before = (tmp_path / file).read_text() + "\n\n" if action != "write" else ""
            (tmp_path / file).write_text(before + text)
        elif language == "sh":
            done = subprocess.run(
                ["bash", "-ec", INSTALLED + text],
                cwd=tmp_path,
                env={**os.environ, "PATH": path},
                input="",
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, text + done.stdout + done.stderr
    for name in ("parcels", "sticks"):  # the authoring guide builds these
        for built in (it for it in tmp_path.glob(f"{name}/*.*") if it.is_file()):
            assert built.read_text() == (ROOT / "examples" / name / built.name).read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = target or page.name
        assert (page.parent / target).exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w-]", "", it.lower().replace(" ", "-")) for it in titles]
