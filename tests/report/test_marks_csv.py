import codecs
import csv
import io

import pytest
from msgspec.structs import replace

from harness.report.marks_csv import marks_csv
from harness.report.summary import ItemSummary, Summary
from harness.results import Adjustment, CriterionResult
from harness.student import Student


def rows(summaries):
    return list(csv.DictReader(io.StringIO(marks_csv(summaries).decode("utf-8-sig"))))


def test_a_row_holds_the_mark_and_how_it_came_about(overridden_result):
    assert rows([Summary.of(overridden_result)]) == [
        {
            "id": "s001",
            "name": "Ada Example",
            "assignment": "dice",
            "status": "graded",
            "score": "70",
            "max_score": "100",
            "automatic_score": "65",
            "overrides": "output set to 10: Spelling agreed on appeal",
            "penalties": "10",
            "late": "late",
            "output (out of 10)": "10",
            "add_up (out of 30)": "10",
            "turn (out of 60)": "60",
            "review": "The dice module was edited.",
            "submitted": "yes",
            **dict.fromkeys(["number", "login", "email", "section", "group", "members"], ""),
            **dict.fromkeys(["handed_in", "seconds_late", "extended_until"], ""),
            **dict.fromkeys(["days_late", "late_penalty", "unfinished"], ""),
            "changes": "output set to 10: Spelling agreed on appeal",
        }
    ]


def test_what_tutors_and_the_late_policy_did_has_columns(perfect_result):
    decided = replace(
        perfect_result,
        score=88,
        automatic_score=100,
        days_late=2,
        adjustments=[
            Adjustment(kind="late", label="Late", marks=-10),
            Adjustment(kind="adjust", label="Adjusted", marks=-2, reason="Viva"),
        ],
        criteria=[CriterionResult(name="style", title="Style", score=None, max_score=5, reason="")],
        unfinished=["Style"],
    )
    summary = Summary.of(decided)
    [row] = rows([summary])
    assert (row["automatic_score"], row["late"], row["days_late"]) == ("100", "late", "2")
    assert (row["late_penalty"], row["unfinished"], row["style (out of 5)"]) == ("10", "Style", "")
    assert row["changes"].endswith("2: Viva")
    assert summary.remarks == [
        "2 days late",
        "changed by a tutor (automatic mark 100)",
        "not fully marked",
    ]


def test_a_teams_row_lists_its_members_in_one_order(small_class):
    ada = Student(lms="Moodle", name="Ada Example", email="ada@example.edu")
    bo = Student(lms="Moodle", name="Bo Nobody", number="007", email="bo@example.edu")
    team = Student(lms="Moodle", group="Red", members=(ada, bo), seconds_late=10800)
    [row] = rows([replace(small_class[0], student=team)])
    assert (row["group"], row["members"]) == ("Red", "Ada Example | Bo Nobody")
    assert (row["number"], row["login"], row["seconds_late"]) == (" | 007", "", "10800")


def test_unknown_is_blank(small_class):
    held = rows(small_class)[2]
    assert {column for column, value in held.items() if value} == {
        "id",
        "assignment",
        "status",
        "max_score",
        "review",
        "submitted",
    }


def test_excel_is_told_the_encoding(small_class):
    assert marks_csv(small_class).startswith(codecs.BOM_UTF8)
    assert rows(small_class)[1]["name"] == "Zoë Sample"


def test_another_assignments_items_get_their_own_columns(small_class):
    item = ItemSummary(name="score", score=2.5, max_score=5, notes=[])
    dice, darts = rows([small_class[0], replace(small_class[0], assignment="darts", items=[item])])
    assert (darts["score"], darts["score (out of 5)"]) == ("65", "2.5")
    assert dice["score (out of 5)"] == darts["turn (out of 60)"] == ""


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("  =1", "'  =1"),
        ("a;=1", "a;'=1"),
        ("\t=1", "\\t=1"),
        ("\r\n=1", "\\r\\n=1"),
        ("Mary-Jo \udc80", "Mary-Jo \\udc80"),
    ],
)
def test_text_never_becomes_a_formula(small_class, text, cell):
    [row] = rows([replace(small_class[0], id=text, name=text, review=[text])])
    assert row["id"] == row["name"] == row["review"] == cell
