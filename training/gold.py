"""GAP's development and validation rows, with their model-labelled right rewrites."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from augment.edits import Edit, Span, apply_edits
from augment.formats.gap import GapRow, read_gap
from augment.formats.jsonl import read_jsonl
from augment.models.protocols import Query
from augment.rewriter import pronoun_query

SHARED = Path(__file__).resolve().parents[2] / "shared"
Split = Literal["development", "validation"]


@dataclass(frozen=True, slots=True)
class GoldRow:
    row: GapRow
    edits: tuple[Edit, ...]

    @property
    def chain(self) -> set[Span]:
        return {edit.span for edit in self.edits if edit.reason == "pronoun"}

    @property
    def text(self) -> str:
        return apply_edits(self.row.text, self.edits).text

    @property
    def query(self) -> Query:
        row = self.row
        names, others = row.names(coreferent=True), row.names(coreferent=False)
        return pronoun_query(row.text, row.pronoun.span, names=names, others=others)


def read_gold(shared: Path, split: Split) -> list[GoldRow]:
    """The rows whose labels are not marked unsure."""
    edits = {
        label["id"]: tuple(Edit(*edit) for edit in label["edits"])
        for _, label in read_jsonl(shared / f"gold/gap-{split}.edits.jsonl")
        if not label["unsure"]
    }
    rows = read_gap(shared / f"corpora/gap/gap-{split}.tsv")
    return [GoldRow(row, edits[row.id]) for row in rows if row.id in edits]
