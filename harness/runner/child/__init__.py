"""The code inside a program's process: standard library only, Python 3.9 and later.

It carries out orders (`orders`) and reports what happens as plain data (`events`). It holds no
expected answers and reaches no verdicts. A self-check waits for it to start, and every fork
copies it, so it leaves large modules such as json and dataclasses unimported.
"""

# What the launcher can be told to do with a fork server.
LAUNCH, END = b"l", b"e"
# What the fork server can be told to do with its one process.
START, KILL, AWAIT = b"s", b"k", b"w"
