"""Reports for a terminal."""

from harness.report.terminal.one_result import show_replay, show_result
from harness.report.terminal.whole_class import show_class

__all__ = ["show_class", "show_replay", "show_result"]
