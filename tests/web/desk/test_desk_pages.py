"""Every page that the desk links to can be drawn, whatever has been decided."""

import html
import re
import shutil
from contextlib import closing

import pytest

from harness.batch.folder import ResultsFolder
from harness.web.address import Address
from harness.web.desk.app import desk_site
from harness.web.desk.state import Desk
from tests.support import ROOT


@pytest.mark.parametrize("fixture", ["format-1", "format-1-findings", "format-1-decisions"])
def test_every_link_leads_to_a_page(tmp_path, fixture):
    folder = ResultsFolder(shutil.copytree(ROOT / "tests/fixtures" / fixture, tmp_path / "out"))
    (folder.path / "results.json").touch()
    desk = Desk(folder, Address("127.0.0.1", 80))
    with closing(desk.rebuilder):
        client = desk_site(desk).test_client()
        paths, failed = [f"/?token={desk.tutors.new_link('Cora', is_coordinator=True)}"], []
        for path in paths:
            response = client.get(path, follow_redirects=True)
            failed += [path] * (response.status_code != 200)
            linked = map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', response.text))
            paths += [it for it in dict.fromkeys(linked) if it not in paths]
    assert failed == []
    assert {f"/work/{key}/history" for key in desk.classroom().works} <= set(paths)
