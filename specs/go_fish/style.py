"""Checks that every function has a docstring and type hints."""

from harness import style_requirements

requirements = style_requirements("style", no_docstrings=3, no_hints=2, a_few=1)
