"""The one shape that every corpus's schemas take, and the reasons for setting one aside."""

from dataclasses import dataclass, replace
from enum import StrEnum

from augment.datasets.set_aside import SetAside
from augment.edits import Edited, Span

PAIRED = ("wsc", "dpr")
"""The corpora of free text in pairs, whose referents need not be people."""


class Reason(StrEnum):
    TWIN = "its twin gave the templates"
    NOT_HE_OR_SHE = "pronoun is not he or she"
    NOT_PEOPLE = "a referent is not known to be one person"
    NOT_FOUND = "referent not found in the text"
    PUBLIC_NAME = "another name, or a public figure's"
    OTHER_PRONOUN = "another pronoun"
    OTHER_MENTION = "another mention of a person"
    JOINED = "referents are joined by and"
    REFLEXIVE = "reflexive"
    PREDICATE = "predicate reveals the number"
    POSSESSION = "possession reveals the number"
    GENDERED_NOUN = "gendered noun no longer fits"
    ONE_HOLDER = "a group cannot hold the position"
    MODIFIER = "modifier does not fit the slot"
    UNGRAMMATICAL = "source is ungrammatical"
    UNDECIDED = "meaning may not decide the label"
    UNSURE = "parse is too unsure"
    UNPAIRED = "no partner with the other answer"
    PARTNER = "its partner was set aside"
    DUPLICATE = "repeats another template"
    CONFLICT = "same text has the other label"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A text with two people, and the pronouns that the source gives to one of them."""

    source: str
    source_id: str
    text: str
    people: tuple[Span, Span]
    answer: int
    """An index into `people`."""
    pronouns: tuple[Span, ...]
    variant: str = ""

    def is_name(self, person: int) -> bool:
        return self.source in PAIRED and self.people[person].of(self.text).split()[-1].istitle()

    def moved(self, edited: Edited) -> "Puzzle":
        people = edited.move(self.people[0]), edited.move(self.people[1])
        pronouns = tuple(map(edited.move, self.pronouns))
        return replace(self, text=edited.text, people=people, pronouns=pronouns)

    def rejected(self, reason: str, detail: str = "") -> SetAside:
        return SetAside(self.source, self.source_id, self.text, reason, detail)
