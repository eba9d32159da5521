"""The systems that can be run, and their predictions, which are saved by content."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from augment.cache import Cache
from augment.errors import AugmentError
from augment.formats.predictions import Prediction
from augment.models.loading import (
    ModelOptions,
    clusterer_version,
    load_clusterer,
    load_tagger,
    tagger_version,
)
from augment.models.pretrained import weights_version
from augment.models.protocols import Clusterer
from augment.models.runtime import choose_precision
from augment.progress import track
from augment.scoring.bias.baselines import nearest, parallelism
from augment.scoring.bias.cases import Question
from augment.versions import digest

if TYPE_CHECKING:
    from augment.models.language_model import LanguageModel

LANGUAGE_MODEL = "lm:"
CLUSTERERS = {"fastcoref": "fcoref", "lingmess": "lingmess", "stanza": None}
BASELINES = ("nearest", "parallelism")
WITHOUT_PARSER = ("nearest", "fastcoref", "lingmess")
REVISION = 1
"""Raise it when a change to a system's rules makes its saved predictions stale."""
SHARD_SIZE = 128

MapShards = Callable[[list[list[Question]], str, ModelOptions], Iterable[list[Prediction]]]
"""Applies `predict` to each shard in order, here or on other workers."""


def is_system(name: str) -> bool:
    is_model = name.startswith(LANGUAGE_MODEL) and name != LANGUAGE_MODEL
    return is_model or name in CLUSTERERS or name in BASELINES


def _check_system(name: str) -> None:
    if name == "linker":
        raise AugmentError("the linker is told the true antecedent, so it cannot be evaluated")
    if not is_system(name):
        known = ", ".join([*CLUSTERERS, f"{LANGUAGE_MODEL}NAME", *BASELINES])
        raise AugmentError(f"unknown system {name!r}: use {known}, or give its predictions")


def system_version(name: str, models: ModelOptions) -> dict[str, str]:
    """All that decides the system's predictions. Loads no model."""
    _check_system(name)
    found = {"system": name, "rules": str(REVISION)}
    if name in CLUSTERERS:
        found |= clusterer_version(_clusterer_options(name, models))
    if name.startswith(LANGUAGE_MODEL):
        found["weights"] = weights_version(name.removeprefix(LANGUAGE_MODEL))
        found["precision"] = choose_precision(models.precision, models.device)
    if name not in WITHOUT_PARSER:
        tagger = tagger_version(models)
        found["parser"] = f"{models.tagger}/{Path(models.spacy_model).name}@{digest(tagger)[:8]}"
    return found


def saved_predictions(
    questions: Sequence[Question], name: str, models: ModelOptions, run: MapShards
) -> list[Prediction]:
    """Only questions that this system has never answered reach its model."""

    def compute(missing: list[Question]) -> Iterator[str]:
        shards = [missing[at : at + SHARD_SIZE] for at in range(0, len(missing), SHARD_SIZE)]
        predictions = (each for shard in run(shards, name, models) for each in shard)
        return (json.dumps(each.fields()) for each in track(predictions, name, len(missing)))

    cache = Cache(
        "predictions", system_version(name, models) | {"own": version("singular-they")}, str
    )
    saved = cache.through(questions, compute, Question.key)
    return [Prediction.from_fields(json.loads(each)) for each in saved]


def predict_here(
    shards: list[list[Question]], name: str, models: ModelOptions
) -> Iterator[list[Prediction]]:
    return (predict(shard, name, models) for shard in shards)


def predict(questions: Sequence[Question], name: str, models: ModelOptions) -> list[Prediction]:
    """Ask one system about some questions."""
    texts = [question.text for question in questions]
    if name in CLUSTERERS:
        found = _clusterer(_clusterer_options(name, models)).clusters(texts)
        return [Prediction(tuple(map(tuple, clusters))) for clusters in found]
    if name == "nearest":
        return [_choosing(nearest(question)) for question in questions]
    parsed = list(zip(questions, load_tagger(models).parse(texts), strict=True))
    if name == "parallelism":
        return [_choosing(parallelism(*each)) for each in parsed]
    from augment.scoring.bias.readings import readings

    model = _language_model(name.removeprefix(LANGUAGE_MODEL), models)
    scores = model.score([reading for each in parsed for reading in readings(*each)])
    return [
        Prediction(links=(first > second, second > first))
        for first, second in zip(scores[::2], scores[1::2], strict=True)
    ]


def _choosing(candidate: int) -> Prediction:
    return Prediction(links=(candidate == 0, candidate == 1))


def _clusterer_options(name: str, models: ModelOptions) -> ModelOptions:
    architecture = CLUSTERERS[name]
    if architecture is None:
        return models.model_copy(update={"resolver": "stanza"})
    # A recipe's own weights are for the architecture that it names beside them.
    weights = models.fastcoref_model if architecture == models.fastcoref_architecture else None
    settings = {"fastcoref_architecture": architecture, "fastcoref_model": weights}
    return models.model_copy(update={"resolver": "fastcoref", **settings})


# Only the latest model of each kind stays in memory.
@lru_cache(maxsize=1)
def _clusterer(options: ModelOptions) -> Clusterer:
    return load_clusterer(options)


@lru_cache(maxsize=1)
def _language_model(name: str, models: ModelOptions) -> "LanguageModel":
    from augment.models.language_model import LanguageModel

    return LanguageModel(name, device=models.device, precision=models.precision)
