#!/usr/bin/env python3
"""Fairdeal's command line, run from a checkout."""

import sys

if __name__ == "__main__":
    try:
        from harness.cli.main import main
    except ModuleNotFoundError as error:
        print(
            f"Fairdeal needs {error.name}. Run `make setup`, then `. .venv/bin/activate`.",
            file=sys.stderr,
        )
        sys.exit(2)
    main()
