"""What the Stanza back ends share: loading a pipeline, and giving it spaCy's tokens."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar, cast

from augment.models.attempts import attempt
from augment.models.pretrained import quiet_transformers
from augment.models.runtime import choose_device, extra_version, missing_extra
from augment.parse import Parse, Token
from augment.versions import files_version

Loaded = TypeVar("Loaded")
Annotator = Callable[[list[list[str]]], Any]


def load_stanza(processor: str, *, folder: str | None, device: str) -> Annotator:
    """An English pipeline for pretokenised text.

    A folder that the user names is only read. Stanza's own folder gets what it lacks.
    """
    import torch

    def load() -> Annotator:
        import stanza
        from stanza.models.common.foundation_cache import FoundationCache

        encoders = FoundationCache()

        class Pipeline(stanza.Pipeline):  # type: ignore[misc]
            # Stanza would put in its place one that may not fetch an encoder from Hugging Face,
            # though no folder of Stanza's holds that encoder.
            foundation_cache = property(lambda _: encoders, lambda *_: None)

        with quiet_transformers():
            pipeline = Pipeline(
                "en",
                processors=f"tokenize,{processor}",
                tokenize_pretokenized=True,
                coref_use_zeros=False,
                download_method=None if folder else "reuse_resources",
                device=choose_device(device),
                logging_level="ERROR",
                dir=str(_home(folder)),
            )
        return cast(Annotator, pipeline.process)

    return torch.no_grad()(_attempt(load, processor, folder))


def stanza_version(processor: str, folder: str | None) -> dict[str, str]:
    """Loads no model, but downloads one that Stanza's own folder lacks."""
    found = extra_version("stanza")
    files = _attempt(lambda: _weights(processor, folder), processor, folder)
    return found | {"weights": files_version(files)}


def _weights(processor: str, folder: str | None) -> list[Path]:
    """The files that Stanza's index chooses: the model, and the embeddings that it builds on."""
    from stanza.resources import common

    home = _home(folder)
    if not (home / "resources.json").is_file():
        if folder:
            return list(home.glob(f"en/{processor}/*"))
        common.download_resources_json(str(home))
    index = common.load_resources_json(str(home))
    chosen = common.maintain_processor_list(index, "en", None, {processor: "default"})
    parts = common.flatten_processor_list(common.add_dependencies(index, "en", chosen))
    if not folder:
        common.download_models(parts, index, "en", str(home), log_info=False)
    return [home / "en" / kind / f"{package}.pt" for kind, package in parts]


def _home(folder: str | None) -> Path:
    from stanza.resources import common

    return Path(folder or common.DEFAULT_MODEL_DIR)


def _attempt(load: Callable[[], Loaded], processor: str, folder: str | None) -> Loaded:
    def load_with_extra() -> Loaded:
        try:
            return load()
        except ImportError as error:
            raise missing_extra("stanza", error) from error

    where = f", dir={folder!r}" if folder else ""
    remedy = (
        "To fetch it, run this in Python on a machine with a network: "
        f"stanza.Pipeline('en'{where}, processors='tokenize,{processor}')"
    )
    # With a folder, only the encoder of a model that is there can be a download.
    downloads = not folder or any(Path(folder).glob(f"en/{processor}/*.pt"))
    what = f"Stanza's {processor} model"
    return attempt(load_with_extra, what=what, remedy=remedy, downloads=downloads)


def sentences(parse: Parse) -> list[list[Token]]:
    """The tokens of each tree, which is how spaCy divides sentences."""
    roots = [token for token in parse.tokens if token.head is None]
    root_of = {token.index: root.index for root in roots for token in root.subtree()}
    return [list(run) for _, run in groupby(parse.tokens, lambda token: root_of[token.index])]
