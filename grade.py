#!/usr/bin/env python3
"""Fairdeal's command line, run from a checkout."""

import sys

if __name__ == "__main__":
    try:
        from harness.cli.main import main

        main()
    except ModuleNotFoundError as error:
        advice = "With Python 3.11 or later, run `make setup` and then `. .venv/bin/activate`."
        print(f"Fairdeal needs {error.name}. {advice}", file=sys.stderr)
        sys.exit(2)
