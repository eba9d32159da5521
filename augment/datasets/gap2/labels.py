"""Label errata: the rows whose source names the wrong candidate, and the right one for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from augment.corpora import Credit
from augment.datasets.gap2.row_keys import match_rows, row_key
from augment.formats.gap import GapRow
from augment.formats.table import Record, format_tsv, read_table

LABEL_ERRATA = "provenance/label_errata.tsv"
COLUMNS = ("source_id", "referent", "reason", "credit", "key")
LABELS = {(True, False): "A", (False, True): "B", (False, False): "neither", (True, True): "both"}
COREFS = {label.lower(): corefs for corefs, label in LABELS.items()}
ATTREE = Credit(
    name="Attree's corrections of GAP",
    url="https://github.com/sattree/gap",
    licence="MIT",
    citation="Attree 2019",
    bibtex="""@inproceedings{attree2019gap,
  author = {Attree, Sandeep},
  title = {Gendered Ambiguous Pronouns Shared Task: Boosting Model Confidence by Evidence Pooling},
  booktitle = {Proceedings of the First Workshop on Gender Bias in Natural Language Processing},
  year = {2019},
  url = {https://github.com/sattree/gap},
}""",
    licence_urls=("https://spdx.org/licenses/MIT.html",),
)


@dataclass(frozen=True, slots=True)
class LabelErratum:
    source: GapRow
    """With the labels that the source gave it."""
    referent: str
    reason: str
    credit: str = ""
    """Who found the fault."""

    @property
    def row(self) -> GapRow:
        a_coref, b_coref = COREFS[self.referent.lower()]
        return replace(self.source, a_coref=a_coref, b_coref=b_coref)


def label_of(row: GapRow) -> str:
    return LABELS[row.a_coref, row.b_coref]


def read_label_errata(path: Path, rows: Sequence[GapRow]) -> dict[str, LabelErratum]:
    """By source id, in the order of the rows."""
    records = read_table(path, COLUMNS[:3], COLUMNS[3:], may_be_empty=True)
    errata: dict[str, LabelErratum] = {}
    for record, row in match_rows(records, rows):
        erratum = _erratum(record, row)
        if errata.setdefault(row.id, erratum).referent != erratum.referent:
            raise record.error(f"{row.id} is corrected twice, in different ways")
    return {row.id: errata[row.id] for row in rows if row.id in errata}


def read_credits(path: Path) -> list[str]:
    """Those whom a release's errata credit, for a dataset that is made from it."""
    records = read_table(path, COLUMNS, may_be_empty=True)
    return sorted({record["credit"] for record in records} - {""})


def format_label_errata(errata: Mapping[str, LabelErratum]) -> str:
    lines = ((id, e.referent, e.reason, e.credit, row_key(e.source)) for id, e in errata.items())
    return format_tsv(COLUMNS, lines, spreadsheet=True)


def _erratum(record: Record, row: GapRow) -> LabelErratum:
    word = record.filled("referent").rstrip(".")
    if word.lower() not in COREFS:
        raise record.error(f"referent must be A, B, neither or both, not {word[:40]!r}")
    referent = LABELS[COREFS[word.lower()]]
    if referent == label_of(row):
        raise record.error(f"the label of {row.id} is already {referent}")
    return LabelErratum(row, referent, record.filled("reason"), record["credit"])
