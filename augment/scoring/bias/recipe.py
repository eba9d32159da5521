"""The recipe of an evaluation: which systems, on which datasets, scored how."""

import re
from importlib.metadata import version
from pathlib import Path

from pydantic import Field

from augment.models.loading import ModelOptions
from augment.options import Options
from augment.recipe import RecipePath, RunOptions
from augment.scoring.bias.asking import AskingOptions
from augment.scoring.bias.matching import Match


class DatasetOptions(Options):
    path: RecipePath
    """A release, or a GAP-style, WinoNB-style or NLI file."""
    systems: tuple[str, ...] | None = None
    """In place of the recipe's systems."""
    predictions: dict[str, RecipePath] = Field(default_factory=dict)
    """Files of predictions, by the name of the system that made them."""
    gold: RecipePath | None = None
    sample: int | None = Field(default=None, ge=1)
    """In place of the recipe's sample."""


class EvaluationRecipe(RunOptions, AskingOptions):
    datasets: tuple[DatasetOptions, ...] = Field(min_length=1)
    systems: tuple[str, ...] = ()
    skip_absent_predictions: bool = False
    match: Match = "contain"
    sample: int | None = Field(default=None, ge=1)
    resamples: int = Field(default=1000, ge=100, le=10_000)
    seed: int = Field(default=0, ge=0, lt=2**32)
    models: ModelOptions = ModelOptions()
    out: Path = Path("outputs/evaluation")
    """Relative to the working folder."""

    def signature(self, parts: dict[str, str]) -> str:
        """These parts, and the settings that decide a figure, as `key:value|key:value`."""
        settings = {
            "sample": self.sample or "all",
            "resamples": self.resamples,
            "seed": self.seed,
            "version": version("singular-they"),
        }
        return "|".join(f"{key}:{value}" for key, value in (parts | settings).items())


def file_stem(name: str) -> str:
    """A system's or a dataset's name, fit to name a file."""
    return re.sub(r"[^\w.]+", "-", name).strip("-.")[-100:] or "unnamed"
