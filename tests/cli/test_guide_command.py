import pytest

from tests.support import CHANGE, fairdeal


def test_the_guide_has_a_teachers_prices_and_figures(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "blackjack"\n[settings]\ndealer_stands = 16\n'
        '[prices]\nprogram.blackjack = 8\nprogram.counts = "off"'
    )
    said = fairdeal("guide", tmp_path / "mine.toml", "--ids").stdout
    assert "either side is dealt Blackjack (costs up to 8) [program.blackjack]" in said
    assert "Stands on exactly 16, and draws on one less (costs 3)" in said
    assert "program.counts" not in said
    assert "whose job is to show something prints its text" in said
    assert "very last act is only pointed out" in said


@pytest.mark.parametrize(
    ("name", "start"), [("a/guide.html", "<!doctype"), ("guide.txt", "go fish")]
)
def test_it_is_written_as_a_page_or_as_text(tmp_path, name, start):
    fairdeal("guide", "go-fish", "--out", tmp_path / name)
    assert (tmp_path / name).read_text().lower().startswith(start)


def test_an_assignment_with_no_prices_has_a_guide_too():
    assert "shared among its checks by weight" in fairdeal("guide", CHANGE).stdout


def test_a_file_of_another_kind_is_not_overwritten(tmp_path):
    (tmp_path / "mine.toml").write_text("kept")
    done = fairdeal("guide", "blackjack", "--out", tmp_path / "mine.toml", status=2)
    assert "should end in .html" in done.stderr
    assert (tmp_path / "mine.toml").read_text() == "kept"
