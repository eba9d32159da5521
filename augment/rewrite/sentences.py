"""Cuts prose into sentences by its punctuation, with no model."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from augment.edits import Span

ABBREVIATIONS = frozenset(
    "mr mrs ms mx dr prof rev fr sr jr st gen col capt lt sgt gov sen rep hon mme mlle vs".split()
)
BOUNDARY = re.compile(r"[.!?…][\"”’')\]]{0,3}(\s+)(?![\sa-z])|(\n[^\S\n]*\n\s*)")
LAST_WORD = re.compile(r"\w+$")


def split_sentences(text: str, block: Span, *, longest: int) -> Iterator[Span]:
    """The block's sentences. One of over `longest` characters is cut at a comma or a space."""
    start = block.start
    for boundary in BOUNDARY.finditer(text, block.start, block.end):
        gap = boundary[1] or boundary[2]
        if gap.count("\n") > 1 or not _ends_abbreviation(text, boundary.start()):
            yield from _cut(text, start, boundary.end() - len(gap), longest)
            start = boundary.end()
    yield from _cut(text, start, block.end, longest)


def split_passages(text: str, block: Span, *, usual: int, longest: int) -> Iterator[Span]:
    """Runs of whole sentences, of up to `usual` characters unless one sentence has more."""
    start = end = block.start
    if block.end - start > usual:
        for sentence in split_sentences(text, block, longest=longest):
            if sentence.end - start > usual and end > start:
                yield Span(start, end)
                start = sentence.start
            end = sentence.end
    yield Span(start, block.end)


def sentence_at(sentences: Sequence[Span], span: Span) -> int:
    """The number of the sentence in which the span starts."""
    return bisect_right(sentences, span.start, key=lambda sentence: sentence.start) - 1


def is_abbreviation(word: str) -> bool:
    return word.lower() in ABBREVIATIONS or (len(word) == 1 and word.isupper())


def _ends_abbreviation(text: str, stop: int) -> bool:
    word = LAST_WORD.search(text[max(0, stop - 6) : stop])
    return text[stop] == "." and word is not None and is_abbreviation(word[0])


def _cut(text: str, start: int, end: int, longest: int) -> Iterator[Span]:
    while end - start > longest:
        places = (
            text.rfind(gap, start + longest // 2, start + longest) for gap in ("; ", ", ", " ")
        )
        cut = next((place + 1 for place in places if place >= 0), start + longest)
        yield Span(start, cut)
        start = cut
    if start < end:
        yield Span(start, end)
