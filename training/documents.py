"""Texts whose people are known: LitBank, GUM, GICoref, and those written for the linker."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from augment.corpora import corpus_files
from augment.edits import Span
from augment.formats.coref.document import Document
from augment.formats.coref.formats import read_corpus
from augment.rewrite.mentions import gender_of
from augment.rewrite.name_words import FUNCTION_WORDS

COREF_CORPORA = ("gicoref", "litbank", "gum")
WRITTEN = Path(__file__).parent / "written"
MARK = re.compile(r"\[(\d) ([^][]+)\]|\b(s?he|him|his|hers?|(?:him|her)self)(\d)", re.IGNORECASE)
CLOSE_UP = frozenset(". , ; : ! ? ) ” ’ 's ’s n't n’t 'll 'd 're 've 'm".split())
LONGEST_NAME = 4
FEWEST_PRONOUNS = 3

Part = Literal["training", "tuning", "test"]
# Of every ten documents, how many are for tuning, and how many for the test.
HELD_OUT = {
    "litbank": (1, 2),
    "gum": (0, 5),
    "gicoref": (0, 0),
    "passages": (1, 0),
    "documents": (1, 0),
    "test-articles": (0, 10),
    "test-stories": (0, 10),
}


@dataclass(frozen=True, slots=True)
class Annotated:
    """A document as running text, with a blank line between paragraphs."""

    collection: str
    name: str
    text: str
    entities: dict[Span, str]
    """Whom each mention refers to."""

    @property
    def part(self) -> Part:
        return part_of(self.collection, self.name)

    def pronouns(self, entity: str) -> list[Span]:
        return [span for span in self._mentions(entity) if gender_of(span.of(self.text))]

    def names(self, entity: str) -> list[Span]:
        return [span for span in self._mentions(entity) if _is_name(span.of(self.text).split())]

    def people(self, fewest_pronouns: int = FEWEST_PRONOUNS) -> dict[str, str]:
        """Those with a name and some pronouns, each with the fullest name that the text gives."""
        people = {}
        for entity in dict.fromkeys(self.entities.values()):
            names = Counter(span.of(self.text) for span in self.names(entity))
            if names and len(self.pronouns(entity)) >= fewest_pronouns:
                people[entity] = max(names, key=lambda name: (name.count(" "), names[name]))
        return people

    def entity_around(self, span: Span) -> str | None:
        around = [mention for mention in self.entities if mention.contains(span)]
        return self.entities[min(around, key=lambda m: m.end - m.start)] if around else None

    def _mentions(self, entity: str) -> list[Span]:
        return sorted(span for span, own in self.entities.items() if own == entity)


def part_of(collection: str, name: str) -> Part:
    tuning, test = HELD_OUT[collection]
    draw = zlib.crc32(name.encode()) % 10
    return "test" if draw < test else "tuning" if draw < test + tuning else "training"


def read_corpora(names: Iterable[str] = COREF_CORPORA) -> list[Annotated]:
    return [
        annotate(name, document)
        for name in names
        for path in corpus_files(name)
        for document in read_corpus(path)
    ]


def read_written(path: Path) -> Iterator[Annotated]:
    """A text on each line, marked as `[1 Ana] took her2 hand`, with ` ¶ ` between paragraphs."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        marked, text, entities, end = line.replace(" ¶ ", "\n\n"), "", {}, 0
        for mark in MARK.finditer(marked):
            mention, entity = (mark[2], mark[1]) if mark[1] else (mark[3], mark[4])
            text += marked[end : mark.start()] + mention
            entities[Span(len(text) - len(mention), len(text))] = entity
            end = mark.end()
        yield Annotated(path.stem, f"{path.stem}-{number}", text + marked[end:], entities)


def annotate(collection: str, document: Document, words: range | None = None) -> Annotated:
    """The whole document, or some of its words with the mentions that lie among them."""
    first, last = (words.start, words.stop) if words else (0, len(document.words))
    text, spans, is_quoting = "", [], False
    for word in document.words[first:last]:
        closes = word in CLOSE_UP or (word == '"' and is_quoting)
        opened = text.endswith(("(", "“", "‘")) or (text.endswith('"') and is_quoting)
        text += word if closes or opened or not text else f" {word}"
        is_quoting ^= word == '"'
        spans.append(Span(len(text) - len(word), len(text)))
    entities = {
        Span(spans[start - first].start, spans[end - first - 1].end): entity
        for entity, mentions in document.entities.items()
        for start, end, _ in mentions
        if first <= start < end <= last
    }
    # The product reads every apostrophe as a straight one.
    return Annotated(collection, document.name, re.sub(r"\b’\b", "'", text), entities)


def _is_name(words: Sequence[str]) -> bool:
    first = words[0].lower()
    if len(words) > LONGEST_NAME or first in FUNCTION_WORDS or gender_of(first):
        return False
    return words[0][0].isupper() and all(word[0].isupper() for word in words if len(word) > 3)
