"""A real desk on a port of this machine, and a client that talks to it as its pages do."""

import http.client
import json
import re
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.support import GRADE


@dataclass
class Served:
    process: subprocess.Popen
    link: str

    @property
    def port(self):
        return urlsplit(self.link).port


@contextmanager
def served(out, *options):
    command = [*GRADE, "desk", str(out), "--port", "0", "--by", "Cora", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(process, next(it.strip() for it in process.stdout if "token=" in it))
        finally:
            process.send_signal(signal.SIGTERM)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """With no link, it is a stranger."""

    def __init__(self, port, link=None):
        self.port, self.headers = port, {}
        if link:
            self.entry = self.get(f"/?{urlsplit(link).query}")
            self.headers["Cookie"] = self.entry.headers["Set-Cookie"].partition(";")[0]
            self.headers["X-XSRFToken"] = re.search(r'"xsrf" content="(\w+)', self.get("/").text)[1]

    def get(self, path, **headers):
        return self._send("GET", path, None, headers)

    def post(self, path, values, **headers):
        body = values if isinstance(values, bytes) else json.dumps(values)
        return self._send("POST", path, body, {"Accept": "application/json", **headers})

    def tutor(self, name):
        return Client(self.port, self.post("/tutors/link", {"name": name}).json["link"])

    def _send(self, method, path, body, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=100)
        try:
            connection.request(method, path, body, self.headers | headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode("latin-1"))
        finally:
            connection.close()
