"""Lets in only those who have a link, and takes changes only from the desk's own pages.

A link's token is swapped at once for an HttpOnly cookie. A change has to carry a second value,
which is derived from the cookie and which only our pages can know.
"""

import hashlib
import hmac
from urllib.parse import urlencode

from flask import Flask, abort, g, redirect, request, url_for
from werkzeug import Response

from harness.web.address import Address
from harness.web.desk.tutors import Tutor, Tutors
from harness.web.site import ASSETS

XSRF_HEADER = "X-XSRFToken"
_COOKIE_SECONDS = 30 * 24 * 3600
_NO_ENTRY = (
    "This needs your own link to the desk, and it has not been given or no longer works. Ask the "
    "coordinator for a new one. The coordinator's is printed each time the desk is started."
)


def require_a_link(site: Flask, address: Address, tutors: Tutors) -> None:
    """Makes every request to the site show whose it is, or be refused."""
    # A browser sends a cookie to every port of a host, so two desks need two names.
    cookie = f"fairdeal-desk-{address.port}"

    @site.before_request
    def identify() -> Response | None:
        if request.endpoint in ASSETS:
            return None
        from_link = request.args.get("token") if request.method == "GET" else None
        secret = from_link or request.cookies.get(cookie, "")
        if not (tutor := tutors.holder_of(secret)):
            abort(403, _NO_ENTRY)
        if from_link:
            response = redirect(_without_token())
            response.set_cookie(
                cookie,
                secret,
                _COOKIE_SECONDS,
                path=f"{address.prefix}/",
                secure=address.is_secure,
                httponly=True,
                samesite="Lax",
            )
            return response
        g.tutor, g.xsrf = tutor, hashlib.sha256(f"xsrf {secret}".encode()).hexdigest()
        sent = request.headers.get(XSRF_HEADER, "").encode()
        if request.method not in ("GET", "HEAD") and not hmac.compare_digest(sent, g.xsrf.encode()):
            abort(403, "That did not come from a current page of the desk. Load the page again.")
        return None


def current_tutor() -> Tutor:
    tutor: Tutor = g.tutor
    return tutor


def require_coordinator(act: str) -> None:
    if not current_tutor().is_coordinator:
        abort(403, f"Only the coordinator may {act}.")


def _without_token() -> str:
    """The address of this request, less its token.

    Built from the route, so that no path can send the browser to another site.
    """
    if not request.endpoint:
        return url_for("overview.home")
    rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
    return url_for(request.endpoint, **(request.view_args or {})) + f"?{rest}" * bool(rest)
