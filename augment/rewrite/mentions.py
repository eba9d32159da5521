"""Finds the he and she forms in a text, with no model."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from augment.edits import Span
from augment.pronouns import GENDERS, Gender
from augment.rewrite.titles import in_title, is_italic_title

# "hes" and "shes" are contractions that lost their apostrophe. Underscores around a word are
# emphasis, but inside one they make a handle.
PRONOUN = re.compile(
    r"(?<![^\W_])(?<![^\W_]_)"
    r"(?:s/he|\(s\)he|s?he(?=s\b)|(?:him|her)self|hers?|hi[ms]|s?he)"
    r"(?:(?<=he)(?=s\b)|(?![^\W_]|_+[^\W_]|[\u0300-\u036f]))",
    re.IGNORECASE | re.UNICODE,
)
ADDRESS = re.compile(
    r"://|^\W*www\.|\w@\w|^\W*(?:/|~/|[A-Za-z]:\\)\w+[/\\.]|\b[ur]/\w"
    r"|\w\.(?:com|org|net|edu|gov|io|co|ly|html?|txt|pdf|jpe?g|png|py|csv|docx?)\b"
)
HANDLE = re.compile(r"[@#]\w+(?:[.-]\w+)*")
CHUNK = re.compile(r"\S+")
# A hyphen makes one word of "she-wolf" and "he-man", but is a dash in "he left-she stayed".
COMPOUND = re.compile(r"s?he-(?!or-|s?he\b)[^\W\d_]", re.IGNORECASE)
ELIDED = re.compile(r"(?<=[^\W\d_]-)(?:he|her)\b(?! [a-z])", re.IGNORECASE)


def gender_of(word: str) -> Gender | None:
    return GENDERS.get(word.lower())


def find_pronouns(text: str, *, titles: Sequence[Span] = ()) -> list[Span]:
    """The pronouns that stand for a person: not those in addresses, handles, names or titles.

    `titles` are the stretches that the source sets in italics, for a title or for emphasis.
    """
    matches = (
        match
        for match in PRONOUN.finditer(text)
        if match[0].isascii()
        and not COMPOUND.match(text, match.start())
        and not ELIDED.match(text, match.start())
    )
    spans = [Span(*match.span()) for match in matches]
    spans = _outside(spans, (span for span in titles if is_italic_title(text, span)))
    return [span for span in outside_addresses(text, spans) if not in_title(text, span)]


def outside_addresses(text: str, spans: Iterable[Span]) -> list[Span]:
    """The spans that are not part of an address, a path, a handle or a hashtag."""
    return _outside(list(spans), _addresses(text))


def _outside(spans: list[Span], stretches: Iterable[Span]) -> list[Span]:
    """The spans that overlap no stretch. With no spans, the stretches are never sought."""
    ordered = sorted(stretches) if spans else []
    reaches = list(accumulate((stretch.end for stretch in ordered), max, initial=0))
    starts = [stretch.start for stretch in ordered]
    return [span for span in spans if reaches[bisect_right(starts, span.start)] <= span.start]


def _addresses(text: str) -> Iterator[Span]:
    for chunk in CHUNK.finditer(text):
        if chunk[0].isalpha():
            continue
        if ADDRESS.search(chunk[0]):
            # Words may run into an address: "love her:https://..."
            scheme = re.search(r"https?://", chunk[0])
            yield Span(chunk.start() + (scheme.start() if scheme else 0), chunk.end())
        else:
            yield from (Span(*handle.span()) for handle in HANDLE.finditer(text, *chunk.span()))
