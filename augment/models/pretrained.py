"""Hugging Face models, by name or from a folder. What loads is the revision that is named."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from augment.errors import ModelError
from augment.models.attempts import attempt
from augment.shards import batches
from augment.versions import files_version

LIBRARIES = ("torch", "transformers", "tokenizers")
PINNED = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}
TOKENS_IN_BATCH = 1024

Item = TypeVar("Item")


def weights_version(name: str) -> str:
    """The commit of a Hugging Face model, or the checksum of a folder. Loads no model."""
    commit = _commit(name)
    return commit[:12] if commit else files_version(Path(name).iterdir())


def load_config(name: str) -> Any:
    return _load("AutoConfig", name)


def load_tokenizer(name: str) -> Any:
    """A tokenizer to which marks such as `<mask>` in a text are plain words."""
    return _load("AutoTokenizer", name, split_special_tokens=True)


def load_model(kind: str, name: str, *, needs: str, **options: object) -> Any:
    """`kind` is a class of transformers, which would give a missing part random weights."""
    model, loading = _load(kind, name, output_loading_info=True, **options)
    if loading["missing_keys"]:
        raise ModelError(f"{name} has no trained {needs}, so its answers would be noise")
    return model.eval()


def model_folder(name: str) -> str:
    """A local copy, for a library that cannot be told a revision."""
    from huggingface_hub import snapshot_download

    commit = _commit(name)
    return from_hub(name, lambda: snapshot_download(name, revision=commit)) if commit else name


def pinned_file(name: str, file: str) -> str:
    """A local copy of one file of a pinned model."""
    from huggingface_hub import hf_hub_download

    return from_hub(name, lambda: hf_hub_download(name, file, revision=PINNED[name]))


def batches_by_length(
    inputs: Iterable[Item], length: Callable[[Item], int], *, alone: bool = False
) -> Iterator[list[Item]]:
    """Each batch holds inputs of one length, so that none needs padding."""
    for size, group in groupby(sorted(inputs, key=length), length):
        yield from batches(group, 1 if alone else max(1, TOKENS_IN_BATCH // size))


def from_hub(name: str, load: Callable[[], Item]) -> Item:
    """Loads a model, or a part of it, that is on Hugging Face or in a folder."""
    remedy = (
        "Name a model on Hugging Face, or copy one with `hf download NAME --local-dir FOLDER` on a "
        "machine that reaches it, and name that folder"
    )
    if downloads := not Path(name).is_dir():
        from huggingface_hub import constants

        copy = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
        remedy += f". If the copy in {copy} is damaged, delete it" if copy.is_dir() else ""
    return attempt(load, what=f"the model {name}", remedy=remedy, downloads=downloads)


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """No list of the weights that go unused, and no bar for loading them. Downloads keep theirs."""
    from huggingface_hub import utils as hub
    from transformers import logging

    logging.set_verbosity_error()
    shown, downloads_shown = logging.is_progress_bar_enabled(), not hub.are_progress_bars_disabled()
    # Each of transformers' two switches also throws the hub's.
    restore_hub = hub.enable_progress_bars if downloads_shown else hub.disable_progress_bars
    if shown:
        logging.disable_progress_bar()
        restore_hub()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()
            restore_hub()


def _load(kind: str, name: str, **options: object) -> Any:
    import transformers

    load = getattr(transformers, kind).from_pretrained
    options |= {"revision": _commit(name), "trust_remote_code": False}
    with quiet_transformers():
        return from_hub(name, lambda: load(name, **options))


def _commit(name: str) -> str | None:
    return None if Path(name).is_dir() else PINNED.get(name) or _latest_commit(name)


@cache
def _latest_commit(name: str) -> str:
    """Asked once, so that an upload during a run cannot part a cache key from its weights."""
    from huggingface_hub import hf_hub_download

    return Path(from_hub(name, lambda: hf_hub_download(name, "config.json"))).parent.name
