"""Sets of pronouns, and the he and she forms that they replace."""

from dataclasses import dataclass, replace
from enum import StrEnum

from augment.errors import AugmentError


class PronounError(AugmentError, ValueError):
    """As a `ValueError`, it is reported with its key when a recipe is checked."""


class Case(StrEnum):
    SUBJECT = "subject"
    OBJECT = "object"
    DETERMINER = "determiner"
    POSSESSIVE = "possessive"
    REFLEXIVE = "reflexive"


class Gender(StrEnum):
    """The grammatical gender of a pronoun, which need not be a person's gender."""

    FEMININE = "feminine"
    MASCULINE = "masculine"


@dataclass(frozen=True, slots=True)
class PronounSet:
    """Five forms, and whether the subject takes plural verbs ("they are", but "xe is")."""

    subject: str
    object: str
    determiner: str
    possessive: str
    reflexive: str
    plural_verbs: bool = False

    def form(self, case: Case) -> str:
        return str(getattr(self, case.value))

    def replacing(self, pronoun: str) -> "PronounSet":
        """The set that takes the place of a he or she form."""
        return self


@dataclass(frozen=True, slots=True)
class Swap:
    """Exchanges he and she."""

    def replacing(self, pronoun: str) -> PronounSet:
        return HE if GENDERS[pronoun.lower()] is Gender.FEMININE else SHE


Target = PronounSet | Swap
"""What he and she become."""

SWAP = Swap()
THEY = PronounSet("they", "them", "their", "theirs", "themself", plural_verbs=True)
SHE = PronounSet("she", "her", "her", "hers", "herself")
HE = PronounSet("he", "him", "his", "his", "himself")
PRONOUN_SETS = {
    pronouns.subject: pronouns
    for pronouns in (
        THEY,
        SHE,
        HE,
        PronounSet("xe", "xem", "xyr", "xyrs", "xemself"),
        PronounSet("ze", "zir", "zir", "zirs", "zirself"),
        PronounSet("ey", "em", "eir", "eirs", "emself"),
        PronounSet("fae", "faer", "faer", "faers", "faerself"),
    )
}
GENDERS = {
    pronouns.form(case): gender
    for gender, pronouns in ((Gender.FEMININE, SHE), (Gender.MASCULINE, HE))
    for case in Case
}


def pronoun_set(name: str, *, reflexive: str | None = None) -> PronounSet:
    """A set by its name, or from five forms such as `ve/ver/vis/vis/verself`.

    A sixth part, `singular` or `plural`, gives the number of the verbs. Without it they are
    singular, unless the subject is "they".
    """
    parts = [part.strip() for part in name.lower().replace(",", "/").split("/")]
    number = parts.pop() if len(parts) == 6 and parts[5] in ("singular", "plural") else None
    known = PRONOUN_SETS.get(parts[0])
    if known and parts == [known.form(case) for case in Case][: len(parts)] and not number:
        pronouns = known
    elif len(parts) == 5 and all(map(_is_word, parts)):
        plural = number == "plural" if number else parts[0] == "they"
        pronouns = PronounSet(parts[0], parts[1], parts[2], parts[3], parts[4], plural)
    else:
        raise PronounError(
            f"unknown pronoun set {name!r}: use one of {', '.join(PRONOUN_SETS)}, "
            "or five forms such as ve/ver/vis/vis/verself"
        )
    if reflexive is None:
        return pronouns
    if not _is_word(reflexive):
        raise PronounError(f"the reflexive must be one word, not {reflexive!r}")
    return replace(pronouns, reflexive=reflexive.lower())


def read_target(name: str, *, reflexive: str | None = None) -> Target:
    """`swap`, or whatever `pronoun_set` takes."""
    if name.strip().lower() != "swap":
        return pronoun_set(name, reflexive=reflexive)
    if reflexive is not None:
        raise PronounError("swap exchanges himself and herself, so it takes no other reflexive")
    return SWAP


def _is_word(form: str) -> bool:
    return form.replace("'", "").replace("’", "").replace("-", "").isalpha()
