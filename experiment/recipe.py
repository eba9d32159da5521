"""The experiment's recipe: the arms, the resolver that each trains, and what it is scored on."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from augment.corpus.options import read_mix
from augment.errors import AugmentError, InputError
from augment.grouping import repeated
from augment.models.loading import ModelOptions
from augment.options import Options
from augment.paths import CONFIGS
from augment.pronouns import Case, PronounSet
from augment.recipe import RecipePath, RunOptions, load_recipe
from experiment.passages import PRONOUNS

SEEDS = 2**32
Fraction = Annotated[float, Field(ge=0, le=1)]


class Augmentation(Options):
    """Options of `augment corpus`, and two ways of using it."""

    fraction: Fraction = 0.33
    to: str = "they"
    neutral_nouns: bool = False
    keep_original: bool = False
    copies: int = Field(default=1, ge=1, le=100)
    """How often the documents are augmented, each time with another seed."""
    fraction_beside_plural: Fraction | None = None
    """In place of `fraction`, for the passages that also mention something plural."""

    @model_validator(mode="after")
    def _has_matching_passages(self) -> Self:
        if self.keep_original and self.fraction_beside_plural is not None:
            raise ValueError("give either keep_original or fraction_beside_plural")
        return self

    @field_validator("to")
    @classmethod
    def _is_a_mix(cls, to: str) -> str:
        try:
            mix = read_mix(to)
        except AugmentError as error:
            raise ValueError(str(error)) from None
        forms = {
            each.form(case) for each, _ in mix if isinstance(each, PronounSet) for case in Case
        }
        if unknown := sorted(forms - PRONOUNS):
            raise ValueError(f"the experiment would not take {', '.join(unknown)} for pronouns")
        return to


class ResolverOptions(Options):
    encoder: str = "FacebookAI/roberta-base"
    """A RoBERTa model on Hugging Face, or a folder."""
    layers: int = Field(default=9, ge=1)
    """So many of its lowest layers are read. They are not trained."""
    steps: int = Field(default=1200, ge=1)
    batch_size: int = Field(default=4, ge=1)
    learning_rate: float = Field(default=1.5e-3, gt=0)


class Corpora(Options):
    """Coreference files or folders, in place of the pinned corpora."""

    training: RecipePath
    held_out: RecipePath
    natural: RecipePath
    """In GICoref's place: text that was written with singular they or neopronouns."""


class Benchmark(Options):
    path: RecipePath
    sample: int | None = Field(default=None, ge=1)


class ExperimentRecipe(RunOptions):
    gap2: Benchmark
    winonb: Benchmark
    fractions: tuple[Fraction, ...] = Field(default=(0, 0.1, 0.33, 0.5), min_length=1)
    seeds: tuple[Annotated[int, Field(ge=0, lt=SEEDS)], ...] = Field((0, 1, 2), min_length=1)
    augmentation: Augmentation = Augmentation()
    """Of every arm, which has its own fraction."""
    trials: dict[str, Augmentation] = Field(default_factory=dict)
    """Other ways to augment. They are scored on the held-out documents alone."""
    resolver: ResolverOptions = ResolverOptions()
    corpora: Corpora | None = None
    models: ModelOptions = ModelOptions()
    """Those that `augment corpus` uses."""
    out: Path = Path("outputs/experiment")
    """Relative to the working folder."""

    @model_validator(mode="after")
    def _has_distinct_arms(self) -> Self:
        for key, values in ("fractions", self.fractions), ("seeds", self.seeds):
            for _, value in repeated(values, float):
                raise ValueError(f"{value} stands twice in `{key}`")
        if "fraction" in self.augmentation.model_fields_set:
            raise ValueError("the arms take their fraction from `fractions`, not `augmentation`")
        return self


def read_recipe(config: Path | None) -> ExperimentRecipe:
    """By default, the packaged one."""
    recipe = load_recipe(config or (CONFIGS / "experiment.yaml").resolve(), ExperimentRecipe)
    for path in recipe.gap2.path, recipe.winonb.path:
        if not path.exists():
            raise InputError(path, "no such release (`make gap2-reviewed winonb` builds both)")
    # A Dask worker need not share our working folder.
    return recipe.model_copy(update={"out": recipe.out.resolve()})
