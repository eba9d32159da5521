"""Finds a spaCy model, and fetches the English ones from conda-forge when they are missing."""

import logging
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from augment.errors import ModelError
from augment.models.attempts import attempt
from augment.paths import cache_dir

VERSION = "3.8.0"
FETCHABLE = frozenset(f"en_core_web_{size}" for size in ("sm", "md", "lg", "trf"))

logger = logging.getLogger(__name__)


def locate_spacy_model(model: str) -> Path:
    """The folder of a model given by folder or by name. An installed package comes first."""
    if (Path(model) / "meta.json").is_file():
        return Path(model)
    installed = find_spec(model) if model.isidentifier() else None
    if installed and installed.origin:
        for meta in Path(installed.origin).parent.glob(f"{model}-*/meta.json"):
            return meta.parent
    if model not in FETCHABLE:
        raise ModelError(
            f"there is no spaCy model {model}: name a model's folder, an installed model, "
            f"or one of {', '.join(sorted(FETCHABLE))}"
        )
    folder = cache_dir() / "spacy" / f"{model}-{VERSION}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                logger.info("Downloading the spaCy model %s", model)
                attempt(
                    lambda: _fetch(model, folder),
                    what=f"the spaCy model {model}",
                    remedy=f"You can install it with: python -m spacy download {model}",
                    downloads=True,
                )
    return folder


def repair_advice(model: str, folder: Path) -> str:
    """What to do about a model that was found in this folder, and does not load."""
    if folder == Path(model):
        return f"If {folder} is damaged, replace it with a fresh copy of the model"
    if folder.is_relative_to(cache_dir()):
        return f"If it is damaged, delete {folder}, and the next run will download it again"
    return (
        f"If it is damaged, remove it with `pip uninstall {model}`, and install it again with "
        f"`python -m spacy download {model}`"
    )


def _fetch(model: str, folder: Path) -> None:
    import asyncio

    with TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as thread:
        try:
            # In a thread of its own, because a notebook already runs an event loop.
            thread.submit(asyncio.run, _extract(model, Path(scratch))).result()
        except Exception as error:  # rattler's errors share no base class
            raise ConnectionError(f"its download failed: {error}") from error
        Path(scratch, "site-packages", model, folder.name).rename(folder)


async def _extract(model: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{model} =={VERSION}"
    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    record = found[0][0]
    await download_and_extract(Client(), record.url, folder, record.sha256)
