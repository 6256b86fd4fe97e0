"""Finds inputs that between them take a reference through all that it does.

`new --from` makes its tables of them, and `audit` tries them on survivors. The reference runs
contained, with calls to `probe` put in by `instrument`. The probe reports *features*, such as a
branch taken or a comparison that was close, and *clues*: what an input was compared with. `runs`
and `calls` try inputs, guided by the clues, and `choosing` keeps a few that have all the features.

The search is seeded, and bounded by a number of tries, so it always gives the same result.
"""
