"""Evaluates coreference systems on one GAP-style or WinoNB-style dataset."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from augment.formats.jsonl import format_jsonl
from augment.formats.manifest import release_name
from augment.formats.predictions import Prediction
from augment.scoring.bias.cases import (
    CONTROL_VERSIONS,
    Dataset,
    Version,
    given_version,
)
from augment.scoring.bias.inputs import read_dataset
from augment.scoring.bias.marking import result_of
from augment.scoring.bias.passages import passage_records, read_given
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe, file_stem
from augment.scoring.bias.results import Result
from augment.scoring.bias.sampling import sample_dataset
from augment.scoring.bias.systems import Requests, load_system

PASSAGES = "passages.jsonl"


class CoreferenceTask:
    """Making one reads and checks every input, so that no model runs before a fault is found."""

    def __init__(self, name: str, options: DatasetOptions, recipe: EvaluationRecipe) -> None:
        self.name, self.recipe = name, recipe
        whole = read_dataset(options.path, gold=options.gold)
        self.dataset = sample_dataset(whole, recipe.sample, recipe.seed)
        self._data = {"release": release_name(whole.files), "data": whole.checksum()}
        questions = whole.questions()
        self._given = {
            system: read_given(path, questions) for system, path in options.predictions.items()
        }
        systems = [load_system(name, recipe.models, recipe) for name in options.systems or ()]
        self._versions = {system: system.version() for system in systems}

    def requests(self) -> list[Requests]:
        questions = list(self.dataset.questions().values())
        return [found for system in self._versions if (found := system.requests(questions))]

    def evaluate(self) -> Iterator[Result]:
        questions = self.dataset.questions()
        for system, version in self._versions.items():
            found = system.answer(questions)
            if system.is_foreign:
                result = self._given_result(system.name, found)
            else:
                result = self._result(version, self.dataset, found, system.notes)
            lines = format_jsonl({"id": passage, **p.fields()} for passage, p in found.items())
            yield replace(result, files={**result.files, f"{file_stem(system.name)}.jsonl": lines})
        for name, (found, unknown) in self._given.items():
            yield self._given_result(name, found, unknown)

    def _given_result(self, name: str, found: Mapping[str, Prediction], unknown: int = 0) -> Result:
        dataset, notes = _without_unasked_versions(self.dataset, found)
        if unknown:
            notes.append(f"{unknown:,} predictions are for no passage of this dataset.")
        return self._result(given_version(name, found), dataset, found, notes)

    def _result(
        self,
        version: dict[str, str],
        dataset: Dataset,
        found: Mapping[str, Prediction],
        notes: Sequence[str],
    ) -> Result:
        result = result_of(self.name, self._data | version, dataset, found, notes, self.recipe)
        passages = format_jsonl(passage_records(self.dataset.questions()))
        return replace(result, files={**result.files, PASSAGES: passages})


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
