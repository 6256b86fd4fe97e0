"""A teacher's gradebook export: reading it, finding each submission's rows, and filling it in."""

from harness.report.gradebook.export import Gradebook

__all__ = ["Gradebook"]
