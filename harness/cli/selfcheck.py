"""The selfcheck command: starts the workers, and serves the students' page until it is stopped."""

from contextlib import closing, suppress
from ipaddress import ip_address

from harness.cli.console import say, warn
from harness.errors import UsageError
from harness.runner.cores import cores
from harness.web import serving
from harness.web.address import Address
from harness.web.selfcheck.messages import Settings
from harness.web.selfcheck.pool import Pool
from harness.web.selfcheck.site import Capacity, selfcheck_site

_USUAL_PORT = 8700
_SPARE_THREADS = 8  # for pages and refusals, while every queue is full
_MOST_CONNECTIONS = 900  # a process may usually have 1,024 files open
# Up to this many times the limit, an upload is read to its end, so any client sees the refusal.
_MOST_READ = 4


def serve_selfcheck(
    *,
    assignment: str,
    host: str,
    port: int | None,
    url: str | None,
    proxy: str | None,
    passphrase: str | None,
    no_marks: bool,
    max_upload: int,
    per_minute: int,
    jobs: int | None,
    seed: int,
    python: str | None,
) -> None:
    if passphrase is not None and not passphrase.strip():
        raise UsageError("--passphrase is empty. Give some words, or leave it out.")
    try:
        proxy = proxy and str(ip_address(proxy))
    except ValueError:
        raise UsageError(f'--proxy: "{proxy}" is not an IP address such as 127.0.0.1.') from None
    settings = Settings(
        assignment=assignment,
        seed=seed,
        python=python,
        with_marks=not no_marks,
        may_prefetch=jobs != 1,
    )
    capacity = Capacity(jobs=jobs or cores(), per_minute=per_minute, megabytes=max_upload)
    checks, plays = capacity.checks, capacity.plays
    with serving.listen(host, port, _USUAL_PORT) as listener:
        address = Address(host, listener.getsockname()[1], url)
        with closing(Pool(settings, checks.workers + plays.workers)) as pool:
            site = selfcheck_site(pool, address, capacity, passphrase)
            for caution in pool.about.cautions:
                warn(caution)
            if not (passphrase or (address.is_loopback and not url)):
                warn("With no --passphrase, anyone who can reach this page can run programs on it.")
            print(f"Self-check for {pool.about.title}: {address.url}", flush=True)
            if url:
                say(f"It listens on {Address(host, address.port).url}")
            say("Press Ctrl-C to stop it.")
            with suppress(KeyboardInterrupt):
                serving.serve(
                    site,
                    listener,
                    address,
                    proxy=proxy,
                    too_large=capacity.too_large,
                    max_request_body_size=_MOST_READ * capacity.request_bytes,
                    threads=checks.jobs + plays.jobs + _SPARE_THREADS,
                    connection_limit=_MOST_CONNECTIONS,
                    channel_timeout=30,  # for an idle connection
                    channel_request_lookahead=1,  # so that it is noticed when a client leaves
                )
