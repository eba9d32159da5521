"""A decision, with how far it can be trusted."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value")

# Rough shares of decisions that are right, by the kind of evidence behind them.
CERTAIN = 1.0
LIKELY = 0.98
PROBABLE = 0.9
DOUBTFUL = 0.7


@dataclass(frozen=True, slots=True)
class Estimate(Generic[Value]):
    value: Value
    confidence: float = CERTAIN
