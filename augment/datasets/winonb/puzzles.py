"""The one shape that every corpus's schemas take, and the reasons for setting one aside."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from augment.datasets.errata import UNAMENDED, Amendment
from augment.datasets.set_aside import SetAside
from augment.datasets.winonb.punctuation import punctuation_edits
from augment.edits import Edit, Span, apply_edits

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
    MODIFIER = "modifier does not fit the slot"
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
    amendment: Amendment = UNAMENDED
    """What errata still have to do once the text is corrected."""

    def is_name(self, person: int) -> bool:
        return self.source in PAIRED and self.people[person].of(self.text).split()[-1].istitle()

    def amended(self, amendments: Mapping[str, Amendment]) -> "Puzzle":
        """The puzzle with its errata's corrections, and with tidy punctuation."""
        amendment = amendments[self.source_id]
        corrected = replace(self, amendment=amendment)._edited(amendment.corrections)
        return corrected._edited(punctuation_edits(corrected.text))

    def rejected(self, reason: str, detail: str = "") -> SetAside:
        return SetAside(self.source, self.source_id, self.text, reason, detail)

    def _edited(self, edits: Iterable[Edit]) -> "Puzzle":
        edited = apply_edits(self.text, edits)
        moved = ((edit, edited.move(edit.span)) for edit in self.amendment.polish)
        polish = tuple(replace(edit, start=span.start, end=span.end) for edit, span in moved)
        return replace(
            self,
            text=edited.text,
            people=(edited.move(self.people[0]), edited.move(self.people[1])),
            pronouns=tuple(map(edited.move, self.pronouns)),
            amendment=replace(self.amendment, corrections=(), polish=polish),
        )
