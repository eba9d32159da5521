"""Whom to rewrite, and into which pronouns."""

import math
import re
from dataclasses import dataclass, field
from random import Random

from augment.errors import AugmentError
from augment.models.loading import ModelOptions
from augment.pronouns import THEY, PronounSet, Target, read_target

Mix = tuple[tuple[Target, float], ...]
"""Pronoun sets with their weights."""


@dataclass(frozen=True, slots=True)
class CorpusOptions:
    to: Mix = ((THEY, 1.0),)
    fraction: float = 1.0
    seed: int = 0
    keep_original: bool = False
    neutral_nouns: bool = False
    models: ModelOptions = field(default_factory=ModelOptions)
    merge_people: bool = False
    """Whether to change a row of several texts even where its label may not survive."""

    def __post_init__(self) -> None:
        if not 0 <= self.fraction <= 1:
            raise AugmentError(f"the fraction must be from 0 to 1, not {self.fraction}")

    def draw(self, *key: object) -> Target | None:
        """The new pronouns of whatever the key stands for, or None to leave it.

        Each key has a draw of its own, so order and batches change nothing, and a larger
        fraction only adds to the choice.
        """
        random = Random(ascii((self.seed, *key)))
        if random.random() >= self.fraction:
            return None
        sets, weights = zip(*self.to, strict=True)
        chosen: Target = random.choices(sets, weights)[0]
        return chosen


def read_mix(text: str, *, reflexive: str | None = None) -> Mix:
    """One set, or several as in `they:3,xe:1`. In a mix, `reflexive` is only for they."""
    items = [re.split("[:=]", item, maxsplit=1) for item in text.split(",")]
    sets = [read_target(name) for name, *_ in items]
    weights = [_weight(weight[0]) if weight else 1.0 for _, *weight in items]
    if not 0 < sum(weights) < math.inf:
        raise AugmentError(f"the weights in {text!r} must add up to more than 0")
    sets = [
        read_target(name, reflexive=reflexive) if len(sets) == 1 or _is_they(to) else to
        for (name, *_), to in zip(items, sets, strict=True)
    ]
    return tuple(zip(sets, weights, strict=True))


def _is_they(to: Target) -> bool:
    return isinstance(to, PronounSet) and to.subject == THEY.subject


def _weight(text: str) -> float:
    if not re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)%?\s*", text):
        raise AugmentError(f"{text!r} is not a weight; write a mix like they:0.8,xe:0.2")
    return float(text.strip().removesuffix("%"))
