"""The `models` section of a recipe, and the models that it names, loaded once in a process."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from augment.models.protocols import Resolver, Tagger
from augment.models.spacy_download import locate_spacy_model
from augment.options import Options

ADAPTERS = Path(__file__).parent / "adapters"


class ModelOptions(Options):
    tagger: Literal["spacy", "stanza"] = "spacy"
    spacy_model: str = "en_core_web_md"
    resolver: Literal["linker", "fastcoref", "stanza"] = "linker"
    linker: Literal["accurate", "fast"] = "accurate"
    fastcoref_architecture: Literal["fcoref", "lingmess"] = "fcoref"
    fastcoref_model: str | None = None
    stanza_dir: str | None = None
    device: str = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"


@cache
def load_tagger(options: ModelOptions) -> Tagger:
    from augment.models.spacy_tagger import SpacyTagger

    tagger = SpacyTagger(options.spacy_model)
    if options.tagger == "stanza":
        from augment.models.stanza_tagger import StanzaTagger

        return StanzaTagger(tagger, folder=options.stanza_dir, device=options.device)
    return tagger


@cache
def load_resolver(options: ModelOptions) -> Resolver:
    if options.resolver == "linker":
        from augment.models.linker import Linker

        return Linker(_adapters(options), device=options.device, precision=options.precision)
    from augment.models.cluster_resolver import ClusterResolver, load_clusterer

    return ClusterResolver(load_clusterer(options))


def tagger_version(options: ModelOptions) -> dict[str, str]:
    """All that decides a parse, for cache keys and manifests. Loads no model."""
    meta = locate_spacy_model(options.spacy_model) / "meta.json"
    versions = {"model": Path(options.spacy_model).name, "checksum": _checksum(meta)}
    if options.tagger == "stanza":
        from augment.models.stanza_pipeline import stanza_version

        versions |= stanza_version("pos", options.stanza_dir)
    return versions | {"spacy": version("spacy")}


def resolver_version(options: ModelOptions) -> dict[str, str]:
    """All that decides a link, for cache keys and manifests. Loads no model."""
    if options.resolver == "linker":
        adapters = {path.stem: _checksum(path) for path in _adapters(options)}
        return {"resolver": "linker", "precision": options.precision} | adapters
    from augment.models.cluster_resolver import clusterer_version

    return {"resolver": options.resolver} | clusterer_version(options)


def _adapters(options: ModelOptions) -> list[Path]:
    names = ["small"] if options.linker == "fast" else ["small", "large"]
    return [ADAPTERS / f"{name}.safetensors" for name in names]


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
