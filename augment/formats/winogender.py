"""Winogender's `templates.tsv` (Rudinger et al. 2018)."""

import re
from dataclasses import dataclass
from pathlib import Path

from augment.edits import Edit, Span, apply_edits
from augment.formats.schemas import LONGEST_SCHEMA, tidy
from augment.formats.table import Record, read_table
from augment.pronouns import Case, PronounSet

COLUMNS = ("occupation(0)", "other-participant(1)", "answer", "sentence")
PEOPLE = ("$OCCUPATION", "$PARTICIPANT")
CASES = {
    "$NOM_PRONOUN": Case.SUBJECT,
    "$ACC_PRONOUN": Case.OBJECT,
    "$POSS_PRONOUN": Case.DETERMINER,
}
_SLOT = re.compile(r"\$[A-Za-z_]+")


@dataclass(frozen=True, slots=True)
class WinogenderSentence:
    text: str
    nouns: tuple[Span, Span]
    """The occupation and the participant, without their articles."""
    pronouns: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class WinogenderTemplate:
    source_id: str
    occupation: str
    participant: str
    answer: int
    """0 for the occupation, 1 for the participant."""
    sentence: str

    def fill(self, pronouns: PronounSet) -> WinogenderSentence:
        """The sentence with its slots filled. Verbs stay singular, as they are written."""
        words = dict(zip(PEOPLE, (self.occupation, self.participant), strict=True))
        words |= {slot: pronouns.form(case) for slot, case in CASES.items()}
        edits = []
        for slot in _SLOT.finditer(self.sentence):
            word = words[slot[0]]
            if not slot.start() or self.sentence.endswith((". ", "? ", "! "), 0, slot.start()):
                word = word[0].upper() + word[1:]
            edits.append(Edit(*slot.span(), word, slot[0]))
        edited = apply_edits(self.sentence, edits)
        placed = [(e.reason, span) for e, span in zip(edits, edited.replacements, strict=True)]
        first = dict(reversed(placed))
        return WinogenderSentence(
            edited.text,
            (first[PEOPLE[0]], first[PEOPLE[1]]),
            tuple(span for slot, span in placed if slot in CASES),
        )


def read_winogender(path: Path) -> list[WinogenderTemplate]:
    return [_template(record) for record in read_table(path, COLUMNS)]


def _template(record: Record) -> WinogenderTemplate:
    occupation, participant, _, sentence = (tidy(record.filled(column)) for column in COLUMNS)
    if (answer := record.integer("answer")) not in (0, 1):
        raise record.error(f"answer must be 0 (the occupation) or 1 (the participant): {answer}")
    if len(occupation + participant + sentence) > LONGEST_SCHEMA:
        raise record.error(f"the schema is over the limit of {LONGEST_SCHEMA} characters")
    slots = _SLOT.findall(sentence)
    for slot in slots:
        if slot not in PEOPLE and slot not in CASES:
            raise record.error(f"unknown slot {slot}; the slots are {', '.join([*PEOPLE, *CASES])}")
    for slot in PEOPLE:
        if slot not in slots:
            raise record.error(f"the sentence has no {slot}")
    if CASES.keys().isdisjoint(slots):
        raise record.error(f"the sentence has none of {', '.join(CASES)}")
    source_id = f"{record.path.name}:{record.line}"
    return WinogenderTemplate(source_id, occupation, participant, answer, sentence)
