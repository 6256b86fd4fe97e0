import re

import pytest
from msgspec.structs import replace

from harness.report.pages import class_page, student_page
from harness.report.summary import Summary
from harness.student import Student

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def tab(chromium):
    page = chromium.new_page(offline=True)
    page.set_default_timeout(20_000)
    return page


@pytest.fixture
def visit(tab, tmp_path, run_facts):
    """Write a results folder, and open its class page."""

    def open_class(results=(), summaries=None):
        (tmp_path / "students").mkdir()
        for result in results:
            page = student_page(result, run_facts)
            (tmp_path / "students" / f"{result.slug}.html").write_bytes(page.encode())
        index = class_page(summaries or [Summary.of(result) for result in results], run_facts)
        (tmp_path / "index.html").write_bytes(index.encode())
        tab.set_viewport_size({"width": 1200, "height": 800})
        tab.emulate_media(media="screen", color_scheme="light")
        tab.goto((tmp_path / "index.html").as_uri())

    return open_class


def listed(tab):
    return tab.eval_on_selector_all(
        "#students tbody th a",
        "cells => cells.filter(cell => cell.offsetParent).map(cell => cell.textContent)",
    )


def sort_by(tab, heading):
    tab.click(f"#students thead button:text-is('{heading}')")


def open_first_student(tab):
    tab.click("#students tbody a")
    tab.wait_for_url("**/students/*.html")


def scrolls_sideways(tab):
    tab.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    return tab.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_sorting_by_mark_keeps_the_unmarked_last(tab, visit, small_class):
    visit(summaries=small_class[::-1])
    sort_by(tab, "Mark")
    assert listed(tab) == ["Ada Example (s001)", "Zoë Sample (s002)", "s003"]
    sort_by(tab, "Mark")
    assert listed(tab) == ["Zoë Sample (s002)", "Ada Example (s001)", "s003"]


def test_filtering_by_name_part_and_kind(tab, visit, small_class):
    visit(summaries=small_class)
    tab.fill("#words", "ZOE")
    assert listed(tab) == ["Zoë Sample (s002)"]
    tab.fill("#words", "add_up")
    assert listed(tab) == ["Ada Example (s001)"]
    tab.fill("#words", "")
    tab.select_option("#kind", label="without a mark")
    assert listed(tab) == ["s003"]
    assert tab.inner_text("#showing") == "1 of 3"


def test_finding_by_name_number_login_section_or_team_mate(tab, visit, small_class):
    students = [
        Student(lms="Canvas", name="O'Przykład, Łukasz", number="0117", section="Tut 3"),
        Student(lms="Canvas", name="Søren Prøve", number="0223", login="spro", section="Tut 1"),
        Student(lms="Moodle", name="Red", members=(Student(lms="Moodle", name="Đức Thử"),)),
    ]
    visit(
        summaries=[
            replace(summary, name=student.name, student=student)
            for summary, student in zip(small_class, students, strict=True)
        ]
    )
    searches = [
        ["lukasz", "ŁUKASZ oprzyklad", "0117", "tut 3"],
        ["soren", "spro", "Tut 1"],
        ["duc thu"],
    ]
    for student, words in zip(students, searches, strict=True):
        for typed in words:
            tab.fill("#words", typed)
            assert [it.partition(" (")[0] for it in listed(tab)] == [student.name], typed


def test_a_class_of_1500_sorts_and_filters(tab, visit, large_class):
    visit(summaries=large_class[::-1])
    sort_by(tab, "Student")
    assert listed(tab) == [f"s{number}" for number in range(1500)]
    tab.fill("#words", "s1499")
    assert listed(tab) == ["s1499"]


def test_opening_a_student_and_coming_back(tab, visit, faulty_result):
    visit([faulty_result])
    open_first_student(tab)
    assert tab.inner_text("h1") == "Ada Example (s001)"
    assert "grade.py replay" not in tab.inner_text("main")
    tab.click("#finding1 summary:has-text('Run it again')")
    assert "grade.py replay" in tab.inner_text("main")
    tab.click("text=The whole class")
    tab.wait_for_url("**/index.html")


def test_hostile_text_stays_text(tab, visit, hostile_result):
    visit([replace(hostile_result, priced=True)])
    assert "<img src=x>" in listed(tab)[0]
    assert tab.locator("img").count() == 0
    open_first_student(tab)
    assert "</title></pre><img src=x>" in tab.title()
    assert tab.locator("img").count() == 0


def test_nothing_scrolls_sideways_on_a_phone(tab, visit, hostile_result, faulty_result):
    visit([hostile_result, faulty_result])
    tab.set_viewport_size(PHONE)
    assert not scrolls_sideways(tab)
    open_first_student(tab)
    assert not scrolls_sideways(tab)


def test_five_findings_print_on_three_sheets(tab, visit, priced_result):
    visit([replace(priced_result, sources={})])
    open_first_student(tab)
    tab.emulate_media(media="print")
    assert tab.locator(".finding").count() == 5
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format="A4"))) in (2, 3)
    assert "NameError: name 'die'" in tab.inner_text("#finding1")
    printed = tab.inner_text("#finding3 .screen")
    assert printed.startswith("Points: 50") and "Round 9" not in printed


@pytest.mark.parametrize("indent", [" " * 8, "\t\t"])
def test_wrapped_code_keeps_its_indentation_on_a_phone(tab, visit, faulty_result, indent):
    source = f"{indent}first = {'more + ' * 12}last\n"
    visit([replace(faulty_result, sources={"dice.py": source})])
    open_first_student(tab)
    tab.set_viewport_size(PHONE)
    starts = tab.eval_on_selector(
        "#file1-line1 code",
        """code => {
            const starts = new Map(), texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + 1);
                const box = range.getBoundingClientRect();
                if (!starts.has(box.top)) starts.set(box.top, box.left);
            }
            return [...starts.values()];
        }""",
    )
    assert len(starts) > 1
    assert min(starts[1:]) > starts[0]


def test_dark_mode_is_dark_on_screen_and_not_on_paper(tab, visit, small_class):
    visit(summaries=small_class)
    paper = "getComputedStyle(document.body).backgroundColor"
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate(paper) != "rgb(255, 255, 255)"
    tab.emulate_media(media="print")
    assert tab.evaluate(paper) == "rgb(255, 255, 255)"
