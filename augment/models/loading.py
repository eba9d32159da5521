"""The `models` section of a recipe, and the models that it names, loaded once in a process."""

from functools import cache
from pathlib import Path
from typing import Literal

from augment.blanks import Blank, Judge
from augment.errors import DownloadError, ModelError
from augment.models.cluster_resolver import ClusterResolver
from augment.models.fastcoref_clusterer import (
    PUBLISHED_WEIGHTS,
    FastcorefClusterer,
    fastcoref_device,
)
from augment.models.pretrained import LIBRARIES, weights_version
from augment.models.protocols import Clusterer, GrammarModel, Resolver, Tagger
from augment.models.runtime import extra_version, runtime_version
from augment.models.spacy_download import locate_spacy_model
from augment.models.stanza_clusterer import StanzaClusterer
from augment.models.stanza_pipeline import stanza_version
from augment.models.stanza_tagger import StanzaTagger
from augment.options import Options
from augment.versions import code_version, digest, files_version

ADAPTERS = Path(__file__).parent / "adapters"
JUDGE = "FacebookAI/roberta-base"


class ModelOptions(Options):
    tagger: Literal["spacy", "stanza"] = "spacy"
    spacy_model: str = "en_core_web_md"
    grammar: Literal["judge", "rules"] = "judge"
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
        return StanzaTagger(tagger, folder=options.stanza_dir, device=options.device)
    return tagger


@cache
def load_resolver(options: ModelOptions) -> Resolver:
    if options.resolver == "linker":
        from augment.models.linker import Linker

        return Linker(_adapters(options), device=options.device, precision=options.precision)
    return ClusterResolver(load_clusterer(options))


def choose_judge(options: ModelOptions) -> Judge | None:
    """The judge that the options ask for. Its model loads when it is first asked."""

    def judge(blank: Blank) -> float:
        return load_judge(options.device, options.precision).weigh([blank])[0]

    return judge if options.grammar == "judge" else None


@cache
def load_judge(device: str, precision: str) -> GrammarModel:
    from augment.models.masked_word_judge import MaskedWordJudge

    try:
        return MaskedWordJudge(JUDGE, device=device, precision=precision)
    except ModelError as error:
        if not isinstance(error.__cause__, OSError) and not isinstance(error, DownloadError):
            raise
        # The usual advice, to name a folder, cannot be followed: the judge has no such option.
        raise type(error)(
            f"cannot load {JUDGE}, which judges doubtful grammar. Run once where Hugging Face can "
            "be reached, or do without it: --rules-only, or `grammar: rules` under `models`"
        ) from error


def load_clusterer(options: ModelOptions) -> Clusterer:
    if options.resolver == "stanza":
        tagger = load_tagger(ModelOptions(spacy_model=options.spacy_model))
        return StanzaClusterer(tagger, folder=options.stanza_dir, device=options.device)
    return FastcorefClusterer(
        options.fastcoref_architecture, model=options.fastcoref_model, device=options.device
    )


def tagger_version(options: ModelOptions) -> dict[str, str]:
    """All that decides a parse, for cache keys and manifests. Loads no model."""
    if options.tagger == "stanza":
        return _stanza_version(options, "pos", StanzaTagger.__module__)
    weights = {"model": Path(options.spacy_model).name, "checksum": _checksum(options.spacy_model)}
    return weights | code_version("augment.models.spacy_tagger", "spacy", "thinc", "numpy")


def parser_version(options: ModelOptions) -> dict[str, str]:
    """The tagger's version in brief, as a part of the version of something that reads parses."""
    model = f"{options.tagger}/{Path(options.spacy_model).name}"
    return {"parser": f"{model}@{digest(tagger_version(options))[:8]}"}


def judge_version(options: ModelOptions) -> dict[str, str]:
    """All that decides the judge's answer, for cache keys and manifests. Loads no model."""
    found = {"model": f"{JUDGE}@{weights_version(JUDGE)}"}
    found |= runtime_version(options.device, options.precision)
    return found | code_version("augment.models.masked_word_judge", "torch", "tokenizers")


def resolver_version(options: ModelOptions) -> dict[str, str]:
    """All that decides a link, for cache keys and manifests. Loads no model."""
    if options.resolver != "linker":
        rules = code_version(ClusterResolver.__module__)["code"]
        return {"resolver": options.resolver, "rules": rules} | clusterer_version(options)
    from augment.models.linker_network import read_architecture

    found = {"resolver": "linker"} | runtime_version(options.device, options.precision)
    for adapter in _adapters(options):
        encoder = read_architecture(adapter).encoder
        found[adapter.stem] = f"{files_version([adapter])} on {encoder}@{weights_version(encoder)}"
    return found | code_version("augment.models.linker", *LIBRARIES)


def clusterer_version(options: ModelOptions) -> dict[str, str]:
    """All that decides a text's chains. Loads no model."""
    if options.resolver == "stanza":
        return _stanza_version(options, "coref", StanzaClusterer.__module__)
    architecture = options.fastcoref_architecture
    weights = options.fastcoref_model or PUBLISHED_WEIGHTS[architecture]
    found = extra_version("fastcoref") | {"weights": f"{architecture}@{weights_version(weights)}"}
    code = code_version(FastcorefClusterer.__module__, "spacy", *LIBRARIES)
    return found | runtime_version(fastcoref_device(architecture, options.device)) | code


def _stanza_version(options: ModelOptions, processor: str, module: str) -> dict[str, str]:
    """Stanza works on spaCy's tokens and sentences."""
    found = stanza_version(processor, options.stanza_dir)
    found |= parser_version(ModelOptions(spacy_model=options.spacy_model))
    return found | runtime_version(options.device) | code_version(module, *LIBRARIES)


def _adapters(options: ModelOptions) -> list[Path]:
    names = ["small"] if options.linker == "fast" else ["small", "large"]
    return [ADAPTERS / f"{name}.safetensors" for name in names]


@cache
def _checksum(spacy_model: str) -> str:
    return files_version(locate_spacy_model(spacy_model).rglob("*"))
