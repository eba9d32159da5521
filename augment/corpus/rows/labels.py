"""Whether a label that compares a row's texts, as entailment does, could turn false.

The first text is read as the premise or passage, and the others as what is said about it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from augment.corpus.rows.reasons import Left
from augment.pronouns import GENDERS, THEY, Gender, Swap, Target

THEY_FORM = re.compile(r"\bthe(?:y|m|irs?|msel(?:f|ves))\b", re.IGNORECASE)
# The nouns that a pronoun alone can prove or contradict.
GENDER_NOUNS = {
    Gender.FEMININE: re.compile(r"\b(?:woman|girl|lady|female|gal)\b", re.IGNORECASE),
    Gender.MASCULINE: re.compile(r"\b(?:man|boy|gentleman|male|guy|dude)\b", re.IGNORECASE),
}


@dataclass(frozen=True, slots=True)
class Cues:
    """What one text says of people's genders."""

    text: str
    pronouns: set[Gender]
    changing: set[Gender]

    @property
    def nouns(self) -> set[Gender]:
        return {gender for gender, noun in GENDER_NOUNS.items() if noun.search(self.text)}


def merges_people(texts: Sequence[Cues], to: Target, *, one_person: bool) -> bool:
    """Whether a he and a she would come out with the same pronouns."""
    if len(set().union(*(text.pronouns for text in texts))) < len(Gender):
        return False
    if isinstance(to, Swap):
        return one_person
    return to.subject in GENDERS or not one_person


def risk_to_label(
    texts: Sequence[Cues], to: Target, *, one_person: bool, neutral_nouns: bool
) -> Left | None:
    if merges_people(texts, to, one_person=one_person):
        return Left.TWO_PEOPLE
    is_they = not isinstance(to, Swap) and to.subject == THEY.subject
    if is_they and any(a.changing and THEY_FORM.search(b.text) for a, b in permutations(texts, 2)):
        return Left.OTHER_THEY
    first, *later = texts
    is_gendered = isinstance(to, Swap) or to.subject in GENDERS
    for text in later:
        premise, claim = first.nouns, text.nouns
        if neutral_nouns and len(premise | claim) > 1:
            return Left.GENDERED_NOUN  # "A man runs", "A woman runs"
        if first.changing and claim - premise:
            return Left.GENDERED_NOUN  # "She runs", "A woman runs"
        if text.changing - first.changing and premise - text.changing:
            return Left.GENDERED_NOUN  # "A man runs", "She runs"
        if is_gendered and text.changing & premise:
            return Left.GENDERED_NOUN  # "A woman runs", "She runs", which would become "He runs"
    return None
