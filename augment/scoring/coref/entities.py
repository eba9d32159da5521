"""One document's entities as the metrics see them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import TypeVar

Cluster = Sequence[Hashable]
MemberSet = frozenset[frozenset[Hashable]]
Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Entities:
    """Clusters of mentions. A plural entity also has a member set, which counts as one element."""

    clusters: Sequence[Cluster]
    member_sets: Mapping[int, MemberSet] = field(default_factory=dict)
    """By position in `clusters`."""

    @classmethod
    def with_members(
        cls, clusters: Mapping[Id, Cluster], members: Mapping[Id, Iterable[Id]]
    ) -> "Entities":
        """Entities by id, and the ids of each plural entity's split antecedents.

        A plural member gives way to its own members, and entities with equal member sets are
        merged. An entity that is its own member, at any depth, is a `graphlib.CycleError`.
        """
        direct = {plural: list(ids) for plural, ids in members.items()}
        member_sets: dict[Id, MemberSet] = {}
        for entity in TopologicalSorter(direct).static_order():
            if direct.get(entity):
                member_sets[entity] = frozenset().union(
                    *(member_sets.get(id_) or [frozenset(clusters[id_])] for id_ in direct[entity])
                )
        merged: list[list[Hashable]] = []
        positions: dict[MemberSet, int] = {}
        for entity in {**clusters, **member_sets}:
            position = len(merged)
            if entity in member_sets:
                position = positions.setdefault(member_sets[entity], position)
            if position == len(merged):
                merged.append([])
            merged[position] += clusters.get(entity, ())
        return cls(merged, {position: members for members, position in positions.items()})

    def sizes(self) -> list[int]:
        sizes = list(map(len, self.clusters))
        for position in self.member_sets:
            sizes[position] += 1
        return sizes

    def owners(self) -> dict[Hashable, int]:
        """The position of each mention's cluster."""
        return {mention: n for n, cluster in enumerate(self.clusters) for mention in cluster}

    def at_least(self, size: int) -> "Entities":
        """Without the entities that have fewer elements."""
        kept = [position for position, found in enumerate(self.sizes()) if found >= size]
        if len(kept) == len(self.clusters):
            return self
        return Entities(
            [self.clusters[old] for old in kept],
            {new: self.member_sets[old] for new, old in enumerate(kept) if old in self.member_sets},
        )


def drop_repeats(
    clusters: Iterable[Cluster], among: Iterable[Hashable]
) -> tuple[list[Cluster], list[Hashable]]:
    """Keep only the first copy of each mention of `among`. Also gives every repeat found."""
    unique = set(among)
    seen: set[Hashable] = set()
    kept: list[Cluster] = []
    repeats: list[Hashable] = []
    for cluster in clusters:
        mentions = []
        for mention in cluster:
            if mention in seen:
                repeats.append(mention)
                if mention in unique:
                    continue
            seen.add(mention)
            mentions.append(mention)
        kept.append(mentions)
    return kept, repeats
