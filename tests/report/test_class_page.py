import pytest
from msgspec.structs import replace

from harness.report.pages import class_page
from harness.report.summary import Summary
from harness.results import NewPrice, RosterEntry, Settled, SimilarPair
from harness.student import Student


@pytest.fixture
def read(run_facts, words_of):
    return lambda summaries, **facts: words_of(class_page(summaries, replace(run_facts, **facts)))


def test_the_review_queue_comes_first_and_starts_with_the_unmarked(small_class, read):
    words = read(small_class)
    order = ["To review (2)", "Either a.py or b.py", "module was edited", "Distribution of marks"]
    assert sorted(order, key=words.index) == order


def test_an_accepted_hold_leaves_the_queue_for_the_settled_list(held_result, read):
    settled = Settled(entry="Two programs.", author="kim", time="2025-03-01T10:00Z", reason="Seen")
    words = read([Summary.of(replace(held_result, review=[], settled=[settled]))])
    assert "No submission is waiting" in words
    assert "1 settled s003: Two programs. Accepted by kim" in words


def test_a_waived_finding_is_still_a_mistake(priced_result):
    findings = [replace(it, cost=0) for it in priced_result.findings]
    waivers = {it.id: NewPrice(price=0, reason="Unclear") for it in findings}
    waived = replace(priced_result, findings=findings, new_prices=waivers)
    assert Summary.of(waived).mistakes == Summary.of(priced_result).mistakes != {}


def test_a_held_submission_counts_in_no_figure(small_class, read):
    words = read(small_class)
    assert "3 submissions: 2 graded, 1 held" in words
    assert "Mean 82.5, median 82.5, lowest 65, highest 100" in words
    assert "add_up 20 / 30 50%" in words


def test_marks_fall_into_tenths_with_full_marks_apart(small_class, read):
    words = read([replace(small_class[0], score=score) for score in (0, 29.99, 30, 99.9, 100)])
    for band in ("100%1", "90-99%1", "30-39%1", "20-29%1", "10-19%0", "0-9%1"):
        assert f" {band} " in words.replace("\N{EN DASH}", "-")


def test_a_misconception_names_who_has_it(small_class, read):
    assert "Totals are one too high (add_up) 1 student Ada Example (s001)" in read(small_class)


def test_a_priced_class_lists_its_commonest_findings_by_id(priced_result, read):
    [words] = [it for it in priced_result.findings if it.id == "output.words"]
    other = replace(priced_result, id="s005", findings=[replace(words, cost=1, price=1)])
    said = read([Summary.of(priced_result), Summary.of(other)])
    assert "who has it. The wording is the sample's (output) 2 students s004, s005" in said
    assert "The rival rolls two dice (rival) 1 student s004 Finding rival.rolls" in said
    assert "Requirements most often broken" in said
    assert "misconceptions" not in said and "Folded" not in said


def test_each_assignment_has_its_own_figures(small_class, read):
    other = replace(small_class[0], assignment="darts", title="Darts", score=4, max_score=20)
    words = read([*small_class, other])
    assert "Darts Mean 4, median 4, lowest 4, highest 4, out of 20" in words
    assert "Dice Mean 82.5" in words


def test_the_roster_accounts_for_everyone(small_class, read):
    roster = [
        RosterEntry(id="s001", name="Ada Example", state="graded"),
        RosterEntry(id="s009", name="Bo Nobody", state="ambiguous", detail="two of that name"),
    ]
    words = read(small_class, roster=roster)
    assert "1 graded 1 ambiguous Bo Nobody (s009): two of that name" in words


def test_submissions_and_students_are_counted_apart(small_class, read):
    graded, _, held = small_class
    empty = replace(held, id="s007", status="missing")
    absent = replace(empty, id="s008", student=Student(lms="Canvas", absent=True))
    on_paper = replace(absent, id="s009", status="graded", score=50)
    roster = [
        *(RosterEntry(id=it, name="", state="graded") for it in ("s001", "s001", "s009")),
        RosterEntry(id="s007", name="", state="no submission", no_program=True),
        RosterEntry(id="s008", name="", state="no submission"),
    ]
    words = read([graded, empty, absent, on_paper], roster=roster)
    assert "2 submissions: 1 graded, 1 with no program; 1 mark set by hand without one" in words
    assert "3 graded, 1 with no program, 1 no submission (5 students in the export)" in words


def test_similar_pairs_are_leads_and_appear_only_on_request(small_class, read):
    pair = SimilarPair(
        assignment="dice", first="s001", second="s002", first_share=0.9, second_share=0.75
    )
    words = read(small_class, similar=[pair])
    assert "Ada Example (s001) 90% and Zoë Sample (s002) 75%" in words
    assert "a lead for a person to read, never a finding" in words
    assert "No pair stood out" in read(small_class, similar=[])
    assert "Similar" not in read(small_class)


def test_it_states_the_containment_and_its_gaps(small_class, read):
    assert "process limits Gaps in itthe network is open" in read(small_class)


def test_a_class_without_marks_still_has_a_page(small_class, read):
    assert "0 submissions" in read([])
    assert "Mean" not in read(small_class[2:])
