"""The data files of a GAP-2 release, and their columns."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from augment.datasets.gap2.assembly import SPLITS, Dataset
from augment.datasets.gap2.decisions import DECISIONS, READINGS, format_decisions
from augment.datasets.gap2.labels import LABEL_ERRATA, format_label_errata
from augment.datasets.gap2.passages import left_out, source_gender
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.review import format_review
from augment.datasets.gap2.rewritten import Rewritten
from augment.datasets.set_aside import SetAside
from augment.formats.gap import NEUTRAL, GapRow, format_gap, gap_fields
from augment.formats.jsonl import format_jsonl
from augment.formats.manifest import Column, Subset
from augment.formats.table import column_key, format_tsv
from augment.formats.text import write_text

PAIRED, SET_ASIDE = "paired.jsonl", "provenance/set_aside.tsv"
EDIT = (
    *(Column("start", "int64"), Column("end", "int64")),
    *(Column("replacement", "string"), Column("reason", "string")),
)
COLUMNS = (
    Column("id", "string", "The split and a number."),
    Column("source_id", "string", "The row's id in the input."),
    Column(
        "gender", "string", "The group, by the target's pronouns: feminine, masculine, neutral."
    ),
    Column("text", "string", "The passage."),
    Column("pronoun", "string", "The target pronoun."),
    Column("pronoun_offset", "int64", "Where it starts, in characters from 0."),
    Column("a", "string", "The first candidate."),
    Column("a_offset", "int64", "Where it starts."),
    Column("a_coref", "bool", "Whether the target refers to it."),
    Column("b", "string", "The second candidate."),
    Column("b_offset", "int64", "Where it starts."),
    Column("b_coref", "bool", "Whether the target refers to it."),
    Column("url", "string", "The page that the passage comes from."),
    Column("confidence", "float64", "The estimated chance that the rewrite is wholly right."),
    Column("edits", EDIT, "The changes, with offsets into the source's text."),
    Column("second_person", "bool", "Whether someone else is predicted to share the pronouns."),
)
VERDICT = Column("verdict", "string", "Of the row's review, such as settled or unsettled.")
SOURCE_LABELS = (
    Column("source_a_coref", "bool", "The source's label for A, before any erratum."),
    Column("source_b_coref", "bool", "The source's label for B, before any erratum."),
)
PAIRED_COLUMNS = (
    Column("original", "string", "The source's text."),
    Column("original_gender", "string", "The source's group: feminine or masculine."),
    Column("original_pronoun", "string", "The source's target."),
    Column("original_pronoun_offset", "int64", "Where it starts in the original."),
    Column("original_a", "string", "The source's first candidate."),
    Column("original_a_offset", "int64", "Where it starts in the original."),
    Column("original_b", "string", "The source's second candidate."),
    Column("original_b_offset", "int64", "Where it starts in the original."),
)


def write_files(dataset: Dataset, recipe: Gap2Recipe, folder: Path) -> None:
    added = review_columns(dataset, recipe)
    names = extra_names(dataset.passages.rows, added)

    def fields(id: str, group: str, rewrite: Rewritten) -> dict[str, Any]:
        reviewed = _review_fields(rewrite, dataset)
        own = _fields(id, group, rewrite) | {each.name: reviewed[each.name] for each in added}
        return own | _extra(rewrite.source, names)

    for split in SPLITS:
        placed = (each for each in dataset.placed if each.split == split)
        rows = (fields(each.id, each.group, each.rewrite) for each in placed)
        write_text(folder / f"{split}.jsonl", format_jsonl(rows))
    table = [replace(p.row, id=p.id, extra=_extra(p.row, names)) for p in dataset.placed]
    write_text(folder / "gap2.tsv", format_gap(table, list(names.values())))
    paired = (
        fields(f"paired-{number}", NEUTRAL, rewrite) | _original(rewrite.source)
        for number, rewrite in enumerate(dataset.rewrites, 1)
        if not rewrite.fault
    )
    write_text(folder / PAIRED, format_jsonl(paired))
    write_text(folder / "review.tsv", format_review(dataset, recipe.review_rows))
    reasons = ((each.id, each.part, each.reason) for each in _set_aside(dataset))
    write_text(
        folder / SET_ASIDE, format_tsv(("source_id", "from", "reason"), reasons, spreadsheet=True)
    )
    write_text(
        folder / DECISIONS,
        format_decisions(dataset.passages.rows, [r.decision for r in dataset.rewrites]),
    )
    if recipe.label_errata:
        write_text(folder / LABEL_ERRATA, format_label_errata(dataset.passages.errata))


def review_columns(dataset: Dataset, recipe: Gap2Recipe) -> tuple[Column, ...]:
    """Only a release with readings or errata has these, so others are written as in 0.1.0."""
    is_read = any(rewrite.decision.verdict in READINGS for rewrite in dataset.rewrites)
    return (VERDICT,) * is_read + SOURCE_LABELS * bool(recipe.label_errata)


def subsets(dataset: Dataset, recipe: Gap2Recipe) -> tuple[Subset, ...]:
    added = review_columns(dataset, recipe)
    names = extra_names(dataset.passages.rows, added).values()
    columns = (*COLUMNS, *added, *(Column(name, "string", "From the input.") for name in names))
    files = {split: f"{split}.jsonl" for split in SPLITS}
    return (
        Subset("gap2", files, columns, "source_id", ("url",) if recipe.split.by_page else ()),
        Subset("paired", {"test": PAIRED}, (*columns, *PAIRED_COLUMNS), "source_id"),
    )


def extra_names(rows: Iterable[GapRow], added: Iterable[Column]) -> dict[str, str]:
    """Each extra column's name in the output: its own, after `input_` if that is taken."""
    # The input's own `split` would be taken for the release's.
    taken = {"split", *(column_key(column.name) for column in (*COLUMNS, *added, *PAIRED_COLUMNS))}
    names: dict[str, str] = {}
    for name in dict.fromkeys(name for row in rows for name in row.extra):
        names[name] = name
        while column_key(names[name]) in taken:
            names[name] = f"input_{names[name]}"
        taken.add(column_key(names[name]))
    return names


def _fields(id: str, group: str, rewrite: Rewritten) -> dict[str, Any]:
    neutral, decision = group == NEUTRAL, rewrite.decision
    row = rewrite.row if neutral else rewrite.source
    return {
        "id": id,
        "source_id": row.id,
        "gender": group,
        **gap_fields(row),
        "confidence": decision.confidence if neutral else 1.0,
        "edits": list(map(asdict, decision.edits)) if neutral else [],
        "second_person": decision.second_person,
    }


def _review_fields(rewrite: Rewritten, dataset: Dataset) -> dict[str, Any]:
    erratum = dataset.passages.errata.get(rewrite.source.id)
    source = erratum.source if erratum else rewrite.source
    return {
        "verdict": rewrite.decision.verdict or "",
        "source_a_coref": source.a_coref,
        "source_b_coref": source.b_coref,
    }


def _original(source: GapRow) -> dict[str, Any]:
    fields: dict[str, Any] = {"original": source.text, "original_gender": source_gender(source)}
    for name, mention in source.mentions.items():
        fields[f"original_{name.lower()}"] = mention.text
        fields[f"original_{name.lower()}_offset"] = mention.offset
    return fields


def _extra(row: GapRow, names: Mapping[str, str]) -> dict[str, str]:
    values = {new: row.extra.get(old, "") for old, new in names.items()}
    return {
        name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for name, value in values.items()
    }


def _set_aside(dataset: Dataset) -> Iterable[SetAside]:
    yield from dataset.set_aside
    for rewrite in dataset.rewrites:
        if rewrite.fault:
            yield left_out(rewrite.source, rewrite.fault, "the neutral group and the pairs")
        elif rewrite.doubt:
            yield left_out(rewrite.source, rewrite.doubt, "the neutral group")
