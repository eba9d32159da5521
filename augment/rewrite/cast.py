"""Everybody whom a text names, found by its wording alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from augment.edits import Span
from augment.grouping import grouped
from augment.pronouns import GENDERS, Gender
from augment.rewrite.bonds import RELATIVES
from augment.rewrite.lexicon import ADVERBS, is_finite
from augment.rewrite.mentions import gender_of
from augment.rewrite.name_words import FUNCTION_WORDS, OPENERS, TITLES, is_plain_word
from augment.rewrite.names import WORD, Name, names_with

# What follows the name of someone who acts: "Ana, who", "Ana left", "Ana, 58, soon left".
ACTING = re.compile(r",? whom?\b|(?:, [^,.]{1,80},|,| \([^)]{1,80}\))?\s([a-z]+)(?: ([a-z]+))?")
WORD_BEFORE = re.compile(r"(\w+)\s$")
INSIDE_SENTENCE = re.compile(r"(?<=\w\s)|(?<=\w[.,]\s)")
BEFORE_PLACE = frozenset("the a an in at near from into on across".split())
INTRODUCING = frozenset(" ".join(["said says named", *RELATIVES.values()]).split())
NO_NAMES = FUNCTION_WORDS | OPENERS | TITLES | set(GENDERS)
# In characters: how soon after a name a pronoun hints at its bearer's.
HINTING = 200


@dataclass(frozen=True, slots=True)
class Character:
    names: tuple[Name, ...]
    gender: Gender | None


class Cast:
    """The text is read only when something is asked, which for most short texts is never."""

    def __init__(self, text: str, sentences: Sequence[Span], pronouns: Sequence[Span]) -> None:
        self._text, self._sentences, self._pronouns = text, sentences, pronouns

    def characters(self) -> list[Character]:
        """In the order of their first mentions. A place may slip in, or a person come twice."""
        return [
            Character(tuple(names), self.gender(names))
            for names in _by_bearer(self._names)
            if any(_is_personal(self._text, name) for name in names)
        ]

    def gender(self, names: Sequence[Name]) -> Gender | None:
        """A guess at their bearer's pronouns: from a title, or from those that follow them."""
        votes: Counter[Gender | None] = Counter(name.gender for name in names if name.gender)
        votes = votes or Counter(
            self._hints[name.span.end] for name in names if name.span.end in self._hints
        )
        lead = votes[Gender.FEMININE] - votes[Gender.MASCULINE]
        return None if not lead else Gender.FEMININE if lead > 0 else Gender.MASCULINE

    @cached_property
    def _names(self) -> list[Name]:
        text, sentences = self._text, self._sentences
        names = names_with(text, sentences, _name_words(text, sentences))
        words = {word for name in names if _is_personal(text, name) for word in name.words}
        return [name for name in names if not words.isdisjoint(name.words)]

    @cached_property
    def _hints(self) -> dict[int, Gender | None]:
        """For each name's end, the gender of the next pronoun, unless another name comes first."""
        mentions = sorted([*(name.span for name in self._names), *self._pronouns])
        pronouns = set(self._pronouns)
        return {
            name.end: gender_of(following.of(self._text))
            for name, following in pairwise(mentions)
            if following in pronouns and following.start < name.end + HINTING
        }


def _name_words(text: str, sentences: Iterable[Span]) -> Iterator[str]:
    """The words whose capital is not just that of a sentence's opening."""
    for sentence in sentences:
        for match in WORD.finditer(text, sentence.start, sentence.end):
            word, start = match[0].lower(), match.start()
            if match[0][0].isupper() and not match[0].isupper() and "'" not in word[2:]:
                is_inside = start > sentence.start and INSIDE_SENTENCE.match(text, start)
                if word not in NO_NAMES and (is_inside or not is_plain_word(word)):
                    yield word


def _is_personal(text: str, name: Name) -> bool:
    before = WORD_BEFORE.search(text, max(0, name.span.start - 20), name.span.start)
    previous = before[1].lower() if before else ""
    if previous in BEFORE_PLACE:
        return bool(name.titles)
    if name.titles or len(name.words) > 1 or previous in INTRODUCING:
        return True
    acting = ACTING.match(text, name.span.end)
    if not acting or not acting[1]:
        return acting is not None
    verb = acting[2] if acting[1] in ADVERBS or acting[1].endswith("ly") else acting[1]
    return previous not in ("of", "to", "for") and is_finite(verb or "")


def _by_bearer(names: Sequence[Name]) -> Iterable[list[Name]]:
    """One word goes to the first full name that has it. With Mr. or Mrs., it stands apart."""
    bearers: dict[str, tuple[str, ...]] = {}
    for first, *rest in (name.words for name in names):
        for word in (first, rest[-1]) if rest else ():
            bearers.setdefault(word, (first, rest[-1]))

    def bearer(name: Name) -> tuple[str, ...]:
        last = name.words[-1]
        if len(name.words) > 1:
            return name.words[0], last
        return (name.titles[-1], last) if name.gender else bearers.get(last, (last,))

    return grouped((bearer(name), name) for name in names).values()
