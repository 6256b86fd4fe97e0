"""What people decide about marks: the log of it, and the pure functions that apply it.

`actions` defines the decisions, `log` stores them, `standing` tells which are in force, and
`applying` turns those and a result into a final mark.
"""
