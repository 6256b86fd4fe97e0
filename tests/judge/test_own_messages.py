"""With `only` and free messages, a refusal may say anything, but not nothing, and no answer."""

import pytest

from tests.support import charged, edited, explanations, graded

MODEL = """
size = int(input("Chest: "))
if size > 130:
    print("No such size")
else:
    print("L" if size > 100 else "M")
"""
RUBRIC = """
name = "sizes"
reference = "reference.py"
marks = {p = 10}
run = [
  {title = "fits", costs = 6, keys = [90]},
  {title = "refuses", costs = 2, keys = [200], only = ['^[LM]$'], extra_lines = "messages"},
]
"""
REFUSAL = 'print("No such size")'


def marked(folder, instead):
    (folder / "reference.py").write_text(MODEL)
    (folder / "rubric.toml").write_text(RUBRIC)
    return graded(folder, edited(MODEL, REFUSAL, instead))


@pytest.mark.parametrize(
    "instead", ['print("Too big:\\n130 at most")', 'import sys; print("No", file=sys.stderr)']
)
def test_any_words_will_do(tmp_path, instead):
    assert charged(marked(tmp_path, instead)) == {}


@pytest.mark.parametrize(
    ("instead", "message"),
    [
        ("print()", "there is no message"),
        ('print("L")', '"L" should not be shown'),
        (f'{REFUSAL}; print("L")', '"L" should not be shown'),
        ("1 / 0", "crashed with ZeroDivisionError"),
    ],
)
def test_silence_an_answer_or_a_crash_will_not(tmp_path, instead, message):
    result = marked(tmp_path, instead)
    assert charged(result) == {"p.refuses": 2}
    assert message in explanations(result)[0].message
