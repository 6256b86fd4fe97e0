"""The other interpreters that this machine has."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest


@cache
def other_pythons():
    """{minor version: path} of the working interpreters on PATH or under pyenv."""
    versions = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    found = {}
    for minor in set(range(9, 20)) - {sys.version_info.minor}:
        name = f"python3.{minor}"
        for path in filter(None, [*versions.glob(f"*/bin/{name}"), shutil.which(name)]):
            if subprocess.run([path, "-SIc", ""], capture_output=True).returncode == 0:
                found[minor] = str(path)
                break
    return found


def python_of(*minors):
    found = [path for minor, path in other_pythons().items() if minor in minors]
    return found[0] if found else pytest.skip(f"no other Python 3.{minors[0]} on PATH or in pyenv")
