"""Which pronouns of a row are to change: all of them, or those of the person that it names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from augment.edits import Span
from augment.following import Trail, follow
from augment.formats.documents.prose import Prose
from augment.formats.rows.record import Example
from augment.models.loading import ModelOptions, load_resolver
from augment.pronouns import GENDERS, Gender, Swap, Target
from augment.results import NEARLY
from augment.rewrite.mentions import gender_of

BETWEEN_TEXTS = "\n\n"


@dataclass(slots=True)
class Reading:
    """One text of a row."""

    prose: Prose
    pronouns: list[Span]
    chain: dict[Span, float]
    """For each pronoun outside the fixed phrases, the chance that it is to change."""

    def genders(self, spans: Sequence[Span]) -> set[Gender]:
        return {gender for span in spans if (gender := gender_of(span.of(self.prose.text)))}

    @property
    def changing(self) -> list[Span]:
        return [span for span, chance in self.chain.items() if chance >= 0.5]

    @property
    def changing_words(self) -> set[str]:
        return {span.of(self.prose.text).lower() for span in self.changing}


@dataclass(slots=True)
class ChosenRow:
    example: Example
    to: Target
    readings: list[Reading]
    phrases: int
    names_person: bool = False
    keeps_other_gender: bool = False


def find_people(rows: Sequence[ChosenRow], models: ModelOptions) -> None:
    """Narrow each row's chains to its person, who may be named in another of its texts."""
    searches = [
        (row, group, _trail(group, row.example.person))
        for row in rows
        if row.example.person
        for group in _read_together(row)
    ]
    follow([trail for _, _, trail in searches], lambda asked: load_resolver(models).link(asked))
    # Backwards, so that a passage gets what was decided when it was read alone.
    for row, group, trail in reversed(searches):
        row.names_person = bool(trail.mentions)
        chances = trail.chances
        for reading, start in zip(group, _starts(group), strict=False):
            reading.chain = {span: chances.get(span.shifted(start), 0) for span in reading.chain}


def keep_people_apart(row: ChosenRow) -> None:
    """Where a he and a she would get the same pronouns, change only the more frequent.

    It must be in each text that has pronouns. Other rows repeat a passage, so that decides alone.
    """
    example, to = row.example, row.to
    is_compared = example.has_questions or len(row.readings) > 1
    if not is_compared or example.person or isinstance(to, Swap) or to.subject in GENDERS:
        return
    deciding = [r for r in row.readings[: 1 if example.has_questions else None] if r.chain]
    counts = Counter(g for r in deciding for span in r.chain for g in r.genders([span]))
    shared = set(Gender).intersection(*(r.genders(list(r.chain)) for r in deciding))
    if len(counts) < len(Gender) or not shared:
        return
    chosen = next(gender for gender, _ in counts.most_common() if gender in shared)
    row.keeps_other_gender = True
    for reading in row.readings:
        reading.chain = {span: float(chosen in reading.genders([span])) for span in reading.chain}


def follow_passage(row: ChosenRow) -> None:
    """Settle the questions' pronouns by what becomes of the passage's."""
    passage, *questions = row.readings
    known, changing = passage.genders(passage.pronouns), passage.changing
    staying = passage.genders([span for span in passage.chain if passage.chain[span] < 0.5])
    gone = passage.genders(changing) - staying
    for question in questions if known else ():
        for span, chance in question.chain.items():
            gender = question.genders([span])
            if gender <= gone and chance >= NEARLY:
                question.chain[span] = 1  # or it would ask about a "she" that the passage has lost
            elif not gender <= known and not isinstance(row.to, Swap):
                question.chain[span] = 0  # a "he" is not the person whom the passage calls "she"


def _read_together(row: ChosenRow) -> list[list[Reading]]:
    """A passage must change alike whichever questions come with it."""
    if not row.example.has_questions:
        return [row.readings]
    passage, *questions = row.readings
    return [[passage], *([passage, question] for question in questions if question.chain)]


def _starts(group: Sequence[Reading]) -> list[int]:
    return list(accumulate((len(r.prose.text) + len(BETWEEN_TEXTS) for r in group), initial=0))


def _trail(group: Sequence[Reading], aliases: Sequence[str]) -> Trail:
    placed = list(zip(group, _starts(group), strict=False))
    return Trail(
        BETWEEN_TEXTS.join(reading.prose.text for reading in group),
        [block.shifted(start) for reading, start in placed for block in reading.prose.blocks],
        [span.shifted(start) for reading, start in placed for span in reading.chain],
        aliases,
    )
