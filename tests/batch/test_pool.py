"""The workers that grade a class."""

from harness.batch.pool import in_parallel
from tests.support import conditions


def test_a_worker_that_dies_costs_only_its_own_task():
    done = dict(in_parallel(_Fatal(), range(9), conditions(), jobs=2))
    assert done == {number: None if number == 3 else str(number) for number in range(9)}


class _Fatal:
    def __reduce__(self):  # the tests are not a package that a worker could import
        return eval, ("lambda _, n: __import__('os')._exit(1) if n == 3 else str(n)",)
