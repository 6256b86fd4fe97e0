"""Draws terminal text, pages and gradebooks from results. Nothing here runs a program.

`deductions`, `arithmetic` and `conformance` work out what a student's report says, and `summary`
and `overview` what a class's says. `pages`, `plain` and `terminal` lay that out.
"""
