"""What the parser decided in an earlier build, so that its release can be made again without it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from augment.datasets.nli.build import SET_ASIDE, Provenance
from augment.datasets.nli.recast import Outcome
from augment.datasets.nli.recast_set import read_recast
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.datasets.nli.template_file import Grade
from augment.datasets.nli.templates import Phenomenon
from augment.datasets.set_aside import SetAside
from augment.errors import InputError
from augment.formats.jsonl import read_jsonl
from augment.formats.manifest import MANIFEST, read_manifest, record_file
from augment.recipe import describe_invalid


class Statistics(BaseModel):
    """An NLI manifest's `statistics`."""

    releases: dict[str, str]
    grades: dict[str, dict[str, Grade | None]]
    """By phenomenon and template."""


@dataclass(frozen=True, slots=True)
class Recalled:
    phenomena: Sequence[Phenomenon]
    outcomes: Mapping[Corpus, Sequence[Outcome]]
    provenance: Provenance


def recall(phenomena: Sequence[Phenomenon], recipe: NliRecipe, release: Path) -> Recalled:
    """The grades, hypotheses and reasons that a release recorded. No source corpus is needed."""
    manifest = read_manifest(release)
    try:
        statistics = Statistics.model_validate(manifest.statistics)
    except ValidationError as error:
        raise InputError(release / MANIFEST, describe_invalid(error)) from None

    def recorded(name: str) -> Path:
        path = release / name
        if not path.is_file() or record_file(path) != manifest.outputs.get(name):
            raise InputError(path, "reproducing a release needs this file as its manifest has it")
        return path

    left_out = [row for _, row in read_jsonl(recorded(SET_ASIDE))]
    splits = {subset.name: subset.splits for subset in manifest.subsets}
    outcomes: dict[Corpus, list[Outcome]] = {}
    for name in recipe.corpora:
        own = (row for row in left_out if row["set"] == name)
        outcomes[name] = [SetAside(name, row["id"], row["text"], row["reason"]) for row in own]
        for split, file in splits.get(name, {}).items():
            outcomes[name] += read_recast(recorded(file), split)
    graded = []
    for each in phenomena:
        if record_file(each.path).sha256 not in manifest.inputs.values():
            raise InputError(each.path, f"not one of the inputs that {release / MANIFEST} records")
        grades = statistics.grades.get(each.name, {})
        templates = tuple(replace(t, grade=grades.get(t.id)) for t in each.templates)
        graded.append(replace(each, templates=templates))
    provenance = Provenance(manifest.inputs, statistics.releases, manifest.models)
    return Recalled(graded, outcomes, provenance)
