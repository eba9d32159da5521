"""A key document beside its response, with their member sets paired for each metric."""

from collections.abc import Mapping

from augment.scoring.coref.assignment import Cell, best_pairs
from augment.scoring.coref.counts import Counts
from augment.scoring.coref.entities import Entities, MemberSet
from augment.scoring.coref.metrics import Measure, Overlap

NOBODY = Entities([])


class Comparison:
    def __init__(self, key: Entities, response: Entities) -> None:
        self._key, self._response = key, response
        self._overlaps = _overlaps(key, response)
        self._key_sets = {n: _as_document(members) for n, members in key.member_sets.items()}
        self._response_sets = {
            n: _as_document(members) for n, members in response.member_sets.items()
        }
        self._key_plurals = sorted(self._key_sets)
        self._response_plurals = sorted(self._response_sets)
        self._inner: dict[Cell, tuple[Overlap, Overlap]] = {}
        holders: dict[object, list[int]] = {}
        for column, plural in enumerate(self._response_plurals):
            for mention in self._response_sets[plural].owners():
                holders.setdefault(mention, []).append(column)
        for row, plural in enumerate(self._key_plurals):
            ours = self._key_sets[plural]
            # Member sets with no mention in common score 0 under every metric.
            for column in {n for mention in ours.owners() for n in holders.get(mention, ())}:
                theirs = self._response_sets[self._response_plurals[column]]
                self._inner[row, column] = _overlaps(ours, theirs)

    def counts(self, measure: Measure) -> Counts:
        for_recall: dict[Cell, float] = {}
        for_precision: dict[Cell, float] = {}
        for (ours, theirs), counts in self._paired(measure).items():
            inner = counts.score()
            for_recall[ours, theirs] = inner.f1 if measure.weighs_by_f1 else inner.recall
            for_precision[theirs, ours] = inner.f1 if measure.weighs_by_f1 else inner.precision
        if measure.credits_equal_sets:
            for_recall |= _equal_sets(self._key, self._response, for_recall)
            for_precision |= _equal_sets(self._response, self._key, for_precision)
        key, response = self._overlaps
        return measure.count(key.with_partners(for_recall), response.with_partners(for_precision))

    def member_counts(self, measure: Measure) -> Counts:
        """What the chosen pairs of member sets earn, out of all member sets."""
        count = measure.inner or measure.count
        paired = sum(self._paired(measure).values(), Counts())
        alone = [_overlaps(members, NOBODY) for members in self._key_sets.values()]
        alone += [_overlaps(NOBODY, members) for members in self._response_sets.values()]
        totals = sum((count(*overlaps) for overlaps in alone), Counts())
        return Counts(paired.recalled, totals.in_key, paired.correct, totals.in_response)

    def _paired(self, measure: Measure) -> dict[Cell, Counts]:
        """The inner counts of the best pairing, by the positions of the two plural entities."""
        if not self._inner:
            return {}
        count = measure.inner or measure.count
        counts = {cell: count(*overlaps) for cell, overlaps in self._inner.items()}
        f1 = {cell: value for cell, inner in counts.items() if (value := inner.score().f1)}
        rows, columns = self._key_plurals, self._response_plurals
        chosen = best_pairs(f1, len(rows), len(columns))
        return {(rows[row], columns[column]): counts[row, column] for row, column in chosen}


def _as_document(members: MemberSet) -> Entities:
    # A fixed order keeps sums, and so ties, the same from run to run.
    return Entities(sorted((sorted(member, key=repr) for member in members), key=repr))


def _overlaps(key: Entities, response: Entities) -> tuple[Overlap, Overlap]:
    overlap = Overlap.between(key, response)
    return overlap, overlap.swapped()


def _equal_sets(
    ours: Entities, theirs: Entities, paired: Mapping[Cell, float]
) -> dict[Cell, float]:
    """Full weight for each unpaired member set that has an equal on the other side."""
    taken = {position for position, _ in paired}
    positions = {members: position for position, members in theirs.member_sets.items()}
    return {
        (position, positions[members]): 1.0
        for position, members in ours.member_sets.items()
        if position not in taken and members in positions
    }
