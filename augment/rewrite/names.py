"""Finds a person's name in a text."""

import re

from augment.edits import Span
from augment.rewrite.lexicon import ADVERBS, COORDINATORS, PREPOSITIONS, SUBORDINATORS
from augment.rewrite.mentions import outside_addresses

HONORIFICS = frozenset("the mr mrs ms mx miss dr prof sir dame jr sr".split())
OPENING_WORDS = ADVERBS | COORDINATORS | PREPOSITIONS | SUBORDINATORS


def find_name(text: str, name: str) -> list[Span]:
    """Where the whole name stands, or failing that its first word or its last, on its own."""
    words = name.split()
    if whole := _find(text, words):
        return whole
    parts = [word for word in words if word.lower().rstrip(".") not in HONORIFICS]
    if len(words) == 1 or not parts:
        return []
    found = {span for word in (parts[0], parts[-1]) for span in _find(text, [word])}
    return [span for span in sorted(found) if not _is_someone_else(text, span, words)]


def _find(text: str, words: list[str]) -> list[Span]:
    pattern = r"\s+".join(map(re.escape, words))
    matches = re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)
    # Will and Rose are also plain words, so a name in lower case counts only if given so.
    spans = [Span(*m.span()) for m in matches if not m[0].islower() or m[0].split() == words]
    return spans if words[0][0] in "@#" else outside_addresses(text, spans)


def _is_someone_else(text: str, part: Span, words: list[str]) -> bool:
    """Whether the part is within another name: Ana Silva is not Ana Costa, nor Rui Silva."""
    if part.of(text).lower() == words[-1].lower():
        before = re.search(r"(\w+)\.? $", text[max(0, part.start - 40) : part.start])
        neighbour = before[1] if before and not before[0].endswith(". ") else ""
        neighbour = "" if neighbour.lower() in OPENING_WORDS else neighbour
    else:
        after = re.match(r" (\w\w+)", text[part.end : part.end + 40])
        neighbour = after[1] if after else ""
    return neighbour.istitle() and neighbour.lower() not in HONORIFICS and neighbour not in words
