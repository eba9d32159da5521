"""A JSON object a line, with `clusters` over `tokens`, `sentences` or the characters of `text`.

Token spans include their last token, as in e2e-coref and fastcoref. Character spans exclude
their end.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from augment.edits import Edit, Span, apply_edits
from augment.formats.coref.document import Document, Excerpt, Mention, split_at
from augment.formats.coref.segmenting import find_sentences, find_words
from augment.formats.coref.sentence import Changes, GoldWord, Sentence, align, spaced_sentence
from augment.formats.jsonl import parse_object
from augment.formats.table import Record
from augment.formats.text import numbered_lines

NAME_KEYS = ("doc_key", "doc_id", "id")
OFFSETS = re.compile(r'\[\d+, \d+[],]|(?:start|begin|offset)\w{0,9}": \d', re.IGNORECASE)
PARAGRAPH = re.compile(r"\n[^\S\n]*\n")


def split(path: Path) -> Iterator[Excerpt]:
    """Blank lines go with the object above them, or with the first."""
    lines: list[str] = []
    first_line, filled = 1, False
    for number, line in numbered_lines(path, limit=None):
        if filled and line.strip():
            yield Excerpt(path, first_line, lines)
            first_line, lines = number, []
        filled = filled or bool(line.strip())
        lines.append(line)
    if filled:
        yield Excerpt(path, first_line, lines)


def parse(source: Excerpt) -> Document:
    index, record = _record(source)
    fields = record.cells
    name = next((str(fields[key]) for key in NAME_KEYS if key in fields), "")
    if "subtoken_map" in fields:
        raise record.error("these are word pieces; use the file of words that they came from")
    if fields.get("tokens") or fields.get("sentences"):
        words, sentences = _words(record)
        clusters = _clusters(record, len(words) - 1, f"{len(words)} tokens")
        entities = [[Mention(start, end + 1) for start, end in cluster] for cluster in clusters]
        by_id = {str(n): sorted(mentions) for n, mentions in enumerate(entities) if mentions}
        return Document(name, words, sentences, by_id, source, [index] * len(words))
    if isinstance(fields.get("text"), str):
        return _parse_text(record, name, source, index)
    if [] in (fields.get("tokens"), fields.get("sentences")):
        _clusters(record, -1, "0 tokens")
        return Document(name, [], [], {}, source, [])
    raise record.error("the object needs tokens, sentences or text")


def _record(source: Excerpt) -> tuple[int, Record]:
    index = next(index for index, line in enumerate(source.lines) if line.strip())
    path, number = source.path, source.first_line + index
    fields = parse_object(path, number, source.lines[index], any_text=True)
    return index, Record(path, number, fields, {})


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _words(record: Record) -> tuple[list[str], list[range]]:
    tokens, sentences = record.cells.get("tokens"), record.cells.get("sentences")
    if tokens and not _is_words(tokens):
        raise record.error("tokens should be a list of strings")
    if not sentences:
        return record.cells["tokens"], find_sentences(record.cells["tokens"])
    if not isinstance(sentences, list) or not all(map(_is_words, sentences)):
        raise record.error("sentences should be a list of lists of strings")
    words = list(chain.from_iterable(sentences))
    if tokens and tokens != words:
        raise record.error("tokens and sentences hold different words")
    return words, split_at(list(accumulate(map(len, sentences))), len(words))


def _clusters(record: Record, last: int, extent: str) -> list[list[list[int]]]:
    clusters = record.cells.get("clusters")
    if not isinstance(clusters, list) or not all(isinstance(c, list) for c in clusters):
        raise record.error("the object needs clusters: a list of lists of [start, end]")
    for span in chain.from_iterable(clusters):
        if not isinstance(span, list) or [type(bound) for bound in span] != [int, int]:
            raise record.error(f"the mention {json.dumps(span)} is not [start, end]")
        if span[0] > span[1]:
            raise record.error(f"the span {span} ends before it starts")
        if span[0] < 0 or span[1] > last:
            raise record.error(f"the span {span} lies outside its document of {extent}")
    return clusters


def _parse_text(record: Record, name: str, source: Excerpt, index: int) -> Document:
    """A mention holds the words that its characters touch."""
    text = record.cells["text"]
    spans = find_words(text)
    starts, ends = [span.start for span in spans], [span.end for span in spans]
    entities: dict[str, list[Mention]] = {}
    characters: dict[Mention, list[int]] = {}
    clusters = _clusters(record, len(text), f"{len(text)} characters")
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
        return spaced_sentence(document, positions)
    start, end = document.spans[positions[0]].start, document.spans[positions[-1]].end
    words = [GoldWord(n, document.spans[n].shifted(-start)) for n in positions]
    return Sentence(document.text[start:end], words)


def may_hold_other_offsets(document: Document) -> bool:
    """Whether running text has lists of numbers besides `clusters`, which nothing here can move."""
    if document.text is None:
        return False
    _, record = _record(document.source)
    others = (value for key, value in record.cells.items() if key != "clusters")
    return any(OFFSETS.search(json.dumps(v)) for v in others if isinstance(v, list | dict))


def write(document: Document, changes: Changes, suffix: str = "") -> str:
    index, record = _record(document.source)
    values = _new_values(document, record.cells, changes) if changes else {}
    if suffix:
        names = {key: f"{record.cells[key]}{suffix}" for key in NAME_KEYS if key in record.cells}
        values |= names or {NAME_KEYS[0]: f"{record.line}{suffix}"}
    lines = list(document.source.lines)
    lines[index] = _with_values(lines[index], values)
    return "".join(lines)


def _new_values(document: Document, fields: Mapping[str, Any], changes: Changes) -> dict[str, Any]:
    words = [changes[n].form if n in changes else word for n, word in enumerate(document.words)]
    values: dict[str, Any] = {}
    if document.text is None:
        remaining = iter(words)
        values["tokens"] = words
        values["sentences"] = [[next(remaining) for _ in s] for s in fields.get("sentences") or ()]
        strings = [[" ".join(words[s : e + 1]) for s, e in c] for c in fields["clusters"]]
    if isinstance(text := fields.get("text"), str) and text:
        spans = document.spans or align(document.words, text)
        if spans is None:
            raise document.error(0, "text does not match the tokens, so it cannot follow them")
        edits = (Edit(spans[n].start, spans[n].end, words[n], "word") for n in changes)
        edited = apply_edits(text, edits)
        values["text"] = edited.text
        if document.text is not None:
            moved = [[edited.move(Span(*span)) for span in c] for c in fields["clusters"]]
            values["clusters"] = [[[span.start, span.end] for span in c] for c in moved]
            strings = [[span.of(edited.text) for span in cluster] for cluster in moved]
    values["clusters_strings"] = strings  # fastcoref writes these beside its predictions
    return {key: value for key, value in values.items() if fields.get(key)}


def _with_values(line: str, values: Mapping[str, object]) -> str:
    """Set top-level values in the line's own style, leaving the other values' bytes alone."""
    if not values:
        return line
    spans = dict(_value_spans(line))
    first = min(spans.values())
    comma, colon = (", ", ": ") if line[first.start - 1] == " " else (",", ":")
    edits = []
    for key, value in values.items():
        encoded = json.dumps(value, ensure_ascii=line.isascii(), separators=(comma, colon))
        encoded = encoded.encode(errors="backslashreplace").decode()  # half a surrogate pair
        if key in spans:
            edits.append(Edit(spans[key].start, spans[key].end, encoded, key))
        else:
            start = line.index("{") + 1
            edits.append(Edit(start, start, f'"{key}"{colon}{encoded}{comma}', key))
    return apply_edits(line, edits).text


def _value_spans(line: str) -> Iterator[tuple[str, Span]]:
    decode = json.JSONDecoder().raw_decode

    def skip(position: int) -> int:
        while line[position] in " \t,:":
            position += 1
        return position

    position = skip(line.index("{") + 1)
    while line[position] != "}":
        key, position = decode(line, position)
        start = skip(position)
        _, end = decode(line, start)
        yield key, Span(start, end)
        position = skip(end)
