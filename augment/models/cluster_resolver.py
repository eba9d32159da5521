"""Any coreference system as a resolver: a pronoun is the person if it lies in their chain."""

from collections.abc import Sequence

from augment.edits import Span
from augment.models.mention_heads import stands_for
from augment.models.protocols import Clusterer, Query

# These systems give no probabilities. The values only rank the kinds of evidence, so that a
# build prefers the rows that its system was explicit about.
SAME_CHAIN = 0.95
DISPUTED_CHAIN = 0.6
NO_CHAIN = 0.4
OTHER_CHAIN = 0.05


class ClusterResolver:
    def __init__(self, clusterer: Clusterer) -> None:
        self._clusterer = clusterer

    def link(self, queries: Sequence[Query]) -> list[tuple[float, ...]]:
        texts = list(dict.fromkeys(query.text for query in queries if query.candidates))
        chains = dict(zip(texts, self._clusterer.clusters(texts), strict=True))
        return [_probabilities(query, chains.get(query.text, [])) for query in queries]


def _probabilities(query: Query, chains: list[list[Span]]) -> tuple[float, ...]:
    # Stanza also lists the mentions that it linked to nothing, which say nothing of who is who.
    linked = [chain for chain in chains if len(set(chain)) > 1]
    chain_of = {mention: index for index, chain in enumerate(linked) for mention in chain}
    own = _chains_of(query.mentions, chain_of, query.text)
    foreign = _chains_of(query.others, chain_of, query.text)

    def probability(pronoun: Span) -> float:
        if pronoun in query.mentions:
            return 1.0
        chain = chain_of.get(pronoun)
        if chain in own:
            return DISPUTED_CHAIN if chain in foreign else SAME_CHAIN
        # Where the system found no chain for the person, another chain may well be theirs.
        return OTHER_CHAIN if chain in foreign or (own and chain is not None) else NO_CHAIN

    return tuple(map(probability, query.candidates))


def _chains_of(known: Sequence[Span], chain_of: dict[Span, int], text: str) -> set[int]:
    """The chain of the mention that best stands for each known name or pronoun."""
    found = set()
    for span in known:
        if span in chain_of:
            found.add(chain_of[span])
        elif fits := [mention for mention in chain_of if stands_for(mention, span, text)]:
            found.add(chain_of[min(fits, key=lambda fit: abs(_length(fit) - _length(span)))])
    return found


def _length(span: Span) -> int:
    return span.end - span.start
