"""Whether a manifest is as its build wrote it. This finds edits, and proves no authorship."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from augment.errors import InputError, some_of
from augment.formats.manifest import CARD, CROISSANT, MANIFEST, REPORT, Manifest, manifest_values
from augment.formats.text import read_text
from augment.release.croissant import record_sets
from augment.release.manifest import field_checksums

CARD_SEED = re.compile(r"^Version `\w+`, seed (\d+)\.", re.MULTILINE)


def edited_fields(path: Path, manifest: Manifest) -> Iterator[str]:
    """From the file's own values, so that the fields of a later release are checked too."""
    found = field_checksums(manifest_values(path))
    for name, checksum in manifest.field_checksums.items():
        if found.get(name) != checksum:
            yield f"{MANIFEST}: `{name}` has changed since the build"


def contradictions(folder: Path, manifest: Manifest) -> Iterator[str]:
    """Where the release says a thing twice. For one of 0.1.0, nothing else can show an edit."""
    if not manifest.subsets:
        yield f"{MANIFEST}: lists no subset, so no row can be checked"
    if (seed := manifest.configuration.get("seed")) != manifest.seed:
        yield f"{MANIFEST}: the seed is {manifest.seed}, but its configuration has {seed!r}"
    if (folder / CARD).is_file():  # a publisher may have rewritten it
        stated = CARD_SEED.search((folder / CARD).read_text(encoding="utf-8", errors="replace"))
        if stated and stated[1] != str(manifest.seed):
            yield f"{MANIFEST}: the seed is {manifest.seed}, but {CARD} has {stated[1]}"
    if (folder / CROISSANT).is_file():
        yield from _against_croissant(folder / CROISSANT, manifest)


def _against_croissant(path: Path, manifest: Manifest) -> Iterator[str]:
    try:
        metadata = json.loads(read_text(path))
        name, splits = metadata["name"], _outline(metadata["recordSet"])
    except (InputError, ValueError, RecursionError, KeyError, TypeError):
        yield f"{CROISSANT}: is not a release's Croissant metadata"
        return
    if name != manifest.dataset:
        yield f"{MANIFEST}: the dataset is {manifest.dataset!r}, but {CROISSANT} has {name!r}"
    if splits != _outline(record_sets(manifest)):
        yield f"{MANIFEST}: its subsets, keys or columns are not those of {CROISSANT}"


def _outline(records: list[dict[str, Any]]) -> list[object]:
    return [(each["key"], [field["@id"] for field in each["field"]]) for each in records]


def unchecked(manifest: Manifest) -> Iterator[str]:
    """What a release without faults still leaves open."""
    if unknown := [f"`{name}`" for name in manifest.model_extra or ()]:
        yield f"keys of {MANIFEST} that this program does not know: {some_of(unknown, ', ')}"
    if not manifest.field_checksums:
        yield (
            "edits to the recipe, inputs, models, packages and counts in "
            f"{MANIFEST}, which has no checksums of its own fields"
        )
    yield f"the wording of {CARD}, {CROISSANT} and {REPORT}"
    yield "that the recipe and inputs give this data; `augment build --from-manifest` tests that"
