"""desk: serves a results folder to its tutors until it is stopped."""

import gc
from contextlib import closing, suppress
from pathlib import Path

from harness.batch.deciding import note_overrides
from harness.batch.folder import ResultsFolder
from harness.cli.console import say, warn
from harness.cli.deciding import author
from harness.web.address import Address
from harness.web.desk.app import LARGEST_REQUEST, desk_site
from harness.web.desk.state import Desk
from harness.web.serving import listen, serve

_USUAL_PORT = 8470
_THREADS = 8


def open_desk(out: Path, host: str, port: int | None, url: str | None, by: str | None) -> None:
    folder = ResultsFolder(out)
    folder.wait_for_first_grading()
    with listen(host, port, _USUAL_PORT) as listener:
        address = Address(host, listener.getsockname()[1], url)
        state = Desk(folder, address)
        with closing(state.rebuilder), suppress(KeyboardInterrupt):
            note_overrides(state.classroom())
            site, name = desk_site(state), author(by)
            secret = state.tutors.new_link(name, is_coordinator=True)
            gc.freeze()  # or each full collection would go through the whole class
            if not (address.is_loopback or address.is_secure):
                warn("Links and marks will cross the network unencrypted. Use a tunnel or TLS.")
            say(f"The desk for {out} is open. This is the link of the coordinator, {name}:\n")
            say(f"    {address.url}?token={secret}\n", "bold")
            say("Keep it to yourself, and make one for each tutor under Tutors. Ctrl-C stops it.")
            serve(site, listener, address, threads=_THREADS, max_request_body_size=LARGEST_REQUEST)
            say("Every decision is saved. Bringing the reports up to date.")
