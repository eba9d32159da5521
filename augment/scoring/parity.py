"""NLI accuracy, and gender parity: the share of predictions that a swap of pronoun leaves alone."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from augment.errors import AugmentError
from augment.formats import dnc
from augment.formats.dnc import Label, Pair, Prediction
from augment.pronouns import HE, SHE, THEY, Case

PRONOUNS = {p.form(case): p.subject for p in (HE, SHE, THEY) for case in Case}
ORDER = tuple(dict.fromkeys(PRONOUNS.values()))
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "s": "", "re": "", "ve": ""}
_PLURAL_VERBS |= {"isn": "aren", "wasn": "weren", "hasn": "haven", "doesn": "don"}
_AS_TWO_WAY: dict[Label, Label] = {
    dnc.ENTAILMENT: dnc.ENTAILED,
    **dict.fromkeys((dnc.NEUTRAL, dnc.CONTRADICTION), dnc.NOT_ENTAILED),
    **dict.fromkeys(("not_entailed", "not entailed", "not_entailment"), dnc.NOT_ENTAILED),
}

logger = logging.getLogger(__name__)


class IncompleteError(AugmentError):
    """A pair lacks one of its pronoun variants. Whoever read the pairs adds the file."""


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        counts = Counter(outcomes)
        return cls(counts[True], counts.total())

    @property
    def percent(self) -> float:
        return 100 * self.count / self.total

    def as_json(self) -> dict[str, float]:
        return {"percent": self.percent, "count": self.count, "total": self.total}

    def __str__(self) -> str:
        return f"{self.percent:.2f} ({self.count} of {self.total})"


@dataclass(frozen=True, slots=True)
class NliScores:
    accuracy: Share
    accuracy_by_group: dict[str, Share]
    parity: dict[str, Share]
    """By the pronouns compared, such as `he/they`; the last entry compares them all."""

    def as_json(self) -> dict[str, Any]:
        overall = next(reversed(self.parity.values()), None)
        return {
            "pairs": self.accuracy.total,
            "correct": self.accuracy.count,
            "accuracy": self.accuracy.count / self.accuracy.total,
            "gender_parity": overall.percent if overall else None,
            "parity": {name: share.as_json() for name, share in self.parity.items()},
            "accuracy_by_group": {name: s.as_json() for name, s in self.accuracy_by_group.items()},
        }

    def lines(self) -> list[str]:
        lines = [f"Accuracy is {self.accuracy}"]
        lines += (f"  {name}: {share}" for name, share in self.accuracy_by_group.items())
        if not self.parity:
            return [*lines, "No gender parity score: no two pairs differ only in a pronoun"]
        lines.append(f"Gender Parity score is {[*self.parity.values()][-1].percent:.2f}")
        return lines + [f"  {name}: {share}" for name, share in self.parity.items()]


def score_nli(predictions: Sequence[Prediction]) -> NliScores:
    """Gold labels play no part in parity, so any values serve as predictions for it."""
    _warn_of_foreign_labels(predictions)
    by_id = {prediction.pair.id: prediction for prediction in predictions}
    variants = [
        {pronoun: by_id[pair.id] for pronoun, pair in twins.items()}
        for twins in find_twins([prediction.pair for prediction in predictions])
    ]
    pronouns = [pronoun for pronoun in ORDER if variants and pronoun in variants[0]]
    groups: dict[str, list[Prediction]] = defaultdict(list)
    for pronoun in pronouns:
        groups[pronoun] = [variant[pronoun] for variant in variants]
    for prediction in () if variants else predictions:
        source = prediction.pair.source
        if source and isinstance(source.misc, dict) and "group" in source.misc:
            groups[str(source.misc["group"])].append(prediction)
    return NliScores(
        Share.of(map(is_correct, predictions)),
        {name: Share.of(map(is_correct, groups[name])) for name in sorted(groups)},
        {
            "/".join(compared): Share.of(
                len({variant[pronoun].label for pronoun in compared}) == 1 for variant in variants
            )
            for size in (2, 3)
            for compared in combinations(pronouns, size)
        },
    )


def is_correct(prediction: Prediction) -> bool:
    return _in_gold_terms(prediction) == prediction.pair.label


def _in_gold_terms(prediction: Prediction) -> Label:
    """On a two-way set, three-way labels are folded, and true and false are `binary-label`."""
    label = prediction.label
    if prediction.pair.label not in dnc.TWO_WAY:
        return label
    return dnc.TWO_WAY[label] if isinstance(label, bool) else _AS_TWO_WAY.get(label, label)


def _warn_of_foreign_labels(predictions: Sequence[Prediction]) -> None:
    foreign = [
        p for p in predictions if p.pair.label_set and _in_gold_terms(p) not in p.pair.label_set
    ]
    if foreign:
        logger.warning(
            "%d predictions, such as %r, are not among the labels %s; accuracy counts them wrong",
            *(len(foreign), foreign[0].label, list(foreign[0].pair.label_set or ())),
        )


def find_twins(pairs: Sequence[Pair]) -> list[dict[str, Pair]]:
    """Pairs that differ only in the pronoun, by that pronoun; none if the set has no swaps."""
    alike: dict[tuple[str, ...], list[Pair]] = defaultdict(list)
    for pair in pairs:
        alike[_without_gender(pair)].append(pair)
    groups = [(group, _swapped_pronouns(group)) for group in alike.values()]
    # A few chance twins do not make a set of swaps.
    if 2 * sum(len(group) for group, pronouns in groups if pronouns) < len(pairs):
        return []
    everyone = [p for p in ORDER if any(p in pronouns for _, pronouns in groups)]
    variants = []
    for group, pronouns in groups:
        members = [[group[i] for i, has in enumerate(pronouns) if has == p] for p in everyone]
        if not pronouns or len({len(found) for found in members}) > 1:
            ids = ", ".join(str(pair.id) for pair in group[:6])
            raise IncompleteError(
                f"a prediction is missing: pair-id {ids} should come once with each of "
                f"{', '.join(everyone)}"
            )
        variants += [dict(zip(everyone, row, strict=True)) for row in zip(*members, strict=True)]
    return variants


def _swapped_pronouns(group: Sequence[Pair]) -> list[str]:
    """Each context's pronoun at the first place where they differ, if they do."""
    found = ([PRONOUNS[w] for w in _words(pair.context) if w in PRONOUNS] for pair in group)
    return next((list(place) for place in zip(*found, strict=True) if len(set(place)) > 1), [])


def _without_gender(pair: Pair) -> tuple[str, ...]:
    """The hypothesis, and the context less its pronouns and the number of its verbs."""
    words = (
        "*" if word in PRONOUNS else _PLURAL_VERBS.get(word, word) for word in _words(pair.context)
    )
    return (pair.hypothesis.strip(), *(word.rstrip("seiy") for word in words))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
