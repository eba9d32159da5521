"""The settings of a GAP-2 build. `configs/gap2.yaml` explains each."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from augment.models.loading import ModelOptions
from augment.options import Options
from augment.pronouns import GENDERS, PronounSet, pronoun_set
from augment.recipe import DatasetRecipe, RecipePath

Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Proportions(Options):
    feminine: Weight = 1
    masculine: Weight = 1
    neutral: Annotated[Weight, Field(gt=0)] = 1


class Split(Options):
    test: float = Field(default=0.2, gt=0, lt=1)
    by_page: bool = True


class Gap2Recipe(DatasetRecipe):
    proportions: Proportions = Proportions()
    split: Split = Split()
    pronouns: str = "they"
    reflexive: str | None = None
    scope: Literal["chain", "gender"] = "chain"
    selection: Literal["confident", "random"] = "confident"
    review: RecipePath | None = None
    review_note: str = ""
    label_errata: RecipePath | None = None
    review_rows: int = Field(default=200, ge=0)
    models: ModelOptions = ModelOptions()

    @property
    def to(self) -> PronounSet:
        return pronoun_set(self.pronouns, reflexive=self.reflexive)

    @model_validator(mode="after")
    def _has_neutral_pronouns(self) -> Self:
        if (subject := self.to.subject) in GENDERS:
            raise ValueError(f"`pronouns` is the neutral group's set, so it cannot be {subject}")
        return self
