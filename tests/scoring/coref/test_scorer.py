from dataclasses import astuple
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import AugmentError
from augment.scoring.coref import Entities, score_clusters, score_documents
from augment.scoring.coref.assignment import LARGEST_DENSE_MATRIX, best_pairs, best_total


def group(owners):
    return [[m for m in owners if owners[m] == entity] for entity in sorted(set(owners.values()))]


clusterings = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(group)


@st.composite
def with_plurals(draw):
    clusters = dict(enumerate([["a", "b"], ["c"], *draw(clusterings)]))
    members = {n: draw(st.sets(st.integers(0, n - 1), max_size=3)) for n in clusters if n > 1}
    return Entities.with_members(clusters, members)


@given(with_plurals())
def test_a_key_scores_one_against_itself(key):
    scores = score_clusters(key, key)
    assert all(astuple(score) == pytest.approx((1, 1, 1)) for score in scores.values())
    assert scores.conll == pytest.approx(1)


@given(st.lists(st.tuples(clusterings, clusterings), max_size=3), st.booleans())
def test_swapping_the_sides_swaps_precision_and_recall(documents, singletons):
    forward = score_documents(documents, singletons=singletons)
    backward = score_documents([pair[::-1] for pair in documents], singletons=singletons)
    for metric, score in forward.items():
        assert astuple(backward[metric]) == pytest.approx((score.precision, score.recall, score.f1))


@given(with_plurals(), with_plurals())
def test_scores_with_split_antecedents_lie_between_zero_and_one(key, response):
    for score in score_clusters(key, response).values():
        assert all(0 <= value <= 1 + 1e-9 for value in astuple(score))


@given(clusterings, clusterings)
def test_blanc_agrees_with_listing_every_pair(key, response):
    def kinds(clusters):
        links = {pair for cluster in clusters for pair in combinations(sorted(cluster), 2)}
        return links, set(combinations(sorted(m for c in clusters for m in c), 2)) - links

    both = [(k, r) for k, r in zip(kinds(key), kinds(response), strict=True) if k or r]
    expected = sum(2 * len(k & r) / (len(k) + len(r)) for k, r in both) / max(len(both), 1)
    assert score_clusters(key, response)["blanc"].f1 == pytest.approx(expected)


@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.integers(1, 9)))
def test_the_best_total_agrees_with_trying_every_pairing(weights):
    best = max(sum(weights.get(cell, 0) for cell in enumerate(p)) for p in permutations(range(4)))
    assert best_total(weights) == best
    assert sum(weights[cell] for cell in best_pairs(weights, 4, LARGEST_DENSE_MATRIX)) == best


def test_thousands_of_entities_that_all_interlock_are_paired():
    key = [[2 * n, 2 * n + 1] for n in range(2_000)]
    response = [[2 * n + 1, 2 * n + 2] for n in range(2_000)]
    assert score_clusters(key, response, metrics=["ceafe"])["ceafe"].f1 == pytest.approx(0.5)


def test_spans_may_be_lists_and_a_repeated_mention_counts_once():
    key = [[[0, 0], [2, 3], [5, 5]]]
    scores = score_clusters(key, [[(0, 0), (2, 3)], [(0, 0), (5, 5)]], metrics=["muc"])
    assert astuple(scores["muc"]) == pytest.approx((0.5, 1, 2 / 3))
    assert list(scores) == ["muc"] and scores.conll is None


def test_an_unknown_metric_is_refused():
    with pytest.raises(AugmentError, match="b3"):
        score_clusters([], [], metrics=["b3"])
