"""Scores over many documents, from plain clusters."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain

from augment.errors import AugmentError
from augment.scoring.coref.comparison import Comparison
from augment.scoring.coref.counts import Counts, Score, ratio
from augment.scoring.coref.entities import Entities, drop_repeats
from augment.scoring.coref.metrics import MEASURES

METRICS = ("mentions", "muc", "bcub", "ceafe", "lea", "ceafm", "blanc")
CONLL_METRICS = ("muc", "bcub", "ceafe")
BLANC_KINDS = ("links", "non_links")

Clusters = Entities | Iterable[Iterable[Hashable | list[int]]]


class Scores(dict[str, Score]):
    """A score for each metric that was asked for."""

    @property
    def conll(self) -> float | None:
        """The mean F1 of MUC, B³ and CEAFe, if all three were run."""
        if not all(metric in self for metric in CONLL_METRICS):
            return None
        return sum(self[metric].f1 for metric in CONLL_METRICS) / len(CONLL_METRICS)

    def as_json(self) -> dict[str, dict[str, float]]:
        scores = {metric: asdict(score) for metric, score in self.items()}
        return scores if self.conll is None else scores | {"conll": {"f1": self.conll}}


class Tally:
    """Adds up documents one at a time. No mention of the key may be repeated on either side."""

    def __init__(
        self, metrics: Sequence[str], *, singletons: bool = True, only_members: bool = False
    ) -> None:
        if unknown := [metric for metric in metrics if metric not in METRICS]:
            raise AugmentError(f"unknown metric {unknown[0]!r}: use {', '.join(METRICS)}")
        self._metrics = metrics
        self._smallest = 1 if singletons else 2
        self._only_members = only_members
        names = chain.from_iterable(BLANC_KINDS if m == "blanc" else [m] for m in metrics)
        self._documents = dict.fromkeys(names, Counts())
        self._members = {name: Counts() for name in self._documents if name in MEASURES}

    def add(self, key: Entities, response: Entities) -> None:
        key, response = key.at_least(self._smallest), response.at_least(self._smallest)
        comparison = Comparison(key, response)
        for name in self._documents:
            if name == "mentions":
                self._documents[name] += count_matches(key.owners(), response.owners())
                continue
            self._documents[name] += comparison.counts(MEASURES[name])
            if self._only_members:
                self._members[name] += comparison.member_counts(MEASURES[name])

    def scores(self) -> Scores:
        counts = self._documents | (self._members if self._only_members else {})
        return Scores(
            {m: self._blanc(counts) if m == "blanc" else counts[m].score() for m in self._metrics}
        )

    def _blanc(self, counts: Mapping[str, Counts]) -> Score:
        kinds = [
            counts[kind].score()
            for kind in BLANC_KINDS
            if self._documents[kind].in_key or self._documents[kind].in_response
        ]
        return Score(
            ratio(sum(kind.recall for kind in kinds), len(kinds)),
            ratio(sum(kind.precision for kind in kinds), len(kinds)),
            ratio(sum(kind.f1 for kind in kinds), len(kinds)),
        )


def count_matches(key: Collection[Hashable], response: Collection[Hashable]) -> Counts:
    shared = sum(item in response for item in key)
    return Counts(shared, len(key), shared, len(response))


def score_documents(
    documents: Iterable[tuple[Clusters, Clusters]],
    *,
    metrics: Sequence[str] = METRICS,
    singletons: bool = True,
) -> Scores:
    """Score pairs of a key's and a response's clusters, pooling the counts of all documents.

    A mention is anything hashable, or a list such as `[start, end]`. Of a key mention that is
    repeated on either side, only the first copy counts.
    """
    tally = Tally(metrics, singletons=singletons)
    for pair in documents:
        key, response = map(_entities, pair)
        in_key = key.owners()
        tally.add(
            replace(key, clusters=drop_repeats(key.clusters, in_key)[0]),
            replace(response, clusters=drop_repeats(response.clusters, in_key)[0]),
        )
    return tally.scores()


def score_clusters(
    key: Clusters, response: Clusters, *, metrics: Sequence[str] = METRICS, singletons: bool = True
) -> Scores:
    """Score one document."""
    return score_documents([(key, response)], metrics=metrics, singletons=singletons)


def _entities(clusters: Clusters) -> Entities:
    if isinstance(clusters, Entities):
        return clusters
    return Entities(
        [[tuple(m) if isinstance(m, list) else m for m in cluster] for cluster in clusters]
    )
