import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.gap2.decisions import Decision
from augment.datasets.gap2.recipe import Gap2Recipe, Proportions
from augment.datasets.gap2.rewritten import TWIN, apply_decisions
from augment.datasets.gap2.selection import Quota, choose_groups, quotas
from augment.edits import Edit
from augment.formats.gap import GapRow, Mention
from augment.pronouns import THEY, Gender


def row(number, pronoun, rest="left"):
    text = f"Ash met Bo. {pronoun} {rest} in {number}."
    names = Mention("Ash", 0), True, Mention("Bo", 8), False
    return GapRow(f"{pronoun}-{number}", text, Mention(pronoun, 12), *names)


def decision(row, confidence=1.0, second_person=False):
    return Decision(
        (Edit(12, row.pronoun.span.end, "They", "pronoun"),), confidence, 1, second_person
    )


def test_gap_gives_the_published_sizes():
    rows = dict.fromkeys(Gender, 2227)
    assert quotas(rows, rows, Proportions()) == dict.fromkeys(Gender, Quota(1484, 742))


@given(
    st.lists(st.integers(0, 300), min_size=4, max_size=4),
    st.lists(st.sampled_from([0, 0.1, 1, 2.5]), min_size=2, max_size=2),
    st.sampled_from([0.1, 1, 3]),
)
def test_quotas_never_ask_for_more_than_there_is(sizes, weights, neutral):
    usable = dict(zip(Gender, sizes, strict=False))
    rows = {gender: usable[gender] + more for gender, more in zip(Gender, sizes[2:], strict=True)}
    proportions = Proportions(feminine=weights[0], masculine=weights[1], neutral=neutral)
    for gender, quota in quotas(rows, usable, proportions).items():
        assert quota.neutral <= usable[gender]
        assert quota.neutral + quota.unaltered <= rows[gender]


@pytest.mark.parametrize(("selection", "prefers"), [("confident", True), ("random", False)])
def test_the_neutral_group_keeps_its_share_of_hard_rows(selection, prefers):
    chance = random.Random(0)
    rows = [row(n, "She" if n % 2 else "He") for n in range(480)]
    hard = [n % 8 < 2 for n in range(480)]
    # Every hard row is less confident than every easy one.
    decisions = [
        decision(r, chance.uniform(0, 0.4) + 0.5 * (not h), h)
        for r, h in zip(rows, hard, strict=True)
    ]
    rewrites = apply_decisions(rows, decisions, THEY)
    groups = choose_groups(rewrites, Gap2Recipe(selection=selection))

    assert Counter(groups) == {"feminine": 160, "masculine": 160, "neutral": 160}
    neutral = [d for d, group in zip(decisions, groups, strict=True) if group == "neutral"]
    assert sum(d.second_person for d in neutral) == 40
    assert (min(d.confidence for d in neutral if d.second_person) > 0.2) == prefers
    assert choose_groups(rewrites[::-1], Gap2Recipe(selection=selection)) == groups[::-1]


def test_rewrites_that_fail_verification_stay_unaltered():
    rows = [row(1, "He", "was there"), row(2, "He"), row(3, "He"), row(3, "She")]
    rows += [row(4, "She"), row(5, "She")]
    decisions = [decision(r) for r in rows]
    decisions[1] = decisions[4] = Decision((), 1.0, 1, False)
    rewrites = apply_decisions(rows, decisions, THEY)

    assert rewrites[0].doubt == "the rewrite fails the audit: verb_agreement"
    assert rewrites[0].decision.confidence == 0
    assert rewrites[1].fault == "the target did not become a form of they"
    assert rewrites[3].doubt == TWIN
    assert choose_groups(rewrites, Gap2Recipe()) == [
        *("masculine", "masculine", "neutral", "feminine", "feminine", "neutral")
    ]
