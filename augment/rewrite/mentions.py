"""Finds the he and she forms in a text, with no model."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from augment.edits import Span
from augment.pronouns import GENDERS, Gender
from augment.rewrite.titles import in_title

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


def find_pronouns(text: str) -> list[Span]:
    """The pronouns that stand for a person: not those in addresses, handles, names or titles."""
    matches = (
        match
        for match in PRONOUN.finditer(text)
        if match[0].isascii()
        and not COMPOUND.match(text, match.start())
        and not ELIDED.match(text, match.start())
    )
    spans = [Span(*match.span()) for match in matches]
    return [span for span in outside_addresses(text, spans) if not in_title(text, span)]


def outside_addresses(text: str, spans: Iterable[Span]) -> list[Span]:
    """The spans that are not part of an address, a path, a handle or a hashtag."""
    spans = list(spans)
    addresses = list(_addresses(text)) if spans else []

    def is_free(span: Span) -> bool:
        index = bisect_right(addresses, span.start, key=lambda address: address.start)
        return not (index and addresses[index - 1].overlaps(span))

    return list(filter(is_free, spans))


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
