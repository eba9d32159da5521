"""Seeded draws, and a split that is exact in every group and keeps each page on one side."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

SOLVER_NODES = 2_000

Counts = tuple[int, ...]


def draw(seed: int, purpose: str, name: str) -> int:
    """A random number that depends on these alone, and so never on other rows or their order."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}/{name}".encode()).digest()[:7])


def join_pages(marks: Iterable[Sequence[str]]) -> list[str]:
    """One name for all rows that share a non-empty mark, directly or through other rows."""
    rows = [[mark for mark in row if mark] for row in marks]
    parents: dict[str, str] = {}

    def root(mark: str) -> str:
        while (parent := parents.setdefault(mark, mark)) != mark:
            parents[mark] = parents[parent]
            mark = parents[mark]
        return mark

    for row in rows:
        roots = set(map(root, row))
        parents.update(dict.fromkeys(roots, min(roots)))
    return [root(row[0]) for row in rows]


def held_out_sizes(groups: Iterable[str], share: float) -> dict[str, int]:
    """Each group's share, rounded, with a row on each side if the group has two."""
    return {
        group: min(max(round(size * share), 1), size - 1)
        for group, size in sorted(Counter(groups).items())
    }


def choose_test_pages(
    pages: Sequence[str], groups: Sequence[str], sizes: Mapping[str, int], seed: int
) -> set[str]:
    """Pages whose rows add up to `sizes` in every group, or as nearly as whole pages can."""
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for page, group in zip(pages, groups, strict=True):
        rows[page][group] += 1
    order = sorted(rows, key=lambda page: draw(seed, "split", page))
    counts = {page: tuple(rows[page][group] for group in sizes) for page in order}
    chosen, room = set(), tuple(sizes.values())
    for page, taken in counts.items():
        left = tuple(free - used for free, used in zip(room, taken, strict=True))
        if min(left) >= 0:
            chosen.add(page)
            room = left
    return _exchange(counts, chosen, room) if any(room) else chosen


def _exchange(counts: Mapping[str, Counts], chosen: set[str], room: Counts) -> set[str]:
    """Fill the room that is left by moving as few pages as possible: an integer program.

    Pages with the same counts on the same side are interchangeable, so each kind is one variable.
    """
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp

    kinds: defaultdict[Counts, list[str]] = defaultdict(list)
    for page, taken in counts.items():
        kinds[tuple(-n for n in taken) if page in chosen else taken].append(page)
    misses = np.eye(len(room))
    costs = np.array([1] * len(kinds) + [len(counts) + 1] * 2 * len(room))
    solution = milp(
        costs,
        constraints=LinearConstraint(
            np.hstack([np.array(list(kinds)).T, misses, -misses]), room, room
        ),
        integrality=np.ones_like(costs),
        bounds=Bounds(0, [*map(len, kinds.values()), *[np.inf] * 2 * len(room)]),
        options={"node_limit": SOLVER_NODES, "mip_rel_gap": 0},
    )
    if solution.x is None:
        return chosen
    moves = zip(kinds.values(), solution.x, strict=False)
    return chosen ^ {page for pages, count in moves for page in pages[: round(count)]}
