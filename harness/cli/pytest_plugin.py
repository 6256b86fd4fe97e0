"""`pytest --fairdeal PATH`. Without the option this adds three options and imports nothing."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fairdeal")
    group.addoption("--fairdeal", metavar="PATH", help="run Fairdeal's checks on a submission")
    group.addoption("--fairdeal-assignment", metavar="NAME", help="default: recognised")
    group.addoption("--fairdeal-seed", metavar="N", type=int, default=0, help="default: 0")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # A conftest.py among the submissions would run outside the sandbox.
    if getattr(early_config.known_args_namespace, "fairdeal", None):
        early_config.known_args_namespace.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("fairdeal"):
        from harness.cli.pytest_items import Collection

        config.pluginmanager.register(Collection(), "fairdeal-collection")
