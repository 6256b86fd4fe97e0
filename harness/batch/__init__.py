"""Works on a whole class or a whole assignment, and keeps the results folder.

`grade_run` grades a class into a `folder`. A `classroom` reads that back with its decisions, which
`deciding` adds to, and from which `publish` and `releases` write reports. `audit`, `drafting` and
`bundle` serve an assignment's author.
"""
