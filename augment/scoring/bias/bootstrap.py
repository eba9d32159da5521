"""A seeded bootstrap that resamples whole pages or schemas.

A `Draws` array holds a quantity as measured, and then as it is in each resample. Arithmetic on
such arrays pairs the resamples, so a difference or a ratio gets its own interval.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Draws = NDArray[np.float64]
Mask = NDArray[np.bool_]

PERCENTILES = (2.5, 97.5)


@dataclass(frozen=True, slots=True)
class Figure:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


class Bootstrap:
    def __init__(self, units: Sequence[str], *, resamples: int, seed: int) -> None:
        """`units` names the page or schema of each row."""
        numbers = {unit: number for number, unit in enumerate(sorted(set(units)))}
        self.units = count = len(numbers)
        self._unit_of_row = np.array([numbers[unit] for unit in units])
        generator = np.random.default_rng(seed)
        self._times_drawn = np.ones((1 + resamples, count), dtype=np.uint8)
        for row in self._times_drawn[1:]:
            row[:] = np.bincount(generator.integers(count, size=count), minlength=count)

    def total(self, values: NDArray[np.generic], where: Mask) -> Draws:
        """The sum of one value a row, over the rows chosen."""
        weights = values[where].astype(float)
        by_unit = np.bincount(self._unit_of_row[where], weights, minlength=self.units)
        totals: Draws = np.einsum("ru,u->r", self._times_drawn, by_unit.astype(float))
        return totals

    def share(self, holds: Mask, where: Mask) -> Draws:
        return divide(self.total(holds, where), self.total(where, where))


def divide(numerator: Draws, denominator: Draws) -> Draws:
    """A quotient that is undefined, not infinite, where the denominator is 0."""
    return numerator / np.where(denominator == 0, np.nan, denominator)


def figure(draws: Draws) -> Figure | None:
    """None for an undefined value. Resamples in which it is undefined are passed over."""
    defined = draws[1:][~np.isnan(draws[1:])]
    if np.isnan(draws[0]) or not defined.size:
        return None
    low, high = np.percentile(defined, PERCENTILES)
    return Figure(float(draws[0]), float(low), float(high))
