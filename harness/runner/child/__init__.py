"""The code inside the student's process: standard library only, Python 3.9 and later.

It reports what happens as plain data. It holds no expected answers and reaches no verdicts. It
starts once for every submission, so it leaves slow modules such as typing and json unimported.
"""

START, STOP = b"r", b"k"  # the orders that the fork server takes
