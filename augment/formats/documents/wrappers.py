"""Inline markup that wraps text, and has to stay next to it when words are deleted."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from augment.edits import Span


@dataclass(frozen=True, slots=True)
class Delimiter:
    """One end of a wrapper, in the source: `**`, `<b>`, or a link's `](address)`."""

    span: Span
    partner: Span
    needs_text: bool
    """Whether the pair would show as plain characters with nothing inside, as `****` does."""

    @property
    def opens(self) -> bool:
        return self.span < self.partner


def delimiters_in(delimiters: Sequence[Delimiter], start: int, end: int) -> Sequence[Delimiter]:
    first, last = (bisect_left(delimiters, at, key=lambda d: d.span.start) for at in (start, end))
    return delimiters[first:last]


def close_up(source: str, delimiters: Sequence[Delimiter], gap: Span) -> dict[Span, str]:
    """Changes that move the delimiters in a gap between two words up to the word that they wrap."""
    changes: dict[Span, str] = {}
    for delimiter in delimiters_in(delimiters, gap.start, gap.end):
        if not gap.contains(delimiter.partner):
            offset = gap.end if delimiter.opens else gap.start
            landing = Span(offset, offset)
            changes[landing] = changes.get(landing, "") + delimiter.span.of(source)
            changes[delimiter.span] = ""
        elif delimiter.needs_text:
            changes[delimiter.span] = ""
    return changes
