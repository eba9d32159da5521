"""Numerators and denominators, which add up over documents, and the scores that they give."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """Each from 0 to 1."""

    recall: float
    precision: float
    f1: float


@dataclass(frozen=True, slots=True)
class Counts:
    recalled: float = 0
    in_key: float = 0
    correct: float = 0
    in_response: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recalled + other.recalled,
            self.in_key + other.in_key,
            self.correct + other.correct,
            self.in_response + other.in_response,
        )

    def score(self) -> Score:
        recall = ratio(self.recalled, self.in_key)
        precision = ratio(self.correct, self.in_response)
        return Score(recall, precision, ratio(2 * recall * precision, recall + precision))


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
