"""The page from which marks are released, and the files of each release."""

import msgspec
from flask import Blueprint, Response, jsonify, send_from_directory

from harness import phrases
from harness.batch import releases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.web.desk.access import current_tutor, require_coordinator
from harness.web.desk.background import in_another_process
from harness.web.desk.pages import page
from harness.web.desk.saving import form
from harness.web.desk.state import current_desk

routes = Blueprint("releasing", __name__)


class _Wanted(msgspec.Struct):
    only_changed: bool = False


@routes.get("/release")
def outlook() -> str:
    classroom = current_desk().classroom()
    earlier = releases.releases(classroom.folder)
    ahead = releases.outlook(classroom, earlier)
    return page(
        "release.html",
        classroom,
        ahead=ahead,
        filled=classroom.fill(ahead.ready),
        earlier=[
            (it, sorted(file.name for file in classroom.folder.release(it.number).glob("*.*")))
            for it in reversed(earlier)
        ],
    )


@routes.post("/release")
def release() -> Response:
    require_coordinator("release marks")
    desk, wanted = current_desk(), form(_Wanted)
    made = in_another_process(_release, desk.folder, current_tutor().name, wanted.only_changed)
    desk.rebuilder.ask()
    counted = phrases.count(len(made.marks), "submission")
    return jsonify(message=f"Release {made.number} holds {counted}. Its files are ready.")


@routes.get("/release/<int:number>/<name>")
def download(number: int, name: str) -> Response:
    require_coordinator("download a release")
    folder = current_desk().folder.release(number).absolute()
    return send_from_directory(folder, name, as_attachment=True)


def _release(folder: ResultsFolder, author: str, only_changed: bool) -> releases.Release:
    return releases.release(Classroom(folder), author, only_changed=only_changed).release
