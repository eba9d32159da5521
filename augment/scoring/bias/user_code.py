"""Runs a user's code in our process, apart from our output and from other folders' code."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from augment.versions import files_version

STDOUT, STDERR = 1, 2


@dataclass
class _Imported:
    """The modules and packages that came from the folder used last."""

    folder: Path | None = None
    names: set[str] = field(default_factory=set)
    checksum: str = ""

    def modules(self) -> list[str]:
        return [name for name in list(sys.modules) if name.partition(".")[0] in self.names]

    def checksum_now(self) -> str:
        files = (getattr(sys.modules[name], "__file__", None) for name in self.modules())
        return files_version(map(Path, filter(None, files)))


_imported = _Imported()


@contextmanager
def modules_of(folder: Path) -> Iterator[None]:
    """The folder is searched first. Its modules stay until one is edited or another is used.

    Otherwise two versions of a resolver would share whichever `model.py` was imported first.
    """
    if (_imported.folder, _imported.checksum) != (folder, _imported.checksum_now()):
        for name in _imported.modules():
            del sys.modules[name]
        _imported.folder, _imported.names = folder, set()
    importlib.invalidate_caches()
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    # Python would take an edit of the same size, within a second, for the compiled version.
    setting, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        _imported.names |= {name for name in set(sys.modules) - before if _lies_in(folder, name)}
        _imported.checksum = _imported.checksum_now()
        sys.dont_write_bytecode = setting
        if str(folder) in sys.path:
            sys.path.remove(str(folder))


def _lies_in(folder: Path, name: str) -> bool:
    """Directly, and so not in a virtual environment below it."""
    spec = None if "." in name else getattr(sys.modules[name], "__spec__", None)
    places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return any(place and Path(place).parent == folder for place in places)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Also what a compiled library or another program prints."""
    sys.stdout.flush()
    saved = os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, STDOUT)
        os.close(saved)
