"""The recipe of the NLI release."""

from itertools import combinations
from pathlib import Path
from typing import Literal

from pydantic import Field, model_validator

from augment.models.loading import ModelOptions
from augment.options import Options
from augment.paths import CONFIGS
from augment.recipe import DatasetRecipe, RecipePath

MAX_PAIRS_PER_SPLIT = 10_000_000
SMALLEST_RANGE = 5

Corpus = Literal["winogender", "winonb", "gap2"]
CORPORA: tuple[Corpus, ...] = ("winogender", "winonb", "gap2")
Format = Literal["dnc", "text"]


class NumberRange(Options):
    low: int = Field(ge=2)
    """At least 2, so that the noun counted is always plural."""
    high: int = Field(le=10**12)
    train: bool = False
    """Whether the range has a Lex1 training split, as well as a Lex2 test split."""

    @model_validator(mode="after")
    def _has_room(self) -> "NumberRange":
        if self.high - self.low + 1 < SMALLEST_RANGE:
            raise ValueError(f"a range needs at least {SMALLEST_RANGE} numbers, from low to high")
        return self

    @property
    def numbers(self) -> range:
        return range(self.low, self.high + 1)


PUBLISHED_RANGES = (
    NumberRange(low=30, high=49, train=True),
    NumberRange(low=60, high=79),
    NumberRange(low=100, high=199, train=True),
    NumberRange(low=200, high=299),
    NumberRange(low=400, high=499),
    NumberRange(low=1000, high=9999),
)


class TemplateOptions(Options):
    pairs_per_split: int = Field(default=1200, ge=1, le=MAX_PAIRS_PER_SPLIT)
    test_share: float = Field(default=0.25, gt=0, lt=1)
    ranges: tuple[NumberRange, ...] = Field(default=PUBLISHED_RANGES, min_length=1)
    formats: tuple[Format, ...] = ("dnc", "text")
    """What is written besides JSON Lines."""

    @model_validator(mode="after")
    def _ranges_are_apart(self) -> "TemplateOptions":
        for one, other in combinations(self.ranges, 2):
            if one.low <= other.high and other.low <= one.high:
                raise ValueError(f"the ranges from {one.low} and from {other.low} overlap")
        return self


class NliRecipe(DatasetRecipe):
    """`inputs` are YAML files of templates, which replace the packaged phenomena."""

    recast: tuple[Corpus, ...] | None = None
    """By default all three, or none if there are `inputs`."""
    releases: dict[Literal["winonb", "gap2"], RecipePath] = Field(default_factory=dict)
    """Releases to recast, in place of the latest ones under `out`."""
    gap2_edition: Literal["automatic", "reviewed"] = "automatic"
    templates: TemplateOptions = TemplateOptions()
    models: ModelOptions = ModelOptions()

    @property
    def corpora(self) -> list[Corpus]:
        chosen = (() if self.inputs else CORPORA) if self.recast is None else self.recast
        return [corpus for corpus in CORPORA if corpus in chosen]

    def source_build(self, corpus: Corpus) -> tuple[str, Path]:
        """The name of the build that makes a corpus, and the folder for its releases."""
        if corpus == "gap2" and self.gap2_edition == "reviewed":
            return "gap2-reviewed", self.out / "reviewed"
        return corpus, self.out

    @property
    def template_files(self) -> tuple[Path, ...]:
        return self.inputs or (CONFIGS / "nli" / "dative.yaml", CONFIGS / "nli" / "numerical.yaml")
