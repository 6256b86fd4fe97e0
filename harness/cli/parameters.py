"""Parameter types and options that commands of several groups have."""

from pathlib import Path

import click

# Whoever uses a path names its fault better than a general check could.
PATH = click.Path(path_type=Path, readable=False)
