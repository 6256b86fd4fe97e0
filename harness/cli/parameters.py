"""Parameter types and options that commands of several groups have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from harness.errors import UsageError

# Whoever uses a path names its fault better than a general check could.
PATH = click.Path(path_type=Path, readable=False)
_Command = TypeVar("_Command", bound=Callable[..., Any])


def address_options(command: _Command) -> _Command:
    """Where a site listens: `host`, `port` and `url`."""
    options = (
        click.option(
            "--host", default="127.0.0.1", metavar="ADDRESS", help="[default: this machine alone]"
        ),
        click.option(
            "--port", type=click.IntRange(0, 65535), metavar="N", help="[default: a free one]"
        ),
        click.option("--url", metavar="URL", help="The address that people type, behind a proxy."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def site_address(_: click.Context, __: click.Parameter, value: str) -> str:
    """A callback for an option that names a site. The address then ends in a slash."""
    if not value:
        return ""
    from harness.web.address import Address

    try:
        return Address("", 0, value).url
    except UsageError:
        raise click.BadParameter("give an address such as https://check.example.edu/.") from None
