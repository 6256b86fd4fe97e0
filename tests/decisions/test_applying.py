"""Marks as a pure function of findings and decisions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from harness import marks
from harness.decisions import actions
from harness.decisions.actions import Decision
from harness.decisions.applying import HOW_LATE, Circumstances, decided
from harness.decisions.overrides import Entry
from harness.decisions.standing import Standing
from harness.policy import Criterion, Extension, LatePolicy, Policy
from harness.report import arithmetic
from harness.report.deductions import deductions_of
from harness.results import Finding, ItemResult, Place, Result
from harness.student import Student

ITEMS = {"add": 10, "show": 10}
PLAIN = Policy(title="Sums", max_score=20)
FULL = Policy(
    title="Sums",
    max_score=20,
    criteria={"style": Criterion(marks=5)},
    late=LatePolicy(cost_per_day=2, most=5),
)


def result(*prices, penalties=(), student=None, review=()):
    """`prices` are of findings: (id, item, price)."""
    found = [Finding(id=i, item=item, title=i, cost=0, price=price) for i, item, price in prices]
    found = marks.charged(found, ITEMS)
    items = [
        ItemResult(name=name, score=marks.item_score(name, most, found), max_score=most, checks=[])
        for name, most in ITEMS.items()
    ]
    costs = marks.capped(dict(penalties), 6)
    return Result(
        id="kim",
        assignment="sums",
        status="graded",
        score=marks.total((it.score for it in items), costs),
        max_score=20,
        items=items,
        flags=[],
        review=list(review),
        findings=found,
        priced=True,
        penalties=costs,
        penalty_prices=dict(penalties),
        most_penalty=6,
        student=student,
    )


def after(automatic, *made, policy=PLAIN, work="w", **more):
    """Each of `made` is an action for this submission, or a list of one that is for all."""
    log = [
        Decision(
            number=number,
            author="Tess",
            reason="why",
            submission=None if isinstance(it, list) else "kim",
            work="w",
            action=it[0] if isinstance(it, list) else it,
        )
        for number, it in enumerate(made, 1)
    ]
    decisions = Standing(log).about("kim", "sums")
    given = Circumstances(work=work, policies={"sums": policy}, decisions=decisions, **more)
    return decided(automatic, given)


def price(finding, marks, **more):
    return actions.Reprice(finding=finding, price=marks, **more)


def test_a_waiver_gives_back_the_price_unless_a_floor_was_acting():
    two = result(("add.a", "add", 7), ("add.b", "add", 6))
    assert (two.score, after(two, price("add.a", 0)).score) == (10, 14)
    assert after(two, price("add.b", 0)).score == 13


def test_one_mistake_in_two_items_has_one_new_price():
    spread = result(("add.a", "show", 3), ("add.a", "add", 4))
    assert [it.score for it in after(spread, price("add.a", 5)).items] == [6, 9]
    assert [it.score for it in after(spread, price("add.a", 9)).items] == [4, 7]


def test_a_waived_penalty_lets_the_next_fill_the_cap():
    capped = result(penalties=[("break", 5), ("exit", 5)])
    assert after(capped, price("break", 0)).penalties == {"break": 0, "exit": 5}


def test_a_students_own_price_outranks_a_later_one_for_all_and_exceptions_are_left_out():
    one = result(("add.a", "add", 4))
    assert after(one, price("add.a", 0), [price("add.a", 3)]).score == 20
    assert after(one, [price("add.a", 3)], [price("add.a", 0, excepted=("kim",))]).score == 17


def test_an_adjustment_follows_a_later_correction():
    assert after(result(("add.a", "add", 4)), actions.Adjust(marks=-1)).score == 15
    assert after(result(), actions.Adjust(marks=-1)).score == 19


def test_a_mark_by_hand_gives_way_to_a_later_automatic_one_and_says_so():
    final = after(result(), actions.Give(score=12), work="new")
    [(entry, number)] = final.reopened.items()
    assert (final.score, final.review, number) == (20, [entry], 1)
    assert "replaces the 12 that Tess gave by hand" in entry


def test_a_reusable_comment_is_charged_once_at_its_latest_price():
    first, again = actions.Comment(text="x", price=2), actions.Comment(text="x", price=2, reuses=1)
    assert after(result(), first, again).score == 18
    assert after(result(), first, again, [price("comment-1", 0.5)]).score == 19.5


def test_a_comment_follows_its_line_into_new_work():
    comment = actions.Comment(text="Why?", place=Place("a.py", 1), code="x = 1")
    moved, gone = (
        after(replace(result(), sources={"b.py": text}), comment).comments[0]
        for text in ("y = 2\n\n  x = 1\nx = 1", "y = 2")
    )
    assert (moved.place, moved.text) == (Place("b.py", 3), "Why?")
    assert (gone.place, gone.text) == (None, "Why? (on a line that has gone: x = 1)")


def test_work_is_unfinished_until_every_criterion_is_marked():
    waiting = after(result(), policy=FULL)
    assert (waiting.unfinished, waiting.score, waiting.max_score) == (["style"], 20, 25)
    marked = after(result(), actions.Mark(criterion="style", score=3), policy=FULL)
    assert (marked.unfinished, marked.score, marked.automatic_score) == ([], 23, 20)


def test_a_bonus_cannot_cancel_the_late_penalty():
    late = result(student=Student(lms="Moodle", late=True, seconds_late=60))
    full = actions.Mark(criterion="style", score=5)
    assert after(late, full, actions.Adjust(marks=3), policy=FULL).score == 23


def test_a_late_flag_alone_asks_for_the_days():
    flagged = result(student=Student(lms="Canvas", late=True))
    asked = after(flagged, policy=FULL)
    assert (asked.review, "Days late" in asked.unfinished) == ([HOW_LATE], True)
    days, extension = actions.DaysLate(days=2), actions.Extend(extension=Extension(days=1))
    assert [after(flagged, *it, policy=FULL).score for it in ([days], [days, extension])] == [
        16,
        18,
    ]
    assert after(flagged, actions.DaysLate(days=9), policy=FULL).score == 15
    assert after(flagged, price("late", 0), policy=FULL).review == []


def test_a_shorter_extension_takes_nothing_from_a_longer_one():
    late = result(student=Student(lms="Moodle", seconds_late=3 * 86400))
    short = actions.Extend(extension=Extension(days=1))
    assert after(late, short, policy=FULL, extension=Extension(days=2)).days_late == 1


def test_a_decision_about_changed_work_stands_and_is_reopened():
    made = actions.Adjust(marks=-2), actions.Accept(entry="Odd.")
    assert after(result(review=["Odd."]), *made).review == []
    changed = after(result(review=["Odd."]), *made, work="new")
    assert changed.score == 18
    assert changed.review == [
        "Odd.",
        "The work has changed since Tess adjusted the mark by -2 (decision 1). It still stands.",
    ]


@pytest.mark.parametrize(
    ("item", "hidden", "moved"), [(None, 20, "20 to 16"), ("add", 10, "10 to 6")]
)
def test_an_override_that_hides_a_moved_mark_goes_to_review(item, hidden, moved):
    entry = {"overrides": [Entry(id="kim", item=item, score=9, reason="x")]}
    assert after(result(), **entry, marks_beneath={item: hidden}).review == []
    [said] = after(result(("add.a", "add", 4)), **entry, marks_beneath={item: hidden}).review
    assert said.endswith(f"the mark beneath it has moved: {moved}.")


halves = st.integers(0, 24).map(lambda it: it / 2)
names = st.sampled_from(["add.a", "add.b", "show.a", "break", "exit", "late"])
results = st.builds(
    lambda found, penalties, days: result(
        *((name, name.partition(".")[0], cost) for name, cost in found.items()),
        penalties=penalties.items(),
        student=Student(lms="Moodle", seconds_late=days * 86400),
    ),
    st.dictionaries(st.sampled_from(["add.a", "add.b", "show.a"]), halves.filter(bool)),
    st.dictionaries(st.sampled_from(["break", "exit"]), halves.filter(bool)),
    st.integers(0, 4),
)
decisions = st.lists(
    st.builds(price, names, halves)
    | st.builds(actions.Adjust, marks=halves.map(lambda it: it - 6))
    | st.builds(actions.Mark, criterion=st.just("style"), score=st.integers(0, 5))
    | st.builds(actions.Comment, text=st.just("x"), price=halves),
    max_size=6,
)


@given(results, decisions)
def test_the_rows_of_a_report_add_up_to_the_mark(automatic, made):
    final = after(automatic, *made, policy=FULL)
    *rows, _ = arithmetic.rows(final, deductions_of(final))
    figures = [it.figure.split(" /")[0] for it in rows if it.label != "All parts"]
    assert sum(float(it) for it in figures if it != "?") == final.score
    assert 0 <= final.score <= final.max_score
    for item in final.items:
        assert marks.item_score(item.name, item.max_score, final.findings) == item.score


@given(results, decisions, names)
def test_a_waiver_never_lowers_a_mark_and_undoing_it_restores_everything(automatic, made, name):
    before, waiver = after(automatic, *made, policy=FULL), price(name, 0)
    waived = after(automatic, *made, waiver, policy=FULL)
    undo, redo = actions.Undo(number=len(made) + 1), actions.Undo(number=len(made) + 2)
    assert waived.score >= before.score
    assert after(automatic, *made, waiver, undo, policy=FULL) == before
    assert after(automatic, *made, waiver, undo, redo, policy=FULL) == waived
