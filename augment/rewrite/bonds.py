"""What the wording of a sentence says of who its pronouns are, whatever a resolver thinks."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from augment.edits import Span
from augment.pronouns import Gender
from augment.rewrite.lexicon import ADVERBS, PREPOSITIONS, SUBORDINATORS, is_finite
from augment.rewrite.name_words import FUNCTION_WORDS, TITLE_GENDERS, TITLES, is_plain_word

RELATIVES = {
    Gender.FEMININE: "mother mum mom sister daughter wife aunt niece girlfriend",
    Gender.MASCULINE: "father dad brother son husband uncle nephew boyfriend",
}
KIN = {
    gender: rf"(?:\w+ )??((?:grand|step|god)?(?:{'|'.join(nouns.split())}))\b"
    for gender, nouns in RELATIVES.items()
}
RELATIVE = {
    gender: re.compile(rf"(?:(?<=\bhis|\bher)|'s) {kin}", re.IGNORECASE)
    for gender, kin in KIN.items()
}
RELATIVE_OPENS = {
    gender: re.compile(rf"(?:his|her|their|my|your|our|[\w .]{{1,30}}'s) {kin}(?!')", re.IGNORECASE)
    for gender, kin in KIN.items()
}
# Capitalised words, perhaps an aside between commas, and the word that should be their verb.
NAME_OPENS = re.compile(r"((?:[A-Z][\w.-]* ){0,3}[A-Z][\w-]+)(?:, [^,]+,)? ([a-z]+)")
NAME_AFTER = re.compile(
    r"(?:,| is| was| (?:by|from|with) [\w ]{1,30},)? \(?(?:(?:the|an?) (?:[a-z]+ ){1,3})?"
)
NAME_BEFORE = re.compile(r"(?:,| is| was| became) (?:his|her|[\w ]{1,30}'s) (?:\w+ )?")
SETS_SCENE = ADVERBS | PREPOSITIONS | SUBORDINATORS
LONGEST_SCENE = 4  # in words
POINTS_BACK = re.compile(r"(?:him|her)self|(?:his|her) own\b", re.IGNORECASE)
MAY_BRING_SOMEONE = re.compile(r"[\"“”]|\b(?:[A-Z]|(?:the|an?|my|your|our|their|who|that)\b)")


def relative_of(text: str, owner: Span, gender: Gender) -> Span | None:
    """The noun in "her mother" or "Ana's twin sister", which a later "she" may refer to."""
    match = RELATIVE[gender].match(text, owner.end)
    return Span(*match.span(1)) if match else None


def describes(text: str, relative: Span, name: Span) -> bool:
    """Whether the noun is said of the name: "his wife, Ana", or "Ana is Rui's wife"."""
    if relative < name:
        return NAME_AFTER.fullmatch(text, relative.end, name.start) is not None
    return NAME_BEFORE.fullmatch(text, name.end, relative.start) is not None


def opens_with_someone(text: str, sentence: Span, gender: Gender) -> bool:
    """Whether the subject is a relative or a name that pronouns of this gender could refer to."""
    if RELATIVE_OPENS[gender].match(text, sentence.start, sentence.end):
        return True
    match = NAME_OPENS.match(text, sentence.start, sentence.end)
    if not match or not is_finite(match[2]):
        return False
    first, *rest = match[1].lower().replace(".", "").split()
    if rest and first in TITLES:
        return TITLE_GENDERS.get(first, gender) is gender
    return first not in FUNCTION_WORDS and (bool(rest) or not is_plain_word(first))


def from_first_subject(text: str, pronouns: Sequence[Span]) -> Iterator[Span]:
    """A sentence's pronouns from its first "he" or "she"."""
    return dropwhile(lambda pronoun: not _is_subject(text, pronoun), pronouns)


def opens_with(text: str, sentence: Span, pronoun: Span) -> bool:
    """Whether the pronoun is the first subject, as in "She left" or "In 1998 she left"."""
    words = text[sentence.start : pronoun.start].lower().replace(",", "").split()
    is_first = not words or (words[0] in SETS_SCENE and len(words) <= LONGEST_SCENE)
    return is_first and _is_subject(text, pronoun)


def bound_pronouns(text: str, pronouns: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Each subject among a sentence's pronouns, with its own "herself" or "her own"."""
    for subject, pronoun in pairwise(pronouns):
        if (
            _is_subject(text, subject)
            and POINTS_BACK.match(text, pronoun.start)
            and not MAY_BRING_SOMEONE.search(text, subject.end, pronoun.start)
        ):
            yield subject, pronoun


def repeated_subjects(text: str, pronouns: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """The pairs in "she kept a kiln, and she fired tiles", which are usually one person."""
    for first, second in pairwise(pronouns):
        between = text[first.end : second.start]
        subjects = _is_subject(text, first) and _is_subject(text, second)
        if subjects and between.endswith(" and ") and between.islower():
            yield first, second


def _is_subject(text: str, pronoun: Span) -> bool:
    return pronoun.of(text).lower() in ("he", "she")
