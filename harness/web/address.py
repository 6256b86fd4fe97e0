"""Where a site listens, and the names by which it may be reached."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from harness.errors import UsageError


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    public: str | None = None  # what people type, where a proxy or a tunnel stands in front

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.public or "http://localhost")
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or parts.query or parts.fragment:
            raise UsageError(
                f'--url: "{self.public}" is not an address such as https://marks.example.edu/.'
            )

    @property
    def url(self) -> str:
        """What people type to reach the site. It ends in a slash."""
        if self.public:
            return f"{self.public.rstrip('/')}/"
        host = socket.gethostname() if self._is_everywhere else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    @property
    def prefix(self) -> str:
        """The path under which a proxy serves it, or ""."""
        return urlsplit(self.url).path.rstrip("/")

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def is_loopback(self) -> bool:
        return _is_loopback(self.host)

    def answers_to(self, host_header: str) -> bool:
        """Whether a request's Host is one of ours.

        Another name may be a stranger's, pointed at this machine. A tunnel changes the port.
        """
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return _is_loopback(name) or name in self._names

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        public = urlsplit(self.url)
        own = (f"{public.scheme}://{public.netloc}", f"http://{host_header}")
        return origin.lower() in (*map(str.lower, own), f"https://{host_header}".lower())

    @property
    def _is_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @cached_property
    def _names(self) -> set[str | None]:
        names = {self.host.lower(), urlsplit(self.url).hostname}
        if self._is_everywhere:
            import psutil

            names |= {it.address for each in psutil.net_if_addrs().values() for it in each}
        return names


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
