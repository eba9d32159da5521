"""The rows added, removed and changed between two releases of a dataset."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from augment.errors import InputError
from augment.formats.jsonl import read_jsonl
from augment.formats.manifest import Manifest, locate_release, read_manifest

CONTEXT, SHOWN = 30, 90
SPLIT = "(split)"


@dataclass(frozen=True)
class Change:
    old: Any
    new: Any


@dataclass(frozen=True)
class SubsetDiff:
    name: str
    added: list[str]
    removed: list[str]
    changed: dict[str, dict[str, Change]]
    """From a row's key to the columns that differ."""
    unchanged: int


@dataclass(frozen=True)
class ReleaseDiff:
    dataset: str
    version: Change
    settings: dict[str, Change]
    """What differs in the recipe, the inputs and the models."""
    files: list[str]
    subsets: list[SubsetDiff]
    new_columns: dict[str, list[str]]
    """By subset. They do not make every row a changed one."""


def diff_releases(old_path: Path, new_path: Path) -> ReleaseDiff:
    old = read_manifest(old_path)
    new = read_manifest(new_path, of=old.dataset)
    names = dict.fromkeys(subset.name for subset in (*old.subsets, *new.subsets))
    added = {name: _new_columns(old, new, name) for name in names}
    return ReleaseDiff(
        dataset=new.dataset,
        version=Change(old.version, new.version),
        settings=_changes(_settings(old), _settings(new)),
        files=list(_changes(old.outputs, new.outputs)),
        subsets=[
            _diff_subset(
                name, dict(_rows(old_path, old, name)), _rows(new_path, new, name), added[name]
            )
            for name in names
        ],
        new_columns={name: columns for name, columns in added.items() if columns},
    )


def _settings(manifest: Manifest) -> dict[str, Any]:
    inputs = {f"input {name}": checksum for name, checksum in manifest.inputs.items()}
    models = {f"model {role}": versions for role, versions in manifest.models.items()}
    return {**manifest.configuration, **inputs, **models}


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Change]:
    return {
        name: Change(old.get(name), new.get(name))
        for name in old | new
        if old.get(name) != new.get(name)
    }


def _new_columns(old: Manifest, new: Manifest, name: str) -> list[str]:
    before, after = (
        [column.name for subset in each.subsets if subset.name == name for column in subset.columns]
        for each in (old, new)
    )
    return [column for column in after if before and column not in before]


def _rows(path: Path, manifest: Manifest, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    folder = locate_release(path)
    for subset in (subset for subset in manifest.subsets if subset.name == name):
        for split, file in subset.splits.items():
            for line, row in read_jsonl(folder / file, limit=None):
                if subset.key not in row:
                    raise InputError(folder / file, f"has no {subset.key}", f"line {line}")
                yield str(row[subset.key]), {SPLIT: split} | row


def _diff_subset(
    name: str,
    old: dict[str, dict[str, Any]],
    new: Iterator[tuple[str, dict[str, Any]]],
    new_columns: list[str],
) -> SubsetDiff:
    added, changed, unchanged = [], {}, 0
    for key, row in new:
        if key not in old:
            added.append(key)
        elif changes := _changes(old.pop(key), row | dict.fromkeys(new_columns)):
            changed[key] = changes
        else:
            unchanged += 1
    return SubsetDiff(name, added, list(old), changed, unchanged)


def diff_lines(diff: ReleaseDiff, limit: int) -> Iterator[str]:
    """The counts, and up to `limit` rows of each kind."""
    yield f"{diff.dataset} {diff.version.old} -> {diff.version.new}"
    for name, change in diff.settings.items():
        yield f"  {name}: {_shown(change)}"
    yield f"files that differ: {', '.join(diff.files) or 'none'}"
    for subset in diff.subsets:
        yield (
            f"{subset.name}: {len(subset.added):,} added, {len(subset.removed):,} removed, "
            f"{len(subset.changed):,} changed, {subset.unchanged:,} unchanged"
        )
        if subset.name in diff.new_columns:
            yield f"  new columns: {', '.join(diff.new_columns[subset.name])}"
        columns = Counter(name for changes in subset.changed.values() for name in changes)
        if columns:
            yield "  by column: " + ", ".join(f"{name} {n:,}" for name, n in columns.most_common())
        for sign, keys in ("+", subset.added), ("-", subset.removed), ("~", list(subset.changed)):
            for key in keys[:limit]:
                yield f"  {sign} {key}"
                for name, change in subset.changed.get(key, {}).items():
                    yield f"      {name}: {_shown(change)}"
            if len(keys) > limit:
                yield f"  {sign} and {len(keys) - limit:,} more"


def _shown(change: Change) -> str:
    """Both values, cut to the place where they first differ."""
    texts = [json.dumps(value, ensure_ascii=False) for value in (change.old, change.new)]
    pairs = enumerate(zip_longest(*texts))
    start = max(0, next((at for at, (old, new) in pairs if old != new), 0) - CONTEXT)
    end = start + SHOWN
    return " -> ".join("…" * (start > 0) + t[start:end] + "…" * (len(t) > end) for t in texts)
