"""Marks one system's predictions against a dataset's labels."""

from collections.abc import Iterator, Mapping, Sequence

from augment.formats.pages.page import Example, Mark
from augment.formats.predictions import Prediction
from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.cases import (
    Dataset,
    Links,
    Question,
)
from augment.scoring.bias.gap_figures import gap_figures
from augment.scoring.bias.matching import links_of
from augment.scoring.bias.recipe import EvaluationRecipe
from augment.scoring.bias.results import Result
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
    questions = dataset.questions()
    links = {
        passage: links_of(question, found.get(passage, Prediction()), recipe.match)
        for passage, question in questions.items()
    }
    notes = [*dataset.notes, *notes]
    if missing := [passage for passage in questions if passage not in found]:
        notes.append(
            f"{len(missing):,} of {len(questions):,} passages have no prediction, and count "
            f"as no link (first: {missing[0]})."
        )
    units = [case.unit for case in dataset.cases]
    boot = Bootstrap(units, resamples=recipe.resamples, seed=recipe.seed)
    if boot.units < FEW_UNITS:
        notes.append(f"With only {boot.units} pages or schemas, intervals are too narrow.")
    figures = gap_figures if dataset.kind == "gap" else winonb_figures
    tables = figures(dataset.cases, links, boot)
    return Result(
        dataset=name,
        system=version["system"],
        signature=recipe.signature({**version, "match": recipe.match}),
        rows=len(dataset.cases),
        missing=len(missing),
        tables=tables,
        notes=[*notes, *(note for table in tables for note in table.notes)],
        mistakes=list(_mistakes(dataset, links)),
        files={},
    )


def _mistakes(dataset: Dataset, links: Mapping[str, Links]) -> Iterator[Example]:
    seen = set()  # the rows of a sentence's pronoun sets share its controls
    for case in dataset.cases:
        for version, question in case.versions.items():
            passage = case.passage_id(version)
            if links[passage] == case.truth or passage in seen:
                continue
            seen.add(passage)
            marks = [
                Mark(span, "referent" if is_true else "candidate")
                for span, is_true in zip(question.candidates, case.truth, strict=True)
            ]
            note = f"Linked to {_names(question, links[passage])}; the answer is "
            note += f"{_names(question, case.truth)}."
            if version != "original" and links.get(case.passage_id("original")) == case.truth:
                note += " The original was answered rightly."
            shown = case.pronouns if case.pronouns and version == case.listed else version
            yield Example(
                passage,
                question.text,
                (Mark(question.pronoun, "pronoun"), *marks),
                {"version": shown, "group": case.groups[0]},
                note,
            )


def _names(question: Question, links: Links) -> str:
    chosen = (span for span, linked in zip(question.candidates, links, strict=True) if linked)
    return " and ".join(span.of(question.text) for span in chosen) or "neither"
