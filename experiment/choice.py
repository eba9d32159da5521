"""Which way of augmenting is best, by the held-out documents alone."""

from collections.abc import Mapping
from statistics import fmean

from augment.grouping import grouped
from experiment.report import Key

GOALS = ("heldout_they", "heldout_they_beside_plural")
MOST_LOST = {"heldout_he_she": 1, "heldout_plural": 5}
"""In points, against no augmentation."""


def choose_trial(found: Mapping[Key, Mapping[str, float]]) -> str | None:
    """The best at singular they, of those that cost little elsewhere if there are any."""
    values = grouped(
        ((arm, measure), value) for (arm, _), own in found.items() for measure, value in own.items()
    )
    means = {key: fmean(each) for key, each in values.items()}

    def rank(trial: str) -> tuple[bool, float]:
        is_cheap = all(
            means.get((0, measure), 0) - means.get((trial, measure), 0) <= most
            for measure, most in MOST_LOST.items()
        )
        return is_cheap, sum(means.get((trial, measure), 0) for measure in GOALS)

    return max((arm for arm, _ in found if isinstance(arm, str)), key=rank, default=None)
