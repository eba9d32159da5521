"""Recognising a build that would change nothing, without running it.

A receipt records what a build left under `latest`, keyed by all that went into it. Any other byte
in the inputs, the package or the release means a whole build, which finds and mends what differs.
"""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from logging.handlers import BufferingHandler
from pathlib import Path

from augment import versions
from augment.cache import Cache
from augment.errors import AugmentError
from augment.formats.manifest import read_manifest
from augment.paths import CONFIGS
from augment.recipe import DatasetRecipe
from augment.release.manifest import PACKAGES
from augment.release.publish import LATEST, Published, staging

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Receipt:
    version: str
    checksums: dict[str, str]
    warnings: list[str]


def unless_unchanged(
    dataset: str, read: Callable[[], tuple[DatasetRecipe, object]], build: Callable[[], Published]
) -> Published:
    """`read` gives the recipe, and a value whose `repr` holds all else that the build is given.

    That value is None if the inputs cannot be had yet.
    """
    recipe, inputs = given = read()
    releases = recipe.out / dataset
    key = recipe.recorded(), repr(inputs), str(releases), str(releases.resolve())
    cache = Cache("receipts", _package_version(), Receipt)
    if (receipt := cache.get(key)) and _still_holds(receipt, releases):
        with staging(recipe.out):  # clears away what a killed build left
            for warning in receipt.warnings:
                logger.warning("%s", warning)
        folder = releases / receipt.version
        return Published(folder, read_manifest(folder), is_new=False)
    with _warnings() as records:
        published = build()
    with suppress(AugmentError, OSError):
        # A file may have been edited during the build.
        if inputs is not None and repr(read()) == repr(given):
            warnings = [record.getMessage() for record in records]
            folder = published.folder
            cache.put(key, Receipt(folder.name, _checksums(folder), warnings))
    return published


def _still_holds(receipt: Receipt, releases: Path) -> bool:
    try:
        is_latest = (releases / LATEST).readlink() == Path(receipt.version)
        return is_latest and _checksums(releases / receipt.version) == receipt.checksums
    except OSError:
        return False


def _checksums(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): versions.file_checksum(path)
        for path in folder.rglob("*")
        if path.is_file() and path.parent.name != "__pycache__"
    }


def _package_version() -> dict[str, object]:
    """Every file, since templates, word lists and errata decide a release as much as code does."""
    folders = versions.ROOT / "augment", versions.ROOT / "flows", CONFIGS
    libraries = {name: version(name) for name in PACKAGES}
    return {"files": list(map(_checksums, folders)), "python": sys.version, **libraries}


@contextmanager
def _warnings() -> Iterator[list[logging.LogRecord]]:
    handler, package = BufferingHandler(sys.maxsize), logging.getLogger("augment")
    handler.setLevel(logging.WARNING)
    package.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        package.removeHandler(handler)
