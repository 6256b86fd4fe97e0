"""Pairs of programs that share much of their own code: a lead for staff, never a finding.

copydetect reduces a program to its tokens, with every name and string made alike, and hashes each
stretch of them. The hashes are compared through an index, so that no pair is examined on its own.
"""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from importlib.util import find_spec
from typing import TYPE_CHECKING

from harness.errors import UsageError
from harness.results import IdenticalGroup, Result, SimilarPair

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Hashes = NDArray[np.int64]

STRETCH_LENGTH = 25  # characters of reduced code: two or three lines
LEAST_SHARE = 0.5  # of either program's own hashes
LEAST_SHARED = 150  # about fifteen lines; stubs are alike by chance
COMMON_SHARE = 0.25  # a stretch that more of the class has than this is nobody's own
COMMON_FLOOR = 5  # but in a small class, this many may still be copies of one another
CLOSEST = 5  # pairs for each program, so that one ring of copies cannot bury the rest
NEARLY_ALL = 0.8  # of the hashes of both, for two programs to be in one group
_MODELS_TRIED = 20
_LONGEST_SOURCE = 100_000


def require_library() -> None:
    if find_spec("copydetect") is None:
        raise UsageError(
            "--similar needs the copydetect library. Install it with "
            "pip install '/path/to/fairdeal[similar]', giving the path of Fairdeal's checkout."
        )


def likenesses(
    results: Iterable[Result], discounted: Sequence[str]
) -> tuple[list[SimilarPair], list[IdenticalGroup]]:
    """The similar pairs, and the groups of near copies.

    The closest pairs first. Code in `discounted` counts neither for a pair nor against it.
    """
    require_library()
    import numpy as np

    given = _hashes(discounted)
    classes: defaultdict[str, dict[str, Hashes]] = defaultdict(dict)
    for result in results:
        own = np.setdiff1d(_hashes(result.sources.values()), given, assume_unique=True)
        classes[result.assignment][result.id] = own
    pairs = {pair for name, programs in classes.items() for pair in _pairs(name, programs)}
    groups = [group for name, programs in classes.items() for group in _groups(name, programs)]
    return sorted(
        pairs, key=lambda p: (-max(p.first_share, p.second_share), p.assignment, p.first, p.second)
    ), groups


def _most_with_own_code(programs: Sized) -> float:
    """How many programs may share some code before it counts as common."""
    return max(COMMON_FLOOR, COMMON_SHARE * len(programs))


def _groups(assignment: str, programs: "dict[str, Hashes]") -> Iterator[IdenticalGroup]:
    """The groups of programs that are nearly the same.

    Copies so many that their code counts as common, and so no pair of them is listed.
    """
    import numpy as np

    most = _most_with_own_code(programs)
    hashes, holders = np.unique(np.concatenate(list(programs.values())), return_counts=True)
    common_share = {
        name: float(np.mean(holders[np.searchsorted(hashes, own)] > most))
        for name, own in sorted(programs.items())
        if len(own) >= LEAST_SHARED
    }
    left = [name for name, share in common_share.items() if share >= NEARLY_ALL]
    for model in sorted(left, key=lambda name: -common_share[name])[:_MODELS_TRIED]:
        alike = [
            name
            for name in left
            if len(np.intersect1d(programs[name], programs[model], assume_unique=True))
            >= NEARLY_ALL * max(len(programs[name]), len(programs[model]))
        ]
        if model in left and len(alike) > most:
            left = [name for name in left if name not in alike]
            yield IdenticalGroup(assignment=assignment, submissions=alike)


def _hashes(sources: Iterable[str]) -> "Hashes":
    """The sorted hashes of every stretch of a program's reduced code."""
    import numpy as np
    from copydetect.utils import filter_code, hashed_kgrams

    found = [np.empty(0, np.int64)]
    budget = _LONGEST_SOURCE
    for source in sources:
        code, _ = filter_code(_in_standard_layout(source[:budget]), "", language="python")
        budget = max(0, budget - len(source))
        # Docstrings and the pieces of a string are as easy to change as names.
        code = re.sub(r'[S"]*"[S"]*|S+', lambda m: '"' if '"' in m[0] else "", code)
        # Every hash is kept. Winnowing would choose by hash, which differs between processes.
        found.append(hashed_kgrams(code, STRETCH_LENGTH).astype(np.int64))
    return np.unique(np.concatenate(found))


def _in_standard_layout(source: str) -> str:
    """Undo spare brackets, split strings and the like, where the code parses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source


def _pairs(assignment: str, programs: "dict[str, Hashes]") -> Iterator[SimilarPair]:
    """Each program's closest pairs.

    The index is every hash in order, beside the number of the program that has it.
    """
    import numpy as np

    ids = sorted(programs)
    hashes = np.concatenate([programs[each] for each in ids])
    owners = np.repeat(np.arange(len(ids), dtype=np.int32), [len(programs[each]) for each in ids])
    owners = owners[np.argsort(hashes)]
    hashes.sort()
    most = _most_with_own_code(ids)

    def holders(each: str) -> "tuple[Hashes, Hashes]":
        """Where each of a program's uncommon hashes starts in the index, and how many have it."""
        starts = np.searchsorted(hashes, programs[each], "left")
        counts = np.searchsorted(hashes, programs[each], "right") - starts
        return starts[counts <= most], counts[counts <= most]

    sizes = np.array([max(1, len(holders(each)[0])) for each in ids])
    for one, each in enumerate(ids):
        starts, counts = holders(each)
        places = np.repeat(starts - (counts.cumsum() - counts), counts) + np.arange(counts.sum())
        shared = np.bincount(owners[places], minlength=len(ids))
        shared[one] = 0
        shares = np.where(shared >= LEAST_SHARED, shared / np.minimum(sizes, sizes[one]), 0)
        for other in np.argsort(-shares, kind="stable")[:CLOSEST].tolist():
            if shares[other] >= LEAST_SHARE:
                first, second = sorted((one, other))
                yield SimilarPair(
                    assignment=assignment,
                    first=ids[first],
                    second=ids[second],
                    first_share=round(float(shared[other] / sizes[first]), 3),
                    second_share=round(float(shared[other] / sizes[second]), 3),
                )
