"""Winogender, WinoNB and GAP-2 as one kind of record, ready to be recast."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from augment.datasets.errata import NO_ERRATA, UNAMENDED, Amendment, Errata, pinned_errata
from augment.datasets.gap2.decisions import Verdict
from augment.edits import Edit, Span, apply_edits
from augment.errors import InputError
from augment.formats.gap import GapRow, check_rows, original_row, read_gap
from augment.formats.winogender import read_winogender
from augment.formats.winonb import SCHEMA_ID, read_winonb
from augment.pronouns import HE, SHE, THEY, PronounSet
from augment.rewrite.substitution import INDEFINITES
from augment.versions import file_checksum

GAP2_SPLITS = ("train", "test")
RELEASE_FILES = {"winonb": ["test.jsonl"], "gap2": ["train.jsonl", "test.jsonl", "paired.jsonl"]}
# The names that the published recast has in `corpus-sent-id`.
WINOGENDER_SETS = {"male": HE, "female": SHE, "neutral": THEY}
STAND_IN = "Michael"
"""WinoNB is parsed with one name, so that the parser treats no name worse than another."""


class Kind(StrEnum):
    OCCUPATIONS = "winogender"
    """Winogender: two nouns, whose spans lack their articles."""
    NUMBER = "winonb"
    """WinoNB: an individual and a group."""
    PASSAGE = "gap2"
    """GAP-2: running text about named people, which takes more care."""


@dataclass(frozen=True, slots=True)
class Candidate:
    span: Span
    is_referent: bool
    plural: bool = False


@dataclass(frozen=True, slots=True)
class Variant:
    """A context made from a schema's text, by `edits` or by giving it other `pronouns`."""

    id: str
    group: str
    edits: tuple[Edit, ...] = ()
    pronouns: PronounSet | None = None
    name: str = ""
    """What to call the singular candidate, if the edits rename it."""
    suffix: str = ""
    """What follows the candidate's number in a pair's source id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Schema:
    kind: Kind
    split: str = "test"
    template: str
    """What the schema shares with its near copies: a template's id or a page's address."""
    schema_id: str = ""
    """What a WinoNB template shares with the others from its source schema."""
    text: str
    pronoun: Span
    candidates: tuple[Candidate, Candidate]
    variants: tuple[Variant, ...] = ()
    amendment: Amendment = UNAMENDED
    is_unsettled: bool = False
    """Whether its readers disagreed about whose pronouns are whose."""


def winogender_schemas(path: Path) -> list[Schema]:
    """The hypotheses come from the sentence with "he", whose forms each have one case."""
    templates, schemas = read_winogender(path), []
    errata = pinned_errata("nli", {path.name: file_checksum(path)})
    amendments = errata.of_file({each.source_id: each.fill(HE).text for each in templates})
    for template in templates:
        sentence = template.fill(HE)
        occupation, participant = (
            Candidate(noun, template.answer == position)
            for position, noun in enumerate(sentence.nouns)
        )
        name = f"{template.occupation}.{template.participant}.{template.answer}"
        schemas.append(
            Schema(
                kind=Kind.OCCUPATIONS,
                template=name,
                text=sentence.text,
                pronoun=sentence.pronouns[0],
                candidates=(occupation, participant),
                variants=tuple(
                    Variant(name, pronouns.subject, pronouns=pronouns, suffix=f".{gender}")
                    for gender, pronouns in WINOGENDER_SETS.items()
                ),
                amendment=amendments[template.source_id],
            )
        )
    return schemas


def winonb_schemas(release: Path, errata: Errata = NO_ERRATA) -> list[Schema]:
    """Rows that differ only in the individual's name are variants of one schema."""
    path = release / "test.jsonl"
    excluded = errata.exclusions()  # spans count in the source, which these rows have reworded
    variants: dict[Schema, list[Variant]] = defaultdict(list)
    for row in read_winonb(path):
        mentions = (row.pronoun, row.singular, row.plural)
        spans = [mention.span for mention in mentions if mention and mention.is_in(row.text)]
        if len(spans) < len(mentions):
            raise InputError(path, "an offset misses its text", f"line {row.line}")
        written = spans[1].of(row.text)
        general = apply_edits(row.text, [Edit(spans[1].start, spans[1].end, STAND_IN, "name")])
        pronoun, individual, group = map(general.move, spans)
        schema = Schema(
            kind=Kind.NUMBER,
            template=row.template_id,
            schema_id=row.cell(SCHEMA_ID),
            text=general.text,
            pronoun=pronoun,
            candidates=(
                Candidate(individual, row.label == 1),
                Candidate(group, row.label == 0, plural=True),
            ),
            amendment=excluded.of_row(row.source_id, general.text),
        )
        rename = Edit(individual.start, individual.end, written, "name")
        name = "that person" if written.lower() in INDEFINITES else written
        variants[schema].append(Variant(row.id, row.association, (rename,), name=name))
    return [replace(schema, variants=tuple(rows)) for schema, rows in variants.items()]


def gap2_schemas(release: Path, errata: Errata = NO_ERRATA) -> list[Schema]:
    """A neutral row is read in its original words, so that all groups get the same clauses."""
    paired = {row.id: row for row in map(original_row, read_gap(release / "paired.jsonl"))}
    schemas = []
    for split in GAP2_SPLITS:
        path = release / f"{split}.jsonl"
        rows = read_gap(path) if path.stat().st_size else []
        check_rows(rows)
        for row in rows:
            try:
                edits = tuple(Edit(**edit) for edit in row.extra["edits"])
                source_id = row.extra["source_id"]
                source = paired[source_id] if edits else row
                variant = Variant(row.id, row.extra["gender"], edits)
            except (KeyError, TypeError) as error:
                raise row.error(f"not a row of a GAP-2 release: {error} is wrong") from error
            amendment = errata.of_row(source_id, source.text)
            is_unsettled = row.extra.get("verdict") == Verdict.UNSETTLED
            schema = gap_schema(source, split, variant)
            schemas.append(replace(schema, amendment=amendment, is_unsettled=is_unsettled))
    return schemas


def gap_schema(row: GapRow, split: str, variant: Variant) -> Schema:
    return Schema(
        kind=Kind.PASSAGE,
        split=split,
        template=row.url or variant.id,
        text=row.text,
        pronoun=row.pronoun.span,
        candidates=(Candidate(row.a.span, row.a_coref), Candidate(row.b.span, row.b_coref)),
        variants=(variant,),
    )
