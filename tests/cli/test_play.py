import subprocess
import sys

import pexpect
import pytest

from tests.support import GRADE, ROOT, fairdeal, reference

KEYS = {"blackjack": "y\nh\nh\nh\nh\nh\n", "go-fish": "\n" + "\n".join("23456789JQKA" * 9)}


@pytest.mark.parametrize("game", KEYS)
def test_a_seed_repeats_a_game_which_ends_cleanly_with_its_input(game):
    first, again, other = (fairdeal("play", game, "--seed", n, typed=KEYS[game]) for n in (1, 1, 2))
    assert first.stdout == again.stdout != other.stdout
    assert first.stderr == ""


@pytest.mark.parametrize("game", KEYS)
def test_a_submission_gets_the_same_cards_even_if_it_never_starts_itself(game, tmp_path):
    source = reference(game).replace("        game()\n    except", "        pass\n    except")
    (tmp_path / "mine.py").write_text(source)
    mine = fairdeal("play", game, "--seed", 3, "--submission", tmp_path, typed=KEYS[game])
    assert mine.stdout == fairdeal("play", game, "--seed", 3, typed=KEYS[game]).stdout


def test_a_submission_cannot_drive_the_terminal_and_its_crash_is_explained(tmp_path):
    (tmp_path / "mine.py").write_text("print('\\x1b]0;title\\x07hi\\x9b')\ndef f(): 1 / 0\nf()")
    done = fairdeal("play", "blackjack", "--submission", tmp_path / "mine.py")
    assert done.stdout == "hi\\x9b\n"
    assert "ZeroDivisionError: division by zero. (mine.py, line 2)" in done.stderr


def test_a_skipped_statement_is_shown_where_it_crashed(tmp_path):
    (tmp_path / "mine.py").write_text("print('before')\n1 / 0\ninput('after')")
    command = [*GRADE, "play", "blackjack", "--submission", tmp_path / "mine.py"]
    shown = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert shown.stdout.startswith(b"before\n[line 2 crashed with ZeroDivisionError")
    assert shown.stdout.endswith(b"]\nafter\n")


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize(
    "command", [[*GRADE, "play", "blackjack"], [sys.executable, "-m", "reference.blackjack"]]
)
def test_ctrl_c_and_ctrl_d_end_a_game_cleanly(command, key):
    def default_signals():
        import signal

        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with pexpect.spawn(command[0], command[1:], cwd=ROOT, preexec_fn=default_signals) as child:
        child.expect_exact("[y|n]? ")
        child.sendcontrol(key)
        # Python misses a Ctrl-C that comes after its prompt but before it starts to read.
        if child.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=10):
            child.sendcontrol(key)
        assert b"Traceback" not in child.before + child.read()
    assert child.exitstatus == 0


def test_the_go_fish_reference_runs_as_a_module():
    command = [sys.executable, "-m", "reference.go_fish"]
    assert (
        b"Welcome to Go Fish!"
        in subprocess.run(command, input=b"", cwd=ROOT, capture_output=True, check=True).stdout
    )
