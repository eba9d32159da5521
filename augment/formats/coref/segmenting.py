"""Words and sentences for the formats that do not mark them, found without a model."""

import re
from collections.abc import Collection, Sequence

from augment.edits import Span
from augment.formats.coref.document import split_at

ABBREVIATION = r"(?:Mrs?|Ms|Mx|Dr|St|Prof|Rev|Gen|Capt|Lt|Col|Sen|Gov|Jr|Sr|vs|[A-HJ-Z])"
WORD = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}|{ABBREVIATION}\.|\d+(?:[.,:]\d+)+|--+|\.\.+"
    r"|(?i:[^\W_]{1,9}?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|d|ll|m)\b)"
    r"|(?:[^\W_]|[\u0300-\u036f])+|\S"
)
CLOSERS = frozenset(["”", "’", ")", "]", "''", '"', "'", "-RRB-"])
STOPS = frozenset(".!?")


def find_words(text: str) -> list[Span]:
    return [Span(*match.span()) for match in WORD.finditer(text)]


def find_sentences(words: Sequence[str], paragraphs: Collection[int] = ()) -> list[range]:
    """A sentence ends at a stop that a capital follows, and before each paragraph's first word."""
    ends = set(paragraphs)
    stop = None
    for position, word in enumerate(words):
        if word in STOPS and not (position and re.fullmatch(ABBREVIATION, words[position - 1])):
            stop = position + 1
        elif stop == position and word in CLOSERS:
            stop += 1
        elif stop and word[:1].isalnum():
            if word[0].isupper():
                ends.add(stop)
            stop = None
    return split_at(sorted(ends), len(words))
