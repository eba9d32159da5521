"""Where the package's own files, the cache and the corpus mirror are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

CONFIGS = Path(__file__).parent / "configs"


def cache_dir() -> Path:
    return Path(os.environ.get("AUGMENT_CACHE") or user_cache_path("singular-they")).absolute()


def mirror_dir() -> Path | None:
    mirror = os.environ.get("AUGMENT_MIRROR")
    return Path(mirror) if mirror else None
