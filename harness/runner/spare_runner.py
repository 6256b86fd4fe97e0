"""Makes runs in the process that prefetches, and sends the log of each ordinary one to the grader.

The grader makes its folder before it forks that process. Afterwards it ends the servers, which come
from a launcher that it lent, and removes the folder. So however the process ends, nothing is left.
"""

from harness.runner.conversation_log import AnyTerminal, ConversationLog, LoggedTerminal
from harness.runner.launcher import LentLauncher
from harness.runner.observation import Run
from harness.runner.prefetched import key_of
from harness.runner.runner import Runner
from harness.runner.scenario import Scenario
from harness.runner.terminal import Terminal


class NotPrefetchable(BaseException):
    """Only the grader may make this run. No `except` in a check can keep this."""


class SpareRunner(Runner):
    def __init__(self, like: Runner, lent: LentLauncher | None = None) -> None:
        super().__init__(like.installation, like.sandbox, lent)
        self._log = ConversationLog(str(self._folder().path), [], [], {})  # of the latest run

    def _run(self, scenario: Scenario) -> Run:
        """A failure is shown from a fresh run, so no lost mark rests on a prefetched one."""
        if scenario.fresh or not self.prefetched:
            raise NotPrefetchable
        run = super()._run(scenario)
        if _is_ordinary(run):
            self._log.files.update(run.files)
            self.prefetched.add(key_of(scenario, self.installation.is_reference), self._log)
        return run

    def _talking_to(self, terminal: Terminal) -> AnyTerminal:
        self._log = ConversationLog(self._log.folder, [], [], {})
        return LoggedTerminal(terminal, self._log)

    def _abandon_run(self) -> None:
        for server in self._servers.values():
            server.kill()


def _is_ordinary(run: Run) -> bool:
    """Whether its log is all there is to it: it came near no limit, and met no guard."""
    is_slow = run.was_long or run.confirmed or run.presumed or run.ending.hung
    return not (is_slow or run.denied or run.ending.kind in ("died", "garbled"))
