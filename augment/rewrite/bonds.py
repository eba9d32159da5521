"""What the wording of a sentence says of who its pronouns are, whatever a resolver thinks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from augment.edits import Span
from augment.pronouns import Gender

RELATIVES = {
    Gender.FEMININE: "mother mum mom sister daughter wife aunt niece girlfriend",
    Gender.MASCULINE: "father dad brother son husband uncle nephew boyfriend",
}
RELATIVE = {
    gender: re.compile(
        rf"(?:(?<=\bhis|\bher)|'s) (?:\w+ )??((?:grand|step|god)?(?:{'|'.join(nouns.split())}))\b",
        re.IGNORECASE,
    )
    for gender, nouns in RELATIVES.items()
}
NAME_AFTER = re.compile(
    r"(?:,| is| was| (?:by|from|with) [\w ]{1,30},)? \(?(?:(?:the|an?) (?:[a-z]+ ){1,3})?"
)
NAME_BEFORE = re.compile(r"(?:,| is| was| became) (?:his|her|[\w ]{1,30}'s) (?:\w+ )?")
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
