"""Why a row is left as it was."""

from enum import StrEnum


class Left(StrEnum):
    NO_TEXT = "no_text"
    NO_PRONOUN = "no_pronoun"
    NOT_CHOSEN = "not_chosen"
    ONLY_PHRASES = "only_phrases"
    ONLY_NAMES = "only_names"
    ALREADY = "already"
    NO_PERSON = "no_person"
    PERSON_NOT_NAMED = "person_not_named"
    OTHER_PEOPLE = "other_people"
    UNSURE = "unsure"
    TWO_PEOPLE = "two_people"
    OTHER_THEY = "other_they"
    GENDERED_NOUN = "gendered_noun"
    MISALIGNED = "misaligned"
    ACROSS_TOKENS = "across_tokens"
    TOO_LONG = "too_long"


EXPLANATIONS = {
    Left.NO_TEXT: "no text",
    Left.NO_PRONOUN: "no he or she",
    Left.NOT_CHOSEN: "not chosen under --fraction",
    Left.ONLY_PHRASES: 'only phrases like "he or she"',
    Left.ONLY_NAMES: 'only a word like "He" that is tagged as a name',
    Left.ALREADY: "nothing that needed a change",
    Left.NO_PERSON: "an empty person column",
    Left.PERSON_NOT_NAMED: "the text never names the person",
    Left.OTHER_PEOPLE: "only other people's pronouns",
    Left.UNSURE: "a pronoun that may or may not be the person's",
    Left.TWO_PEOPLE: "a he and a she would get the same pronouns",
    Left.OTHER_THEY: "another column already has a they",
    Left.GENDERED_NOUN: 'the label may rest on a word like "woman"',
    Left.MISALIGNED: "a span or a token does not match the text",
    Left.ACROSS_TOKENS: "an edit would join tokens",
    Left.TOO_LONG: "a text over the limit of length",
}
ROUTINE = frozenset([Left.NO_PRONOUN, Left.NOT_CHOSEN, Left.ALREADY])
"""Nobody needs to look these rows up."""
FOR_LABELS = frozenset([Left.TWO_PEOPLE, Left.OTHER_THEY, Left.GENDERED_NOUN])
"""What `merge_people` overrides."""
