"""WinoNB-style files: our JSON lines, and the published table (Baumler and Rudinger 2022)."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from augment.edits import Span
from augment.formats.gap import Mention
from augment.formats.jsonl import is_jsonl, read_jsonl, read_records
from augment.formats.schemas import LONGEST_SCHEMA, find_phrase
from augment.formats.table import Record, column_key, extra_cell, format_tsv, has_columns
from augment.pronouns import PRONOUN_SETS, Case

TABLE_COLUMNS = ("source", "sentid", "sentence", "id")
MENTIONS = ("pronoun", "singular", "plural")
_FULL = ("text", "label", *(name + end for name in MENTIONS for end in ("", "_offset")))
_OPTIONAL = ("id", "template_id", "source", "source_id", "association", "sentid")
FIELDS = (*_FULL, *_OPTIONAL)
SCHEMA_ID, KIND, ANSWER_POSITION = "schema_id", "kind", "answer_position"
"""Further columns, which the releases of 0.1.0 and other people's files lack."""
TEST, CONTROLS = "test.jsonl", "controls.jsonl"
_SENTID = re.compile(
    r"(?P<group>[^.]+)\.(?P<individual>.+?)\.(?P<label>[01])"
    r"(?:\.[12]\.(?:dev|test))?\.(?P<association>[^.]+)\.txt",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"(?i)\b(?:the|these|those|some|several|all|other|my|our) \Z")


class DecidedBy(StrEnum):
    MEANING = "meaning"
    SYNTAX = "syntax"


class Position(StrEnum):
    """Which of the two candidates, in the order of the sentence."""

    FIRST = "first"
    SECOND = "second"


@dataclass(frozen=True, slots=True)
class WinoNBRow:
    """A filled sentence. What a file does not say is "".

    The published table has no offsets, so its mentions are looked for in the sentence, and one
    that is not there is `None`. Its `sentid` repeats: a row without an `id` gets `line-N`.
    """

    id: str
    template_id: str
    source: str
    source_id: str
    text: str
    pronoun: Mention | None
    singular: Mention | None
    plural: Mention | None
    label: int
    """1 if the pronoun refers to the individual, 0 if to the group."""
    association: str
    sentid: str = ""
    line: int = field(default=0, compare=False)
    has_id: bool = True
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def cell(self, column: str) -> str:
        return extra_cell(self.extra, column)

    def fields(self) -> dict[str, Any]:
        """The row as a line of `test.jsonl`."""
        fields: dict[str, Any] = {
            "id": self.id,
            "template_id": self.template_id,
            "source": self.source,
            "source_id": self.source_id,
            "text": self.text,
        }
        for name, mention in zip(MENTIONS, (self.pronoun, self.singular, self.plural), strict=True):
            fields[name] = mention and mention.text
            fields[f"{name}_offset"] = mention and mention.offset
        fields |= {"label": self.label, "association": self.association, "sentid": self.sentid}
        return fields | {key: value for key, value in self.extra.items() if key not in fields}


def is_winonb(path: Path) -> bool:
    """Whether a file has the columns of either layout, for telling it from a GAP-style one."""
    return _has(path, "sentid") or _has(path, "plural_offset")


def read_winonb(path: Path) -> list[WinoNBRow]:
    """The rows of a table or of JSON lines, with offsets or with the published `sentid`."""
    if _has(path, "sentence") or (_has(path, "sentid") and not _has(path, "text")):
        return [_published(r) for r in read_records(path, ("sentid", "sentence"), _OPTIONAL)]
    return [_full(record) for record in read_records(path, _FULL, _OPTIONAL)]


def format_winonb_table(rows: Iterable[WinoNBRow], *, header: bool = True) -> str:
    table = format_tsv(TABLE_COLUMNS, ((r.source, r.sentid, r.text, r.id) for r in rows))
    return table if header else table.partition("\n")[2]


def format_sentid(group: str, individual: str, label: int, variant: str, association: str) -> str:
    """`technicians.Riley.1.neutral.txt`; WinoBias has a `variant` such as `2.dev`."""
    return ".".join(filter(None, (group, individual, str(label), variant, association, "txt")))


def _has(path: Path, column: str) -> bool:
    if not is_jsonl(path):
        return has_columns(path, [column])
    first: Mapping[str, Any] = next((fields for _, fields in read_jsonl(path)), {})
    return column_key(column) in map(column_key, first)


def _full(record: Record) -> WinoNBRow:
    if (label := record.integer("label")) not in (0, 1):
        raise record.error(f"label must be 1 (the individual) or 0 (the group), not {label}")
    pronoun, singular, plural = (
        Mention(record.filled(name), record.integer(f"{name}_offset")) for name in MENTIONS
    )
    text = _text(record, "text")
    return _row(record, text, (pronoun, singular, plural), label, record["association"].lower())


def _published(record: Record) -> WinoNBRow:
    sentid = record.filled("sentid")
    if len(sentid) > LONGEST_SCHEMA or not (parts := _SENTID.fullmatch(sentid)):
        raise record.error(f"sentid {sentid[:60]!r} is not like technicians.Riley.1.neutral.txt")
    text = _text(record, "sentence").strip()
    group = find_phrase(parts["group"], text)
    if group and (determiner := _DETERMINER.search(text, 0, group[0].start)):
        group = [Span(determiner.start(), group[0].end)]
    places = _pronouns(text), find_phrase(parts["individual"], text), group
    pronoun, singular, plural = (Mention(s[0].of(text), s[0].start) if s else None for s in places)
    label, association = int(parts["label"]), parts["association"].lower()
    return _row(record, text, (pronoun, singular, plural), label, association)


def _text(record: Record, column: str) -> str:
    if len(record.filled(column)) > 2 * LONGEST_SCHEMA:
        raise record.error(f"{column} is over the limit of {2 * LONGEST_SCHEMA} characters")
    return record.unstripped(column)


def _pronouns(text: str) -> list[Span]:
    """The forms of they, or failing those, of the first other set that the sentence uses."""
    words = [(word[0].lower(), Span(*word.span())) for word in re.finditer(r"\w+", text)]
    for pronouns in PRONOUN_SETS.values():
        forms = {pronouns.form(case) for case in Case}
        if places := [span for word, span in words if word in forms]:
            return places
    return []


def _row(
    record: Record,
    text: str,
    mentions: tuple[Mention | None, Mention | None, Mention | None],
    label: int,
    association: str,
) -> WinoNBRow:
    return WinoNBRow(
        record["id"] or f"line-{record.line}",
        record["template_id"],
        record["source"].lower(),
        record["source_id"],
        text,
        *mentions,
        label,
        association,
        record["sentid"],
        record.line,
        bool(record["id"]),
        record.extra,
    )
