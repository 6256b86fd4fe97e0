"""Drafts a one-file assignment from a teacher's own solution."""
