"""Proposes the smallest changes that would put a slip or an interface right. Nothing here runs.

`judge.slips` and `judge.mending` try them. No change moves a line, so every place still fits the
student's own file.
"""
