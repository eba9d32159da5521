"""The edits that turn a passage into a person's version of it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from augment.edits import Edit, Span
from augment.pronouns import GENDERS, Case, PronounSet

TOKEN = re.compile(r"\w+|\S")
PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


def plain_tokens(text: str) -> list[str]:
    """A text without what spreadsheets change by themselves: spacing, and the style of quotes."""
    return TOKEN.findall(text.translate(PLAIN_PUNCTUATION))


def find_edits(before: str, after: str, to: PronounSet) -> tuple[Edit, ...]:
    """Word-level edits. Spacing and the style of quotes stay as they were in `before`."""
    pronouns = {*GENDERS, *map(to.form, Case)}
    edits = []
    for old, new in _pieces(before, after, pronouns):
        replacement = new.of(after)
        if plain_tokens(old.of(before)) != plain_tokens(replacement):
            reason = "pronoun" if old.of(before).lower() in GENDERS else "review"
            edits.append(Edit(old.start, old.end, replacement, reason))
    return tuple(edits)


def _pieces(before: str, after: str, pronouns: set[str]) -> Iterator[tuple[Span, Span]]:
    """Both texts cut into pieces that correspond: paired words, and whatever lies between."""
    old, new = ([Span(*found.span()) for found in TOKEN.finditer(t)] for t in (before, after))
    # All pronouns count as one word, so that each is paired with the one that replaced it.
    old_words, new_words = (
        ["" if word.lower() in pronouns else word for word in plain_tokens(text)]
        for text in (before, after)
    )
    pairs = [(Span(0, 0), Span(0, 0))]
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    for _, i, i_end, j, j_end in matcher.get_opcodes():
        if i_end - i == j_end - j:
            pairs += zip(old[i:i_end], new[j:j_end], strict=True)
    pairs.append((Span(len(before), len(before)), Span(len(after), len(after))))
    for (old_left, new_left), (old_right, new_right) in pairwise(pairs):
        yield Span(old_left.end, old_right.start), Span(new_left.end, new_right.start)
        yield old_right, new_right
