"""JSON documents, with clusters over their words or over the characters of their `text`."""

import re
from bisect import bisect_left, bisect_right
from typing import Any

from augment.edits import Edit, Span, apply_edits
from augment.formats.coref.document import Document, Excerpt, Mention
from augment.formats.coref.json_fields import LEMMAS, TAGS, Follower, annotations
from augment.formats.coref.json_layouts import (
    READERS,
    clusters_key,
    read_clusters,
    read_spans,
    read_words,
    words_key,
)
from augment.formats.coref.json_source import read_object, with_values
from augment.formats.coref.segmenting import find_sentences, find_words
from augment.formats.coref.sentence import (
    PENN_TAGS,
    Changes,
    GoldWord,
    Sentence,
    spaced_sentence,
)
from augment.formats.table import Record

NAME_KEYS = ("doc_key", "doc_id", "id", "document_id")
PART_KEYS = ("part_id", "part_number")
WORD_PIECE_KEYS = ("subwords", "word2subword", "input_ids")
PARAGRAPH = re.compile(r"\n[^\S\n]*\n")


def parse(source: Excerpt) -> Document:
    index, record = read_object(source)
    fields, name = record.cells, _name(record)
    if "subtoken_map" in fields:
        raise record.error("these are word pieces; use the file of words that they came from")
    if (clusters := clusters_key(fields)) is None:
        raise record.error(f"the object needs its clusters, under one of {', '.join(READERS)}")
    if key := words_key(record):
        words, sentences = read_words(record, key)
        found = read_clusters(record, clusters, len(words))
        entities = {str(n): sorted(mentions) for n, mentions in enumerate(found) if mentions}
        tags, lemmas = (annotations(fields, kind, len(words)) for kind in (TAGS, LEMMAS))
        lines = [index] * len(words)
        return Document(name, words, sentences, entities, source, lines, tags=tags, lemmas=lemmas)
    if isinstance(fields.get("text"), str) and clusters == "clusters":
        return _parse_text(record, name, source, index)
    raise record.error("the object needs tokens, sentences, document or cased_words, or a text")


def _name(record: Record) -> str:
    """The parts of an OntoNotes file share their `document_id`."""
    key = next(filter(record.has, NAME_KEYS), "")
    parts = [record[part] for part in PART_KEYS if record.has(part) and key == "document_id"]
    return "; part ".join([record.unstripped(key), *parts])


def _parse_text(record: Record, name: str, source: Excerpt, index: int) -> Document:
    """A mention holds the words that its characters touch."""
    text = record.cells["text"]
    spans = find_words(text)
    starts, ends = [span.start for span in spans], [span.end for span in spans]
    entities: dict[str, list[Mention]] = {}
    characters: dict[Mention, list[int]] = {}
    clusters = read_spans(record, "clusters", len(text), f"{len(text)} characters")
    for number, cluster in enumerate(clusters):
        for span in sorted(cluster):
            if not text[span[0] : span[1]].strip():
                raise record.error(f"the span {span} holds no word; its end is exclusive")
            mention = Mention(bisect_right(ends, span[0]), bisect_left(starts, span[1]))
            # Spans that differ only within a word are not one mention in two entities.
            if characters.setdefault(mention, span) == span:
                entities.setdefault(str(number), []).append(mention)
    words = [span.of(text) for span in spans]
    paragraphs = [bisect_left(starts, gap.end()) for gap in PARAGRAPH.finditer(text)]
    sentences = find_sentences(words, paragraphs)
    lines = [index] * len(words)
    return Document(name, words, sentences, entities, source, lines, text=text, spans=spans)


def sentence(document: Document, positions: range) -> Sentence:
    if document.text is None:
        plain = spaced_sentence(document, positions)
        return Sentence(plain.text, [_annotated(document, word) for word in plain.words])
    start, end = document.spans[positions[0]].start, document.spans[positions[-1]].end
    words = [GoldWord(n, document.spans[n].shifted(-start)) for n in positions]
    return Sentence(document.text[start:end], words)


def _annotated(document: Document, word: GoldWord) -> GoldWord:
    tag, lemma = str(document.tags[word.position]), str(document.lemmas[word.position])
    return word._replace(tag=tag if tag in PENN_TAGS else None, lemma=lemma)


def stale_fields(document: Document, changes: Changes) -> list[str]:
    """The fields that seem to derive from changed words, but which nothing here can update."""
    return _follow(document, read_object(document.source)[1], changes)[1]


def write(document: Document, changes: Changes, suffix: str = "") -> str:
    index, record = read_object(document.source)
    values = _follow(document, record, changes)[0] if changes else {}
    if suffix:
        names = {key: f"{record.cells[key]}{suffix}" for key in NAME_KEYS if record.has(key)}
        key = next((key for key in NAME_KEYS if key in record.cells), NAME_KEYS[0])
        values |= names or {key: document.source.fresh_name + suffix}
    lines = list(document.source.lines)
    lines[index] = with_values(lines[index], record.cells, values)
    return "".join(lines)


def _follow(
    document: Document, record: Record, changes: Changes
) -> tuple[dict[str, Any], list[str]]:
    """The new values of the fields that can follow the changes, and the names of stale ones."""
    fields = record.cells
    if pieces := [key for key in WORD_PIECE_KEYS if fields.get(key)]:
        cause = "word pieces cannot follow a changed word; remove"
        raise record.error(f"{cause} {' and '.join(pieces)}, and tokenise again afterwards")
    own = clusters_key(fields) or ""
    if document.text is None:
        follower = Follower(document, read_clusters(record, own, len(document.words)), changes)
        values = {}
    else:
        follower = Follower(document, [], changes)
        values = _moved_text(document, record, changes)
    stale = []
    for key, value in fields.items():
        if key in (own, *NAME_KEYS, *values) or not value:
            continue
        if (new := follower.follow(key, value)) is not None:
            values[key] = new
        elif key == "text" and isinstance(value, str):
            raise record.error("text does not match the tokens, so it cannot follow them")
        elif follower.may_be_stale(key, value):
            stale.append(key)
    return values, stale


def _moved_text(document: Document, record: Record, changes: Changes) -> dict[str, Any]:
    spans = document.spans
    edits = (Edit(spans[n].start, spans[n].end, c.form, "word") for n, c in changes.items())
    edited = apply_edits(record.cells["text"], edits)
    moved = [[edited.move(Span(*span)) for span in c] for c in record.cells["clusters"]]
    values = {
        "text": edited.text,
        "clusters": [[[span.start, span.end] for span in cluster] for cluster in moved],
        "clusters_strings": [[span.of(edited.text) for span in cluster] for cluster in moved],
    }
    return {key: value for key, value in values.items() if record.cells.get(key)}
