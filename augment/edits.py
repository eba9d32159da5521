"""Spans, edits, and the map from offsets in a text to offsets in its edited version."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """Characters from `start` up to, but not including, `end`."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start <= self.end:
            raise ValueError(f"{self.start}..{self.end} is not a span")

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """A replacement for `start:end` of the unchanged text, and why it is made."""

    start: int
    end: int
    replacement: str
    reason: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class Edited:
    """The result of `apply_edits`: the new text, and the way from old offsets to new ones."""

    original: str
    text: str
    edits: tuple[Edit, ...]
    replacements: tuple[Span, ...] = field(repr=False)
    """Where each edit's replacement lies in the new text."""

    def move(self, span: Span | Any) -> Span:
        """Where a span of the original lies now.

        A span that cuts into an edit grows to hold the whole replacement. Text inserted at a
        span's edge stays outside it. A span or token of spaCy's is read by its characters.
        """
        span = span if isinstance(span, Span) else _in_characters(span)
        if span.end > len(self.original):
            raise ValueError(f"{span} lies outside a text of {len(self.original)} characters")
        start = self._move_start(span.start)
        return Span(start, max(start, self._move_end(span.end)))

    def _move_start(self, offset: int) -> int:
        index = bisect_right(self.edits, offset, key=lambda edit: edit.start) - 1
        if index < 0:
            return offset
        edit, new = self.edits[index], self.replacements[index]
        return new.start if offset < edit.end else new.end + offset - edit.end

    def _move_end(self, offset: int) -> int:
        index = bisect_left(self.edits, offset, key=lambda edit: edit.start) - 1
        if index < 0:
            return offset
        return self.replacements[index].end + max(0, offset - self.edits[index].end)


def _in_characters(span: Any) -> Span:
    """In spaCy, `start` and `end` count tokens."""
    if hasattr(span, "start_char"):
        return Span(span.start_char, span.end_char)
    if hasattr(span, "idx"):
        return Span(span.idx, span.idx + len(span))
    if isinstance(span, tuple | list) and not hasattr(span, "start"):
        return Span(*span[:2])
    return Span(span.start, span.end)


def apply_edits(text: str, edits: Iterable[Edit]) -> Edited:
    """Apply edits, given in any order, all at once. Edits that overlap are a `ValueError`."""
    ordered = tuple(sorted(set(edits)))
    pieces: list[str] = []
    replacements: list[Span] = []
    read = written = 0
    for edit in ordered:
        if not read <= edit.start <= edit.end <= len(text):
            raise ValueError(f"{edit} overlaps another edit or lies outside the text")
        pieces += text[read : edit.start], edit.replacement
        start = written + edit.start - read
        read, written = edit.end, start + len(edit.replacement)
        replacements.append(Span(start, written))
    return Edited(text, "".join(pieces) + text[read:], ordered, tuple(replacements))
