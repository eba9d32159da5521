"""What a release was made from, and reading a stored release in order to build on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from augment.errors import InputError
from augment.formats.manifest import MANIFEST, locate_release, read_manifest, record_file
from augment.versions import file_checksum


@dataclass(frozen=True)
class Provenance:
    inputs: Mapping[str, str]
    """From each input file's name to its SHA-256."""
    models: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """From each model's role to its versions, such as `{"tagger": tagger_version(...)}`."""
    statistics: Mapping[str, JsonValue] = field(default_factory=dict)
    """Further facts about the inputs, for the manifest."""


class StoredRelease:
    """A published release. It gives a file only if that is as its manifest has it."""

    def __init__(self, path: Path, *, of: str | None = None) -> None:
        self.folder, self.manifest = locate_release(path), read_manifest(path, of=of)

    @property
    def provenance(self) -> Provenance:
        return Provenance(self.manifest.inputs, self.manifest.models, self.manifest.statistics)

    def file(self, name: str) -> Path:
        path = self.folder / name
        if not path.is_file() or record_file(path) != self.manifest.outputs.get(name):
            cause = "missing, or its checksum is not the manifest's"
            raise InputError(path, f"{cause}; restore it, or build {self.manifest.dataset} again")
        return path

    def require_inputs(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if file_checksum(path) not in self.manifest.inputs.values():
                cause = f"not one of the inputs that {self.folder / MANIFEST} records"
                raise InputError(path, cause)
