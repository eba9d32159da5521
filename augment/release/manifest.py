"""The manifest of a folder of data files, and the version that their content gives it."""

import hashlib
import json
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from augment.formats.manifest import (
    DOCUMENTS,
    FORMAT_VERSION,
    TASKS,
    FileRecord,
    Manifest,
    record_file,
)
from augment.recipe import DatasetRecipe
from augment.release.description import Release
from augment.versions import digest

PACKAGES = ("singular-they", "spacy", "lemminflect", "torch", "transformers", "numpy", "pandas")


def make_manifest(dataset: str, release: Release, recipe: DatasetRecipe, folder: Path) -> Manifest:
    files = {name: record_file(folder / name) for name in data_files(folder)}
    tasks = {name: record for name, record in files.items() if name.startswith(f"{TASKS}/")}
    outputs = {name: record for name, record in files.items() if name not in tasks}
    provenance = release.provenance
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        dataset=dataset,
        version=content_version(outputs),
        seed=recipe.seed,
        configuration=recipe.recorded(),
        inputs=dict(provenance.inputs),
        outputs=outputs,
        subsets=release.subsets,
        models={role: dict(versions) for role, versions in provenance.models.items()},
        packages={"python": platform.python_version()} | {name: version(name) for name in PACKAGES},
        set_aside=dict(sorted(release.set_aside.items(), key=lambda item: (-item[1], item[0]))),
        statistics={**release.statistics, **provenance.statistics},
        tasks=tasks,
    )
    checksums = field_checksums(json.loads(manifest.model_dump_json()))
    return manifest.model_copy(update={"field_checksums": checksums})


def field_checksums(values: Mapping[str, object]) -> dict[str, str]:
    return {name: digest(value)[:12] for name, value in values.items() if name != "field_checksums"}


def data_files(folder: Path) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if name not in DOCUMENTS)


def content_version(outputs: Mapping[str, FileRecord]) -> str:
    listing = "".join(f"{outputs[name].sha256}  {name}\n" for name in sorted(outputs))
    return hashlib.sha256(listing.encode()).hexdigest()[:12]
