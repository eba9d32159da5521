"""What `flows/NAME.py` declares as `PIPELINE`, so that it can be built and served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from augment.errors import AugmentError, InputError
from augment.formats.manifest import read_manifest
from augment.paths import CONFIGS
from augment.recipe import DatasetRecipe, load_recipe, validate_recipe
from augment.release.description import Release
from augment.release.provenance import StoredRelease

DATASETS = ("gap2", "gap2-reviewed", "winonb", "nli")
"""What can be built, each from `configs/NAME.yaml`. After a hyphen comes the name of an edition."""

Recipe = TypeVar("Recipe", bound=DatasetRecipe)


@dataclass(frozen=True, kw_only=True)
class Pipeline(Generic[Recipe]):
    recipe: type[Recipe]
    check: Callable[[Recipe], object]
    """Read the inputs, with no stage and no model, so that bad input is refused at once."""
    inputs: Callable[[Recipe], object] | None = None
    """The same, giving all that decides the release besides the recipe and the package. With it,
    an unchanged build is recognised without being run."""
    build: Callable[[Recipe, Path], Release]
    """Call the stages, write the data files in the empty folder given, and describe them."""
    replay: Callable[[Recipe, Path, StoredRelease], Release]
    """The same from the decisions that a release recorded, with no model."""


def dataset_of(name: str) -> str:
    """An edition is its dataset's pipeline with another recipe."""
    return name.partition("-")[0]


def find_pipeline(dataset: str) -> Pipeline[Any]:
    if dataset not in DATASETS:
        raise AugmentError(f"no dataset is called {dataset!r}; choose from {', '.join(DATASETS)}")
    pipeline: Pipeline[Any] = import_module(f"flows.{dataset_of(dataset)}").PIPELINE
    return pipeline


def choose_recipe(
    dataset: str,
    config: Path | None = None,
    inputs: Sequence[Path] | None = None,
    out: Path | None = None,
    seed: int | None = None,
    from_manifest: Path | None = None,
) -> DatasetRecipe:
    """The recipe that a build's parameters ask for: a file's, a manifest's or the packaged one."""
    model: type[DatasetRecipe] = find_pipeline(dataset).recipe
    files = [path.absolute() for path in inputs] if inputs else None
    overrides = {"inputs": files, "out": out, "seed": seed}
    if from_manifest is None:
        packaged = CONFIGS / f"{dataset}.yaml"
        recipe = load_recipe(config or packaged, model, **overrides)
        if dataset == "gap2-reviewed" and "review" not in recipe.model_fields_set:
            cause = "with no `review` it would build the automatic edition"
            raise InputError(config or packaged, f"{cause}; start from a copy of {packaged}")
        return recipe
    if config is not None or seed is not None:
        raise AugmentError("a manifest fixes the recipe: leave out --config and --seed")
    manifest = read_manifest(from_manifest, of=dataset_of(dataset))
    return validate_recipe(
        manifest.configuration, model, from_manifest, overrides=overrides, is_recorded=True
    )
