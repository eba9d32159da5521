"""The one-to-one pairing with the largest total."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix

LARGEST_DENSE_MATRIX = 1_000_000
WEIGHT_SCALE = 2**32

Cell = tuple[int, int]


def best_pairs(weights: Mapping[Cell, float], rows: int, columns: int) -> list[Cell]:
    """The cells to take, at most one in each row and column. Absent cells are never taken."""
    solve = _solve_dense if rows * columns <= LARGEST_DENSE_MATRIX else _solve_sparse
    chosen_rows, chosen_columns = solve(weights, rows, columns)
    chosen = zip(chosen_rows.tolist(), chosen_columns.tolist(), strict=True)
    return [cell for cell in chosen if cell in weights]


def _solve_dense(weights: Mapping[Cell, float], rows: int, columns: int) -> Any:
    matrix = np.zeros((rows, columns))
    for cell, weight in weights.items():
        matrix[cell] = weight
    return linear_sum_assignment(matrix, maximize=True)


def _solve_sparse(weights: Mapping[Cell, float], rows: int, columns: int) -> Any:
    """This solver must match every row, so each gets a spare column that adds nothing."""
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    cells = {(row, columns + row): 0.0 for row in range(rows)} | dict(weights)
    # It takes a weight of 0 for an absent cell. Whole numbers keep it from circling on rounding.
    values = [1 + round(weight * WEIGHT_SCALE) for weight in cells.values()]
    in_rows, in_columns = np.array(list(cells)).T
    matrix = csr_matrix((np.array(values, dtype=np.float64), (in_rows, in_columns)))
    return min_weight_full_bipartite_matching(matrix, maximize=True)


def best_total(weights: Mapping[Cell, float]) -> float:
    """The total of the best pairs. Solving each connected group alone keeps the matrices small."""
    total = 0.0
    for group in _connected_groups(weights):
        if len(group) <= 2:  # they share a row or a column
            total += max(weights[group[0]], weights[group[-1]])
            continue
        rows: dict[int, int] = {}
        columns: dict[int, int] = {}
        compact = {}
        for row, column in group:
            cell = rows.setdefault(row, len(rows)), columns.setdefault(column, len(columns))
            compact[cell] = weights[row, column]
        if len(rows) == 1 or len(columns) == 1:
            total += max(compact.values())
        else:
            total += sum(compact[cell] for cell in best_pairs(compact, len(rows), len(columns)))
    return total


def _connected_groups(cells: Mapping[Cell, float]) -> list[list[Cell]]:
    by_row: dict[int, list[Cell]] = {}
    rows_by_column: dict[int, list[int]] = {}
    for cell in cells:
        by_row.setdefault(cell[0], []).append(cell)
        rows_by_column.setdefault(cell[1], []).append(cell[0])
    groups = []
    while by_row:
        _, group = by_row.popitem()
        for _, column in group:
            for row in rows_by_column.pop(column, ()):
                group += by_row.pop(row, ())
        groups.append(group)
    return groups
