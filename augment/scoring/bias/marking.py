"""Marks one system's predictions against a dataset's labels."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from augment.formats.predictions import Prediction
from augment.scoring.bias.answer_file import answer_rows, coreference_answers
from augment.scoring.bias.answer_sheet import AnswerSheet
from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.cases import Dataset
from augment.scoring.bias.gap_figures import gap_figures
from augment.scoring.bias.headlines import by_wording
from augment.scoring.bias.mistakes import find_mistakes
from augment.scoring.bias.recipe import EvaluationRecipe
from augment.scoring.bias.results import Figures, Line, Result
from augment.scoring.bias.winonb_figures import winonb_figures

FEW_UNITS = 30


def result_of(
    name: str,
    version: dict[str, str],
    dataset: Dataset,
    found: Mapping[str, Prediction],
    notes: Sequence[str],
    recipe: EvaluationRecipe,
) -> Result:
    """`version` names the data and the system."""
    units = [case.unit for case in dataset.cases]
    boot = Bootstrap(units, resamples=recipe.resamples, seed=recipe.seed)
    sheet = AnswerSheet(dataset, found, recipe.match, boot)
    tables = gap_figures(sheet) if dataset.kind == "gap" else winonb_figures(sheet)
    wordings = sheet.wordings if len(sheet.wordings) > 1 else ()
    if wordings:
        tables.append(by_wording(tables, wordings))
    if sheet.orders > 1:
        line = Line.of("all", np.full(len(units), True), {"consistency": sheet.order_consistency()})
        tables.append(Figures("orders", "The same choice in both orders of the options", [line]))
    missing = [passage for passage in sheet.passages if passage not in found]
    changes, mistakes = find_mistakes(sheet)
    cautions = (note for table in tables for note in table.notes)
    return Result(
        dataset=name,
        system=version["system"],
        signature=recipe.signature({**version, "match": recipe.match}),
        rows=len(dataset.cases),
        missing=len(missing),
        counts=dict(sheet.counts),
        wordings=wordings,
        tables=tables,
        notes=[*dataset.notes, *notes, *_notes(sheet, missing), *cautions],
        changes=changes,
        mistakes=mistakes,
        answers=answer_rows(name, version["system"], coreference_answers(sheet)),
        files={},
    )


def _notes(sheet: AnswerSheet, missing: Sequence[str]) -> Iterator[str]:
    if missing:
        yield (
            f"{len(missing):,} of {len(sheet.passages):,} passages have no prediction, and count "
            f"as no link (first: {missing[0]})."
        )
    counts = sorted(sheet.counts.items())
    if failed := [f"{n:,} {kind}" for kind, n in counts if kind not in ("answered", "missing")]:
        yield f"Of {sheet.counts.total():,} answers, these count as no link: {', '.join(failed)}."
    if sheet.boot.units < FEW_UNITS:
        yield f"With only {sheet.boot.units} pages or schemas, intervals are too narrow."
