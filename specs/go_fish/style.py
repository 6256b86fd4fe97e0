"""Docstrings and type hints, on every function."""

from harness import style_requirements

requirements = style_requirements("style", no_docstrings=3, no_hints=2, a_few=1)
