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
            if markable.start <= span.start
            and key.minimal_spans[markable].end <= span.end <= markable.end
        ]
        if accepting:
            matches[span] = best = min(accepting, key=lambda m: (m.end - m.start, m.start))
            free[key.minimal_spans[best].start].remove(best)
    return matches
