"""Where the package's own files, the cache and the corpus mirror are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

CONFIGS = Path(__file__).parent / "configs"


def cache_dir() -> Path:
    return Path(os.environ.get("AUGMENT_CACHE") or user_cache_path("singular-they")).absolute()


def mirror_dirs() -> list[Path]:
    """The folders of `AUGMENT_MIRROR`, which are separated as in `PATH`."""
    return [Path(each) for each in os.environ.get("AUGMENT_MIRROR", "").split(os.pathsep) if each]


def mirror_dir() -> Path | None:
    """The mirror's first folder, where a missing corpus is to be put."""
    return next(iter(mirror_dirs()), None)
