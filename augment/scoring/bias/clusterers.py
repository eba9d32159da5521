"""Systems that answer with chains of mentions."""

from collections.abc import Sequence
from functools import lru_cache

from augment.formats.predictions import Prediction
from augment.models.loading import ModelOptions, clusterer_version, load_clusterer
from augment.scoring.bias.cases import Question
from augment.scoring.bias.systems import System

_latest_clusterer = lru_cache(maxsize=1)(load_clusterer)


class ClusterSystem(System):
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        found = _latest_clusterer(self._options()).clusters([each.text for each in questions])
        return [Prediction(tuple(map(tuple, clusters))) for clusters in found]

    def model_version(self) -> dict[str, str]:
        return clusterer_version(self._options())

    def _options(self) -> ModelOptions:
        if self.name == "stanza":
            return self.models.model_copy(update={"resolver": "stanza"})
        architecture = "fcoref" if self.name == "fastcoref" else self.name
        settings: dict[str, str | None] = {"resolver": "fastcoref"}
        # A recipe's own weights are for the architecture that it names beside them.
        if architecture != self.models.fastcoref_architecture:
            settings |= {"fastcoref_architecture": architecture, "fastcoref_model": None}
        return self.models.model_copy(update=settings)
