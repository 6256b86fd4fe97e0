import threading
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from werkzeug.exceptions import HTTPException

from harness.web.selfcheck.queues import Client, JobQueue, Limits

LIMITS = Limits(workers=4, jobs=8, per_minute=100, slow_after=10, deadline=60, longest_wait=100)
LAB, HOME = Client("lab"), Client("home")


class Scene:
    """A queue on a clock that the test moves."""

    def __init__(self, stack, limits):
        self.now, self._stack = 0, stack
        self.queue = JobQueue(limits, lambda: self.now)
        self._is_over, self._threads = threading.Event(), []

    def run(self, client):
        """Returns its `require_time`, and what ends it."""
        own = self._stack.enter_context(ExitStack())
        return own.enter_context(self.queue.turn(client)), own.close

    def wait(self, client):
        """Returns once it is in the queue. The event is set when it starts."""
        is_queued, has_started = threading.Event(), threading.Event()

        def has_left():
            is_queued.set()
            return self._is_over.is_set()

        def job():
            with suppress(HTTPException), self.queue.turn(client, has_left):
                has_started.set()
                is_queued.set()
                self._is_over.wait()

        self._threads.append(threading.Thread(target=job))
        self._threads[-1].start()
        assert is_queued.wait(60)
        return has_started

    def refusal(self, client):
        with pytest.raises(HTTPException) as raised:
            self.run(client)
        assert raised.value.retry_after > 0
        return raised.value.code

    def end(self):
        self._is_over.set()
        for thread in self._threads:
            thread.join()


@pytest.fixture
def scene(request):
    with ExitStack() as stack:
        made = Scene(stack, replace(LIMITS, **getattr(request, "param", {})))
        yield made
        made.end()


def test_one_address_always_leaves_a_worker_for_another(scene):
    for number in range(3):
        scene.run(Client("lab", f"browser {number}"))
    assert not scene.wait(LAB).is_set()
    assert scene.wait(HOME).is_set()


def test_a_browser_runs_one_job_at_a_time_and_its_neighbour_goes_first(scene):
    eager = Client("lab", "eager")
    scene.run(eager)
    assert not scene.wait(eager).is_set() and not scene.wait(eager).is_set()
    assert scene.refusal(eager) == 429
    assert scene.wait(Client("lab", "patient")).is_set()


def test_the_next_to_run_is_whoever_has_least_running(scene):
    ends = [scene.run(it)[1] for it in (LAB, LAB, Client("a"), Client("b"))]
    earlier, later = scene.wait(LAB), scene.wait(HOME)
    ends[-1]()
    assert later.wait(60) and not earlier.is_set()


def test_no_client_fills_the_queue_and_a_full_one_refuses_all(scene):
    for _ in range(4):
        scene.wait(LAB)
    assert scene.refusal(LAB) == 429
    for name in "ab":
        scene.wait(Client("lab", name))
    assert scene.refusal(Client("lab", "c")) == 429
    scene.wait(HOME), scene.wait(HOME)
    assert scene.refusal(Client("elsewhere")) == 503


@pytest.mark.parametrize("scene", [{"per_minute": 20}], indirect=True)
def test_a_lab_may_ask_ten_times_as_often_as_a_browser_until_the_minute_is_up(scene):
    for number in range(10):
        client = Client("lab", f"browser {number}")
        scene.run(client)[1](), scene.run(client)[1]()
        assert scene.refusal(client) == 429
    assert scene.refusal(Client("lab", "another")) == 429
    scene.run(HOME)
    scene.now = 60
    scene.run(client)


def test_the_newest_slow_job_gives_way_only_if_too_many_are_slow_and_someone_waits(scene):
    oldest, middle, newest = (scene.run(LAB)[0] for _ in range(3))
    scene.now = 11
    newest()
    scene.wait(Client("lab", "browser"))
    oldest(), middle()
    with pytest.raises(HTTPException, match="to let others run"):
        newest()
    scene.now = 61
    with pytest.raises(HTTPException, match="stopped after 60 s"):
        oldest()


@pytest.mark.parametrize("scene", [{"longest_wait": 6, "jobs": 50}], indirect=True)
def test_a_job_that_would_wait_too_long_is_refused_at_once(scene):
    for _ in range(10):
        _, end = scene.run(LAB)
        scene.now += 6
        end()
    assert [scene.wait(LAB).is_set() for _ in range(5)] == [True] * 3 + [False] * 2
    assert scene.refusal(LAB) == 503
    assert scene.wait(HOME).is_set()


def test_a_job_stops_when_its_client_leaves(scene):
    with pytest.raises(HTTPException), scene.queue.turn(LAB, lambda: True) as require_time:
        require_time()
