"""Puts the desk's pages, guards and state together as one site."""

from flask import Flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from harness.errors import UsageError
from harness.intake.limits import SOURCE_BYTES
from harness.web.desk import (
    mistakes,
    overview,
    releasing,
    review,
    saving,
    similar,
    submission,
    team,
)
from harness.web.desk.access import require_a_link
from harness.web.desk.state import Desk
from harness.web.site import new_site

LARGEST_REQUEST = 4 * SOURCE_BYTES  # an edited program, however JSON spells it


def desk_site(desk: Desk) -> Flask:
    site = new_site(desk.address)
    site.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    site.extensions["desk"] = desk
    require_a_link(site, desk.address, desk.tutors)
    for part in (overview, mistakes, review, submission, team, similar, releasing, saving):
        site.register_blueprint(part.routes)

    @site.errorhandler(UsageError)
    def refuse(error: UsageError) -> ResponseReturnValue:
        return site.handle_http_exception(BadRequest(str(error)))

    return site
