"""A seeded bootstrap that resamples whole pages or schemas.

A `Measure` holds a quantity as measured, and then as it is in each resample. Arithmetic on
measures pairs the resamples, so a difference or a ratio gets its own interval. That holds between
systems too, since the resamples depend only on the units and the seed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]

PERCENTILES = (2.5, 97.5)


@dataclass(frozen=True, slots=True)
class Figure:
    """A value, which is the mean over wordings, and its 95% interval."""

    value: float
    low: float
    high: float
    coverage: float
    """The share of the answers that it needs which the system gave."""
    wordings: tuple[float, ...]
    """The value with each wording alone."""

    @property
    def spread(self) -> float | None:
        """The highest value that a wording gives, less the lowest."""
        return max(self.wordings) - min(self.wordings) if len(self.wordings) > 1 else None


@dataclass(frozen=True, slots=True, eq=False)
class Measure:
    """A sum pools the coverage of its parts. A difference or a ratio has the lower of the two."""

    draws: Numbers
    """A row for each wording: the quantity as measured, then in each resample."""
    answered: Numbers
    """For each wording, how many of the `asked` rows have an answer."""
    asked: int

    @property
    def coverage(self) -> float:
        return float(self.answered.mean()) / self.asked if self.asked else 1.0

    def __add__(self, other: "Measure") -> "Measure":
        answered = self.answered + other.answered
        return Measure(self.draws + other.draws, answered, self.asked + other.asked)

    def __sub__(self, other: "Measure") -> "Measure":
        return replace(self._less_covered(other), draws=self.draws - other.draws)

    def __truediv__(self, other: "Measure | int") -> "Measure":
        """Undefined, not infinite, where the denominator is 0."""
        if isinstance(other, int):
            return replace(self, draws=self.draws / other)
        quotient = self.draws / np.where(other.draws == 0, np.nan, other.draws)
        return replace(self._less_covered(other), draws=quotient)

    def _less_covered(self, other: "Measure") -> "Measure":
        return other if other.coverage < self.coverage else self

    def with_wording(self, number: int) -> "Measure":
        return Measure(self.draws[[number]], self.answered[[number]], self.asked)

    def over_wordings(self) -> "Measure":
        # Taken about the first wording, so that equal values have exactly that mean.
        mean = self.draws[0] + (self.draws - self.draws[0]).mean(axis=0, keepdims=True)
        return Measure(mean, self.answered.mean(keepdims=True), self.asked)

    def figure(self) -> Figure | None:
        """None for an undefined value. Resamples in which it is undefined are passed over."""
        (draws,) = self.over_wordings().draws
        defined = draws[1:][~np.isnan(draws[1:])]
        if np.isnan(draws[0]) or not defined.size:
            return None
        low, high = np.percentile(defined, PERCENTILES).tolist()
        return Figure(float(draws[0]), low, high, self.coverage, tuple(self.draws[:, 0].tolist()))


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

    def total(
        self, values: NDArray[np.generic], where: Mask, answered: Mask | None = None
    ) -> Measure:
        """The sum of one value a row over the rows chosen, as the mean over orders.

        `values` and `answered` are by wording, order and row, or else by row alone.
        """
        units = self._unit_of_row[where]
        by_unit = [np.bincount(units, each, self.units) for each in _by_wording(values, where)]
        draws = np.einsum("ru,wu->wr", self._times_drawn, np.array(by_unit, dtype=float))
        given = _by_wording(where if answered is None else answered, where)
        return Measure(draws, given.sum(axis=1), len(units))

    def share(
        self, holds: NDArray[np.generic], where: Mask, answered: Mask | None = None
    ) -> Measure:
        return self.total(holds, where, answered) / self.total(where, where)


def _by_wording(values: NDArray[np.generic], where: Mask) -> Numbers:
    means: Numbers = np.array(values[..., where], dtype=float, ndmin=3).mean(axis=1)
    return means
