"""A program and a scenario in; an observation out."""
