"""The steps of a GAP-2 build that the flow runs as stages."""

from pathlib import Path

from augment.datasets.gap2.annotate import RunStep, annotate, model_versions
from augment.datasets.gap2.assembly import Dataset
from augment.datasets.gap2.decisions import DECISIONS, Decided, read_decisions
from augment.datasets.gap2.files import write_files
from augment.datasets.gap2.passages import Passages, read_source
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.release import audit_dataset, describe
from augment.datasets.gap2.review import read_review
from augment.datasets.gap2.rewritten import Rewritten, apply_decisions
from augment.datasets.gap2.selection import require_enough
from augment.errors import InputError
from augment.formats.manifest import MANIFEST, read_manifest, record_file
from augment.release.description import Release


def read(recipe: Gap2Recipe) -> Passages:
    """Read and check the passages."""
    source = read_source(recipe.inputs)
    require_enough(source.rows, source.rows, recipe.proportions)
    return source


def decide(source: Passages, recipe: Gap2Recipe, run: RunStep) -> Decided:
    """Each row's rewrite, from the cache or the models, and then from the review file."""
    review = read_review(recipe.review, source.rows, recipe.to)
    decisions = review.apply(source.rows, annotate(source.rows, recipe, run))
    inputs = dict(source.checksums)
    if recipe.review:
        inputs[f"{recipe.review.name} (review)"] = record_file(recipe.review).sha256
    return Decided(decisions, inputs, model_versions(recipe), review.stale)


def recall(source: Passages, release: Path) -> Decided:
    """The decisions that a release recorded. They need no model, cache or review file."""
    manifest, path = read_manifest(release), release / DECISIONS
    for name, checksum in source.checksums.items():
        if checksum not in manifest.inputs.values():
            raise InputError(name, f"not one of the inputs that {release / MANIFEST} records")
    if not path.is_file():
        raise InputError(path, "missing: reproducing a release needs this file and its manifest")
    if record_file(path) != manifest.outputs.get(DECISIONS):
        raise InputError(path, "its checksum is not the manifest's")
    review = manifest.statistics.get("review")
    stale = review.get("stale") if isinstance(review, dict) else 0
    decisions = read_decisions(path, source.rows)
    return Decided(decisions, manifest.inputs, manifest.models, stale)


def verify(source: Passages, decided: Decided, recipe: Gap2Recipe) -> list[Rewritten]:
    """Apply the edits, move the offsets and verify every row."""
    return apply_decisions(source.rows, decided.decisions, recipe.to)


def write(dataset: Dataset, decided: Decided, recipe: Gap2Recipe, folder: Path) -> Release:
    """Audit the rows and write the data files."""
    audit = audit_dataset(dataset, recipe)
    write_files(dataset, recipe, folder)
    return describe(dataset, decided, audit, recipe)
