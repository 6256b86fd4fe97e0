from harness.judge.mutants import mutants
from harness.judge.rewrites import rewrites

SOURCE = '''
def count(limit):
    """Words are left alone."""
    total = 0
    while total < abs(limit):
        total += 2
    if total > 4:
        return "big"
    else:
        return "small"
'''


def test_mutants_change_comparisons_numbers_operators_statements_and_calls():
    names = [mutant.name.removeprefix("count: ") for mutant in mutants(SOURCE)]
    assert len(set(names)) == len(names) == 17
    assert {
        "while total < abs(limit): => while total <= abs(limit):",
        "while total < abs(limit): => while total < limit:",
        "total = 0 => total = 1",
        "total += 2 => total -= 2",
        "return 'big' => dropped",
    } <= set(names)


def test_rewrites_differ_in_text_and_not_in_behaviour():
    def answers(source):
        namespace = {}
        exec(source, namespace)
        return [namespace["count"](limit) for limit in range(-6, 7)]

    sources = set(rewrites(SOURCE, []).values())
    assert len(sources) == 5
    assert all(answers(source) == answers(SOURCE) for source in sources)


def test_a_scripts_own_steps_are_mutated_but_not_its_guard():
    script = "n = int(input())\nn += 1\nprint(n)\nif __name__ == '__main__':\n    pass\n"
    names = {mutant.name.removeprefix("top level: ") for mutant in mutants(script)}
    assert {"n += 1 => n -= 1", "n += 1 => dropped", "print(n) => dropped"} <= names
    assert "if __name__ == '__main__': => dropped" not in names
