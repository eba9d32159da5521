"""spaCy's DocBin. Tokens keep their numbers, so entities, span groups and trees stay true."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.tokens import Span as TokenSpan
from spacy.vocab import Vocab

from augment.edits import Edited, Span
from augment.errors import InputError
from augment.formats.rows.record import Annotation, Example, Text, Tokens, Updates, Versions
from augment.formats.text import open_bytes

EXTENSION = "._."


@dataclass(frozen=True, slots=True)
class Docs:
    path: Path

    def examples(self) -> Iterator[Example]:
        for number, doc in enumerate(self._load().get_docs(Vocab()), 1):
            annotations = [
                Annotation("tag_", "tag", [token.tag_ for token in doc]),
                Annotation("ent_type_", "tag", [token.ent_type_ for token in doc]),
                Annotation("lemma_", "lemma", [token.lemma_ for token in doc]),
                Annotation("morph", "features", [str(token.morph) for token in doc]),
            ]
            spans = [Span(token.idx, token.idx + len(token)) for token in doc]
            text = Text(doc.text, ("text",), tokens=Tokens(("word",), spans, annotations))
            yield Example(f"doc {number}", [text], (str(number),))

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        old = self._load()
        new = DocBin(store_user_data=any(data is not None for data in old.user_data))
        new.attrs, new.strings = old.attrs, set(old.strings)
        for doc in old.get_docs(Vocab()):
            for updates in next(versions):
                new.add(_patch(doc, old.attrs, updates) if updates else doc)
        new.to_disk(target)

    def _load(self) -> DocBin:
        with open_bytes(self.path, limit=None) as file:
            try:
                return DocBin().from_bytes(file.read())
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(
                    self.path, "this is not a spaCy DocBin, or is cut short"
                ) from error


def _patch(old: Doc, attrs: list[Any], updates: Updates) -> Any:
    words = [updates.get(("word", token.i), token.text) for token in old]
    spaces = None if old.has_unknown_spaces else [bool(token.whitespace_) for token in old]
    doc: Any = Doc(old.vocab, words=words, spaces=spaces)
    if others := attrs[1:]:  # the first is the word itself
        doc.from_array(others, old.to_array(others))
    for place, value in updates.items():
        if place[0] == "word":
            doc[place[1]].norm_ = value.lower()
        elif place[0] == "morph":
            doc[place[1]].set_morph(value)
        elif place[0] != "text":
            setattr(doc[place[1]], place[0], value)
    doc.cats = old.cats
    for key, group in old.spans.items():
        spans = [
            TokenSpan(doc, s.start, s.end, s.label, kb_id=s.kb_id, span_id=s.id) for s in group
        ]
        doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=spans)
    edited = updates["text",]
    doc.user_data = {_moved(key, edited): value for key, value in old.user_data.items()}
    return doc


def _moved(key: Any, edited: Edited) -> Any:
    """spaCy files a custom attribute of a token or a span under its character offsets."""
    if not (isinstance(key, tuple) and key[:1] == (EXTENSION,) and key[2] is not None):
        return key
    _, name, start, end, *rest = key
    span = edited.move(Span(start, start if end is None else end))
    return (EXTENSION, name, span.start, None if end is None else span.end, *rest)
