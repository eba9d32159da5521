"""Results kept on disk, one file each, under a checksum of all that decides them.

An entry carries its own checksum. One that is torn by a kill, a full disk or another build's
write therefore reads as missing and is computed again, and no lock is needed.
"""

import hashlib
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from augment.paths import cache_dir
from augment.progress import track
from augment.versions import digest

Item = TypeVar("Item")
Result = TypeVar("Result")
logger = logging.getLogger(__name__)


class Cache(Generic[Result]):
    def __init__(self, kind: str, version: Mapping[str, object], result: type[Result]) -> None:
        self._kind, self._adapter = kind, TypeAdapter(result)
        self._folder = cache_dir() / "annotations" / kind / digest(version)[:16]
        self._has_warned = False

    def through(
        self,
        items: Sequence[Item],
        compute: Callable[[list[Item]], Iterable[Result]],
        key: Callable[[Item], object] = repr,
    ) -> list[Result]:
        """A result for each item. `compute` is called only if some are missing, with just those.

        Each result is stored as soon as it is yielded, so a killed run keeps what it finished.
        """
        keys = [digest(key(item)) for item in items]
        results: dict[str, Result] = {}
        missing: dict[str, Item] = {}
        for name, item in dict(zip(keys, items, strict=True)).items():
            if (result := self._read(name)) is None:
                missing[name] = item
            else:
                results[name] = result
        if missing:
            new = track(compute(list(missing.values())), f"Computing {self._kind}", len(missing))
            for name, result in zip(missing, new, strict=True):
                self._write(name, result)
                results[name] = result
        return [results[name] for name in keys]

    def get(self, key: object) -> Result | None:
        return self._read(digest(key))

    def put(self, key: object, result: Result) -> None:
        """For results that arrive in no fixed order. Any thread may call it."""
        self._write(digest(key), result)

    def _read(self, name: str) -> Result | None:
        try:
            seal, _, result = (self._folder / name[:2] / name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return self._adapter.validate_json(result) if seal == _seal(name, result) else None

    def _write(self, name: str, result: Result) -> None:
        path, data = self._folder / name[:2] / name, self._adapter.dump_json(result)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_seal(name, data) + b"\n" + data)
        except OSError as error:
            if not self._has_warned:
                logger.warning("Going on without the cache in %s: %s", self._folder, error.strerror)
            self._has_warned = True


def _seal(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).hexdigest().encode()
