import pytest

from benchmarks.selfcheck_server import serving
from tests.support import edited
from tests.web.selfcheck.dice import ABSOLUTE, HOSTILE, MISWORDED, RIGHT

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def tab(chromium, request):
    """It fails on a script's error, or on anything that the content policy had to stop."""
    with chromium.new_context(**getattr(request, "param", {})) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda it: "Content Security" in it.text and errors.append(it.text))
        yield page
    assert errors == []


def choose(tab, source, name="dice.py"):
    tab.set_input_files(
        "#file", {"name": name, "mimeType": "text/plain", "buffer": source.encode()}
    )


def check(tab, source=None, name="dice.py"):
    if source:
        choose(tab, source, name)
    with tab.expect_response("**/check"):
        tab.click("#check")
    expect(tab.locator("#check")).to_be_enabled()


def type_in(tab, *keys):
    for key in keys:
        tab.fill("#key", key)
        tab.press("#key", "Enter")


def test_checking_again_shows_what_was_fixed_and_what_is_new(tab, server):
    tab.goto(server.url)
    check(tab, ABSOLUTE)
    expect(tab.locator(".total")).to_have_text("At most 5.5 / 6")
    expect(tab.locator("#changes")).to_be_hidden()
    tab.reload()
    tab.click("#paste summary")
    tab.fill("#code", MISWORDED)
    check(tab)
    changes = ["Fixed double(-2) returned 4, expected -4.", "New The rolls differ."]
    expect(tab.locator("#changes li")).to_have_text(changes)
    drop = """source => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([source], "dropped.py"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    tab.evaluate(drop, RIGHT)
    expect(tab.locator(".well-done")).to_contain_text("Every check here passes")
    with tab.expect_popup() as opened:
        tab.click("text=Marking guide")
    expect(opened.value.locator("main")).to_contain_text("Doubles a negative number")


def test_a_finding_that_a_worse_mistake_hides_is_not_called_fixed(tab, server):
    tab.goto(server.url)
    check(tab, ABSOLUTE)
    with tab.expect_file_chooser() as chooser:
        tab.click("#check-again")
    renamed = edited(RIGHT, "def double(n):\n    return 2 * n\n", "").encode()
    chooser.value.set_files({"name": "dice.py", "mimeType": "text/plain", "buffer": renamed})
    expect(tab.locator("#changes")).to_contain_text("Cannot tell yet double(-2)")


def test_the_model_is_played_alone_and_beside_the_students_program(tab, server):
    tab.goto(server.url)
    tab.click("#play-model")
    type_in(tab, "y", "y", "y")
    expect(tab.locator(".model kbd")).to_have_count(3)
    tab.click("#undo")
    expect(tab.locator(".model kbd")).to_have_count(2)
    roll = tab.locator(".model samp").nth(1).inner_text()
    tab.keyboard.press("Escape")
    choose(tab, MISWORDED)
    tab.click("#play-beside")
    expect(tab.locator(".differing")).to_have_text("No difference on the screen so far.")
    type_in(tab, "y")
    expect(tab.locator(".differs")).to_have_text([roll.replace("get", "got"), roll])
    expect(tab.locator(".differing mark")).to_have_text(["got", "get"])
    tab.select_option("#into", "yours")
    type_in(tab, "n")
    expect(tab.locator(".waits")).to_have_count(1)
    expect(tab.locator(".model kbd")).to_have_count(1)


@pytest.mark.parametrize("tab", [PHONE], indirect=True)
def test_on_a_phone_a_finding_is_played_from_its_example_and_hostile_text_stays_text(tab, server):
    tab.goto(server.url)
    title = tab.title()
    check(tab, edited(RIGHT, '"You get"', repr(HOSTILE * 3)), "<img src=x onerror=alert(1)>.py")
    expect(tab.locator("#report h2").first).to_have_text("<img src=x onerror=alert(1)>.py")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.tap(".play")
    expect(tab.locator(".yours kbd")).to_have_text(["y", "y", "n"])
    expect(tab.locator(".yours .differs")).to_contain_text(HOSTILE)
    tab.tap("#undo")
    type_in(tab, HOSTILE)
    expect(tab.locator(".model kbd")).to_have_text(["y", "y", HOSTILE])
    for control in ("#key", "#again", "#close", ".model .screen"):
        expect(tab.locator(control)).to_be_in_viewport(ratio=1)
    assert tab.title() == title and tab.locator("img, body script").count() == 0


def test_a_refusal_is_shown_and_the_last_report_stays(tab, server, tmp_path):
    tab.goto(server.url)
    tab.click("#check")
    expect(tab.locator("#problem")).to_contain_text("Choose your program first")
    (file := tmp_path / "dice.py").write_text(ABSOLUTE)
    tab.set_input_files("#file", file)
    check(tab)
    file.write_text(f"{RIGHT}# mended\n")
    tab.click("#check")
    expect(tab.locator("#problem")).to_contain_text("choose it again")
    choose(tab, "#" * (2**20 + 1))
    tab.click("#check")
    expect(tab.locator("#problem")).to_contain_text("at most 1 MB")
    tab.click(".play")
    expect(tab.locator(".differs")).to_have_text(["[returns 4]", "[returns -4]"])
    tab.go_back()
    expect(tab.locator("#player")).to_be_hidden()
    expect(tab.locator(".finding")).to_have_count(1)


def test_a_link_from_feedback_survives_the_passphrase_and_opens_its_replay(tab, dice):
    with serving(dice, "--jobs", "1", "--passphrase", "green", "--per-minute", "10") as server:
        tab.goto(f"{server.url}#finding=double.negative")
        for typed in ("red", "Green"):
            tab.fill("#passphrase", typed)
            with tab.expect_navigation():
                tab.press("#passphrase", "Enter")
        expect(tab.locator("#linked")).to_be_visible()
        check(tab, ABSOLUTE)
        expect(tab.locator(".yours .screen")).to_contain_text(">>> double(-2)")
        tab.click("#close")
        check(tab)
        expect(tab.locator("#problem")).to_contain_text("Too many requests")


@pytest.mark.parametrize("tab", [{"java_script_enabled": False}], indirect=True)
def test_checking_needs_no_javascript(tab, server):
    tab.goto(server.url)
    choose(tab, ABSOLUTE)
    tab.click("#check")
    expect(tab.locator(".finding .message")).to_have_text("double(-2) returned 4, expected -4.")


def test_another_site_cannot_send_work(tab, server):
    form = f'<form method="post" action="{server.url}check"><button name="code" value="1">Go'
    tab.set_content(form)
    tab.click("button")
    expect(tab.locator("main")).to_contain_text("came from another site")
