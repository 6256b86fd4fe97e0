"""Starts `fairdeal selfcheck` on this machine, and talks to it. The tests use this too."""

import http.client
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from benchmarks.measure import ROOT


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)


@dataclass(frozen=True)
class Server:
    url: str
    process: "subprocess.Popen[str]"

    def get(self, path: str = "", **headers: str) -> Answer:
        return self._request("GET", path, None, headers)

    def post(
        self,
        path: str,
        files: Mapping[str, bytes],
        fields: Mapping[str, str] | None = None,
        **headers: str,
    ) -> Answer:
        """An underscore in a header's name stands for a hyphen."""
        form = MultiDict[str, Any](fields or {})
        for name, data in files.items():
            form.add("file", FileStorage(BytesIO(data), name))
        boundary, body = encode_multipart(form)
        kind = f"multipart/form-data; boundary={boundary}"
        return self._request("POST", path, body, {"Content-Type": kind, **headers})

    def _request(
        self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]
    ) -> Answer:
        parts = urlsplit(self.url)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(http.client.HTTPConnection(parts.netloc, timeout=300)) as connection:
            connection.request(method, parts.path + path, body, named)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())


@contextmanager
def serving(*arguments: str | Path, **environment: str) -> Iterator[Server]:
    command = [sys.executable, ROOT / "grade.py", "selfcheck", *arguments, "--port", "0"]
    with subprocess.Popen(
        command, env={**os.environ, **environment}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            if not (line := process.stdout.readline()):
                raise RuntimeError("The self-check did not start.")
            yield Server(line.split()[-1], process)
        finally:
            process.terminate()
