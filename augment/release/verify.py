"""Checking a release against its manifest: checksums, columns, offsets and splits."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from augment.errors import InputError
from augment.formats.jsonl import read_jsonl
from augment.formats.manifest import (
    DOCUMENTS,
    MANIFEST,
    TASKS,
    Column,
    Manifest,
    Subset,
    locate_release,
    read_manifest,
    record_file,
)
from augment.release.manifest import content_version, data_files
from augment.release.manifest_faults import contradictions, edited_fields

BYTECODE = f"{TASKS}/__pycache__/*.pyc"


def verify_release(path: Path) -> Iterator[str]:
    """Every fault of a release, each with its file and line."""
    folder, manifest = locate_release(path), read_manifest(path)
    yield from edited_fields(path, manifest)
    yield from contradictions(folder, manifest)
    yield from file_faults(folder, manifest)
    yield from row_faults(folder, manifest)


def file_faults(folder: Path, manifest: Manifest, *, allow_others: bool = False) -> Iterator[str]:
    if content_version(manifest.outputs) != manifest.version:
        yield f"{MANIFEST}: its checksums do not give the version {manifest.version}"
    listed = manifest.outputs | manifest.tasks
    for name in (*listed, *DOCUMENTS):
        if not (folder / name).is_file():
            yield f"{name}: missing"
        elif name in listed and record_file(folder / name) != listed[name]:
            yield f"{name}: its checksum is not the manifest's"
    if not allow_others:
        for name in data_files(folder):
            # Running a task leaves Python's bytecode beside it.
            is_litter = Path(name).name.startswith(".") or Path(name).match(BYTECODE)
            if name not in listed and not is_litter:
                yield f"{name}: not in the manifest"


def row_faults(folder: Path, manifest: Manifest) -> Iterator[str]:
    for subset in manifest.subsets:
        checker = _SubsetChecker(subset)
        for split in manifest.rows(subset):
            name = subset.splits[split]
            try:
                for line, row in read_jsonl(folder / name, limit=None):
                    for cause in checker.faults(row, split):
                        yield f"{name}, line {line}: {cause}"
            except InputError as error:
                yield str(InputError(name, error.cause, error.where))


class _SubsetChecker:
    def __init__(self, subset: Subset) -> None:
        self._subset = subset
        self._names = {column.name for column in subset.columns}
        typed = {Column(column.name, column.type) for column in subset.columns}
        self._texts = {
            name: text
            for name in (column.name for column in subset.columns)
            if Column(f"{name}_offset", "int64") in typed
            and (text := "original" if name.startswith("original_") else "text") in self._names
        }
        self._keys: set[str] = set()
        self._split_of: dict[tuple[str, str], str] = {}

    def faults(self, row: Mapping[str, Any], split: str) -> Iterator[str]:
        if row.keys() != self._names:
            yield f"the columns differ from the manifest's in {sorted(row.keys() ^ self._names)}"
            return
        key = str(row[self._subset.key])
        if key in self._keys:
            yield f"{self._subset.key} {key!r} is repeated"
        self._keys.add(key)
        for name, text in self._texts.items():
            if not _points_at(row[text], row[name], row[f"{name}_offset"]):
                yield f"{name}_offset {row[f'{name}_offset']} does not point at {row[name]!r}"
        for name in self._subset.disjoint:
            if row[name] not in ("", None):
                first = self._split_of.setdefault((name, str(row[name])), split)
                if first != split:
                    yield f"{name} {row[name]!r} is also in the split {first}"


def _points_at(text: object, word: object, offset: object) -> bool:
    if not (isinstance(text, str) and isinstance(word, str) and isinstance(offset, int)):
        return False
    return offset >= 0 and text.startswith(word, offset)
