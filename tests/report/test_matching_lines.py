from harness.report.matching_lines import matching_lines


def test_lines_match_through_renaming_comments_and_moving_but_not_singly():
    ours = "x = 1\ndef f(a):\n    b = a + 'x'\n\n    return b\nprint(x)"
    theirs = 'def g(n):  # mine\n    # add\n    m = n + "y"\n    return m\ny = 1'
    assert matching_lines(ours, theirs) == {2: 1, 3: 3, 5: 4}
