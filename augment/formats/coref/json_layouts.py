"""Where each tool's JSON keeps its words and its clusters, and how it writes a mention."""

import json
from collections.abc import Callable, Collection
from itertools import accumulate, chain, pairwise
from typing import Any

from augment.formats.coref.document import Mention, split_at
from augment.formats.coref.segmenting import find_sentences
from augment.formats.table import Record

Clusters = list[list[Mention]]
"""In the file's own order."""

WORD_KEYS = ("tokens", "cased_words", "document", "words")
WL_COREF_WORDS = "cased_words"


def clusters_key(keys: Collection[str]) -> str | None:
    """The key or column that holds the clusters; None if this is no coreference record."""
    return next((key for key in READERS if key in keys), None)


def words_key(record: Record) -> str | None:
    """The key of the words; None if the record has only running text."""
    fields = record.cells
    lists = [key for key in (*WORD_KEYS, "sentences") if isinstance(fields.get(key), list)]
    if filled := [key for key in lists if fields[key]]:
        return filled[0]
    if fields.get("tokens") or fields.get("sentences"):
        raise record.error("tokens should be a list of strings, and sentences a list of such lists")
    return lists[0] if lists and not isinstance(fields.get("text"), str) else None


def read_words(record: Record, key: str) -> tuple[list[str], list[range]]:
    """The words, and the sentences if the record marks them. Otherwise they are guessed."""
    words, sentences = record.cells[key], record.cells.get("sentences")
    if key != "sentences" and not _is_words(words):
        raise record.error(f"{key} should be a list of strings")
    if key == "sentences" or (sentences and not _is_words(sentences)):
        if not isinstance(sentences, list) or not all(map(_is_words, sentences)):
            raise record.error("sentences should be a list of lists of strings")
        flat = list(chain.from_iterable(sentences))
        if key != "sentences" and words != flat:
            raise record.error(f"{key} and sentences hold different words")
        return flat, split_at(list(accumulate(map(len, sentences))), len(flat))
    if not isinstance(ids := record.cells.get("sent_id"), list):
        return words, find_sentences(words)
    if len(ids) != len(words):
        raise record.error(f"sent_id has {len(ids)} items, but {key} has {len(words)}")
    ends = [n for n, (one, other) in enumerate(pairwise(ids), 1) if one != other]
    return words, split_at(ends, len(words))


def read_clusters(record: Record, key: str, length: int) -> Clusters:
    """The mentions in a document of `length` words."""
    return READERS[key](record, key, length)


def read_spans(record: Record, key: str, last: int, extent: str) -> list[list[list[int]]]:
    """Clusters of `[start, end]`, in which no number is above `last`."""
    clusters = _mentions(record, key, "[start, end]")
    for span in chain.from_iterable(clusters):
        _check(record, span, last, extent)
    return clusters


def _last_included(record: Record, key: str, length: int) -> Clusters:
    clusters = read_spans(record, key, length - 1, f"{length} tokens")
    return [[Mention(start, end + 1) for start, end in cluster] for cluster in clusters]


def _end_excluded(record: Record, key: str, length: int) -> Clusters:
    clusters = read_spans(record, key, length, f"{length} tokens")
    return [[_filled(record, span, 0) for span in cluster] for cluster in clusters]


def _plain(record: Record, key: str, length: int) -> Clusters:
    """Before wl-coref finds heads, its `clusters` exclude their ends as its spans do after."""
    read = _end_excluded if WL_COREF_WORDS in record.cells else _last_included
    return read(record, key, length)


def _by_sentence(record: Record, key: str, length: int) -> Clusters:
    sentences = record.cells.get("sentences") or []
    if not all(map(_is_words, sentences)):
        raise record.error("sentences should be a list of lists of strings")
    starts = list(accumulate(map(len, sentences), initial=0))

    def mention(triple: list[int]) -> Mention:
        number, *span = triple
        if not 0 <= number < len(sentences):
            raise record.error(f"the mention {triple} is in none of the {len(sentences)} sentences")
        size = len(sentences[number])
        _check(record, span, size, f"{size} tokens", within=f"sentence {number}")
        return _filled(record, span, starts[number])

    return [list(map(mention, c)) for c in _mentions(record, key, "[sentence, start, end]")]


def _one_flat_cluster(record: Record, key: str, length: int) -> Clusters:
    bounds = record.cells[key]
    if isinstance(bounds, list) and all(isinstance(cluster, list) for cluster in bounds):
        return _last_included(record, key, length)
    is_flat = isinstance(bounds, list) and all(str(n).isdecimal() for n in bounds)
    if not is_flat or len(bounds) % 2 or any(len(str(n)) > 9 for n in bounds):
        raise record.error(f'{key} should be pairs of token numbers, like ["0", "1", "7", "7"]')
    spans = [[int(start), int(end)] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    for span in spans:
        _check(record, span, length - 1, f"{length} tokens")
    return [[Mention(start, end + 1) for start, end in spans]]


READERS: dict[str, Callable[[Record, str, int], Clusters]] = {
    "clusters": _plain,  # e2e-coref, fastcoref and AllenNLP
    "span_clusters": _end_excluded,  # wl-coref and Stanza
    "mention_clusters": _by_sentence,  # PreCo
    "clusters_token_offsets": _last_included,  # maverick
    "coreference_clusters": _one_flat_cluster,  # wino_bias
}


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _mentions(record: Record, key: str, shape: str) -> list[list[list[int]]]:
    clusters: Any = record.cells.get(key)
    if not isinstance(clusters, list) or not all(isinstance(c, list) for c in clusters):
        raise record.error(f"the object needs {key}: a list of lists of {shape}")
    for span in chain.from_iterable(clusters):
        if not isinstance(span, list) or list(map(type, span)) != [int] * len(shape.split()):
            raise record.error(f"the mention {json.dumps(span):.60} is not {shape}")
    return clusters


def _check(
    record: Record, span: list[int], last: int, extent: str, within: str = "its document"
) -> None:
    if span[0] > span[1]:
        raise record.error(f"the span {span} ends before it starts")
    if span[0] < 0 or span[1] > last:
        raise record.error(f"the span {span} lies outside {within} of {extent}")


def _filled(record: Record, span: list[int], offset: int) -> Mention:
    if span[0] == span[1]:
        raise record.error(f"the span {span} holds no word; its end is exclusive")
    return Mention(span[0] + offset, span[1] + offset)
