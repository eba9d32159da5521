"""The document that every coreference format is read into."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from augment.edits import Span
from augment.errors import InputError


class Mention(NamedTuple):
    """Words of a document from `start` up to, but not including, `end`, less any `gaps`."""

    start: int
    end: int
    gaps: tuple[int, ...] = ()

    @classmethod
    def joining(cls, parts: Sequence["Mention"]) -> "Mention":
        """The one mention that holds the words of all the parts."""
        if len(parts) == 1:
            return parts[0]
        held = {position for part in parts for position in range(part.start, part.end)}
        start, end = min(part.start for part in parts), max(part.end for part in parts)
        return cls(start, end, tuple(sorted(set(range(start, end)) - held)))


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A document's lines exactly as its file has them, with their line ends."""

    path: Path
    first_line: int
    lines: list[str]
    item: int = 0
    """Its number, from 1, in a file that is one JSON value."""

    @property
    def fresh_name(self) -> str:
        """A name for a document that has none, which no other in its file gets."""
        return f"{self.path.stem}-{self.item or self.first_line}"

    def error(self, index: int, cause: str) -> InputError:
        """A fault in `lines[index]`."""
        where = f"item {self.item}" if self.item else f"line {self.first_line + index}"
        return InputError(self.path, cause, where)


@dataclass(frozen=True, slots=True)
class Document:
    """Words, sentences and entities, with the lines that they were read from."""

    name: str
    """Empty if the file gives none."""
    words: list[str]
    sentences: list[range]
    """The positions in `words` of each sentence."""
    entities: Mapping[str, list[Mention]]
    """Each entity's mentions in the order of the text."""
    source: Excerpt = field(repr=False)
    word_lines: list[int] = field(repr=False)
    """For each word, its index in `source.lines`."""
    text: str | None = None
    """Only where the file holds running text and no tokens; `spans` are then its words."""
    spans: Sequence[Span] = field(default=(), repr=False)
    members: Mapping[str, list[str]] = field(default_factory=dict)
    """The split antecedents of each plural entity."""
    non_referring: frozenset[str] = frozenset()
    """The entities that stand for nothing, such as the "it" of "it rains"."""
    minimal_spans: Mapping[Mention, Mention] = field(default_factory=dict)
    bridges: Mapping[Mention, Mention] = field(default_factory=dict)
    """The anchor of each bridging anaphor."""
    tags: Sequence[object] = field(default=(), repr=False)
    """With `lemmas`, what a JSON document gives for each word, unchecked."""
    lemmas: Sequence[object] = field(default=(), repr=False)
    stray_lines: Sequence[int] = ()
    """The indices in `source.lines` of text that lies outside the document, and was not read."""

    def error(self, word: int, cause: str) -> InputError:
        """A fault in the line of `words[word]`."""
        return self.source.error(self.word_lines[word], cause)

    def place(self, word: int) -> str:
        return f"{self.source.path}, line {self.source.first_line + self.word_lines[word]}"

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentences, word, key=lambda sentence: sentence.start) - 1


def split_at(ends: list[int], length: int) -> list[range]:
    """The sentences of `length` words, given where they end. Empty ones are left out."""
    bounds = zip([0, *ends], [*ends, length], strict=True)
    return [range(start, end) for start, end in bounds if start < end]
