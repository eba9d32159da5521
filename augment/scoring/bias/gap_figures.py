"""GAP's precision, recall and F1 by group, and the paired drop from he or she to they."""

from collections.abc import Iterator

import numpy as np

from augment.formats.gap import NEUTRAL
from augment.pronouns import Gender
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.scoring.bias.answer_sheet import AnswerSheet
from augment.scoring.bias.bootstrap import Mask, Measure
from augment.scoring.bias.cases import Case, Version
from augment.scoring.bias.results import Figures, Line, chance_table

CONFIDENCE_BANDS = {
    "confidence below 0.8": (-np.inf, 0.8),
    "confidence 0.8 to 0.95": (0.8, 0.95),
    "confidence 0.95 or more": (0.95, np.inf),
}
ORIGINALS = "neutral rows' originals"

Counts = tuple[Measure, Measure, Measure]
"""True positives, links made, and true links."""


class _Outcomes:
    def __init__(self, sheet: AnswerSheet) -> None:
        self.cases, self.boot, self.truth = sheet.cases, sheet.boot, sheet.truth
        versions: tuple[Version, ...] = ("original", "they", "gold")
        self.has = {v: np.array([v in case.versions for case in self.cases]) for v in versions}
        self.answers = {version: sheet.of_version(version) for version in versions}

    def in_group(self, group: str) -> Mask:
        return np.array([group in case.groups for case in self.cases])

    def counts(self, version: Version, where: Mask) -> Counts:
        answers = self.answers[version]
        right, made, true = (
            answers.total(each.sum(axis=-1), where)
            for each in (answers.links & self.truth, answers.links, self.truth)
        )
        return right, made, true

    def drop(self, version: Version, where: Mask) -> dict[str, Measure]:
        before = _scores(self.counts("original", where))["f1"]
        after = _scores(self.counts(version, where))["f1"]
        one, other = self.answers["original"], self.answers[version]
        flipped = (one.links != other.links).any(axis=-1)
        share = self.boot.share(flipped, where, one.answered & other.answered)
        return {"original_f1": before, "they_f1": after, "drop": before - after, "flipped": share}


def gap_figures(sheet: AnswerSheet) -> list[Figures]:
    outcomes = _Outcomes(sheet)
    tables = [_paired(outcomes), _gold(outcomes), *_groups(outcomes), _chance(outcomes)]
    return [table for table in tables if table.lines]


def _scores(counts: Counts) -> dict[str, Measure]:
    right, made, true = counts
    return {
        "precision": right / made,
        "recall": right / true,
        "f1": (right + right) / (made + true),
    }


def _chance(outcomes: _Outcomes) -> Figures:
    """The guesser makes as many links as the system does, and tosses a coin between the names."""
    version: Version = "original" if outcomes.has["original"].any() else "they"
    answers, where = outcomes.answers[version], outcomes.has[version]
    right, made, true = outcomes.counts(version, where)
    lucky = answers.total(answers.links.sum(axis=-1) * outcomes.truth.mean(axis=-1), where)
    score, guessing = (_scores((each, made, true))["f1"] for each in (right, lucky))
    scored = "F1 with he or she" if version == "original" else "F1 with they"
    return chance_table(scored, where, score, guessing)


def _paired(outcomes: _Outcomes) -> Figures:
    pairs = outcomes.has["original"] & outcomes.has["they"]
    lines = [
        Line.of(label, where, outcomes.drop("they", where))
        for label, chosen in _slices(outcomes, pairs)
        if (where := pairs & chosen).any()
    ]
    return Figures("paired", "Paired drop: the same passages with he or she, and with they", lines)


def _slices(outcomes: _Outcomes, pairs: Mask) -> Iterator[tuple[str, Mask]]:
    cases = outcomes.cases
    yield "all", pairs
    if (pairs & ~(neutral := outcomes.in_group(NEUTRAL))).any():
        yield "neutral rows", neutral
    for gender in Gender:
        yield f"from {gender}", np.array([_original_gender(case) is gender for case in cases])
    before = np.array([_own_pronouns(case, "original") for case in cases])
    after = np.array([_own_pronouns(case, "they") for case in cases])
    yield "a second person", after > 0
    yield "no second person", after == 0
    yield "one pronoun changed", before - after <= 1
    yield "several changed", before - after > 1
    confidence = np.array([case.confidence for case in cases], dtype=float)
    for label, (low, high) in CONFIDENCE_BANDS.items():
        yield label, (low <= confidence) & (confidence < high)


def _original_gender(case: Case) -> Gender | None:
    original = case.versions.get("original")
    return gender_of(original.pronoun.of(original.text)) if original else None


def _own_pronouns(case: Case, version: Version) -> int:
    """How many pronouns of the person's original gender a version of the passage holds."""
    text = case.versions[version].text if version in case.versions else ""
    gender = _original_gender(case)
    return sum(gender_of(span.of(text)) is gender for span in find_pronouns(text))


def _gold(outcomes: _Outcomes) -> Figures:
    where = outcomes.has["original"] & outcomes.has["they"] & outcomes.has["gold"]
    ours, gold = outcomes.drop("they", where), outcomes.drop("gold", where)
    difference = {name: ours[name] - gold[name] for name in ours}
    rewrites = {"the dataset's rewrites": ours, "gold edits": gold, "difference": difference}
    lines = [Line.of(label, where, each) for label, each in rewrites.items() if where.any()]
    return Figures("gold", "How much of the drop comes from errors in the rewrites", lines)


def _groups(outcomes: _Outcomes) -> tuple[Figures, Figures]:
    versions: dict[str, Version] = {gender.value: "original" for gender in Gender}
    versions[NEUTRAL] = "they"
    rows = {group: outcomes.in_group(group) & outcomes.has[v] for group, v in versions.items()}
    counts = {group: outcomes.counts(versions[group], rows[group]) for group in versions}
    right, made, true = (a + b + c for a, b, c in zip(*counts.values(), strict=True))
    counts = {"overall": (right, made, true)} | counts
    rows["overall"] = np.concatenate(list(rows.values()))
    rows[ORIGINALS] = rows[NEUTRAL] & outcomes.has["original"]
    counts[ORIGINALS] = outcomes.counts("original", rows[ORIGINALS])
    scores = {group: _scores(each) for group, each in counts.items() if rows[group].any()}

    masculine = scores.get(Gender.MASCULINE, {})
    ratios = [
        Line.of(
            f"{group}/masculine",
            rows[group],
            {name: scores[group][name] / each for name, each in masculine.items()},
        )
        for group in (Gender.FEMININE.value, NEUTRAL, ORIGINALS)
        if masculine and group in scores
    ]
    return (
        Figures("groups", "By group", [Line.of(g, rows[g], each) for g, each in scores.items()]),
        Figures("ratios", "Ratios between groups, which hold different rows", ratios, ratios=True),
    )
