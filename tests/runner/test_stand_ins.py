"""A caller sees the same with a stand-in as it would if the reference's function were its own."""

import random

import pytest

from harness.runner.scenario import END_OF_INPUT
from tests.support import hurried, loaded, write_spec

REFERENCE = """
import collections, dataclasses, datetime, enum, json, random, sys
from random import choice
SECRET = "the model answer"
basket = []
class Short(ValueError):
    def __init__(self, by): super().__init__(f"short by {by}"); self.by = by
class Suit(enum.Enum): HEARTS = 1
Pair = collections.namedtuple("Pair", "left right")
@dataclasses.dataclass(order=True)
class Point:
    x: int
    def moved(self, by): return Point(self.x + by)
class Wallet:
    def __init__(self, log): self.log, self.cents = log, 0
    def add(self, cents): self.cents += cents; self.log.append(cents)
    def __str__(self): return f"{self.cents}c"
def sound(x): return x + 1
def helper(kind, a=None, b=None):
    if kind == "raise": raise [ValueError("bad"), Short(3), KeyError("k")][a]
    if kind == "exit": sys.exit(a)
    if kind == "parse": return json.loads(a)
    if kind == "save":
        with open(a, "a") as file: return file.write(b)
    if kind == "read": return open(a).read()
    if kind == "print to": print("line", file=a)
    if kind == "points": return [Point(n) for n in (2, 1)]
    if kind == "shift": a.x += b
    if kind == "change": a[0].append(len(a)); a.append({"k": b}); return a[0]
    if kind == "count": return collections.Counter(a), {*a}, Pair(1.5, b"x"), Suit.HEARTS
    if kind == "date": return a + datetime.timedelta(1)
    if kind == "apply": return [a(n) for n in b]
    if kind == "lazy": return (n * n for n in range(a))
    if kind == "draw": random.shuffle(a); return choice(a), random.random()
    if kind == "talk": print("Hello", end=" "); print("!", file=sys.stderr); return input("Name? ")
    if kind == "basket": basket.append(a); return len(basket)
    if kind == "sound": return sound(x=a)
    if kind == "guarded":
        try: return sound(a)
        except TypeError: return "caught"
    if kind == "wallet": wallet = Wallet([]); wallet.add(a); return wallet
    if kind == "recurse": return a and 1 + helper(kind, a - 1)
    if kind == "loop":
        while a: pass
"""
CAUGHT = "try: {}\nexcept {} as e: print(type(e).__name__, e, e.args{})"
USES = [
    CAUGHT.format("helper('raise', 0)", "ValueError", ""),
    CAUGHT.format("helper('raise', 1)", "Short", ", e.by"),
    CAUGHT.format("helper('raise', 2)", "LookupError", ""),
    CAUGHT.format("helper('parse', '[')", "json.JSONDecodeError", ", e.pos"),
    CAUGHT.format("helper('read', 'nowhere')", "FileNotFoundError", ", e.errno, e.filename"),
    CAUGHT.format("helper('exit', 'Bye')", "SystemExit", ", e.code"),
    CAUGHT.format("helper('sound', 'text')", "TypeError", ""),
    "helper('save', 'notes', 'abc'); print(open('notes').read())",
    "open('mine', 'w').write('own'); print(helper('read', 'mine'))",
    "import os; os.makedirs('in', exist_ok=True); os.chdir('in'); helper('save', 'deep', 'x')",
    "helper('print to', open('handle', 'w')); print(open('handle').read())",
    "ps = helper('points'); print(ps, sorted(ps), ps[0].moved(1).x, isinstance(ps[0], Point))",
    "print(helper('points')[1] == Point(1), Point(1) == helper('points')[1])",
    "p = Point(1); helper('shift', p, 4); print(p)",
    "inner = []; outer = [inner]; print(helper('change', outer, inner) is inner, outer)",
    "counts, unique, pair, suit = helper('count', 'aab'); print(counts['z'], counts, pair.left)",
    "print(helper('count', 'a')[3] is Suit.HEARTS, helper('date', datetime.date(2020, 1, 31)))",
    "print(helper('apply', lambda n: n * 2, range(3)), helper('apply', str, (1, 2)))",
    "print(list(helper('lazy', 4)), sum(helper('lazy', 3)))",
    "cards = list(range(9)); print(helper('draw', cards), cards, random.random())",
    "print(helper('talk'))",
    "basket.append(0); print(helper('basket', 5), basket)",
    "print(helper('sound', 1), helper('guarded', 'text'), helper(b=2, a=[[]], kind='change'))",
    "w = helper('wallet', 5); w.add(2); w.log.append(0); print(w, w.log, type(w.log))",
    "log = []; w = Wallet(log); w.add(3); log.append(4); print(log, w.log, isinstance(w, Wallet))",
    "print(helper('recurse', 900))",
]
CHECKS = "".join(
    f"@check('{it}')\ndef {it}_(program): pass\n" for it in ("helper", "sound", "Wallet")
)
FAULTY = REFERENCE.replace("def helper(kind", "def helper(kind, a=0, b=0): pass\ndef unused(kind")


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    marks, variables = ["helper", "sound", "Wallet"], 'variables = ["basket"]'
    return write_spec(tmp_path_factory.mktemp("spec"), REFERENCE, CHECKS, marks, variables)


def run(spec, source, stand_ins=(), **options):
    with loaded(source, spec, stand_ins=stand_ins, **options) as program:
        return program.run(keys=["Kim"] * 9, strict=False)


def agree(spec, use, stand_ins):
    faulty = FAULTY.replace("self.cents += cents", "pass") if "Wallet" in stand_ins else FAULTY
    own, helped = run(spec, REFERENCE + use), run(spec, faulty + use, stand_ins)
    assert (own.ending.kind, own.skipped) == ("finished", [])
    assert (helped.screen, helped.ending.kind, helped.files) == (own.screen, "finished", own.files)


@pytest.mark.parametrize("use", USES, ids=lambda use: use[:50])
def test_a_stand_in_for_a_function(spec, use):
    agree(spec, use, ["helper"])


@pytest.mark.parametrize("seed", range(8))
def test_mixtures_with_a_stand_in_for_a_class_too(spec, seed):
    agree(spec, "\n".join(random.Random(seed).sample(USES, 12)), ["helper", "sound", "Wallet"])


def test_what_a_stand_in_made_is_compared_by_its_content(spec):
    source = f"{FAULTY}def sound(n): return [helper('points'), helper('wallet', n)]"
    with loaded(source, spec, stand_ins=["helper"]) as program:
        points, wallet = program.call("sound", 7).returned
        assert points == program.reference.call("helper", "points").returned
    assert ([it.x for it in points], wallet.cents) == ([2, 1], 7)


def test_a_stand_in_meets_the_end_of_input(spec):
    source = FAULTY + "try: helper('talk')\nexcept EOFError: print('none')"
    with loaded(source, spec, stand_ins=["helper"]) as program:
        assert program.run(keys=lambda prompt: END_OF_INPUT).output == "Hello Name? none\n"


def test_a_stand_in_is_contained(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (notes := tmp_path / "my_notes.txt").write_text("the tutor's")
    uses = f"helper('save', 'my_notes.txt', 'x')\nhelper('save', {str(notes)!r}, 'x')"
    seen = run(spec, FAULTY + uses, ["helper"])
    assert [it.read_text() for it in tmp_path.iterdir()] == ["the tutor's"]
    assert (seen.files, seen.ending.error.name) == ({"my_notes.txt": b"x"}, "PermissionError")
    assert [it.act for it in seen.denied] == [f"change {str(notes)!r}"]


def test_loading_an_unguarded_reference_writes_nothing(tmp_path):
    reference = "import os\ndef f(): return 1\nopen('data', 'w').write('x')\nos.remove('data')"
    spec = write_spec(tmp_path, reference, "@check('f')\ndef a(program): pass", ["f"])
    seen = run(spec, "print(f(), open('data').read())", ["f"], data={"data": b"theirs"})
    assert (seen.output, seen.files) == ("1 theirs\n", {})


def test_nothing_that_a_stand_in_returns_leads_to_the_reference(spec):
    source = """import gc
ways = ["helper('points')[0].moved.__globals__", "helper('points')[0].moved.__func__"]
ways += ["helper('lazy', 1).gi_frame.f_globals", "helper('lazy', 1).gi_code.co_consts"]
for way in ways:
    try: print(eval(way))
    except AttributeError: print("closed")
print(any("the model" + " answer" in it.values() for it in gc.get_objects() if type(it) is dict))
"""
    assert run(spec, source, ["helper"]).output.split() == ["closed"] * 4 + ["False"]


@pytest.mark.parametrize("call", ["helper()", "helper('loop', 1)"])
def test_a_call_that_the_reference_cannot_take_goes_to_the_students_own(spec, call):
    source = f"def helper(*args): return 'own'\nprint({call})"
    seen = run(spec, source, ["helper"], under=hurried())
    assert (seen.output, seen.call.stood_in, seen.stand_ins) == ("own\n", False, set())


def test_an_endless_caller_of_a_stand_in_is_blamed_at_its_loop(spec):
    seen = run(spec, "x = 0\nwhile True: sound(1)", ["sound"], under=hurried(seconds=0.2))
    assert (seen.ending.kind, seen.ending.place.line) == ("endless", 2)
