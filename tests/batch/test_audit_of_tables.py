"""What the audit leaves out, and what it warns of, in an assignment made of tables."""

import pytest

from harness.batch.audit import programs_for
from harness.judge import spec as specs
from tests.support import fairdeal

MODEL = """
def double(number):
    return number * 2

if __name__ == "__main__":
    print("Twice that is", double(int(input())))
"""
EXAMPLE = """[[example]]
item = "double"
title = "Doubles"
costs = 2
code = "double(4); double(7)"
"""
RUN = '[[run]]\nitem = "program"\ntitle = "{}"\ncosts = {}\nkeys = ["4"]\n'


def written(folder, rest):
    (folder / "reference.py").write_text(MODEL)
    (folder / "rubric.toml").write_text(f'name = "a"\nreference = "reference.py"\n{rest}')
    return str(folder)


@pytest.mark.parametrize(
    ("rest", "mutated"),
    [
        (f"marks.double = 2\n{EXAMPLE}", {None, "double"}),
        (
            f"marks = {{double = 2, program = 8}}\n{EXAMPLE}{RUN.format('Shows it', 8)}",
            {None, "double", ""},
        ),
    ],
)
def test_the_main_guard_is_mutated_only_where_a_run_marks_it(tmp_path, rest, mutated):
    spec = specs.named(written(tmp_path, rest))
    assert {it.function for it in programs_for(spec, None, 0)} == mutated


@pytest.mark.slow
@pytest.mark.parametrize("is_priced_apart", [False, True])
def test_it_warns_where_one_other_word_costs_over_a_quarter(tmp_path, is_priced_apart):
    rest = "marks.program = 8\n" + RUN.format("Shows it", 7)
    rest += ("only = ['[0-9]+']\n" + RUN.format("Words it", 1)) * is_priced_apart
    done = fairdeal("audit", written(tmp_path, rest), "--sample", "1", "--jobs", "1")
    assert ("another word beside it loses" in done.stdout + done.stderr) != is_priced_apart
