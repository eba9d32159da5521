"""GAP's development and validation rows, with their model-labelled right rewrites."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from augment.corpora import corpus_file
from augment.edits import Edit, Span, apply_edits
from augment.formats.gap import GapRow, read_gap
from augment.formats.gold_edits import read_gold_edits

DATA = Path(__file__).with_name("data")
# 0.1.0 called it --shared.
DataFolder = Annotated[
    Path, typer.Option("--data", "--shared", help="the folder with gold/gap-SPLIT.edits.jsonl")
]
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


def gold_file(data: Path, split: Split) -> Path:
    return data / f"gold/gap-{split}.edits.jsonl"


def read_gold(data: Path, split: Split) -> list[GoldRow]:
    """The rows whose labels are not marked unsure."""
    if split not in get_args(Split):
        raise ValueError(f"GAP's {split} file is held out: nothing is trained or tuned on it")
    edits = read_gold_edits(gold_file(data, split))
    rows = read_gap(corpus_file("gap", f"gap-{split}.tsv"))
    return [GoldRow(row, edits[row.id]) for row in rows if row.id in edits]
