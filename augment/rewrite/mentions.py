"""Finds the he and she forms in a text, with no model."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from augment.edits import Span
from augment.pronouns import GENDERS, Gender
from augment.rewrite.homographs import homographs
from augment.rewrite.lexicon import ADVERBS, is_finite
from augment.rewrite.quoted_words import quoted_words
from augment.rewrite.surroundings import Surroundings
from augment.rewrite.titles import in_title, is_italic_title, quoted_titles

# Soft hyphens and joiners of no width lie unseen inside a word.
UNSEEN = "[\u00ad\u200b-\u200d\u2060]"
# "hes" and "shes" are contractions that lost their apostrophe. Underscores around a word are
# emphasis, but inside one they make a handle.
PRONOUN = re.compile(
    rf"(?=[sh(\[])(?<![^\W_])(?<![^\W_]_)(?<![^\W_]{UNSEEN})"
    r"(?:s/he|\(s\)he|\[s\]he|s\(he\)|s?he(?=s\b)|(?:him|her)self|hers?|hi[ms]|s?he)"
    rf"(?:(?<=he)(?=s\b)|(?![^\W_]|(?:_+|{UNSEEN})[^\W_]|[\u0300-\u036f]))",
    re.IGNORECASE | re.UNICODE,
)
ADDRESS = re.compile(
    r"://|^\W*www\.|\w@\w|^\W*(?:/|~/|[A-Za-z]:\\)\w+[/\\.]|(?<![\w.])\.\.?/\w|\b[ur]/\w"
    r"|\w\.(?:com|org|net|edu|gov|io|co|ly|html?|txt|pdf|jpe?g|png|svg|py|js|[ct]sv|docx?|xlsx?"
    r"|md|rst|srt|jsonl?|ya?ml|toml|xml|mp[34]|zip)\b"
)
HANDLE = re.compile(r"[@#]\w+(?:[.-]\w+)*")
CHUNK = re.compile(r"\S+")
SIGN_OF_ADDRESS = re.compile(r"[@#/\\]|\.\w")
# A hyphen makes one word of "she-wolf" and "he-man", but is a dash in "he left-she stayed".
COMPOUND = re.compile(r"s?he-(?!or-|s?he\b)[^\W\d_]", re.IGNORECASE)
ELIDED = re.compile(r"(?<=[^\W\d_]-)(?:he|her)\b(?! [a-z])", re.IGNORECASE)
REPEATED_HE = re.compile(r"\bhe(?:(?:[,!]? |-)he\b){1,20}", re.IGNORECASE)


def gender_of(word: str) -> Gender | None:
    return GENDERS.get(word.lower())


def find_pronouns(text: str, *, titles: Sequence[Span] = ()) -> list[Span]:
    """The pronouns that stand for a person: not names, titles, addresses or quoted words.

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
    spans = outside(spans, _stretches_without_pronouns(text, titles))
    nouns = homographs(text, spans)
    return [span for span in spans if span not in nouns and not in_title(text, span)]


def outside_addresses(text: str, spans: Iterable[Span]) -> list[Span]:
    """The spans that are not part of an address, a path, a handle or a hashtag."""
    return outside(list(spans), _addresses(text))


def outside(spans: list[Span], stretches: Iterable[Span]) -> list[Span]:
    """The spans that overlap no stretch. With no spans, the stretches are never sought."""
    ordered = sorted(stretches) if spans else []
    reaches = list(accumulate((stretch.end for stretch in ordered), max, initial=0))
    starts = [stretch.start for stretch in ordered]
    return [span for span in spans if reaches[bisect_right(starts, span.start)] <= span.start]


def _stretches_without_pronouns(text: str, italics: Sequence[Span]) -> Iterator[Span]:
    yield from _addresses(text)
    yield from _laughs(text)
    yield from quoted_words(text)
    yield from quoted_titles(text)
    yield from (span for span in italics if is_italic_title(text, span))


def _laughs(text: str) -> Iterator[Span]:
    """Each "he he", unless it is a stammer that goes on to a verb or breaks off."""
    for match in REPEATED_HE.finditer(text):
        span = Span(*match.span())
        place = Surroundings.of(text, span)
        goes_on = place.next in ADVERBS or is_finite(re.sub("n['’]t$", "", place.next))
        if not goes_on and not place.after.startswith(("'", "’", "-", "—", "…", "...")):
            yield span


def _addresses(text: str) -> Iterator[Span]:
    for chunk in CHUNK.finditer(text) if SIGN_OF_ADDRESS.search(text) else ():
        if chunk[0].isalpha():
            continue
        if ADDRESS.search(chunk[0]):
            # Words may run into an address: "love her:https://..."
            scheme = re.search(r"https?://", chunk[0])
            yield Span(chunk.start() + (scheme.start() if scheme else 0), chunk.end())
        else:
            yield from (Span(*handle.span()) for handle in HANDLE.finditer(text, *chunk.span()))
