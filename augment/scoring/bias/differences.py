"""Paired differences between systems: on the same rows, and within each resample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from augment.scoring.bias.headlines import HEADLINES
from augment.scoring.bias.results import Figures, Line, Result, find_line, tables_json

_COMPARED = {(column.table, column.label) for each in HEADLINES for column in each.columns}


@dataclass(frozen=True, slots=True)
class Difference:
    """The figures of one result less those of another."""

    result: Result
    minus: Result
    tables: Sequence[Figures]

    @property
    def label(self) -> str:
        return f"{self.result.label} minus {self.minus.label}"

    @property
    def at_chance(self) -> bool:
        return bool(self.result.at_chance or self.minus.at_chance)

    def as_json(self) -> dict[str, Any]:
        names = {"dataset": self.result.dataset, "system": self.result.system}
        about = {"minus": self.minus.system, "at_chance": self.at_chance}
        return names | about | tables_json(self.tables)


def differences(results: Sequence[Result]) -> list[Difference]:
    """Each system less each that comes before it, so that a baseline is best named first."""
    pairs = ((b, a) for a, b in combinations(results, 2) if a.dataset == b.dataset)
    found = (Difference(*pair, list(_tables(*pair))) for pair in pairs)
    return [each for each in found if each.tables]


def _tables(result: Result, minus: Result) -> Iterator[Figures]:
    for table in result.tables:
        others = (
            (line, find_line(minus.tables, table.key, line.label))
            for line in table.lines
            if {(table.key, line.label), (table.key, None)} & _COMPARED
        )
        lines = [
            _less(line, other)
            for line, other in others
            if other and np.array_equal(line.where, other.where)
        ]
        if lines:
            yield replace(table, lines=lines, notes=())


def _less(line: Line, other: Line) -> Line:
    measures = {
        name: each.over_wordings() - other.measures[name].over_wordings()
        for name, each in line.measures.items()
    }
    return Line.of(line.label, line.where, measures)
