"""GAP's development and validation rows, with their model-labelled right rewrites."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from augment.edits import Edit, Span, apply_edits
from augment.formats.gap import GapRow, read_gap
from augment.formats.gold_edits import read_gold_edits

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


def read_gold(shared: Path, split: Split) -> list[GoldRow]:
    """The rows whose labels are not marked unsure."""
    if split not in get_args(Split):
        raise ValueError(f"GAP's {split} file is held out: nothing is trained or tuned on it")
    edits = read_gold_edits(shared / f"gold/gap-{split}.edits.jsonl")
    rows = read_gap(shared / f"corpora/gap/gap-{split}.tsv")
    return [GoldRow(row, edits[row.id]) for row in rows if row.id in edits]
