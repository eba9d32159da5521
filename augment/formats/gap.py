"""GAP's layout: a passage, a pronoun and two candidate names, as a table or as JSON lines."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from augment.edits import Span
from augment.errors import InputError
from augment.formats.jsonl import is_jsonl, read_records
from augment.formats.table import Record, format_tsv
from augment.formats.text import refuse_pipe

COLUMNS = (
    *("ID", "Text", "Pronoun", "Pronoun-offset"),
    *("A", "A-offset", "A-coref", "B", "B-offset", "B-coref", "URL"),
)
MAX_PASSAGE_CHARACTERS = 20_000
NEUTRAL = "neutral"
"""The `gender` of a GAP-2 row whose target was rewritten."""


@dataclass(frozen=True, slots=True)
class Mention:
    """Words, and the offset at which the file says that they stand."""

    text: str
    offset: int

    @property
    def span(self) -> Span:
        return Span(self.offset, self.offset + len(self.text))

    def is_in(self, passage: str) -> bool:
        return bool(self.text) and self.offset >= 0 and passage.startswith(self.text, self.offset)

    def miss(self, passage: str) -> str | None:
        """How the offset misses the words, and the likely cause; None if it holds."""
        return None if self.is_in(passage) else f"{self.offset} {_describe_miss(self, passage)}"


@dataclass(frozen=True, slots=True)
class GapRow:
    id: str
    text: str
    pronoun: Mention
    a: Mention
    a_coref: bool
    b: Mention
    b_coref: bool
    url: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Every other column. In a GAP-2 release: `gender`, `source_id`, `confidence` and so on."""
    path: Path = field(default=Path(), compare=False)
    line: int = field(default=0, compare=False)

    @property
    def mentions(self) -> dict[str, Mention]:
        return {"Pronoun": self.pronoun, "A": self.a, "B": self.b}

    def names(self, *, coreferent: bool) -> tuple[Span, ...]:
        """Where the candidates stand that are, or are not, the pronoun's person."""
        labelled = ((self.a, self.a_coref), (self.b, self.b_coref))
        return tuple(name.span for name, label in labelled if label == coreferent)

    def offset_fault(self) -> str | None:
        """What is wrong with the first offset that misses its text."""
        for column, mention in self.mentions.items():
            if not mention.text:
                return f"{column} is empty"
            if miss := mention.miss(self.text):
                return f"{column}-offset {miss}"
        return None

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, f"line {self.line} ({self.id})")


def read_gap(path: Path) -> list[GapRow]:
    """The rows as they are, even with offsets that miss or ids that repeat: see `check_rows`."""
    refuse_pipe(path)
    rows = [_row(record) for record in read_records(path, COLUMNS[:-1], COLUMNS[-1:])]
    if is_jsonl(path) or not any(row.offset_fault() for row in rows):
        return rows
    # In an unquoted file, a passage that is all one quotation looks like a quoted cell.
    plain = {r.line: r for r in _plain_records(path)}
    for index, row in enumerate(rows):
        if row.offset_fault() and row.line in plain:
            literal = replace(row, text=plain[row.line].unstripped("Text"))
            rows[index] = row if literal.offset_fault() else literal
    return rows


def check_rows(rows: Iterable[GapRow]) -> None:
    """Refuse an offset that misses its text, or a repeated id."""
    seen: dict[str, GapRow] = {}
    for row in rows:
        if fault := row.offset_fault():
            raise row.error(fault)
        if first := seen.get(row.id):
            raise row.error(f"repeated id, first seen in {first.path}, line {first.line}")
        seen[row.id] = row


def format_gap(rows: Sequence[GapRow], extra_columns: Sequence[str] = ()) -> str:
    """GAP's own eleven tab-separated columns, and then any others."""

    def cells(row: GapRow) -> list[object]:
        own = (str(v).upper() if isinstance(v, bool) else v for v in gap_fields(row).values())
        return [row.id, *own, *(row.extra.get(column, "") for column in extra_columns)]

    return format_tsv((*COLUMNS, *extra_columns), map(cells, rows))


def gap_fields(row: GapRow) -> dict[str, Any]:
    """GAP's columns, after the id, as the fields of a JSON line."""
    return {
        "text": row.text,
        "pronoun": row.pronoun.text,
        "pronoun_offset": row.pronoun.offset,
        "a": row.a.text,
        "a_offset": row.a.offset,
        "a_coref": row.a_coref,
        "b": row.b.text,
        "b_offset": row.b.offset,
        "b_coref": row.b_coref,
        "url": row.url,
    }


def original_row(paired: GapRow) -> GapRow:
    """The source row that a row of `paired.jsonl` was rewritten from, under its source's id."""
    fields = paired.extra
    try:
        pronoun, a, b = (
            Mention(str(fields[f"original_{name}"]), int(fields[f"original_{name}_offset"]))
            for name in ("pronoun", "a", "b")
        )
        id, text = str(fields["source_id"]), str(fields["original"])
        extra = {**fields, "gender": fields["original_gender"], "edits": []}
        return replace(paired, id=id, text=text, pronoun=pronoun, a=a, b=b, extra=extra)
    except (KeyError, TypeError, ValueError) as error:
        raise paired.error(f"not a paired row: missing or bad field {error}") from error


def page_of(url: str) -> str:
    """What the addresses of one page have in common."""
    address = url.partition("#")[0].split("://", 1)[-1]
    return unquote(address).replace(" ", "_").rstrip("/")


def _plain_records(path: Path) -> list[Record]:
    try:
        return read_records(path, COLUMNS[:-1], COLUMNS[-1:], quotes=False)
    except InputError:
        return []  # the file does need its quotes


def _row(record: Record) -> GapRow:
    record.filled("Text")
    text = record.unstripped("Text")
    if len(text) > MAX_PASSAGE_CHARACTERS:
        raise record.error(
            f"the passage has {len(text):,} characters; the limit is {MAX_PASSAGE_CHARACTERS:,}"
        )
    pronoun, a, b = (
        Mention(record[column], record.integer(f"{column}-offset"))
        for column in ("Pronoun", "A", "B")
    )
    if not pronoun.is_in(text) and pronoun.is_in(text.strip()):
        text = text.strip()  # the cell was padded after its offsets were counted
    id, a_coref, b_coref = record.filled("ID"), record.boolean("A-coref"), record.boolean("B-coref")
    url, extra = record["URL"], record.extra
    return GapRow(id, text, pronoun, a, a_coref, b, b_coref, url, extra, record.path, record.line)


def _describe_miss(mention: Mention, text: str) -> str:
    words, offset = mention.text, mention.offset
    if not 0 <= offset < len(text):
        miss = f"for {words!r} lies outside the passage of {len(text)} characters"
    else:
        miss = f"points at {text[offset : offset + len(words)]!r}, not {words!r}"
    composed = Mention(unicodedata.normalize("NFC", words), offset)
    causes = {
        "it counts bytes": text.encode().startswith(words.encode(), offset),
        "it counts an emoji as two": text.encode("utf-16-le").startswith(
            words.encode("utf-16-le"), 2 * offset
        ),
        "the file stores accents as separate characters": composed.is_in(
            unicodedata.normalize("NFC", text)
        ),
        "it seems to count from 1": Mention(words, offset - 1).is_in(text),
    }
    cause = next((cause for cause, holds in causes.items() if holds and offset >= 0), None)
    return f"{miss}: {cause}, but offsets count characters, from 0" if cause else miss
