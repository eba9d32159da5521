"""NLI accuracy, and gender parity: the share of predictions that a swap of pronoun leaves alone."""

import logging
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from augment.errors import InputError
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

Twins = dict[str, Pair]
"""Pairs that differ only in the pronoun, by that pronoun."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Share:
    outcomes: Mapping[int, bool]
    """By pair id. A set of twins counts under the id of its first member."""

    @property
    def count(self) -> int:
        return sum(self.outcomes.values())

    @property
    def total(self) -> int:
        return len(self.outcomes)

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


def score_nli(predictions: Sequence[Prediction], twins: Sequence[Twins]) -> NliScores:
    """Gold labels play no part in parity, so any values serve as predictions for it."""
    _warn_of_foreign_labels(predictions)
    labels = {each.pair.id: each.label for each in predictions}
    right = {each.pair.id: _in_gold_terms(each) == each.pair.label for each in predictions}
    pronoun_of = {pair.id: pronoun for twin in twins for pronoun, pair in twin.items()}
    groups: dict[str, dict[int, bool]] = defaultdict(dict)
    for pair in (each.pair for each in predictions):
        if group := pronoun_of.get(pair.id) or annotation(pair, "group"):
            groups[group][pair.id] = right[pair.id]
    pronouns = list(twins[0]) if twins else []
    parity = {}
    for compared in (*combinations(pronouns, 2), *combinations(pronouns, 3)):
        members = [[twin[pronoun].id for pronoun in compared] for twin in twins]
        agree = {ids[0]: len({labels[each] for each in ids}) == 1 for ids in members}
        parity["/".join(compared)] = Share(agree)
    return NliScores(Share(right), {name: Share(groups[name]) for name in sorted(groups)}, parity)


def annotation(pair: Pair, key: str) -> str:
    """A value of `misc` in the pair's metadata, or an empty string."""
    misc = pair.source.misc if pair.source else None
    return str(misc.get(key, "")) if isinstance(misc, dict) else ""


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


def find_twins(pairs: Sequence[Pair], path: Path | str = "the pairs") -> list[Twins]:
    """There are none if the set has no swaps. A missing twin is a fault of the file at `path`."""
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
            cause = f"pair-id {ids} should come once with each of {', '.join(everyone)}"
            raise InputError(path, f"a prediction is missing: {cause}")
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
