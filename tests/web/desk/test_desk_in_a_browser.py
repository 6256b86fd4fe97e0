"""The desk as tutors use it."""

import re
from pathlib import Path

import pytest

from harness.results import slug
from tests import courses
from tests.courses import HOSTILE, PEOPLE, marks
from tests.desks import served
from tests.lms_samples import ADA, uploaded_marks, write
from tests.support import CHANGE, RIGHT, ROOT, fairdeal, stored

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow
expect.set_options(timeout=40_000)


class Tutor:
    """A browser of their own, in which any script error or breach of the content policy fails."""

    def __init__(self, chromium, link, width=1300):
        self.tab = chromium.new_context(viewport={"width": width, "height": 800}).new_page()
        self.tab.set_default_timeout(40_000)
        self.errors, self.base = [], link.partition("?")[0]
        self.tab.on("pageerror", self.errors.append)
        self.tab.on("console", lambda it: "Content Security" in it.text and self.errors.append(it))
        self.tab.goto(link)

    def open(self, path):
        self.tab.goto(self.base + path)
        return self.tab

    def work(self, submission):
        return self.open(f"work/{slug(submission, 'parking')}")

    def sees(self, text, where="#status"):
        expect(self.tab.locator(where).first).to_contain_text(text)

    def link_for(self, name):
        self.open("tutors").fill("#add input", name)
        self.tab.dblclick("text=Make a link")
        self.sees(f"{name} has a new link")
        return self.tab.locator("#links input").input_value()


@pytest.fixture
def arrive(chromium):
    tutors = []

    def with_link(link, **options):
        tutors.append(Tutor(chromium, link, **options))
        return tutors[-1]

    yield with_link
    for each in tutors:
        assert each.errors == []
        each.tab.context.close()


@pytest.fixture
def cora(arrive, desk):
    return arrive(desk.link)


def test_the_queue_goes_down_to_zero(cora, out):
    tab = cora.open("queue")
    expect(tab.locator(".candidate h4")).to_have_text(["a.py 50 / 50", "b.py 45.5 / 50"])
    tab.click("text=Choose b.py")
    cora.sees("You chose b.py as the program. The mark is 45.5.")
    with tab.expect_download() as download:
        tab.click("text=↓ essay.pdf")
    assert Path(download.value.path()).read_bytes() == b"%PDF-1.4\n"
    tab.get_by_label("Mark by hand").fill("20,5")
    tab.fill("form[id^=give] [name=reason]", "Marked from the PDF")
    tab.click("button:text-is('Give')")
    cora.sees("The mark is 20.5")
    tab.get_by_label("Days late").fill("1")
    tab.keyboard.press("Enter")
    cora.sees("The queue is empty", "main")
    assert marks(out) == {
        "Ada": 50,
        "Zoë": 43.5,
        "明": 45.5,
        "Omar": None,
        "Łukasz": 45.5,
        "Nia": 20.5,
    }


def test_a_mistake_is_decided_once_with_a_preview_and_an_exception(cora, out):
    tab = cora.open("findings")
    expect(tab.locator(".mistakes tbody strong")).to_have_text(["3", "3"])
    tab.click("text=Shows the plate in capitals")
    cora.sees('print(f"{plate} pays', ".same-code")
    tab.click("button:text-is('Waive')")
    cora.sees(
        "2 submissions would get another mark. 1 would cross the pass mark of 47.", "#preview"
    )
    tab.get_by_label("O'Sample-Test, Zoë").uncheck()
    cora.sees("1 submission would get another mark", "#preview")
    tab.get_by_label("Reason").fill("The sheet was unclear")
    tab.click("text=Apply to everyone ticked")
    cora.sees("You waived show_ticket.capitals for all but 1")
    assert (marks(out)["Łukasz"], marks(out)["Zoë"]) == (47, 48.5)
    tab.click("#status button")
    cora.sees("You undid")
    assert marks(out)["Łukasz"] == 45.5


def test_marking_from_the_keyboard_and_repricing_a_comment_for_everyone(cora, out):
    keys = cora.work("1201").keyboard
    keys.type("m3\n5\n")
    cora.sees("58 / 60", "#total")
    keys.type("jjjcName it better.")
    keys.press("Tab")
    keys.type("1\n")
    cora.sees("57 / 60", "#total")
    keys.type("n")
    cora.sees("Zoë", "h1")
    cora.tab.wait_for_load_state()
    keys.type("f1")
    cora.sees("1: Name it better.", ".remark.tutor")
    cora.open("findings").click("text=Name it better.")
    cora.tab.get_by_label("New price").fill("2.5")
    cora.tab.get_by_label("Reason").fill("Agreed at the meeting")
    keys.press("Enter")
    cora.sees("You priced comment-3 at 2.5 for all")
    assert (marks(out)["Ada"], marks(out)["Zoë"]) == (55.5, 46)


def test_a_mark_typed_ahead_is_not_given_to_the_student_who_is_being_left(cora, out):
    tab, delayed = cora.work("1201"), []
    tab.route("**/next?*", lambda route: delayed.append(route))
    with tab.expect_request("**/next?*"):
        tab.keyboard.type("m3\n5\nn")
    tab.keyboard.type("m1\n1\n")
    tab.wait_for_timeout(500)  # long enough for a save, if one were made
    delayed[0].continue_()
    cora.sees("Zoë", "h1")
    assert marks(out)["Ada"] == 58
    tab.wait_for_load_state()
    tab.keyboard.type("m2\n")
    cora.sees("You gave 2 for Names")


def test_two_tutors_on_one_submission_lose_nothing(cora, arrive, out):
    tess = arrive(cora.link_for("Tess"))
    ours, theirs = cora.work("1201"), tess.work("1201")
    theirs.keyboard.type("cHalf a thought")
    ours.keyboard.type("m4\n")
    cora.sees("You gave 4 for Names")
    theirs.get_by_label("Names").fill("1")
    theirs.keyboard.press("Enter")
    tess.sees("Not saved. Since this page was opened, Cora gave 4 for Names.", ".problem")
    theirs.keyboard.type("6\n")
    tess.sees(
        "You gave 6 for layout. The mark is 60. Something else on this page is still not saved."
    )
    expect(theirs.get_by_label("Names")).to_have_value("1")
    expect(theirs.get_by_label("Comment", exact=True)).to_have_value("Half a thought")
    theirs.click("text=Save mine anyway")
    tess.sees("57 / 60", "#total")
    expect(cora.open("log").locator(".events li")).to_contain_text(
        ["Tess gave 1 for Names", "Tess gave 6 for layout", "Cora gave 4 for Names"]
    )


def test_a_save_that_does_not_arrive_says_so_and_can_be_sent_again(cora, out):
    tab = cora.work("1201")
    tab.context.set_offline(True)
    tab.keyboard.type("a-2")
    tab.keyboard.press("Tab")
    tab.keyboard.type("Wrong file name\n")
    cora.sees("Not saved. The desk cannot be reached.")
    tab.context.set_offline(False)
    tab.click("text=Try again")
    cora.sees("The mark is 48.")


def test_an_edited_copy_is_graded_and_all_text_stays_text(cora, out):
    tab = cora.work("1202")
    tab.keyboard.type(f"c{HOSTILE}\n")
    cora.sees(HOSTILE, ".remark.tutor")
    tab.keyboard.type("e")
    editor = tab.get_by_label("The copy")
    assert editor.input_value() == courses.WORK[courses.ZOE].decode()
    editor.fill(editor.input_value().replace("{plate}", "{plate.upper()}"))
    tab.get_by_label("The edit costs").fill("0.5")
    tab.get_by_label("Reason").fill(HOSTILE)
    tab.click("text=Grade the copy")
    cora.sees("49.5 / 60", "#total")
    for view in ("", "/report", "/files", "/history"):
        cora.open(f"work/{slug('1202', 'parking')}{view}")
        cora.sees(HOSTILE, "main")
        assert (tab.locator("main img, main script").count(), tab.title() == "1") == (0, False)


def test_sharing_releasing_and_releasing_an_appeal(cora, arrive, out):
    tess = arrive(cora.link_for("Tess"))
    cora.tab.locator("#evenly").get_by_label("Cora").check()
    cora.tab.click("text=Share evenly")
    cora.sees("0 of 2", "tbody tr:nth-child(2)")
    tess.open("").click("text=2 of your 2 left")
    tess.sees("In the share of Tess", "header")
    cora.work("1201").keyboard.type("m4\n4\n")
    cora.sees("58 / 60", "#total")
    row = cora.open("tutors").locator("tbody tr").first.locator("td")
    expect(row).to_have_text(["1 of 3", "58", "4 (1)", "4 (1)"])
    cora.open("release").click("text=Release all")
    cora.sees("Release 1 holds 3 submissions")
    cora.work("1201").click(".criterion button:text-is('6')")
    cora.sees("60 / 60", "#total")
    tab = cora.open("release")
    cora.sees("Example, Ada (1201) 58 → 60", ".shifts")
    tab.click("text=Release only the 1 changed")
    cora.sees("Release 2")
    with tab.expect_download() as download:
        tab.locator("text=↓ gradebook.csv").first.click()
    assert uploaded_marks("Canvas", Path(download.value.path()).read_bytes(), PEOPLE) == {
        ADA: "60.00"
    }


def test_no_page_scrolls_sideways_on_a_phone_and_names_are_found_without_accents(arrive, desk):
    phone = arrive(desk.link, width=360)
    phone.open("students").get_by_label("Find").fill("lukasz")
    phone.tab.keyboard.press("Enter")
    expect(phone.tab.locator("tbody a")).to_have_text(["Invented, Łukasz (1205)"])
    work = f"work/{slug('1202', 'parking')}"
    pages = ["", "queue", "findings", f"finding?assignment=parking&id={courses.CAPITALS}", "tutors"]
    pages += ["release", "log", work, *(f"{work}/{it}" for it in ("files", "edit", "report"))]
    is_wide = "document.documentElement.scrollWidth > innerWidth"
    assert [it for it in pages if phone.open(it).evaluate(is_wide)] == []


def test_a_doubtful_name_is_settled_and_a_similar_pair_is_compared(arrive, tmp_path):
    pytest.importorskip("copydetect", reason="the similar extra is not installed")
    program = (ROOT / "reference/blackjack.py").read_bytes()
    copy = re.sub(rb"\bhand\b", b"cards", program)
    write(tmp_path / "class", {"Kim Sample/a.py": RIGHT + program, "lee/a.py": RIGHT + copy})
    (tmp_path / "list.csv").write_text("ID,Name,Mark\n1,Kim Sample,\n2,Kim Sample,\n3,lee,\n")
    out = tmp_path / "out"
    options = ["--assignment", CHANGE, "--gradebook", tmp_path / "list.csv", "--similar"]
    fairdeal(tmp_path / "class", "--out", out, *options)
    with served(out) as desk:
        cora = arrive(desk.link)
        cora.open("queue").get_by_label("It is the work of").select_option("2")
        cora.tab.click("text=Say so")
        cora.sees("You said that this is the work of 2")
        cora.open("similar").click("text=Side by side")
        cora.tab.locator("[data-match]").first.click()
        expect(cora.tab.locator(".line.current")).to_have_count(2)
    mark = f"{stored(out)['Kim Sample']['score']:.2f}"
    assert (out / "gradebook.csv").read_text().splitlines()[1:3] == [
        "1,Kim Sample,",
        f"2,Kim Sample,{mark}",
    ]
