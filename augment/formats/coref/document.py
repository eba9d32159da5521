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


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A document's lines exactly as its file has them, with their line ends."""

    path: Path
    first_line: int
    lines: list[str]

    def error(self, index: int, cause: str) -> InputError:
        """A fault in `lines[index]`."""
        return InputError(self.path, cause, where=f"line {self.first_line + index}")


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

    def error(self, word: int, cause: str) -> InputError:
        """A fault in the line of `words[word]`."""
        return self.source.error(self.word_lines[word], cause)

    def place(self, word: int) -> str:
        return f"{self.source.path}, line {self.source.first_line + self.word_lines[word]}"

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentences, word, key=lambda sentence: sentence.start) - 1

    def quote(self, mention: Mention) -> str:
        return repr(" ".join(self.words[mention.start : mention.end]))


def split_at(ends: list[int], length: int) -> list[range]:
    """The sentences of `length` words, given where they end. Empty ones are left out."""
    bounds = zip([0, *ends], [*ends, length], strict=True)
    return [range(start, end) for start, end in bounds if start < end]
