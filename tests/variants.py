"""Writing variants of an assignment, for tests."""

import tomlkit

from harness.judge import spec as specs


def variant(folder, extends="blackjack", **keys):
    """Each has a file of its own, since a spec is loaded only once."""
    file = folder / f"variant-{len(list(folder.glob('variant-*.toml')))}.toml"
    file.write_text(tomlkit.dumps({"extends": str(extends), **keys}), "utf-8")
    return file


def spec_of(folder, extends="blackjack", **keys):
    return specs.named(str(variant(folder, extends, **keys)))


def charged(result):
    return {finding.id: finding.cost for finding in result.findings}
