"""Compares what a program did with what the reference did in its place.

`screens` pairs the lines of two screens, and `symptoms` says what kind of difference each pair
has. `runs` and `examples` use both, for a whole program and for statements.
"""
