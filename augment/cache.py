"""Results kept on disk, one file each, under a checksum of all that decides them.

An entry carries its own checksum. One that is torn by a kill, a full disk or another build's
write therefore reads as missing and is computed again, and no lock is needed.
"""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from augment.paths import cache_dir

Item = TypeVar("Item")
logger = logging.getLogger(__name__)


def digest(*parts: object) -> str:
    """The SHA-256 of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Cache:
    def __init__(self, kind: str, version: Mapping[str, object]) -> None:
        self._folder = cache_dir() / "annotations" / kind / digest(version)[:16]
        self._has_warned = False

    def through(
        self,
        items: Sequence[Item],
        key: Callable[[Item], object],
        compute: Callable[[list[Item]], Iterable[str]],
    ) -> list[str]:
        """A result for each item. `compute` is called only if some are missing, with just those.

        Each result is stored as soon as it is yielded, so a killed run keeps what it finished.
        """
        keys = [digest(key(item)) for item in items]
        results: dict[str, str] = {}
        missing: dict[str, Item] = {}
        for name, item in dict(zip(keys, items, strict=True)).items():
            if (result := self._read(name)) is None:
                missing[name] = item
            else:
                results[name] = result
        if missing:
            for name, result in zip(missing, compute(list(missing.values())), strict=True):
                self._write(name, result)
                results[name] = result
        return [results[name] for name in keys]

    def _read(self, name: str) -> str | None:
        try:
            seal, _, result = (self._folder / name[:2] / name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return result.decode() if seal == _seal(name, result) else None

    def _write(self, name: str, result: str) -> None:
        path, data = self._folder / name[:2] / name, result.encode()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_seal(name, data) + b"\n" + data)
        except OSError as error:
            if not self._has_warned:
                logger.warning("Going on without the cache in %s: %s", self._folder, error.strerror)
            self._has_warned = True


def _seal(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).hexdigest().encode()
