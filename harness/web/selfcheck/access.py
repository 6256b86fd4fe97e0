"""Who is asking, and whether they know the class's passphrase.

A browser gets a signed cookie, with a random name for it and whether it has given the passphrase.
curl sends the passphrase each time, as the password of HTTP's basic scheme.
"""

import hashlib
import hmac
import ipaddress
import secrets
import threading
import unicodedata

from flask import Flask, request, session

from harness.text import spaced
from harness.web.address import Address
from harness.web.selfcheck.queues import Client, CountsByTheMinute

_WRONG_TRIES_A_MINUTE = 30


def use_cookies(site: Flask, address: Address) -> None:
    site.secret_key = secrets.token_bytes(32)
    site.config.update(
        # Browsers share cookies between the ports of a machine.
        SESSION_COOKIE_NAME=f"fairdeal-selfcheck-{address.port}",
        SESSION_COOKIE_PATH=address.prefix or "/",
        SESSION_COOKIE_SECURE=address.is_secure,
        SESSION_COOKIE_SAMESITE="Lax",
    )


def name_the_browser() -> None:
    session.setdefault("browser", secrets.token_hex(8))


def client() -> Client:
    return Client(_network(request.remote_addr or ""), session.get("browser", ""))


class Passphrase:
    """Checks the class's passphrase, if there is one, and limits wrong tries."""

    def __init__(self, passphrase: str | None) -> None:
        self._digest = _digest(passphrase) if passphrase else None
        self._wrong_tries = CountsByTheMinute()
        self._counting = threading.Lock()

    @property
    def is_needed(self) -> bool:
        return self._digest is not None

    def was_given(self) -> bool:
        if not self.is_needed or session.get("admitted"):
            return True
        basic = request.authorization
        return bool(basic and basic.password and self._is_right(basic.password))

    def admit(self, typed: str) -> bool:
        """Whether what was typed is right. If it is, the browser's cookie says so."""
        if is_right := self._is_right(typed):
            session["admitted"] = True
        return is_right

    def _is_right(self, typed: str) -> bool:
        address = client().address
        with self._counting:
            self._wrong_tries.require_under(address, _WRONG_TRIES_A_MINUTE, "wrong passphrases")
            if self._digest is None or hmac.compare_digest(_digest(typed), self._digest):
                return True
            self._wrong_tries.add(address)
        return False


def _digest(passphrase: str) -> bytes:
    """Letter case and spacing do not count, for it is copied from a slide, often on a phone."""
    plain = spaced(unicodedata.normalize("NFKC", passphrase).casefold())
    return hashlib.sha256(plain.encode(errors="replace")).digest()


def _network(remote: str) -> str:
    """The address by which a client's requests are counted.

    One machine can choose among all the addresses of an IPv6 network.
    """
    try:
        address = ipaddress.IPv6Address(remote.strip("[]"))
    except ValueError:
        return remote
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
