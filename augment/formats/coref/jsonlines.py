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
from augment.formats.text import numbered_lines

NAME_KEYS = ("doc_key", "doc_id", "id")
OFFSETS = re.compile(r'\[\d+, \d+[],]|(?:start|begin|offset)\w{0,9}": \d', re.IGNORECASE)
PARAGRAPH = re.compile(r"\n[^\S\n]*\n")

Record = dict[str, Any]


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
    name = next((str(record[key]) for key in NAME_KEYS if key in record), "")
    if "subtoken_map" in record:
        raise source.error(
            index, "these are word pieces; use the file of words that they came from"
        )
    if record.get("tokens") or record.get("sentences"):
        words, sentences = _words(record, source, index)
        clusters = _clusters(record, len(words) - 1, f"{len(words)} tokens", source, index)
        entities = [[Mention(start, end + 1) for start, end in cluster] for cluster in clusters]
        by_id = {str(n): sorted(mentions) for n, mentions in enumerate(entities) if mentions}
        return Document(name, words, sentences, by_id, source, [index] * len(words))
    if isinstance(record.get("text"), str):
        return _parse_text(record, name, source, index)
    if [] in (record.get("tokens"), record.get("sentences")):
        _clusters(record, -1, "0 tokens", source, index)
        return Document(name, [], [], {}, source, [])
    raise source.error(index, "the object needs tokens, sentences or text")


def _record(source: Excerpt) -> tuple[int, Record]:
    index = next(index for index, line in enumerate(source.lines) if line.strip())
    number = source.first_line + index
    return index, parse_object(source.path, number, source.lines[index], any_text=True)


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _words(record: Record, source: Excerpt, index: int) -> tuple[list[str], list[range]]:
    tokens, sentences = record.get("tokens"), record.get("sentences")
    if tokens and not _is_words(tokens):
        raise source.error(index, "tokens should be a list of strings")
    if not sentences:
        return record["tokens"], find_sentences(record["tokens"])
    if not isinstance(sentences, list) or not all(map(_is_words, sentences)):
        raise source.error(index, "sentences should be a list of lists of strings")
    words = list(chain.from_iterable(sentences))
    if tokens and tokens != words:
        raise source.error(index, "tokens and sentences hold different words")
    return words, split_at(list(accumulate(map(len, sentences))), len(words))


def _clusters(
    record: Record, last: int, extent: str, source: Excerpt, index: int
) -> list[list[list[int]]]:
    clusters = record.get("clusters")
    if not isinstance(clusters, list) or not all(isinstance(c, list) for c in clusters):
        raise source.error(index, "the object needs clusters: a list of lists of [start, end]")
    for span in chain.from_iterable(clusters):
        if not isinstance(span, list) or [type(bound) for bound in span] != [int, int]:
            raise source.error(index, f"the mention {json.dumps(span)} is not [start, end]")
        if span[0] > span[1]:
            raise source.error(index, f"the span {span} ends before it starts")
        if span[0] < 0 or span[1] > last:
            raise source.error(index, f"the span {span} lies outside its document of {extent}")
    return clusters


def _parse_text(record: Record, name: str, source: Excerpt, index: int) -> Document:
    """A mention holds the words that its characters touch."""
    text = record["text"]
    spans = find_words(text)
    starts, ends = [span.start for span in spans], [span.end for span in spans]
    entities: dict[str, list[Mention]] = {}
    characters: dict[Mention, list[int]] = {}
    clusters = _clusters(record, len(text), f"{len(text)} characters", source, index)
    for number, cluster in enumerate(clusters):
        for span in sorted(cluster):
            if not text[span[0] : span[1]].strip():
                raise source.error(index, f"the span {span} holds no word; its end is exclusive")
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
    others = (value for key, value in record.items() if key != "clusters")
    return any(OFFSETS.search(json.dumps(v)) for v in others if isinstance(v, list | dict))


def write(document: Document, changes: Changes, suffix: str = "") -> str:
    index, record = _record(document.source)
    values = _new_values(document, record, changes) if changes else {}
    if suffix:
        names = {key: f"{record[key]}{suffix}" for key in NAME_KEYS if key in record}
        values |= names or {NAME_KEYS[0]: f"{document.source.first_line + index}{suffix}"}
    lines = list(document.source.lines)
    lines[index] = _with_values(lines[index], values)
    return "".join(lines)


def _new_values(document: Document, record: Record, changes: Changes) -> Record:
    words = [changes[n].form if n in changes else word for n, word in enumerate(document.words)]
    values: Record = {}
    if document.text is None:
        remaining = iter(words)
        values["tokens"] = words
        values["sentences"] = [[next(remaining) for _ in s] for s in record.get("sentences") or ()]
        strings = [[" ".join(words[s : e + 1]) for s, e in c] for c in record["clusters"]]
    if isinstance(text := record.get("text"), str) and text:
        spans = document.spans or align(document.words, text)
        if spans is None:
            raise document.error(0, "text does not match the tokens, so it cannot follow them")
        edits = (Edit(spans[n].start, spans[n].end, words[n], "word") for n in changes)
        edited = apply_edits(text, edits)
        values["text"] = edited.text
        if document.text is not None:
            moved = [[edited.move(Span(*span)) for span in c] for c in record["clusters"]]
            values["clusters"] = [[[span.start, span.end] for span in c] for c in moved]
            strings = [[span.of(edited.text) for span in cluster] for cluster in moved]
    values["clusters_strings"] = strings  # fastcoref writes these beside its predictions
    return {key: value for key, value in values.items() if record.get(key)}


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
