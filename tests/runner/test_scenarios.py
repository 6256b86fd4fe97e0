"""Each part of a scenario, and each part of what is observed."""

import pytest

from harness.runner.scenario import END_OF_INPUT, Scenario, Statement, call, each, typing
from tests.pythons import python_of
from tests.support import conditions, runner_for

WALLET = """
class Overdrawn(ValueError): pass
class Wallet:
    def __init__(self, cents=0): self._cents = cents
    cents = property(lambda self: self._cents)
    def __str__(self): return f"${self._cents / 100:.2f}"
    def spend(self, cents):
        if cents > self._cents: raise Overdrawn("not enough")
        self._cents -= cents
wallet = "the program's own"
def own(): return wallet
print(Wallet(int(input("Cents? "))))
"""


def run(source, **scenario):
    with runner_for(source) as runner:
        return runner.run(Scenario(**scenario))


def test_an_object_lasts_through_the_steps_of_a_run_and_no_longer():
    lines = ["wallet = Wallet(50)", "wallet.spend(20)", "wallet.spend(31)", "print(wallet)"]
    lines += ["wallet", "[wallet.cents + n for n in (0, 1)]", "own()"]
    with runner_for(WALLET) as runner:
        made, _, refused, shown, wallet, cents, own = runner.run(
            Scenario(steps=list(map(Statement, lines)))
        ).outcomes
        [later] = runner.run(Scenario(steps=[Statement("wallet")], fresh=False)).outcomes
    assert (made.value, made.error, made.output) == (None, None, "")
    assert refused.error.classes[:2] == ("Overdrawn", "ValueError")
    assert (refused.error.message, shown.output) == ("not enough", "$0.30\n")
    assert (wallet.value.cents, cents.value) == (30, [30, 31])
    assert own.value == later.value == "the program's own"


def test_any_function_or_class_can_be_called_and_an_object_can_be_passed_back():
    source = f"{WALLET}\ndef halve(wallet): wallet.spend(wallet.cents // 2); return str(wallet)"
    wallet = run(source, steps=[call("Wallet", 300)]).returned
    seen = run(source, steps=[call("halve", wallet)])
    assert (seen.returned, seen.call.args_after[0].cents) == ("$1.50", 150)


def test_a_value_that_only_the_checks_define_is_refused():
    with pytest.raises(TypeError, match="defined only in the checks"):
        call("f", type("Mine", (), {"__module__": "checks"})())


def test_the_end_of_input_is_one_key():
    source = "try: input('One? ')\nexcept EOFError: print('none')\nprint(input('Two? '))"
    seen = run(source, keys=typing([END_OF_INPUT, "<EOF>"]))
    assert seen.output == "One? none\nTwo? \n<EOF>\n"
    assert seen.screen == "One? none\nTwo? <EOF>\n<EOF>\n"


def test_a_password_is_not_on_the_screen():
    assert run("import getpass\ngetpass.getpass()", keys=typing(["x"])).screen == "Password: \n"


@pytest.mark.parametrize(
    "draw",
    [
        "random.randint(1, 20)",
        "random.randrange(20) + 1",
        "choice(range(1, 21))",
        "int(random.random() * 20) + 1",
        "random.choices(range(1, 21))[0]",
        "random.sample(range(1, 21), 1)[0]",
        "int(random.uniform(1, 21))",
        "random.Random().randint(1, 20)",
        "secrets.randbelow(20) + 1",
    ],
)
def test_every_spelling_of_a_draw_agrees(draw):
    source = f"import random, secrets\nfrom random import choice\nfor _ in 'abc': print({draw})"
    seen = run(source, draws=[0, 0.35, 0.999])
    assert (seen.output.split(), seen.draws_taken) == (["1", "8", "20"], 3)


def test_the_seed_takes_over_from_the_draws_and_they_do_not_outlast_their_run():
    with runner_for("import random\nprint(random.random(), random.random())") as runner:
        drawn, seeded = (
            runner.run(Scenario(draws=it, fresh=False)).output.split() for it in ([0.5], [])
        )
    assert drawn == ["0.5", seeded[0]]


def test_files_are_given_and_reported_and_gone_by_the_next_run():
    source = "import os, sys\nprint(os.listdir())\nif sys.argv[1:]: os.rename(*sys.argv[1:])"
    with runner_for(source) as runner:
        first = runner.run(Scenario(arguments=["a", "b"], files={"a": b"text"}))
        second = runner.run(Scenario())
    assert (first.output, first.files) == ("['a']\n", {"a": None, "b": b"text"})
    assert (second.output, second.files) == ("[]\n", {})


def test_what_loading_wrote_is_not_the_calls_doing():
    source = """def copy(): open("out", "w").write(open("in").read())
open("in", "w").write("a leftover test")
open("other", "w").write("too")
"""
    assert run(source, steps=[call("copy")], files={"in": b"given"}).files == {"out": b"given"}


def test_an_exit_has_its_status_and_message():
    seen = run("import sys\nsys.exit('No such file')")
    assert (seen.ending.status, seen.ending.message) == (1, "No such file")
    assert seen.output == "No such file\n"


@pytest.mark.parametrize("minor", [None, 9])
def test_an_exception_arrives_as_data(minor):
    with runner_for("def f(): helpr()\nf()", under=conditions(minor and python_of(minor))) as it:
        error = it.run(Scenario()).ending.error
    assert (error.name, error.missing, error.is_a("Exception")) == ("NameError", "helpr", True)


def test_calls_past_the_limit_of_the_record_are_said_to_be_and_hide_no_others():
    source = """def describe_change(n):
    return n if n < 2 else sum(map(describe_change, (n - 1, n - 2)))
def make_change(n): return n
print(make_change(describe_change(20)))"""
    seen = run(source)
    assert (seen.output, seen.unrecorded) == ("6765\n", {"describe_change"})
    assert [len(seen.calls_to(it)) for it in ("describe_change", "make_change")] == [10_000, 1]


def test_calls_in_a_batch_that_raise_are_told_apart():
    source = "class Mine(ValueError): pass\ndef f(n): raise [ValueError, Mine, KeyError][n]"
    value, mine, key = run(source, steps=[each("f", [(0,), (1,), (2,)])]).values
    assert value != mine != key
    assert repr(key) == "<no answer: KeyError>"
