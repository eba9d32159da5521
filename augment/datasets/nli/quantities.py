"""Numerical reasoning: labels computed from two relations and two numbers."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from augment.formats.dnc import CONTRADICTION, ENTAILMENT, NEUTRAL


class Relation(StrEnum):
    MORE = "more than"
    EXACTLY = "exactly"
    LESS = "less than"

    @property
    def prefix(self) -> str:
        """The words before the number. As in the published sets, a bare number is exact."""
        return "" if self is Relation.EXACTLY else f"{self.value} "


@dataclass(frozen=True, slots=True)
class Quantity:
    relation: Relation
    number: int

    def bounds(self, *, integers: bool) -> tuple[float, float]:
        """The least and the greatest value that fit.

        Between whole numbers, halves tell all that the reals can.
        """
        step = 1 if integers else 0.5
        if self.relation is Relation.MORE:
            return self.number + step, math.inf
        if self.relation is Relation.LESS:
            return -math.inf, self.number - step
        return self.number, self.number


def infer(premise: Quantity, hypothesis: Quantity, *, integers: bool = False) -> str:
    """Entailment if all values that fit the premise fit the hypothesis; contradiction if none."""
    low, high = premise.bounds(integers=integers)
    least, most = hypothesis.bounds(integers=integers)
    if least <= low and high <= most:
        return ENTAILMENT
    return CONTRADICTION if high < least or most < low else NEUTRAL


def agreed_label(premise: Quantity, hypothesis: Quantity) -> str | None:
    """The label, unless it depends on whether the things counted come in fractions."""
    label = infer(premise, hypothesis)
    return label if label == infer(premise, hypothesis, integers=True) else None


@dataclass(frozen=True, slots=True)
class Cell:
    """Two relations, and the side of the premise's number on which the hypothesis's lies."""

    premise: Relation
    hypothesis: Relation
    side: int
    """-1 below, 0 the same, 1 above."""
    gap: int
    """The least distance between the numbers at which integers and reals agree."""
    label: str

    def premise_numbers(self, numbers: range) -> range:
        """Those strictly inside the range that leave room for the hypothesis's number."""
        below, above = (max(1, self.gap if self.side == side else 0) for side in (-1, 1))
        return range(numbers.start + below, numbers.stop - above)

    def hypothesis_numbers(self, premise: int, numbers: range) -> range:
        if self.side < 0:
            return range(numbers.start, premise - self.gap + 1)
        return range(premise + self.gap, numbers.stop if self.side else premise + 1)


def cells() -> list[Cell]:
    """The published sets' 22 cells: none repeats the premise, or has two bare numbers."""
    found = []
    for first, second, side in product(Relation, Relation, (-1, 0, 1)):
        if first is second and (side == 0 or first is Relation.EXACTLY):
            continue
        for gap in (1, 2):
            if label := agreed_label(Quantity(first, 0), Quantity(second, side * gap)):
                found.append(Cell(first, second, side, gap * abs(side), label))
                break
    return found
