"""What a coreference system must do to be evaluated. Its predictions are saved by content."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

from augment.cache import Cache
from augment.errors import AugmentError
from augment.formats.predictions import Prediction
from augment.models.loading import ModelOptions
from augment.scoring.bias.asking import AskingOptions
from augment.scoring.bias.cases import Question
from augment.scoring.bias.system_table import SYSTEMS, find_system
from augment.shards import in_shards
from augment.versions import code_version

SHARD_SIZE = 128


@dataclass(frozen=True, slots=True)
class Requests:
    """What a system would ask of an endpoint."""

    system: str
    endpoint: str
    prompts: frozenset[str]
    unanswered: frozenset[str]


class System(ABC):
    """It is sent to each worker, so it holds no model: `predict` loads what it needs."""

    libraries: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What a reader of its figures must know."""
    is_foreign = False
    """Whether it runs a user's code, and so is known and treated as a file of predictions is."""

    def __init__(
        self, name: str, models: ModelOptions, asking: AskingOptions | None = None
    ) -> None:
        self.name, self.models, self.asking = name, models, asking or AskingOptions()
        self.argument = name.partition(":")[2]

    @abstractmethod
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        """An answer to each question, which does not depend on the others."""

    def model_version(self) -> dict[str, str]:
        """What decides an answer, besides the name, our code and the libraries. Loads no model."""
        return {}

    def version(self) -> dict[str, str]:
        code = code_version(type(self).__module__, *self.libraries)
        return {"system": self.name} | self.model_version() | code

    def saved_predictions(self, questions: Sequence[Question]) -> list[Prediction]:
        """Only questions that this system has never answered reach its model."""
        compute = partial(in_shards, self.predict, size=SHARD_SIZE)
        return Cache("predictions", self.version(), Prediction).through(questions, compute)

    def answer(self, questions: Mapping[str, Question]) -> dict[str, Prediction]:
        """Predictions by the passages' ids."""
        return dict(zip(questions, self.saved_predictions(list(questions.values())), strict=True))

    def requests(self, questions: Sequence[Question]) -> Requests | None:
        """For a system whose answers may cost money. Sends nothing."""
        return None


def load_system(name: str, models: ModelOptions, asking: AskingOptions | None = None) -> System:
    if name == "linker":
        raise AugmentError("the linker is told the true antecedent, so it cannot be evaluated")
    if not (kind := find_system(name)):
        known = ", ".join(SYSTEMS)
        raise AugmentError(f"unknown system {name!r}: use {known}, or give its predictions")
    system: System = resolve_name(f"{__package__}.{kind}")(name, models, asking)
    return system
