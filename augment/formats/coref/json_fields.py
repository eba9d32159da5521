"""The fields of a JSON document that derive from its words, and must follow a changed one.

Tools name them in many ways, so most are known by what they hold.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

from augment.edits import Edit, Span, apply_edits
from augment.formats.coref.document import Document, Mention
from augment.formats.coref.json_layouts import Clusters
from augment.formats.coref.sentence import Changes, align
from augment.pronouns import GENDERS

TAGS = re.compile(r"x?pos(?:_?tags?)?|tags?", re.IGNORECASE)
LEMMAS = re.compile(r"(?:predicate_)?lemmas?", re.IGNORECASE)
# fastcoref and maverick write these beside their predictions.
MENTION_TEXTS = re.compile(r"clusters?_\w*(?:strings?|text)\w*")
CHARACTER_KEY = re.compile(r"char(?!t)|(?<!clusters_token_)offset", re.IGNORECASE)
OFFSETS = re.compile(r'\[\d+, \d+[],]|(?:start|begin|offset)\w{0,9}": \d', re.IGNORECASE)


def leaves(value: object) -> list[Any]:
    """The values in nested lists, in order."""
    found, waiting = [], [value]
    while waiting:
        if isinstance(item := waiting.pop(), list):
            waiting += reversed(item)
        else:
            found.append(item)
    return found


def annotations(fields: Mapping[str, Any], name: re.Pattern[str], length: int) -> Sequence[Any]:
    """A value for each of `length` words, from the first field that has such a name."""
    lists = (leaves(value) for key, value in fields.items() if name.fullmatch(key))
    return next((values for values in lists if len(values) == length), [None] * length)


class Follower:
    """Brings one document's fields up to date with its changed words."""

    def __init__(self, document: Document, clusters: Clusters, changes: Changes) -> None:
        """`clusters` are empty where the file's spans count characters."""
        self._document, self._changes = document, changes
        self._old = document.words
        self._new = [changes[n].form if n in changes else w for n, w in enumerate(self._old)]
        self._mentions = list(chain.from_iterable(clusters))
        growths = (len(new) - len(old) for old, new in zip(self._old, self._new, strict=True))
        self._shifts = list(accumulate(growths, initial=0))

    def follow(self, key: str, value: object) -> object | None:
        """The field's new value; None if it is not known to derive from the words."""
        items = leaves(value)
        types = set(map(type, items))
        if (TAGS.fullmatch(key) or LEMMAS.fullmatch(key)) and len(items) == len(self._old):
            new = self._annotations(key, items) if str in types else None
        elif types == {str}:
            new = self._mention_texts(items) if MENTION_TEXTS.fullmatch(key) else None
            new = new or self._spelled(items, Mention(0, len(self._old)))
        else:
            new = self._offsets(items) if types == {int} and CHARACTER_KEY.search(key) else None
        return _refilled(value, iter(new)) if new else None

    def may_be_stale(self, key: str, value: object) -> bool:
        """Whether a field that cannot follow seems to depend on a changed word."""
        if TAGS.fullmatch(key) and len(items := leaves(value)) == len(self._old):
            retagged = any(c.tag and c.tag.startswith("VB") for c in self._changes.values())
            return retagged and any(item != items[0] for item in items)
        dumped = json.dumps(value)
        pronouns = {self._old[n].lower() for n in self._changes} & GENDERS.keys()
        if not pronouns.isdisjoint(re.findall("[a-z]+", dumped.lower())):
            return True
        if not any(self._shifts):
            return False
        if isinstance(value, list | dict) and self._document.text is not None:
            return bool(OFFSETS.search(dumped))
        names = " ".join([key, *re.findall(r'"(\w+)":', dumped)])
        return bool(CHARACTER_KEY.search(names) and re.search(r"(?:^|[\[:,] ?)\d", dumped))

    def _annotations(self, key: str, values: list[Any]) -> list[Any]:
        for n, change in self._changes.items():
            if isinstance(old := values[n], str):
                values[n] = change.new_tag(old) if TAGS.fullmatch(key) else change.new_lemma(old)
        return values

    def _mention_texts(self, texts: list[str]) -> list[str] | None:
        if len(texts) != len(self._mentions):
            return None
        new = [self._spelled([text], m) for text, m in zip(texts, self._mentions, strict=True)]
        return [
            spelled[0] if spelled else " ".join(self._new[mention.start : mention.end])
            for spelled, mention in zip(new, self._mentions, strict=True)
        ]

    def _spelled(self, texts: list[str], words: Mention) -> list[str] | None:
        """Texts that together spell these words: a copy of them, sentences, or a whole text."""
        positions = range(words.start, words.end)
        whole = "\n".join(texts)
        spans = align((self._old[n].strip() for n in positions), whole)
        if spans is None:
            return None
        edits = []
        for n, span in zip(positions, spans, strict=True):
            if self._new[n] != self._old[n]:
                edits.append(Edit(span.start, span.end, self._new[n].strip(), "word"))
        edited = apply_edits(whole, edits)
        starts = accumulate((len(text) + 1 for text in texts), initial=0)
        places = (
            Span(start, start + len(text)) for start, text in zip(starts, texts, strict=False)
        )
        return [edited.move(place).of(edited.text) for place in places]

    def _offsets(self, numbers: list[int]) -> list[int] | None:
        """Characters of each word or mention, in a text that the file need not hold."""
        starts, ends = numbers[::2], numbers[1::2]
        words = [Mention(n, n + 1) for n in range(len(self._old))]
        for mentions in (words, self._mentions):
            if len(numbers) == 2 * len(mentions) and self._fit(starts, ends, mentions):
                places = (n for mention in mentions for n in (mention.start, mention.end))
                return [number + self._shifts[n] for number, n in zip(numbers, places, strict=True)]
        return None

    def _fit(self, starts: list[int], ends: list[int], mentions: list[Mention]) -> bool:
        """Whether offsets are as far apart as their words are long. The end may be included."""
        for start, end, mention in zip(starts, ends, mentions, strict=True):
            slack = end - start - sum(map(len, self._old[mention.start : mention.end]))
            if slack < -1 or (slack > 0 and mention.end == mention.start + 1):
                return False
        return True


def _refilled(value: object, items: Iterator[object]) -> object:
    return [_refilled(item, items) for item in value] if isinstance(value, list) else next(items)
