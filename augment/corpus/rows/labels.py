"""Whether a label that compares a row's texts, as entailment does, could turn false.

The first text is read as the premise or passage, and the others as what is said about it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from augment.corpus.rows.reasons import Left
from augment.pronouns import GENDERS, HE, SHE, THEY, Case, Gender, Swap, Target
from augment.rewrite.bonds import RELATIVES

THEY_FORM = re.compile(r"\b(they|them|their)(?:s|self|selves)?\b", re.IGNORECASE)
# The nouns that a pronoun alone can prove or contradict.
PLAIN_NOUNS = {
    Gender.FEMININE: "woman girl lady female gal",
    Gender.MASCULINE: "man boy gentleman male guy dude",
}
ROLES = {
    Gender.FEMININE: "actress bride grandma hostess nun princess queen waitress widow",
    Gender.MASCULINE: "businessman fireman fisherman grandpa groom king monk policeman prince",
}
PLAIN_NOUN = {
    gender: re.compile(rf"\b(?:{'|'.join(nouns.split())})\b", re.IGNORECASE)
    for gender, nouns in PLAIN_NOUNS.items()
}
ANY_NOUN = {
    gender: re.compile(
        r"\b(?:grand|step|god|school)?(?:{})\b".format(
            "|".join(f"{PLAIN_NOUNS[gender]} {RELATIVES[gender]} {ROLES[gender]}".split())
        ),
        re.IGNORECASE,
    )
    for gender in Gender
}


@dataclass(frozen=True, slots=True)
class Cues:
    """What one text says of people's genders."""

    text: str
    pronouns: set[Gender]
    changing_words: set[str]

    @property
    def changing(self) -> set[Gender]:
        return {GENDERS[word] for word in self.changing_words if word in GENDERS}

    def nouns(self, kind: Mapping[Gender, re.Pattern[str]]) -> set[Gender]:
        return {gender for gender, noun in kind.items() if noun.search(self.text)}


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
    if is_they and any(_meets_they(*pair) for pair in permutations(texts, 2)):
        return Left.OTHER_THEY
    first, *later = texts
    if any(_rests_on_noun(first, text, to, neutral_nouns=neutral_nouns) for text in later):
        return Left.GENDERED_NOUN
    return None


def _meets_they(text: Cues, other: Cues) -> bool:
    """Whether a new they could be taken for one that the other text has already.

    "She ate them" and "She eats" are safe: the person is in both, and "them" stays apart.
    """
    if not (text.changing and (old := _they_forms(other.text))):
        return False
    cases = (case for case in Case if text.changing_words & {HE.form(case), SHE.form(case)})
    new = _they_forms(" ".join(map(THEY.form, cases)))
    return not other.changing or THEY.subject in old or not old.isdisjoint(new)


def _they_forms(text: str) -> set[str]:
    return set(THEY_FORM.findall(text.lower()))


def _rests_on_noun(premise: Cues, claim: Cues, to: Target, *, neutral_nouns: bool) -> bool:
    plain, nouns = premise.nouns(PLAIN_NOUN), premise.nouns(ANY_NOUN)
    if (
        neutral_nouns
        and (claimed := claim.nouns(ANY_NOUN))
        and (claimed != nouns or len(nouns) > 1)
    ):
        return True  # "A man runs", "A woman runs"
    if premise.changing and claim.nouns(PLAIN_NOUN) - plain:
        return True  # "She runs", "A woman runs"
    unmatched = claim.changing - premise.changing
    if unmatched and nouns - claim.changing:
        return True  # "A father runs", "She runs"
    # "A woman runs", "She runs", which would become "He runs"
    is_gendered = isinstance(to, Swap) or to.subject in GENDERS
    return is_gendered and bool(claim.changing & plain or unmatched & nouns)
