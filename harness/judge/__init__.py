"""Loads an assignment, runs its checks on a program, and turns what they find into a result.

`spec` and `suite` load the assignment. `grading` is the way in for a submission: it has `marking`
run the checks on a `Subject`, and `mending` try repairs. An author's checks see the student's code
only through a `Program`.
"""
