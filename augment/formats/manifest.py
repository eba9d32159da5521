"""`manifest.json`: how a release was made, and the checksum of each of its data files."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, JsonValue, model_validator

from augment.errors import InputError
from augment.recipe import validate_recipe

FORMAT_VERSION = 1
MANIFEST, CARD, CROISSANT, REPORT = "manifest.json", "README.md", "croissant.json", "report.html"
DOCUMENTS = (MANIFEST, CARD, CROISSANT, REPORT)
TASKS = "tasks"


Scalar = Literal["string", "int64", "float64", "bool"]


@dataclass(frozen=True)
class Column:
    name: str
    type: "Scalar | tuple[Column, ...]"
    """A tuple of columns means a list of objects with those keys, such as edits."""
    description: str = ""


@dataclass(frozen=True)
class Subset:
    """JSON Lines files with the same columns: one configuration for `datasets.load_dataset`.

    `augment verify` checks that a column `X_offset` points at column `X` in column `text`, and
    `original_X_offset` at `original_X` in `original`.
    """

    name: str
    splits: Mapping[str, str]
    """From a split's name (letters, digits and `_`) to its file's path within the release."""
    columns: tuple[Column, ...]
    """Every key of the rows, the user's extra columns included."""
    key: str = "id"
    """The column that is unique in the subset and names the same row in another release."""
    disjoint: tuple[str, ...] = ()
    """Columns whose non-empty values no two splits share."""


@dataclass(frozen=True)
class FileRecord:
    sha256: str
    bytes: int
    lines: int


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    format_version: int
    dataset: str
    version: str
    seed: int
    configuration: dict[str, JsonValue]
    inputs: dict[str, str]
    outputs: dict[str, FileRecord]
    subsets: tuple[Subset, ...]
    models: dict[str, dict[str, str]]
    packages: dict[str, str]
    set_aside: dict[str, int]
    statistics: dict[str, JsonValue]
    tasks: dict[str, FileRecord] = {}
    """The task files. Unlike `outputs`, they do not decide the version."""
    field_checksums: dict[str, str] = {}
    """Of each other field, so that an edit shows. Releases of 0.1.0 have none."""

    @model_validator(mode="after")
    def _names_its_own_files(self) -> "Manifest":
        for name in self.outputs | self.tasks:
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise ValueError(f"the output {name!r} lies outside the release")
        for subset in self.subsets:
            if missing := set(subset.splits.values()) - set(self.outputs):
                raise ValueError(f"subset {subset.name} has no output {min(missing)!r}")
            if missing := {subset.key, *subset.disjoint} - {each.name for each in subset.columns}:
                raise ValueError(f"subset {subset.name} has no column {min(missing)!r}")
        return self

    def rows(self, subset: Subset) -> dict[str, int]:
        """The size of each split that has rows; `datasets` refuses an empty one."""
        sizes = {split: self.outputs[name].lines for split, name in subset.splits.items()}
        return {split: size for split, size in sizes.items() if size}


def record_file(path: Path) -> FileRecord:
    digest, size, lines = hashlib.sha256(), 0, 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            digest.update(block)
            size, lines = size + len(block), lines + block.count(b"\n")
    return FileRecord(digest.hexdigest(), size, lines)


def locate_release(path: Path) -> Path:
    """The folder of a release, given that folder or its manifest. `latest` is followed once."""
    return (path.parent if path.is_file() else path).resolve()


def release_name(files: Sequence[Path]) -> str:
    """`winonb/04077294f5d4` if these are unchanged files of that release, and otherwise `none`."""
    paths = [locate_release(file) / file.name for file in files]
    folders = (folder for path in paths[:1] for folder in path.parents)
    if not (folder := next((f for f in folders if (f / MANIFEST).is_file()), None)):
        return "none"
    try:
        manifest = read_manifest(folder)
    except InputError:  # another program's manifest
        return "none"
    listed = {folder / name: record for name, record in manifest.outputs.items()}
    if not all(path in listed and listed[path] == record_file(path) for path in paths):
        return "none"
    return f"{manifest.dataset}/{manifest.version}"


def read_manifest(path: Path, *, of: str | None = None) -> Manifest:
    """Read a manifest, given the file or the release's folder. `of` insists on one dataset."""
    manifest = validate_recipe(manifest_values(path), Manifest, _manifest_file(path))
    if of not in (None, manifest.dataset):
        raise InputError(path, f"is a release of {manifest.dataset}, not of {of}")
    return manifest


def manifest_values(path: Path) -> dict[str, Any]:
    file = _manifest_file(path)
    try:
        values = json.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        cause = f"{error.strerror}; give a release, such as outputs/gap2/latest, or its manifest"
        raise InputError(file, cause) from None
    except (ValueError, RecursionError) as error:
        raise InputError(file, f"not a release's manifest: {error}") from None
    found = values.get("format_version") if isinstance(values, dict) else None
    if found != FORMAT_VERSION:
        raise InputError(file, f"format_version is {found!r}; this program reads {FORMAT_VERSION}")
    return dict(values)


def _manifest_file(path: Path) -> Path:
    return path / MANIFEST if path.is_dir() else path
