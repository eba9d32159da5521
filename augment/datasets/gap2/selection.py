"""Choosing which rows are rewritten, which stay as they are, and which are left over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import pandas as pd

from augment.datasets.gap2.passages import source_gender
from augment.datasets.gap2.recipe import Gap2Recipe, Proportions
from augment.datasets.gap2.rewritten import Rewritten
from augment.datasets.splitting import draw
from augment.errors import InputError
from augment.formats.gap import NEUTRAL, GapRow
from augment.pronouns import Gender

GROUPS = (*map(str, Gender), NEUTRAL)
STRATA = ["file", "gender", "pronouns", "second_person"]
SURE = 0.99
"""Above this, the seed chooses: finer doubts would only favour some pronoun forms over others."""


@dataclass(frozen=True)
class Quota:
    """How many rows of one gender stay as they are, and how many are rewritten."""

    unaltered: int
    neutral: int


def quotas(
    rows: Mapping[Gender, int], rewritable: Mapping[Gender, int], proportions: Proportions
) -> dict[Gender, Quota]:
    """The largest groups in these proportions. The neutral one draws on the genders likewise."""
    weights = {gender: Fraction(str(getattr(proportions, gender))) for gender in Gender}
    neutral, total = Fraction(str(proportions.neutral)), sum(weights.values())
    shares = {g: weight / total if total else Fraction(1, 2) for g, weight in weights.items()}
    scale = min(
        min(rows[g] / (weights[g] + neutral * share), rewritable[g] / (neutral * share))
        for g, share in shares.items()
        if share
    )
    size = int(scale * neutral)
    feminine = round(size * shares[Gender.FEMININE])
    drawn = {Gender.FEMININE: feminine, Gender.MASCULINE: size - feminine}
    return {gender: Quota(int(scale * weights[gender]), drawn[gender]) for gender in Gender}


def require_enough(
    rows: Sequence[GapRow], rewritable: Sequence[GapRow], proportions: Proportions
) -> dict[Gender, Quota]:
    """The quotas for these rows, which must allow a neutral group."""
    have, usable = (Counter(map(source_gender, each)) for each in (rows, rewritable))
    wanted = quotas(have, usable, proportions)
    if not any(quota.neutral for quota in wanted.values()):
        cause = (
            "too few rows for the recipe's `proportions`: "
            f"{' and '.join(f'{have[gender]} {gender}' for gender in Gender)}"
        )
        if len(rewritable) < len(rows):
            cause += f", of which {len(rewritable)} have a rewrite that can be used"
        if len(have) == 1:
            absent = next(gender for gender in Gender if not have[gender])
            cause += f"; for rows of one gender, set `proportions: {{{absent}: 0}}`"
        raise InputError(rows[0].path, cause)
    return wanted


def choose_groups(rewrites: Sequence[Rewritten], recipe: Gap2Recipe) -> list[str | None]:
    """Each row's group, or None for a row that the proportions leave over."""
    table = pd.DataFrame([_features(rewrite, recipe) for rewrite in rewrites])
    usable = [each.source for each in rewrites if not (each.fault or each.doubt)]
    wanted = require_enough([each.source for each in rewrites], usable, recipe.proportions)

    # Taking rows by their relative place in their stratum takes the same share of every stratum.
    preferences = ["usable", "approved", "clean", "confidence", "luck"]
    ranked = table.sort_values(preferences, ascending=False)
    strata = ranked.groupby(STRATA).luck
    ranked["place"] = (strata.cumcount() + 0.5) / strata.transform("size")
    ranked = ranked.sort_values(["approved", "place", "luck"], ascending=[False, True, True])

    groups: dict[int, str] = {}
    for gender, quota in wanted.items():
        own = ranked[ranked.gender == gender]
        neutral = own.index[own.usable][: quota.neutral]
        unaltered = own.drop(neutral).sort_values("second_luck").index[: quota.unaltered]
        groups |= dict.fromkeys(neutral, NEUTRAL) | dict.fromkeys(unaltered, str(gender))
    return [groups.get(index) for index in range(len(rewrites))]


def _features(rewrite: Rewritten, recipe: Gap2Recipe) -> dict[str, object]:
    source, decision = rewrite.source, rewrite.decision
    return {
        "file": str(source.path),
        "gender": str(source_gender(source)),
        "pronouns": min(decision.pronouns, 3),
        "second_person": decision.second_person,
        "usable": not (rewrite.fault or rewrite.doubt),
        "approved": rewrite.is_approved,
        "clean": not rewrite.blemished,
        "confidence": min(decision.confidence, SURE) if recipe.selection == "confident" else 0,
        "luck": draw(recipe.seed, "neutral", source.id),
        "second_luck": draw(recipe.seed, "unaltered", source.id),
    }
