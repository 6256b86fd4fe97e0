"""The self-check's routes. They read a request, wait for a worker, and send back its answer."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec
from flask import Flask, Response, abort, redirect, request, url_for
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized
from werkzeug.wrappers import Response as AnyResponse

from harness.errors import MachineError
from harness.intake.limits import MEGABYTE
from harness.web.address import Address
from harness.web.selfcheck import access
from harness.web.selfcheck.messages import (
    LONGEST_KEY,
    MOST_KEYS,
    Checked,
    CheckJob,
    Game,
    Job,
    Played,
    PlayJob,
    UnusableError,
    Upload,
)
from harness.web.selfcheck.pool import Pool
from harness.web.selfcheck.queues import JobQueue, Limits
from harness.web.site import ASSETS, new_site, render

MOST_FILES = 200
_GUIDE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
_Answer = TypeVar("_Answer", Checked, Played)


@dataclass(frozen=True, kw_only=True)
class Capacity:
    """How much the site takes on."""

    jobs: int  # cores to keep busy
    per_minute: int
    megabytes: int  # in an upload

    @property
    def checks(self) -> Limits:
        """The limits for checks. Two spare workers mean that endless programs leave some."""
        return Limits(
            workers=self.jobs + 2,
            jobs=32 * min(self.jobs + 1, 8),
            per_minute=self.per_minute,
            slow_after=10,
            deadline=150,
            longest_wait=90,
        )

    @property
    def plays(self) -> Limits:
        return Limits(
            workers=self.jobs // 2 + 2,
            jobs=32,
            per_minute=10 * self.per_minute,
            slow_after=3,
            deadline=30,
            longest_wait=20,
        )

    @property
    def request_bytes(self) -> int:
        """There is room for a game beside the files."""
        return (self.megabytes + 1) * MEGABYTE

    @property
    def too_large(self) -> str:
        return (
            f"An upload may be at most {self.megabytes} MB, in at most {MOST_FILES} files. "
            "Send your .py files and their data alone."
        )


def selfcheck_site(
    pool: Pool, address: Address, capacity: Capacity, passphrase: str | None = None
) -> Flask:
    site, about, phrase = new_site(address), pool.about, access.Passphrase(passphrase)
    checks, plays = JobQueue(capacity.checks), JobQueue(capacity.plays)
    access.use_cookies(site, address)
    site.config.update(
        MAX_CONTENT_LENGTH=capacity.request_bytes,
        MAX_FORM_MEMORY_SIZE=capacity.request_bytes,
        MAX_FORM_PARTS=MOST_FILES + 10,
    )

    def done(queue: JobQueue, job: Job, kind: type[_Answer]) -> _Answer:
        has_left = request.environ.get("waitress.client_disconnected", lambda: False)
        with queue.turn(access.client(), has_left) as require_time:
            try:
                answer = pool.run(job, require_time)
            except MachineError as error:
                abort(503, f"{error} Try again.", retry_after=1)
        if isinstance(answer, UnusableError):
            abort(422, str(answer))
        if answer is None:
            abort(
                500,
                "That went wrong, through no fault of yours. If it does again, tell your tutor.",
            )
        assert isinstance(answer, kind)
        return answer

    def main_page(report: str = "") -> str:
        access.name_the_browser()
        return render(
            "selfcheck/page.html",
            about=about,
            capacity=capacity,
            report=report,
            longest_key=LONGEST_KEY,
            curl=f"curl {'-u :PASSPHRASE ' * phrase.is_needed}-F file=@{about.file} "
            f"{address.url}check",
        )

    def passphrase_page(is_wrong: bool = False) -> tuple[str, int]:
        return render("selfcheck/passphrase.html", about=about, is_wrong=is_wrong), 401

    @site.before_request
    def require_passphrase() -> tuple[str, int] | None:
        if request.endpoint in (*ASSETS, "enter") or phrase.was_given():
            return None
        if request.endpoint in ("page", "guide") and _wanted() == "text/html":
            return passphrase_page()
        raise Unauthorized("This needs the passphrase. Reload the page, or give curl -u ':WORDS'.")

    @site.get("/")
    def page() -> str:
        return main_page()

    @site.post("/")
    def enter() -> AnyResponse | tuple[str, int]:
        if "passphrase" not in request.form:
            abort(400, f"Send your work to {address.url}check.")
        if phrase.admit(request.form["passphrase"]):
            return redirect(url_for("page"), 303)
        return passphrase_page(is_wrong=True)

    @site.get("/guide")
    def guide() -> Response:
        return Response(about.guide, headers={"Content-Security-Policy": _GUIDE_POLICY})

    @site.post("/check")
    def check() -> Response | str:
        if not (upload := _upload(about.file, capacity)):
            abort(400, f"No file was sent. Choose one, or give curl -F file=@{about.file}.")
        wanted = _wanted()
        job = CheckJob(upload, "text" if wanted == "text/plain" else "html")
        checked = done(checks, job, Checked)
        if wanted == "application/json":
            return _json({**checked.summary, "html": checked.report, "replays": checked.replays})
        if wanted == "text/html":  # a browser without JavaScript
            return main_page(checked.report)
        return Response(checked.report, mimetype="text/plain")

    @site.post("/play")
    def play() -> Response:
        upload = _upload(about.file, capacity)
        try:
            game = msgspec.json.decode(request.form.get("game", "{}"), type=Game)
        except msgspec.DecodeError as error:
            limits = f"A game is at most {MOST_KEYS} lines of {LONGEST_KEY} characters."
            abort(400, f"That game cannot be played: {error}. {limits}")
        return _json(done(plays, PlayJob(upload, game), Played))

    return site


def _upload(pasted_name: str, capacity: Capacity) -> Upload:
    """The files, or else the pasted code."""
    try:
        files, pasted = request.files.getlist("file"), request.form.get("code", "")
    except RequestEntityTooLarge:
        abort(413, capacity.too_large)
    upload = [(each.filename, each.read()) for each in files if each.filename]
    if not upload and pasted.strip():
        upload = [(pasted_name, pasted.encode())]
    size = sum(len(data) for _, data in upload)
    if len(upload) > MOST_FILES or size > capacity.megabytes * MEGABYTE:
        abort(413, capacity.too_large)
    return upload


def _wanted() -> str:
    kinds = ["text/plain", "application/json", "text/html"]
    return request.accept_mimetypes.best_match(kinds) or kinds[0]


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
