"""Invented results for a made-up assignment."""

from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from harness.marks import charged, item_score, total
from harness.report.summary import Summary
from harness.results import (
    CheckResult,
    Chunk,
    Difference,
    Explanation,
    Finding,
    Flag,
    Hint,
    ItemResult,
    Override,
    Place,
    Result,
    RunFacts,
)
from harness.student import Student

SOURCE = '''\
def add_up(dice):
    """Total
    the dice."""
    return sum(dice) + 1

while input("Roll? ") == "y":
    break
'''
PARTS = {"add_up": 15, "show": 10, "ask": 8, "again": 7, "turn": 15, "rival": 15}
PARTS |= {"program": 20, "output": 10}


@pytest.fixture
def run_facts():
    return RunFacts(
        version="1.0",
        python="3.11",
        seed=7,
        reading="a class of 3",
        command="python grade.py",
        out="/home/tutor/marks",
        containment=["process limits"],
        containment_gaps=["the network is open"],
        working_folder="/home/tutor/course",
    )


@pytest.fixture
def faulty_result():
    off_by_one = Explanation(
        message="add_up([2, 3]) returned 6, expected 5",
        place=Place("dice.py", 4),
        given={"dice": "2 3"},
        expected="5",
        actual="6",
    )
    misspelt = Explanation(
        message="A line differs from the sample.",
        keys=["y", ""],
        expected="You rolled 5 in all",
        actual="You roled 5 in all",
        transcript=[
            Chunk("prompt", "Roll? "),
            Chunk("typed", "y"),
            Chunk("output", "You roled 5 in all\nBye"),
            Chunk("remark", "40 lines left out"),
        ],
        reference=[Chunk("prompt", "Roll? "), Chunk("typed", "y"), Chunk("output", "Good luck\n")],
    )
    hint = Hint(
        label="one-too-many",
        title="Totals are one too high",
        text="A total is the dice and nothing else.",
        place=Place("dice.py", 1),
    )
    adding = [
        CheckResult(id="add_up/none", title="No dice", passed=True),
        CheckResult(id="add_up/two", title="Two dice", passed=False, explanation=off_by_one),
        CheckResult(id="add_up/six", title="Six dice", passed=False, same_as="add_up/two"),
    ]
    turns = [CheckResult(id="turn/one", title="One turn", passed=True, given_working=["add_up"])]
    words = [CheckResult(id="output/roll", title="Rolling", passed=False, explanation=misspelt)]
    return Result(
        id="s001",
        assignment="dice",
        title="Dice",
        status="graded",
        score=65,
        max_score=100,
        items=[
            ItemResult(
                name="output", score=5, max_score=10, checks=words, notes=["A draft sample."]
            ),
            ItemResult(name="add_up", score=10, max_score=30, checks=adding, hints=[hint]),
            ItemResult(name="turn", score=60, max_score=60, checks=turns),
        ],
        flags=[Flag(rule="break", file="dice.py", line=7, penalised=True)],
        penalties={"break": 10},
        review=["The dice module was edited."],
        student=Student(lms="canvas", name="Ada Example", late=True),
        notes=["The file was saved as UTF-16."],
        exhibits={"The table": "[2] [3]"},
        sources={"dice.py": SOURCE},
    )


def requirement(id, title, price, **fields):
    return CheckResult(id=id, title=title, weight=price, **{"passed": False, **fields})


def broken_requirements():
    rounds = [
        chunk
        for n in range(1, 11)
        for chunk in (
            Chunk("output", f"Round {n}: you rolled 2 and 3, which is 5 in all\n"),
            Chunk("prompt", "Would you like to roll again (y/n)? "),
            Chunk("typed", "y"),
        )
    ]
    rows = [
        Difference(expected="You rolled 5 in all", actual="You roled 5 in all", kind="typo"),
        Difference(
            expected="Good luck", actual="", kind="missing", occasion="at a tie", follows="Again"
        ),
        Difference(expected="", actual="debug 3", kind="extra", place=Place("dice.py", 6)),
    ]
    rows += [
        Difference(
            expected=f"Round {n} goes to your rival.", actual=f"Lost round {n}!", kind="reworded"
        )
        for n in range(22)
    ]
    crash = Explanation(
        message="rival stops with a NameError before its first roll.",
        place=Place("dice.py", 3),
        given={"dice": "2 3 2 3"},
        keys=["y"] * 10,
        transcript=[*rounds, Chunk("stderr", "NameError: name 'die' is not defined")],
        reference=[*rounds, Chunk("output", "Your rival rolled 2 and 3")],
    )
    colon = Explanation(
        message="A colon is missing, so the file does not start.",
        place=Place("dice.py", 6),
        mend='@@ line 6 @@\n-while input("Roll? ") == "y"\n+while input("Roll? ") == "y":\n',
    )
    one_more = Explanation(
        message="add_up([2, 3]) returned 6, expected 5",
        given={"dice": "2 3"},
        expected="5",
        actual="6",
    )
    kept = Explanation(
        message="The second game starts with the first game's points.",
        keys=["y", "y"],
        expected="Points: 0",
        actual="Points: 50",
        transcript=[Chunk("output", "Points: 50\n"), *rounds],
        reference=[Chunk("output", "Points: 0\n"), *rounds],
    )
    words = Explanation(message="25 lines differ.", differences=rows, transcript=rounds)
    return [
        requirement("add_up.sum", "The total is the sum of the dice", 2.5, explanation=one_more),
        requirement("add_up.six", "Six dice are added", 1, shown=False, same_as="add_up.sum"),
        requirement("rival.rolls", "The rival rolls two dice", 9, explanation=crash),
        requirement("program.starts", "The file starts", 10, explanation=colon),
        requirement("program.winner", "The winner is named", 3, shown=False, same_as="rival.rolls"),
        requirement("program.fresh", "Each game starts from 0", 8, explanation=kept),
        requirement("output.words", "The wording is the sample's", 4, explanation=words),
        requirement("output.colour", "Colours are reset", 1, shown=False),
    ]


@pytest.fixture
def priced_result():
    """Five findings among 88 requirements. One costs two items, in one of which the floor acts."""
    unmet = broken_requirements()
    findings = [
        Finding(
            id=check.id,
            item=check.id.partition(".")[0],
            title=check.title,
            cost=0,
            price=check.weight,
            place=check.explanation.place or Place("dice.py", 4),
            advice=f"Advice on {check.id}: follow the example through your code by hand, and "
            "write down each variable as it changes.",
            check=check.id,
        )
        for check in unmet
        if check.explanation
    ]
    findings.append(replace(findings[1], item="program", price=3, hid=["program.winner"]))
    findings = charged(findings, PARTS)
    hint = Hint(label="folded", title="Folded into the advice", text="So it is not shown again.")
    title = "Rule {} of {} holds, whatever the dice happen to show"
    items = [
        ItemResult(
            name=name,
            score=item_score(name, most, findings),
            max_score=most,
            checks=[
                *(check for check in unmet if check.id.startswith(name)),
                *(
                    requirement(f"{name}.{n}", title.format(n, name), 2, passed=True)
                    for n in range(10)
                ),
            ],
            hints=[hint] * (name == "add_up"),
        )
        for name, most in PARTS.items()
    ]
    return Result(
        id="s004",
        assignment="dice",
        title="Dice",
        status="graded",
        score=total((item.score for item in items), {}),
        max_score=100,
        items=items,
        flags=[],
        review=[],
        findings=findings,
        priced=True,
        sources={"dice.py": SOURCE},
    )


@pytest.fixture
def perfect_result(faulty_result):
    checks = [CheckResult(id="all", title="Everything", passed=True)]
    items = [
        ItemResult(name=item.name, score=item.max_score, max_score=item.max_score, checks=checks)
        for item in faulty_result.items
    ]
    student = Student(lms="canvas", name="Zoë Sample")
    unflagged = replace(faulty_result, flags=[], penalties={}, review=[], notes=[])
    return replace(unflagged, id="s002", score=100, items=items, student=student)


@pytest.fixture
def held_result():
    return Result(
        id="s003",
        assignment="dice",
        title="Dice",
        status="held",
        score=None,
        max_score=100,
        items=[],
        flags=[],
        review=["Either a.py or b.py could be the program."],
    )


@pytest.fixture
def overridden_result(faulty_result):
    output, *others = faulty_result.items
    return replace(
        faulty_result,
        score=70,
        automatic_score=65,
        items=[replace(output, score=10, automatic_score=5), *others],
        overrides=[Override(item="output", score=10, reason="Spelling agreed on appeal")],
    )


@pytest.fixture
def hostile_result():
    """Markup of every kind, wherever a student's text can reach."""
    text = '</title></pre><img src=x>"[red]x[/]\x1b[2J\u202e\udc80'
    place = Place(text, 1)
    screen = [Chunk(kind, text) for kind in ("output", "prompt", "typed", "stderr", "remark")]
    shown = Explanation(
        message=text,
        place=place,
        given={text: text},
        keys=[text],
        expected=f"a {text}",
        actual=f"a \x1b{text}{'wide' * 100}",
        transcript=screen,
        reference=screen,
    )
    rows = [
        Difference(expected=text, actual=f"{text}{'wide' * 100}", kind=kind, place=place)
        for kind in ("typo", "reworded")
    ]
    mended = replace(shown, mend=f"@@ {text} @@\n-{text}\n+{' ' * 90}{text}", differences=rows)
    checks = [
        CheckResult(id="only", title=text, passed=False, explanation=mended),
        CheckResult(id=text, title=text, passed=False, explanation=shown, given_working=[text]),
        CheckResult(id="unseen", title=text, passed=False, shown=False, same_as=text),
    ]
    findings = [
        Finding(id=it, item="turn", title=f"{text}!", cost=4.5, advice=f"{text}`{text}`", check=it)
        for it in ("only", text)
    ]
    hint = Hint(label="hint", title=text, text=text, place=place)
    item = ItemResult(name="turn", score=0, max_score=9, checks=checks, hints=[hint], notes=[text])
    return Result(
        id=text,
        assignment="dice",
        status="graded",
        score=1,
        max_score=100,
        items=[item],
        findings=findings,
        flags=[Flag(rule="break", file=text, line=1, penalised=True)],
        penalties={"break": 10},
        review=[text],
        overrides=[Override(score=1, reason=text)],
        student=Student(lms="moodle", name=text + "long" * 40),
        notes=[text],
        exhibits={text: text},
        sources={text: f"{text}\n# {text}\n'''{text}"},
    )


@pytest.fixture
def small_class(faulty_result, perfect_result, held_result):
    return [Summary.of(result) for result in (faulty_result, perfect_result, held_result)]


@pytest.fixture
def large_class(faulty_result):
    summary = Summary.of(faulty_result)
    return [replace(summary, id=f"s{n}", name="", score=n % 101) for n in range(1500)]


@pytest.fixture
def words_of():
    """A page's text, with each run of white space as one space."""

    class Reader(HTMLParser):
        text = ""

        def handle_data(self, data):
            self.text += data

    def read(page):
        reader = Reader()
        reader.feed(page.partition("<body>")[2].partition("<script>")[0])
        return " ".join(reader.text.split())

    return read
