"""Sharing the machine between workers, so that one of them can have it alone."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Floor:
    """File locks, because the system lets go of them when a worker dies."""

    def __init__(self, folder: Path | None = None) -> None:
        """With no folder there is one worker, which is always alone."""
        self._folder = folder

    @contextmanager
    def taken(self, *, alone: bool) -> Iterator[None]:
        if self._folder is None:
            yield
            return
        with open(f"{self._folder}/floor", "ab", buffering=0) as floor:
            # Whoever waits to be alone holds the door, so that no one else comes in meanwhile.
            with open(f"{self._folder}/door", "ab", buffering=0) as door:
                fcntl.flock(door, fcntl.LOCK_EX)
                fcntl.flock(floor, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
            yield
