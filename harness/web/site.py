"""A Flask site with the guards that every page needs, and the reports' templates and styles.

The guards are Jupyter Server's: the Host has to be one of ours, and a request that changes
anything may not come from another origin. No page may load or run anything but our own files.
"""

import hashlib
from functools import cache
from pathlib import Path

import jinja2
from flask import Flask, Response, abort, jsonify, request, url_for
from markupsafe import Markup, escape
from werkzeug.exceptions import HTTPException

from harness.report import pages
from harness.text import printable
from harness.web.address import Address

_HERE = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REPORT_STYLES = ("base.css", "student.css")
ASSETS = ("static", "report_styles")  # the endpoints that hold nothing private


def new_site(address: Address) -> Flask:
    """A site with the guards and the error pages, to which the caller adds its routes."""
    site = Flask(__name__, static_folder=_HERE / "static", template_folder=None)

    @site.before_request
    def refuse_strangers() -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not address.answers_to(host):
            abort(403, "This site does not answer to that name. Start it with --url to allow it.")
        changes = request.method not in ("GET", "HEAD")
        if changes and origin is not None and not address.is_own_origin(origin, host):
            abort(403, "That request came from another site.")

    @site.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @site.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        """Flask logs any other exception, and passes it here as a 500 that says nothing of it."""
        message = printable(error.description or error.name)
        match request.accept_mimetypes.best_match(["text/plain", "application/json", "text/html"]):
            case "text/html":
                response = Response(render("error.html", error=error, home=f"{address.prefix}/"))
            case "application/json":
                response = jsonify(error=message)
            case _:
                response = Response(f"{message}\n", mimetype="text/plain")
        response.status_code = error.code or 500
        response.headers.extend(it for it in error.get_headers() if it[0] != "Content-Type")
        return response

    @site.get("/report.css")
    def report_styles() -> Response:
        return Response("\n".join(map(pages.asset, _REPORT_STYLES)), mimetype="text/css")

    return site


def render(template: str, **values: object) -> str:
    """Fills a template of the sites', which may use those of the reports."""
    return _environment().get_template(template).render(values)


def load_templates(folder: str) -> None:
    """Compiles a site's templates now, for a process that is about to be forked."""
    for name in _environment().list_templates(["html"]):
        if name.rpartition("/")[0] in ("", folder):
            _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    reports = pages.start_loading().result()
    loaders = [jinja2.FileSystemLoader(_HERE / "templates"), reports.loader]
    environment = reports.overlay(loader=jinja2.ChoiceLoader(list(filter(None, loaders))))
    environment.globals = {**reports.globals, "url_for": url_for}
    environment.filters = {**reports.filters, "exact": _exact, "digest": _digest}
    return environment


def _exact(text: object) -> Markup:
    """Escaped, but with no character spelt out, for a form's field that has to come back whole."""
    return escape(text).replace("\r", Markup("&#13;"))


def _digest(text: object) -> str:
    """A part of an element's id, from any text."""
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:10]
