"""The routes and their guards, with the workers stood in for."""

from io import BytesIO

import pytest

from harness.errors import MachineError
from harness.web.address import Address
from harness.web.selfcheck.messages import About, Checked, UnusableError
from harness.web.selfcheck.sealing import Sealed, seal, unseal
from harness.web.selfcheck.site import Capacity, selfcheck_site

ABOUT = About(title="Dice", file="dice.py", guide="The guide", left_out=[], starts=[], cautions=[])
PAGE = {"Accept": "text/html"}


class Workers:
    about = ABOUT

    def __init__(self):
        self.jobs, self.answer = [], Checked(report="The report\n")

    def run(self, job, require_time):
        self.jobs.append(job)
        if isinstance(self.answer, MachineError):
            raise self.answer
        return self.answer


@pytest.fixture
def workers():
    return Workers()


def client_of(workers, passphrase=None, url=None, per_minute=100):
    capacity = Capacity(jobs=1, per_minute=per_minute, megabytes=1)
    site = selfcheck_site(workers, Address("127.0.0.1", 8700, url), capacity, passphrase)
    return site.test_client()


def check(client, files=(("a.py", b"1"),), fields=None, **options):
    data = {"file": [(BytesIO(data), name) for name, data in files], **(fields or {})}
    return client.post("/check", data=data, **options)


def test_curl_gets_text_and_pasted_code_gets_the_programs_name(workers):
    answer = check(client_of(workers), [("", b"")], {"code": "print(1)"})
    assert (answer.mimetype, answer.text) == ("text/plain", "The report\n")
    assert workers.jobs[0].upload == [("dice.py", b"print(1)")]


@pytest.mark.parametrize(
    ("files", "options", "status", "words"),
    [
        ([], {}, 400, "No file was sent"),
        ([("a.py", bytes(2**20 + 1))], {}, 413, "at most 1 MB"),
        ([("a.py", bytes(3 * 2**20))], {}, 413, "at most 1 MB"),
        ([("a.py", b"")] * 201, {}, 413, "at most 200 files"),
        ([("a.py", b"")] * 300, {}, 413, "at most 200 files"),
        ([("a.py", b"")], {"headers": {"Origin": "https://other.example"}}, 403, "another site"),
        ([("a.py", b"")], {"headers": {"Host": "other.example"}}, 403, "that name"),
    ],
    ids=range(7),
)
def test_what_is_refused_reaches_no_worker(workers, files, options, status, words):
    answer = check(client_of(workers), files, **options)
    assert (answer.status_code, workers.jobs) == (status, [])
    assert words in answer.text


@pytest.mark.parametrize(
    "game", ["", "[]", '{"seed": -1}', '{"keys": ["a\\nb"]}', '{"keys": [1]}', '{"other": 1}']
)
def test_a_game_that_makes_no_sense_is_refused(workers, game):
    assert client_of(workers).post("/play", data={"game": game}).status_code == 400


@pytest.mark.parametrize(
    ("answer", "status"), [(UnusableError("No."), 422), (None, 500), (MachineError("Gone."), 503)]
)
def test_a_job_that_fails_is_explained(workers, answer, status):
    workers.answer = answer
    response = check(client_of(workers), headers={"Accept": "application/json"})
    assert response.status_code == status and response.json["error"]


def test_nothing_is_served_without_the_passphrase(workers):
    client = client_of(workers, "Green  Café")
    refused = [client.get("/", headers=PAGE), client.get("/guide"), check(client)]
    refused += [client.post("/play"), client.post("/", data={"passphrase": "red"})]
    assert {it.status_code for it in refused} == {401} and not workers.jobs
    assert check(client, auth=("", "red")).status_code == 401
    assert check(client, auth=("anyone", "green café")).status_code == 200
    assert client.post("/", data={"passphrase": " GREEN cafe\u0301 "}).status_code == 303
    assert client.get("/guide").text == "The guide"


def test_guessing_the_passphrase_is_slowed_but_shuts_out_nobody_who_is_in(workers):
    inside = client_of(workers, "green")
    inside.post("/", data={"passphrase": "green"})
    guesser = inside.application.test_client()
    assert [check(guesser, auth=("", f"no {n}")).status_code for n in range(31)][29:] == [401, 429]
    assert check(guesser, auth=("", "green")).status_code == 429
    assert check(inside).status_code == 200


def test_the_addresses_of_one_ipv6_network_are_one_client(workers):
    client = client_of(workers, per_minute=1)
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    answers = [check(client, environ_base={"REMOTE_ADDR": it}) for it in addresses]
    assert [it.status_code for it in answers] == [200, 429, 200]
    assert 0 < int(answers[1].headers["Retry-After"]) <= 60


def test_behind_a_proxy_the_links_and_the_cookie_keep_to_its_address(workers):
    url = "https://course.example/dice/"
    page = client_of(workers, url=url).get("/", base_url=url)
    assert 'action="/dice/check"' in page.text and f"{url}check" in page.text
    assert {"Secure", "HttpOnly", "Path=/dice"} <= {*page.headers["Set-Cookie"].split("; ")}


def test_an_example_is_opened_only_if_this_server_sealed_it():
    sealed = seal(Sealed(None, {"a.py": "1"}), b"ours")
    assert unseal(sealed, b"ours").mended == {"a.py": "1"}
    other = seal(Sealed(None, {}), b"ours").partition(".")[2]
    for text, secret in ((sealed, b"new"), (f"{sealed[:65]}{other}", b"ours"), ("é", b"ours")):
        with pytest.raises(UnusableError):
            unseal(text, secret)
