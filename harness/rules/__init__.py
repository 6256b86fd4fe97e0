"""Finds the banned constructs in a program. Only the syntax tree is read, and nothing runs."""
