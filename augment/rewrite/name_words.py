"""The words that stand around a name, and the names that are also plain words."""

import re

from augment.pronouns import Gender
from augment.rewrite.lexicon import (
    ADVERBS,
    AUXILIARIES,
    COORDINATORS,
    DETERMINERS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    is_known,
    lemmas,
)

TITLE_GENDERS = {
    title: gender
    for gender, titles in {
        Gender.FEMININE: "ms mrs miss madam madame mme mlle dame lady queen princess duchess "
        "countess baroness aunt auntie sister mother grandma granny",
        Gender.MASCULINE: "mr mister monsieur sir lord king prince duke count baron uncle brother "
        "father fr grandpa",
    }.items()
    for title in titles.split()
}
COURTESY_TITLES = frozenset("mr mrs ms miss".split())
TITLES = frozenset(TITLE_GENDERS) | frozenset(
    "mx dr doctor prof professor rev reverend pastor rabbi imam bishop saint judge justice hon "
    "president chancellor minister secretary senator sen representative rep governor gov mayor "
    "councillor councilor councilman councilwoman congressman congresswoman ambassador "
    "commissioner chair chairman chairwoman director manager principal coach chef nurse engineer "
    "captain capt commander colonel col general gen major lieutenant lt sergeant sgt corporal "
    "private admiral chief officer constable inspector detective agent sheriff cousin".split()
)
SUFFIXES = frozenset("jr sr junior senior ii iii iv".split())
PARTICLES = frozenset("al bin da de del della den der di dos du el ibn la le ter van von".split())
INSTITUTIONS = frozenset(
    "academy act avenue award building center centre college company foundation fund gallery "
    "group hospital institute lab laboratory library medal memorial museum prize road scholarship "
    "school society square street studio trust university".split()
)
MONTHS = frozenset("january march april may june july august".split())
OPENERS = frozenset(
    "dear hi hello hey oh ah well yes no not please thanks thank sorry today yesterday tomorrow "
    "tonight once here there meanwhile perhaps maybe meet ask tell call let see poor little young "
    "old monday tuesday wednesday thursday friday saturday sunday can might you it".split()
)
FUNCTION_WORDS = (
    ADVERBS
    | (AUXILIARIES - {"may"})
    | COORDINATORS
    | DETERMINERS
    | OBJECT_PRONOUNS
    | PREPOSITIONS
    | SUBJECT_PRONOUNS
    | SUBORDINATORS
    | {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "dear", "you"}
)
NOUN_PHRASE_OPENERS = DETERMINERS | OBJECT_PRONOUNS | SUBJECT_PRONOUNS | {"there", "be", "not"}
NEXT_WORD = re.compile(r"\s+(\w+)")
LAST_WORD = re.compile(r"(\w+)[\s-]+$")
BEFORE_MONTH = frozenset("in since until till during last next early late mid every".split())


def is_plain_word(word: str) -> bool:
    return word in OPENERS or is_known(word)


def is_plain_opening(word: str) -> bool:
    """Whether a sentence's first word is no first name: "Luckily", "Meeting", but not "Rose"."""
    if word in OPENERS or "n't" in word:
        return True
    return word.endswith(("ly", "ing", "ed", "ist", "ian")) and len(word) > 5 and is_known(word)


def is_role(word: str) -> bool:
    """Whether a word before a surname is no first name: "Farmer", "Poor", but not "Peter"."""
    is_doer = word.endswith(("er", "or", "ess", "man")) and len(word) > 5 and is_known(word)
    return is_doer or is_plain_opening(word)


def is_plain_use(word: str, before: str, after: str, *, capital_tells: bool) -> bool:
    """Whether a lone word of a name means something else here: "Will you?", "in May"."""
    last, following = LAST_WORD.search(before), NEXT_WORD.match(after)
    previous = last[1].lower() if last else ""
    next_word = following[1].lower() if following else ""
    if word in SUBJECT_PRONOUNS or word in OBJECT_PRONOUNS:
        return True
    if previous == "the" and next_word in ("family", "household", "brothers", "sisters", "home"):
        return True
    if word in MONTHS and (
        previous in BEFORE_MONTH or previous.isdigit() or next_word[:1].isdigit()
    ):
        return True
    if capital_tells or not (word in ("will", "may") or is_known(word)):
        return False
    if previous in SUBJECT_PRONOUNS | DETERMINERS | {"you", "it"}:
        return True
    if next_word in NOUN_PHRASE_OPENERS:
        return not next_word.endswith("self")
    # "Rose petals" and "Grace periods", but "Rose smiles".
    return bool(lemmas(next_word, "NOUN")) and not (
        lemmas(next_word, "VERB") or next_word in FUNCTION_WORDS
    )
