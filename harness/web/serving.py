"""Opens a port, and serves a site on it with waitress."""

import errno
import logging
import socket
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from harness.errors import UsageError
from harness.web.address import Address

_PORTS_TO_TRY = 20


def listen(host: str, port: int | None, usual_port: int) -> socket.socket:
    """Opens a socket.

    Without a `port`, the first free one from the usual one. Port 0 is any free one.
    """
    ports = range(usual_port, usual_port + _PORTS_TO_TRY) if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in ports:
        try:
            return socket.create_server((host, each), family=family, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = (error.strerror or "").partition(" (while")[0]
                raise UsageError(f"Cannot listen on {host}, port {each}: {cause}.") from None
    raise UsageError(f"Port {ports[0]} is in use. Choose another with --port.")


def serve(
    site: Flask,
    listener: socket.socket,
    address: Address,
    *,
    proxy: str | None = None,
    too_large: str = "",
    **settings: Any,
) -> None:
    """Serves a site.

    Until it is interrupted. `settings` are waitress's.

    proxy: the address from which X-Forwarded-For is believed.
    too_large: what to say of a request that is too large even to read.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    if proxy:
        settings |= {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
    server = create_server(
        site,
        sockets=[listener],
        url_prefix=address.prefix,
        ident="Fairdeal",
        asyncore_use_poll=True,
        **settings,
    )
    if too_large:
        server.channel_class = _explaining(too_large)  # type: ignore[union-attr]
    server.run()


def _explaining(too_large: str) -> type[HTTPChannel]:
    """A channel for waitress that gives this message for a request that is too large.

    waitress refuses such a request itself, in words that would not help.
    """

    class Refusal(ErrorTask):
        def execute(self) -> None:
            if isinstance(error := getattr(self.request, "error", None), RequestEntityTooLarge):
                error.body = too_large
            super().execute()

    return type("Channel", (HTTPChannel,), {"error_task_class": Refusal})
