"""Matching by minimal spans: a response span takes the span of a key markable that accepts it."""

from dataclasses import replace
from itertools import chain

from augment.formats.coref.document import Document, Mention


def snap_to_key(response: Document, key: Document) -> Document:
    """The response with its spans moved, so that exact scoring can follow."""
    moved = _matches(key, set(chain.from_iterable(response.entities.values())))
    return replace(
        response,
        entities={
            entity: [moved.get(mention, mention) for mention in mentions]
            for entity, mentions in response.entities.items()
        },
        bridges={
            moved.get(anaphor, anaphor): moved.get(anchor, anchor)
            for anaphor, anchor in response.bridges.items()
        },
    )


def _matches(key: Document, spans: set[Mention]) -> dict[Mention, Mention]:
    """Exact matches are fixed first; then each span takes the shortest free markable."""
    free: dict[int, set[Mention]] = {}
    for markable, minimal in key.minimal_spans.items():
        if markable not in spans:
            free.setdefault(minimal.start, set()).add(markable)
    matches = {}
    for span in sorted(spans.difference(*key.entities.values())):
        accepting = [
            markable
            for position in range(span.start, span.end)
            for markable in free.get(position, ())
            if _accepts(markable, key.minimal_spans[markable], span)
        ]
        if accepting:
            matches[span] = best = min(accepting, key=lambda m: (m.end - m.start - len(m.gaps), m))
            free[key.minimal_spans[best].start].remove(best)
    return matches


def _accepts(markable: Mention, minimal: Mention, span: Mention) -> bool:
    """Whether the span has no word that the markable lacks, and all of its minimal ones."""
    if not (markable.start <= span.start and minimal.end <= span.end <= markable.end):
        return False
    differing = set(markable.gaps).symmetric_difference(span.gaps)
    return not any(
        minimal.start <= n < minimal.end if n in span.gaps else span.start <= n < span.end
        for n in differing
    )
