import re

import pytest
from msgspec.structs import replace

from harness.report.pages import student_page
from harness.results import CheckResult, Flag, Override


@pytest.fixture
def read(run_facts, words_of):
    return lambda result, **options: words_of(student_page(result, run_facts, **options))


def test_it_opens_with_the_costliest_findings(faulty_result, read):
    assert re.search(
        "#1 add_up.* 20 marks from add_up.*Hint: Totals are one too high. A total is the dice.*"
        "#2 The assignment does not allow a break statement.* 10 marks from the total.*"
        "#3 A line differs from the sample.* 5 marks from output",
        read(faulty_result).partition("Marks")[0],
    )


def test_every_requirement_is_listed_with_its_state(priced_result, read):
    words = read(priced_result).partition("one mistake")[0]
    assert all(check.title in words for item in priced_result.items for check in item.checks)
    assert "✗ The file starts (broken, #2) ○ The winner is named (not shown, #1)" in words
    assert "○ Colours are reset (not shown) ✓ Rule 0 of output" in words


def test_a_table_of_differences_takes_the_place_of_transcripts(priced_result, read):
    finding = read(priced_result).partition("#4 ")[2].partition("#5 ")[0]
    assert 'Good luck (nothing) missing Seen at a tie. It goes after "Again".' in finding
    assert "(nothing) debug 3 extra, line 6" in finding
    assert "on the screen" not in finding


@pytest.mark.parametrize(
    "words",
    [
        "Ada Example (s001) 65 / 100",
        "Handed in late",
        "turn 60 / 60 right, given a working add_up",
        "Penalty \N{MINUS SIGN}10 a break statement",
        "Dice2 3",
        "Keys typedy (just Enter)",
        'First difference: expected "rolled", found "roled".',
        "Your program Roll? y You roled 5 in all Bye [40 lines left out]",
        "The model answer Roll? y Good luck",
        "Two dice (broken, #1) ✗ Six dice (broken, #1)",
        "python grade.py replay /home/tutor/marks s001 add_up/two",
        "Note: A draft sample.",
        "The file was saved as UTF-16.",
        "The table[2] [3]",
        "The dice module was edited.",
        "return sum(dice) + 1 ↑ #1: add_up([2, 3]) returned 6, expected 5",
        "break ↑ #2: The assignment does not allow a break statement.",
    ],
)
def test_it_says(faulty_result, read, words):
    assert words in read(faulty_result)


def test_the_first_difference_is_marked(faulty_result, run_facts):
    page = student_page(faulty_result, run_facts)
    assert "You <mark>roled</mark> 5 in all" in page
    assert "You <mark>rolled</mark> 5 in all" in page


def test_every_link_within_the_page_leads_somewhere(faulty_result, run_facts):
    elsewhere = Flag(rule="exit", file="absent.py", line=99, penalised=False)
    page = student_page(replace(faulty_result, flags=[elsewhere]), run_facts)
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
    assert "absent.py, line 99" in page


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\x0c\u2028\n"])
def test_lines_are_numbered_as_python_numbers_them(faulty_result, read, ending):
    source = faulty_result.sources["dice.py"].replace("\n", ending)
    words = read(replace(faulty_result, sources={"dice.py": source}))
    assert re.search(r"break(\\x0c)? ↑ #2", words)


def test_an_enormous_file_is_cut_short_and_says_so(faulty_result, read):
    source = "the_total = the_total + 1\n" * 3100
    assert "100 more lines not shown" in read(replace(faulty_result, sources={"dice.py": source}))


def test_full_marks_leave_nothing_to_fix(perfect_result, read):
    assert "Full marks. There is nothing to fix." in read(perfect_result)


def test_an_override_stands_beside_the_automatic_mark(overridden_result, read):
    words = read(overridden_result)
    assert "Changed by a tutor (automatic mark 65) output set to 10: Spelling agreed" in words
    assert "output 10 / 10 set by a tutor; before that 10 \N{MINUS SIGN} 5 (#3) = 5" in words


def test_a_held_submission_can_be_given_a_mark(held_result, read):
    words = read(replace(held_result, score=80, overrides=[Override(score=80, reason="Ran b.py")]))
    assert "80 / 100 Changed by a tutor (no automatic mark) total set to 80: Ran b.py" in words
    assert "no mark yet" not in words


def test_the_students_copy_holds_nothing_for_staff(faulty_result, run_facts):
    page = student_page(faulty_result, run_facts, for_student=True)
    for staff_only in ("index.html", "/home/tutor", "grade.py", "was edited", "a class of 3"):
        assert staff_only not in page
    assert "add_up/two" in page


def test_a_self_check_has_no_link_to_a_class(faulty_result, run_facts):
    assert "index.html" in student_page(faulty_result, run_facts)
    assert "index.html" not in student_page(faulty_result, replace(run_facts, is_class=False))


def test_hostile_text_is_spelt_out(hostile_result, run_facts):
    page = student_page(hostile_result, run_facts).encode().decode()
    assert not re.search("<img|\x1b|\u202e", page)


@pytest.mark.parametrize(("last", "times"), [("deal", 1), ("shuffle", 3)])
def test_a_stand_in_that_many_requirements_rest_on_is_named_once(faulty_result, read, last, times):
    helpers = [["deal"], ["deal"], [], ["deal"], [last]]
    checks = [
        CheckResult(id=f"turn.{at}", title=f"Rule {at}", passed=True, given_working=names)
        for at, names in enumerate(helpers)
    ]
    items = [replace(it, checks=checks) if it.name == "turn" else it for it in faulty_result.items]
    listed = read(replace(faulty_result, items=items)).partition("one mistake costs once")[2]
    assert listed.count("given a working deal") == times
    assert ("Rule 1 † ✓ Rule 2 ✓" in listed) is (times == 1)
