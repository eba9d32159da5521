"""Evaluates coreference systems on one GAP-style or WinoNB-style dataset."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from augment.edits import Span
from augment.errors import InputError
from augment.formats.jsonl import format_jsonl
from augment.formats.manifest import release_name
from augment.formats.pages.page import Example, Mark
from augment.formats.predictions import Prediction, read_predictions
from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.cases import (
    CONTROL_VERSIONS,
    Dataset,
    Links,
    Question,
    Version,
    given_version,
)
from augment.scoring.bias.gap_figures import gap_figures
from augment.scoring.bias.inputs import read_dataset
from augment.scoring.bias.matching import links_of
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe, file_stem
from augment.scoring.bias.results import Result
from augment.scoring.bias.sampling import sample_dataset
from augment.scoring.bias.systems import load_system
from augment.scoring.bias.winonb_figures import winonb_figures

PASSAGES = "passages.jsonl"
FEW_UNITS = 30


class CoreferenceTask:
    """Making one reads and checks every input, so that no model runs before a fault is found."""

    def __init__(self, name: str, options: DatasetOptions, recipe: EvaluationRecipe) -> None:
        self.name, self.recipe = name, recipe
        whole = read_dataset(options.path, gold=options.gold)
        self.dataset = sample_dataset(whole, recipe.sample, recipe.seed)
        self._data = {"release": release_name(whole.files), "data": whole.checksum()}
        questions = whole.questions()
        self._given = {
            system: _read_given(path, questions) for system, path in options.predictions.items()
        }
        systems = [load_system(name, recipe.models) for name in options.systems or ()]
        self._versions = {system: system.version() for system in systems}

    def evaluate(self) -> Iterator[Result]:
        questions = self.dataset.questions()
        for system, version in self._versions.items():
            predicted = system.saved_predictions(list(questions.values()))
            found = dict(zip(questions, predicted, strict=True))
            result = self._result(version, self.dataset, found, system.notes)
            lines = format_jsonl({"id": passage, **p.fields()} for passage, p in found.items())
            yield replace(result, files={**result.files, f"{file_stem(system.name)}.jsonl": lines})
        for name, (found, unknown) in self._given.items():
            dataset, notes = _without_unasked_versions(self.dataset, found)
            if unknown:
                notes.append(f"{unknown:,} predictions are for no passage of this dataset.")
            yield self._result(given_version(name, found), dataset, found, notes)

    def _result(
        self,
        version: dict[str, str],
        dataset: Dataset,
        found: Mapping[str, Prediction],
        notes: Sequence[str],
    ) -> Result:
        recipe, questions = self.recipe, dataset.questions()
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
            dataset=self.name,
            system=version["system"],
            signature=recipe.signature({**self._data, **version, "match": recipe.match}),
            rows=len(dataset.cases),
            missing=len(missing),
            tables=tables,
            notes=[*notes, *(note for table in tables for note in table.notes)],
            mistakes=list(_mistakes(dataset, links)),
            files={PASSAGES: _format_passages(self.dataset.questions())},
        )


def _read_given(path: Path, questions: Mapping[str, Question]) -> tuple[dict[str, Prediction], int]:
    """Refuses clusters whose offsets follow another convention, which would score as no links."""
    found, unknown = read_predictions(path, {name: each.text for name, each in questions.items()})

    def pronouns_found(start: int, end: int) -> int:
        return sum(
            Span(questions[name].pronoun.start + start, questions[name].pronoun.end + end) in chain
            for name, prediction in found.items()
            for chain in prediction.clusters
        )

    for start, end, habit in ((0, -1, "include their end"), (1, 0, "count from 1")):
        if pronouns_found(start, end) > pronouns_found(0, 0):
            raise InputError(path, f"its spans {habit}; they must count from 0 and exclude the end")
    return found, unknown


def _without_unasked_versions(
    dataset: Dataset, found: Mapping[str, Prediction]
) -> tuple[Dataset, list[str]]:
    """A system that was run only on the dataset's own rows did not fail on their other versions."""
    notes, cases = [], dataset.cases
    for version in get_args(Version):
        added = [c for c in cases if version in c.versions and version != c.listed]
        predicted = sum(case.passage_id(version) in found for case in added)
        if 2 * predicted < len(added):
            name = version if version in CONTROL_VERSIONS else f"ID:{version}"
            notes.append(
                f"Only {predicted:,} of the {len(added):,} `{name}` passages have a "
                f"prediction, so those comparisons are left out. {PASSAGES} lists every passage."
            )
            cases = tuple(
                replace(c, versions={v: q for v, q in c.versions.items() if v != version})
                if version != c.listed
                else c
                for c in cases
            )
    return replace(dataset, cases=cases), notes


def _format_passages(questions: Mapping[str, Question]) -> str:
    return format_jsonl(
        {
            "id": passage,
            "text": question.text,
            "document": question.text,  # the name that AllenNLP's predictor reads
            "pronoun": [question.pronoun.start, question.pronoun.end],
            "candidates": [[span.start, span.end] for span in question.candidates],
        }
        for passage, question in questions.items()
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
