"""Each metric as a numerator and a denominator for recall. Precision swaps the two sides."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from augment.scoring.coref.assignment import Cell, best_total
from augment.scoring.coref.counts import Counts
from augment.scoring.coref.entities import Entities

Fraction = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Overlap:
    """How the entities of one side meet those of the other. A cell is (ours, theirs)."""

    sizes: Sequence[int]
    other_sizes: Sequence[int]
    shared: Mapping[Cell, int]
    """The number of ordinary mentions in both entities, where there are any."""
    partners: Mapping[Cell, float] = field(default_factory=dict)
    """The weight of our entity's member set, where their entity holds its partner."""

    @classmethod
    def between(cls, ours: Entities, theirs: Entities) -> "Overlap":
        owners = theirs.owners()
        shared = Counter(
            (position, owners[mention])
            for position, cluster in enumerate(ours.clusters)
            for mention in cluster
            if mention in owners
        )
        return cls(ours.sizes(), theirs.sizes(), dict(shared))

    def swapped(self) -> "Overlap":
        shared = {(theirs, ours): count for (ours, theirs), count in self.shared.items()}
        return Overlap(self.other_sizes, self.sizes, shared)

    def with_partners(self, partners: Mapping[Cell, float]) -> "Overlap":
        return Overlap(self.sizes, self.other_sizes, self.shared, partners)

    def weights(self) -> Mapping[Cell, float]:
        """The size of each intersection, member sets included."""
        weights: dict[Cell, float] = dict(self.shared)
        for cell, weight in self.partners.items():
            weights[cell] = weights.get(cell, 0) + weight
        return weights

    def links(self) -> Mapping[Cell, float]:
        """The pairs within each intersection; a pair earns the product of its ends' weights."""
        links: dict[Cell, float] = {cell: _pairs(n) for cell, n in self.shared.items() if n > 1}
        for cell, weight in self.partners.items():
            links[cell] = links.get(cell, 0) + weight * self.shared.get(cell, 0)
        return links

    def singletons(self) -> float:
        """The entities of one element that stand alone on the other side too."""
        return sum(
            weight
            for (ours, theirs), weight in self.weights().items()
            if self.sizes[ours] == 1 == self.other_sizes[theirs]
        )


def _pairs(size: int) -> int:
    return size * (size - 1) // 2


def _muc(overlap: Overlap) -> Fraction:
    found = sum(overlap.shared.values()) - len(overlap.shared)
    members = sum(weight for cell, weight in overlap.partners.items() if cell in overlap.shared)
    return found + members, sum(overlap.sizes) - len(overlap.sizes)


def _muc_with_singletons(overlap: Overlap) -> Fraction:
    found, total = _muc(overlap)
    return found + overlap.singletons(), total + overlap.sizes.count(1)


def _bcub(overlap: Overlap) -> Fraction:
    sizes = overlap.sizes
    return sum(n * n / sizes[ours] for (ours, _), n in overlap.weights().items()), sum(sizes)


def _lea(overlap: Overlap) -> Fraction:
    sizes = overlap.sizes
    resolved = sum(2 * n / (sizes[ours] - 1) for (ours, _), n in overlap.links().items() if n)
    return resolved + overlap.singletons(), sum(sizes)


def _links(overlap: Overlap) -> Fraction:
    return sum(overlap.links().values()), sum(map(_pairs, overlap.sizes))


def _non_links(overlap: Overlap) -> Fraction:
    """All pairs, less those within a row or a column of the overlap, so that none is listed."""
    rows = [0.0] * len(overlap.sizes)
    columns = [0.0] * len(overlap.other_sizes)
    within_cells = 0.0
    for (ours, theirs), weight in overlap.weights().items():
        rows[ours] += weight
        columns[theirs] += weight
        within_cells += weight * weight
    found = (sum(rows) ** 2 - sum(n * n for n in rows + columns) + within_cells) / 2
    # Rounding can leave a trace where the true count is 0.
    return round(found, 11), _pairs(sum(overlap.sizes)) - sum(map(_pairs, overlap.sizes))


def _ceafm(key: Overlap, response: Overlap) -> Counts:
    total = best_total(key.weights())
    return Counts(total, sum(key.sizes), total, sum(response.sizes))


def _ceafe(key: Overlap, response: Overlap) -> Counts:
    total = best_total(
        {
            (ours, theirs): 2 * weight / (key.sizes[ours] + response.sizes[theirs])
            for (ours, theirs), weight in key.weights().items()
        }
    )
    return Counts(total, len(key.sizes), total, len(response.sizes))


Comparer = Callable[[Overlap, Overlap], Counts]


def _both_ways(recall: Callable[[Overlap], Fraction]) -> Comparer:
    return lambda key, response: Counts(*recall(key), *recall(response))


@dataclass(frozen=True, slots=True)
class Measure:
    """A metric, or one of BLANC's two kinds of pair, and how it treats member sets."""

    count: Comparer
    inner: Comparer | None = None
    """How to compare two member sets, if not by `count`."""
    weighs_by_f1: bool = False
    credits_equal_sets: bool = False


MEASURES = {
    "muc": Measure(_both_ways(_muc), inner=_both_ways(_muc_with_singletons)),
    "bcub": Measure(_both_ways(_bcub)),
    "ceafe": Measure(_ceafe, weighs_by_f1=True),
    "ceafm": Measure(_ceafm, weighs_by_f1=True),
    "lea": Measure(_both_ways(_lea), credits_equal_sets=True),
    "links": Measure(_both_ways(_links), weighs_by_f1=True, credits_equal_sets=True),
    "non_links": Measure(_both_ways(_non_links), weighs_by_f1=True, credits_equal_sets=True),
}
