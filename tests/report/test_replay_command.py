import os
import subprocess

import pytest
from msgspec.structs import replace

from harness.report.replay_command import replay_command


def test_ordinary_names_need_no_quotes(run_facts):
    command = replay_command(run_facts, "s001", "turn/one")
    assert command == "python grade.py replay /home/tutor/marks s001 turn/one"


def test_an_id_is_never_taken_for_an_option(run_facts):
    assert replay_command(run_facts, "--help", "one").endswith("-- /home/tutor/marks --help one")


@pytest.mark.parametrize("name", ["Ada O'Example", "$(echo x) *", "a\nb\x1b[1m'", "Zoë\udc80"])
def test_a_shell_reads_any_id_back(run_facts, name):
    command = replay_command(replace(run_facts, command="printf '%s|'", out="out"), name, "one")
    printed = subprocess.run(["bash", "-c", command], capture_output=True, check=True).stdout
    assert printed == os.fsencode(f"replay|out|{name}|one|")
    assert command.isprintable()
