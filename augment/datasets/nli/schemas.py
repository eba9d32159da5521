"""Winogender, WinoNB and GAP-2 as one kind of record, ready to be recast."""

from dataclasses import dataclass
from pathlib import Path

from augment.edits import Edit, Span
from augment.errors import InputError
from augment.formats.gap import GapRow, check_rows, original_row, read_gap
from augment.formats.winogender import read_winogender
from augment.formats.winonb import read_winonb
from augment.rewrite.pronouns import HE, SHE, THEY, PronounSet

GAP2_SPLITS = ("train", "test")


@dataclass(frozen=True, slots=True)
class Candidate:
    span: Span
    is_referent: bool
    plural: bool = False
    common_noun: bool = False
    """Whether the span is a noun without its article."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Schema:
    id: str
    split: str = "test"
    template: str
    """What the schema shares with its near copies: a template's id or a page's address."""
    group: str = ""
    text: str
    pronoun: Span
    candidates: tuple[Candidate, Candidate]
    edits: tuple[Edit, ...] = ()
    """What turns `text` into the context."""
    pronoun_sets: tuple[PronounSet, ...] = ()
    """The sets in which to give the context, if not just as it is."""
    is_passage: bool = False
    """Whether this is running text about named people, which takes more care."""


def winogender_schemas(path: Path) -> list[Schema]:
    """The hypotheses come from the sentence with "he", whose forms each have one case."""
    schemas = []
    for template in read_winogender(path):
        sentence = template.fill(HE)
        occupation, participant = (
            Candidate(noun, template.answer == position, common_noun=True)
            for position, noun in enumerate(sentence.nouns)
        )
        name = f"{template.occupation}.{template.participant}.{template.answer}"
        schemas.append(
            Schema(
                id=name,
                template=name,
                text=sentence.text,
                pronoun=sentence.pronouns[0][0],
                candidates=(occupation, participant),
                pronoun_sets=(HE, SHE, THEY),
            )
        )
    return schemas


def winonb_schemas(release: Path) -> list[Schema]:
    schemas, path = [], release / "test.jsonl"
    for row in read_winonb(path):
        mentions = (row.pronoun, row.singular, row.plural)
        spans = [mention.span for mention in mentions if mention and mention.is_in(row.text)]
        if len(spans) < len(mentions):
            raise InputError(path, "an offset misses its text", f"line {row.line}")
        individual = Candidate(spans[1], row.label == 1)
        group = Candidate(spans[2], row.label == 0, plural=True)
        schemas.append(
            Schema(
                id=row.id,
                template=row.template_id,
                group=row.association,
                text=row.text,
                pronoun=spans[0],
                candidates=(individual, group),
            )
        )
    return schemas


def gap2_schemas(release: Path) -> list[Schema]:
    """A neutral row is read in its original words, so that all groups get the same clauses."""
    paired = {row.id: row for row in map(original_row, read_gap(release / "paired.jsonl"))}
    schemas = []
    for split in GAP2_SPLITS:
        path = release / f"{split}.jsonl"
        rows = read_gap(path) if not path.is_file() or path.stat().st_size else []
        check_rows(rows)
        for row in rows:
            try:
                edits = tuple(Edit(**edit) for edit in row.extra["edits"])
                source = paired[row.extra["source_id"]] if edits else row
                schemas.append(gap_schema(source, row.id, split, row.extra["gender"], edits))
            except (KeyError, TypeError) as error:
                raise row.error(f"not a row of a GAP-2 release: {error} is wrong") from error
    return schemas


def gap_schema(row: GapRow, id: str, split: str, group: str, edits: tuple[Edit, ...]) -> Schema:
    return Schema(
        id=id,
        split=split,
        template=row.url or id,
        group=group,
        text=row.text,
        pronoun=row.pronoun.span,
        candidates=(Candidate(row.a.span, row.a_coref), Candidate(row.b.span, row.b_coref)),
        edits=edits,
        is_passage=True,
    )
