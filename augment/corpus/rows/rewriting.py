"""Augmenting a shard of rows: the unit of work, which can run in any process."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from augment.corpus.options import CorpusOptions
from augment.corpus.rows.chains import (
    ChosenRow,
    Reading,
    find_people,
    follow_passage,
    keep_people_apart,
)
from augment.corpus.rows.labels import Cues, merges_people, risk_to_label
from augment.corpus.rows.reasons import Left
from augment.corpus.rows.tagged_names import tagged_names
from augment.corpus.rows.updating import CopyIds, fit_tokens, row_updates
from augment.edits import Edited, Span
from augment.formats.documents import read_prose
from augment.formats.documents.prose import Prose
from augment.formats.rows.record import Example, Text, Versions
from augment.grouping import grouped
from augment.results import NEARLY
from augment.rewrite.mentions import PRONOUN, find_pronouns, outside
from augment.rewrite.nouns import has_gendered_noun
from augment.rewrite.phrases import fixed_phrases
from augment.rewriter import LONGEST_TEXT, Rewriter

ROWS_A_SHARD = 512


class ChangedWord(NamedTuple):
    column: str
    start: int
    end: int
    """Characters of the original text; of tokens, as if spaces joined them."""
    old: str
    new: str
    reason: str


@dataclass(frozen=True, slots=True)
class RowOutcome:
    where: str
    versions: Versions
    left: Left | None = None
    words: Sequence[ChangedWord] = ()
    phrases: int = 0
    other_offsets: Sequence[str] = ()
    keeps_other_gender: bool = False


def augment_rows(
    examples: Sequence[Example], options: CorpusOptions, copy_ids: CopyIds
) -> list[RowOutcome]:
    """An outcome for each row. None depends on the other rows."""
    outcomes: dict[int, RowOutcome] = {}
    chosen: dict[int, ChosenRow] = {}
    for number, example in enumerate(examples):
        if isinstance(row := _choose(example, options), Left):
            outcomes[number] = RowOutcome(example.where, [{}], row)
        else:
            chosen[number] = row
    find_people(list(chosen.values()), options.models)
    for number, row in chosen.items():
        if not options.merge_people:
            keep_people_apart(row)
        if row.example.has_questions:
            follow_passage(row)
        if reason := _reason_to_leave(row, options):
            outcomes[number] = _left(row, reason)
    waiting = ((row.to, number) for number, row in chosen.items() if number not in outcomes)
    for to, numbers in grouped(waiting).items():
        rewriter = Rewriter(to=to, neutral_nouns=options.neutral_nouns, models=options.models)
        readings = [reading for number in numbers for reading in chosen[number].readings]
        results = rewriter.rewrite_chains(
            [r.prose for r in readings], [r.chain for r in readings], [()] * len(readings)
        )
        for number in numbers:
            own = list(islice(results, len(chosen[number].readings)))
            outcomes[number] = _outcome(chosen[number], own, options, copy_ids)
    return [outcomes[number] for number in range(len(examples))]


def _choose(example: Example, options: CorpusOptions) -> ChosenRow | Left:
    if not any(text.text.strip() for text in example.texts):
        return Left.NO_TEXT
    if any(len(text.text) > LONGEST_TEXT for text in example.texts):
        return Left.TOO_LONG
    # Most rows end here. Outside ASCII, an unseen character can hide a pronoun from this search.
    is_plain = all(text.text.isascii() and not PRONOUN.search(text.text) for text in example.texts)
    if is_plain and not options.neutral_nouns:
        return Left.NO_PRONOUN
    proses = [read_prose(text.text, "lines") for text in example.texts]
    pronouns = [find_pronouns(prose.text, titles=prose.titles) for prose in proses]
    # The "His" of "His Majesty" is found as no pronoun, but the phrase is still counted.
    has_phrase = (PRONOUN.search(prose.text) and fixed_phrases(prose.text) for prose in proses)
    if not (any(pronouns) or any(has_phrase) or _has_nouns(example, options)):
        return Left.NO_PRONOUN
    untagged = list(map(_without_names, example.texts, proses, pronouns))
    if any(pronouns) and not (any(untagged) or _has_nouns(example, options)):
        return Left.ONLY_NAMES
    if (to := options.draw(*example.key)) is None:
        return Left.NOT_CHOSEN
    if not example.is_aligned:
        return Left.MISALIGNED
    if example.person == ():
        return Left.NO_PERSON
    phrases = [fixed_phrases(prose.text, to) for prose in proses]
    readings = [
        Reading(prose, spans, dict.fromkeys(outside(spans, fixed), 1.0))
        for prose, spans, fixed in zip(proses, untagged, phrases, strict=True)
    ]
    return ChosenRow(example, to, readings, sum(map(len, phrases)))


def _without_names(text: Text, prose: Prose, pronouns: list[Span]) -> list[Span]:
    names = {span.start for span in tagged_names(text)} if pronouns else ()
    return [span for span in pronouns if not (names and prose.source_span(span).start in names)]


def _has_nouns(example: Example, options: CorpusOptions) -> bool:
    return options.neutral_nouns and any(has_gendered_noun(text.text) for text in example.texts)


def _reason_to_leave(row: ChosenRow, options: CorpusOptions) -> Left | None:
    example, readings = row.example, row.readings
    one_person = example.person is not None
    if one_person and not row.names_person:
        return Left.PERSON_NOT_NAMED
    if not any(reading.changing for reading in readings) and not _has_nouns(example, options):
        return Left.OTHER_PEOPLE if any(r.chain for r in readings) else Left.ONLY_PHRASES
    if len(readings) == 1 and not example.has_questions:
        return None
    chances = (chance for reading in readings for chance in reading.chain.values())
    if not example.has_questions and any(NEARLY <= chance < 0.5 for chance in chances):
        return Left.UNSURE
    if options.merge_people:
        return None
    cues = [Cues(r.prose.text, r.genders(list(r.chain)), r.changing_words) for r in readings]
    one_person = one_person or row.keeps_other_gender
    if example.has_questions:  # other rows repeat the passage, so it alone must decide
        return Left.TWO_PEOPLE if merges_people(cues[:1], row.to, one_person=one_person) else None
    return risk_to_label(cues, row.to, one_person=one_person, neutral_nouns=options.neutral_nouns)


def _left(row: ChosenRow, reason: Left) -> RowOutcome:
    return RowOutcome(row.example.where, [{}], reason, phrases=row.phrases)


def _outcome(
    row: ChosenRow, rewrites: Sequence[Edited], options: CorpusOptions, copy_ids: CopyIds
) -> RowOutcome:
    example = row.example
    results = [result for result in map(fit_tokens, example.texts, rewrites) if result]
    if len(results) < len(rewrites):
        return _left(row, Left.ACROSS_TOKENS)
    if not (words := list(_changed_words(example, results))):
        return _left(row, Left.ALREADY)
    versions = [row_updates(example, results, row.to)]
    if options.keep_original:
        ids = {place: copy_ids.of(name) for place, name in example.ids.items()}
        versions = [{}, versions[0] | ids]
    return RowOutcome(
        example.where,
        versions,
        None,
        words,
        row.phrases,
        example.other_offsets,
        row.keeps_other_gender,
    )


def _changed_words(example: Example, results: Sequence[Edited]) -> Iterator[ChangedWord]:
    for text, result in zip(example.texts, results, strict=True):
        for edit in result.edits:
            old = edit.span.of(text.text)
            yield ChangedWord(text.column, edit.start, edit.end, old, edit.replacement, edit.reason)
