"""What the page, the text and the terminal must all say."""

import io
import re

import pytest
from msgspec.structs import replace
from rich.console import Console

from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.intake.submission import Contents
from harness.judge.grading import grade
from harness.judge.spec import built_in
from harness.marks import charged
from harness.report.next_step import notice
from harness.report.pages import student_page
from harness.report.plain import result_text
from harness.report.terminal import show_result
from harness.results import Finding, Flag, Override
from harness.rules.banned import RULES
from tests.support import ROOT, conditions


@pytest.fixture
def page(run_facts, words_of):
    def read(result, for_student=False, **facts):
        html = student_page(result, replace(run_facts, **facts), for_student=for_student)
        return words_of(html).replace("\N{MINUS SIGN}", "-")

    return read


@pytest.fixture
def terminal(run_facts):
    def read(result, **facts):
        screen = io.StringIO()
        show_result(Console(file=screen, width=400), result, replace(run_facts, **facts))
        return " ".join(screen.getvalue().split())

    return read


@pytest.fixture(params=["page", "text", "terminal"])
def read(request, page, terminal):
    def text(result):
        return " ".join(re.sub(r"(?<=\w): (?=[-+\d])|[\[\]]", " ", result_text(result)).split())

    return {"page": page, "text": text, "terminal": terminal}[request.param]


@pytest.fixture(params=["page", "terminal"])
def read_as_run(request, page, terminal):
    """The reports that whoever ran the grading sees."""
    return {"page": page, "terminal": terminal}[request.param]


def penalised(result, score, **penalties):
    flags = [Flag(rule=rule, file="dice.py", line=7, penalised=True) for rule in penalties]
    return replace(result, score=score, flags=flags, penalties=penalties)


def test_findings_come_costliest_first_and_once_each(priced_result, read):
    words = read(priced_result)
    order = ["#1 rival stops", "#2 A colon", "#3 The second game", "#4 25 lines", "#5 add_up("]
    assert sorted(order, key=words.index) == order
    assert words.count("Advice on rival.rolls") == 1
    assert "9 from rival and 2 from program" in words
    assert "It kept 1 requirement of program from being shown" in words
    assert "Folded" not in words


def test_the_sums_add_up(priced_result, read):
    words = read(penalised(priced_result, 54.5, exit=10))
    assert "100 - 11 - 10 - 10 - 8 - 4 - 2.5 = 54.5." in words
    assert "program 0 / 20 20 - 2 (#1) - 10 (#2) - 8 (#4)" in words
    assert re.search(r"All parts 64.5 / 100 Penalty -10 a call .* \(#3\) Total 54.5 / 100", words)


def test_a_mend_is_shown(priced_result, read):
    assert re.search(
        r'The rest was marked with this change:? line 6 - while .*"y" \+ while .*"y":',
        read(priced_result),
    )


def test_floors_and_the_cap_are_explained_only_where_they_act(priced_result, read):
    words = read(penalised(priced_result, 54.5, exit=10))
    assert words.count("stops at 0") == 1
    assert "Its price in program is 3, but that had only 2 marks left, and a part stops" in words
    assert "enalties stop" not in words


def test_the_cap_on_penalties_is_explained(priced_result, read):
    result = penalised(priced_result, 49.5, **{"break": 10, "exit": 5})
    words = read(replace(result, penalty_prices={"break": 10, "exit": 10}, most_penalty=15))
    assert words.count("Its price is 10, but penalties stop at 15 marks in all.") == 1


def test_the_cap_is_explained_in_a_result_that_did_not_store_it(faulty_result, read):
    result = penalised(faulty_result, 65, **{"break": 10, "exit": 0})
    assert "Penalties stop at 10 marks in all." in read(result)


def test_the_floor_of_the_total_is_explained(priced_result, read):
    words = read(penalised(priced_result, 0, exit=70))
    assert "= -5.5, but a mark stops at 0." in words
    assert "Floor +5.5 a mark stops at 0 Total 0 / 100" in words


def test_each_penalty_says_how_to_rewrite_the_loop(perfect_result, read):
    words = read(penalised(perfect_result, 95, **dict.fromkeys(RULES, 1)))
    for advice in ("answer != 'n':", "not skip:", "playing:", "not found:", "not done:"):
        assert advice in words
    assert "Rewrite the code without it" not in words


def test_the_wrong_program_is_one_finding_with_a_next_step(priced_result, read):
    marks = {item.name: item.max_score for item in priced_result.items}
    own = Finding(id="own", item="", title="It is your work", cost=0, price=1, nothing_right=True)
    result = replace(
        priced_result,
        score=0,
        items=[replace(item, score=0) for item in priced_result.items],
        findings=charged([replace(own, item=name) for name in marks], marks),
        notes=["This looks like Darts."],
    )
    words = read(result)
    assert "This looks like Darts. What to do: Make sure that this is your program" in words
    assert words.count("looks like Darts") == 1
    assert "100 - 100 = 0." in words
    assert "program and output was shown to be right, so each earns 0." in words


def test_what_could_not_be_checked_is_no_finding(priced_result, read):
    output = priced_result.items[-1]
    item = replace(output, score=10, checks=output.checks[1:])
    assert "#1" not in read(replace(priced_result, score=10, items=[item], findings=[]))


def test_an_override_of_the_total_replaces_every_finding_and_penalty(faulty_result, read):
    change = Override(score=100, reason="Agreed on appeal")
    words = read(replace(faulty_result, score=100, automatic_score=65, overrides=[change]))
    assert "Findings, before the tutor's change" in words
    assert "10 marks from the total, as a penalty, before the tutor's change" in words
    assert "Tutor's change +35 Total 100 / 100 set by a tutor; automatic mark 65" in words
    assert "Handed in late." in words
    assert "Nothing has been taken off" not in words and "nothing to fix" not in words


def test_an_override_of_an_item_replaces_its_findings_alone(overridden_result, read):
    words = read(overridden_result)
    assert "5 marks from output, before the tutor's change" in words
    assert "add_up, before" not in words and "penalty, before" not in words
    assert "All parts 80 / 100 Penalty -10" in words


def test_a_held_student_reads_the_kind_of_problem_and_a_next_step(held_result, page):
    result = replace(held_result, hold="several programs")
    for words in (page(result, for_student=True), " ".join(result_text(result).split())):
        assert "a person will look at this submission. More than one of your files" in words
        assert "What to do: Tell your tutor which file to mark." in words
        assert "a.py" not in words and "/ 100" not in words


@pytest.mark.parametrize(
    ("hold", "problem"),
    [
        ("too slow", "took too long"),
        ("too large", "too large"),
        ("unreadable", "could not be opened"),
        ("grader fault", "no fault of yours"),
        (None, "could not be marked automatically"),
    ],
)
def test_each_kind_of_hold_has_its_own_words(held_result, hold, problem):
    assert problem in notice(replace(held_result, hold=hold)).problem


def test_a_program_for_no_known_assignment_is_told_so():
    [result] = grade("kim", Contents({"hello.py": b"print(1)"}), built_in(), conditions())
    assert "None of your files defines the functions" in notice(result).problem


def test_an_empty_submission_gets_a_next_step(held_result, read):
    words = read(replace(held_result, status="missing", review=["Nothing was handed in."]))
    assert "Nothing was handed in. What to do: Hand in your program as a .py file." in words
    assert words.count("Nothing was handed in.") == 1


def test_a_self_check_promises_no_person(held_result, faulty_result, read_as_run):
    step = "A person has to choose one."
    reason = f"Several files could be the program: a.py, b.py. {step}"
    held = replace(held_result, review=[reason], staff_steps=[step], hold="several programs")
    words = read_as_run(held, is_class=False)
    assert "a.py, b.py." in words and "What to do: Check again" in words
    assert "person" not in words + read_as_run(faulty_result, is_class=False)


def test_a_self_check_keeps_a_reason_that_only_mentions_a_person(held_result, read_as_run):
    reason = "The program opens a person.txt, but that was not handed in."
    assert reason in read_as_run(replace(held_result, review=[reason]), is_class=False)


def test_a_replay_command_says_where_to_run_it_and_on_what(faulty_result, read_as_run):
    assert (
        "Run the command in a terminal, in /home/tutor/course. It runs the copy of the program "
        "that was stored with the results"
    ) in read_as_run(faulty_result)


def test_results_stored_before_there_were_findings_add_up_too(read):
    classroom = Classroom(ResultsFolder(ROOT / "tests/fixtures/format-1"))
    results = {it.id: classroom.in_full(it) for it in classroom.works.values()}
    held = results["1203"]
    assert held.candidates == ["a.py", "b.py"]
    assert "What to do: Tell your tutor which file" in read(held)
    stored = results["1202"]
    words = read(stored)
    assert f" = {stored.automatic_score:g}." in words
    assert re.search("All parts 93 / 100 Penalty -10 .* Total 83 / 100", words)
