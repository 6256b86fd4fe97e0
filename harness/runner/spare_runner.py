"""Makes runs in the process that prefetches, and sends the log of each ordinary one to the grader.

The grader starts its servers before it forks that process, and closes them afterwards. So however
the process ends, nothing is left behind.
"""

from harness.runner.conversation_log import AnyTerminal, ConversationLog, LoggedTerminal
from harness.runner.observation import Run
from harness.runner.prefetched import key_of
from harness.runner.runner import Runner
from harness.runner.scenario import Scenario
from harness.runner.terminal import Terminal


class NotPrefetchable(BaseException):
    """Only the grader may make this run. No `except` in a check can keep this."""


class SpareRunner(Runner):
    def __init__(self, like: Runner) -> None:
        super().__init__(like.installation, like.sandbox)
        self._log = ConversationLog("", [], [], {})  # of the latest run

    def start(self) -> None:
        """Launch the servers, without waiting for them. It makes no runs unless this is called."""
        self._server(is_stand_in=False)
        if not self.installation.is_reference:
            self._server(is_stand_in=True)

    def _run(self, scenario: Scenario) -> Run:
        """A failure is shown from a fresh run, so no lost mark rests on a prefetched one."""
        if scenario.fresh or not (self._servers and self.prefetched):
            raise NotPrefetchable
        run = super()._run(scenario)
        if _is_ordinary(run):
            self._log.files.update(run.files)
            self.prefetched.add(key_of(scenario, self.installation.is_reference), self._log)
        return run

    def _talking_to(self, terminal: Terminal) -> AnyTerminal:
        self._log = ConversationLog(str(self._folder().path), [], [], {})
        return LoggedTerminal(terminal, self._log)

    def _abandon_run(self) -> None:
        for server in self._servers.values():
            server.kill()


def _is_ordinary(run: Run) -> bool:
    """Whether its log is all there is to it: it came near no limit, and met no guard."""
    is_slow = run.was_long or run.confirmed or run.presumed or run.ending.hung
    return not (is_slow or run.denied or run.ending.kind in ("died", "garbled"))
