"""Seals a finding's example for the browser to keep, since the server keeps nothing.

It is a pickle, so it is opened only if it bears this server's signature. It holds what the student
has been shown already: their own mended lines, and the set-up of a check that is not hidden.
"""

import base64
import hmac
import pickle
import zlib
from dataclasses import dataclass

from harness.judge.playable import Example
from harness.web.selfcheck.messages import UnusableError

_LONGEST = 500_000


@dataclass(frozen=True)
class Sealed:
    example: Example
    mended: dict[str, str]  # the text of each file that was changed before its run


def seal(contents: Sealed, secret: bytes) -> str:
    """The example as signed text.

    Empty if it is too long to send back with each key, or holds what cannot be pickled.
    """
    try:
        body = base64.urlsafe_b64encode(zlib.compress(pickle.dumps(contents))).decode()
    except (pickle.PicklingError, TypeError, AttributeError):
        return ""
    return f"{_signature(body, secret)}.{body}" if len(body) <= _LONGEST else ""


def unseal(text: str, secret: bytes) -> Sealed:
    signature, _, body = text.partition(".")
    if not hmac.compare_digest(signature.encode(), _signature(body, secret).encode()):
        raise UnusableError("That example is from before this page was restarted. Check again.")
    contents: Sealed = pickle.loads(zlib.decompress(base64.urlsafe_b64decode(body)))
    return contents


def _signature(body: str, secret: bytes) -> str:
    return hmac.digest(secret, body.encode(), "sha256").hex()
