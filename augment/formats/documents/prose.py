"""The prose of a document, and the way from it back to the source."""

from dataclasses import dataclass, field

from augment.edits import Edit, Span
from augment.formats.documents.placing import Placer
from augment.formats.documents.trace import Trace
from augment.formats.documents.wrappers import Delimiter


@dataclass(frozen=True, slots=True)
class Prose:
    source: str
    text: str
    """Paragraphs, headings, cells and other blocks, a line each, with a blank line between."""
    blocks: tuple[Span, ...]
    titles: tuple[Span, ...]
    """Stretches of `text` in italics, which may be the titles of works."""
    trace: Trace = field(repr=False)
    delimiters: tuple[Delimiter, ...] = field(default=(), repr=False)

    def source_span(self, span: Span) -> Span:
        """The source of a span of `text`, with any markup inside it."""
        starts, ends = self.trace.starts, self.trace.ends
        if span.start < span.end:
            return Span(min(starts[span.start : span.end]), max(ends[span.start : span.end]))
        if span.start and self.text[span.start - 1] != "\n":
            return Span(ends[span.start - 1], ends[span.start - 1])
        offset = starts[span.start] if self.text else 0
        return Span(offset, offset)

    def source_edits(self, edit: Edit) -> list[Edit]:
        """An edit of `text` as edits of the source, none of which crosses a line end.

        There are none if it touches what must never change, or would have to empty a line.
        """
        if edit.start == edit.end:
            place = self.source_span(edit.span)
            return [Edit(place.start, place.end, edit.replacement, edit.reason)]
        return Placer(self.source, self.trace, self.delimiters).place(edit)
