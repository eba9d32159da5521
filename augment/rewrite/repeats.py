"""Where names that were pointed out once come again, whole or in part."""

from augment.edits import Span
from augment.rewrite.names import find_names
from augment.rewrite.sentences import split_sentences

Spans = tuple[Span, ...]


def with_repeats(text: str, names: Spans, others: Spans) -> tuple[Spans, Spans]:
    """Each group, followed by the mentions that fit one of its names and none of the other's."""
    sentences = list(split_sentences(text, Span(0, len(text)), longest=len(text)))

    def fitting(group: Spans) -> list[Span]:
        found = (find_names(text, sentences, [name.of(text)]).own for name in group)
        return sorted({name.span for own in found for name in own})

    def extended(group: Spans, own: list[Span], foreign: list[Span]) -> Spans:
        taken = [*names, *others, *foreign]
        return (*group, *(span for span in own if not any(map(span.overlaps, taken))))

    ours, theirs = fitting(names), fitting(others)
    return extended(names, ours, theirs), extended(others, theirs, ours)
