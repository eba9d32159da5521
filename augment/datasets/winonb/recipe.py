"""The settings of a WinoNB build."""

import re
from itertools import chain
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from augment.grouping import repeated
from augment.models.loading import ModelOptions
from augment.pronouns import pronoun_set
from augment.recipe import DatasetRecipe, RecipePath

GENERIC = "someone"
LONGEST_NAME = 100

Corpus = Literal["winogender", "winobias", "wsc", "dpr"]
CORPORA: tuple[Corpus, ...] = ("winogender", "winobias", "wsc", "dpr")

# The names of Baumler and Rudinger (2022).
NAMES: dict[str, tuple[str, ...]] = {
    "fem": ("Sophia", "Emma", "Olivia", "Isabella", "Ava"),
    "masc": ("Noah", "Jacob", "Liam", "Mason", "William"),
    "neutral": ("Casey", "Riley", "Jessie", "Jackie", "Avery"),
}


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if not name[:1].isalpha() or len(name) > LONGEST_NAME:
        cause = f"must start with a letter and have at most {LONGEST_NAME} characters"
        raise ValueError(f"the name {name[:40]!r} {cause}")
    if name.lower() == GENERIC:
        raise ValueError(f"{GENERIC!r} is always filled in: leave it out of the names")
    return name


def check_association(association: str) -> str:
    association = association.strip().lower()
    if not re.fullmatch(r"\w[\w -]{0,39}", association) or association == GENERIC:
        raise ValueError(f"{association[:40]!r} is no association: use a word such as neutral")
    return association


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Name = Annotated[str, AfterValidator(check_name)]
Association = Annotated[str, AfterValidator(check_association)]
GroupNoun = Annotated[str, Field(pattern=r"^\w[\w '-]*$", max_length=LONGEST_NAME)]


class WinoNBRecipe(DatasetRecipe):
    sources: tuple[Corpus, ...] = CORPORA
    """The pinned corpora to read when there are no `inputs`."""
    templates: Annotated[tuple[RecipePath, ...], BeforeValidator(_listed)] = ()
    """Files in the format of `templates.tsv`, added to what the schemas give."""
    names: dict[Association, tuple[Name, ...]] = NAMES
    names_file: RecipePath | None = None
    """A table with the columns `association` and `name`, used instead of `names`."""
    pronouns: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field(
        default=("they",), min_length=1
    )
    """The individual's pronouns. The group's are always they."""
    controls: bool = True
    """Also write the singular sentences with he and with she, in `controls.jsonl`."""
    group_nouns: tuple[GroupNoun, ...] = Field(
        default=("neighbors", "twins", "cousins", "siblings"), min_length=1
    )
    """Plural nouns for a group that the source calls by a name. The seed picks among them."""
    models: ModelOptions = ModelOptions()

    @field_validator("names")
    @classmethod
    def _names_differ(cls, names: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        for _, name in repeated(chain(*names.values()), str.casefold):
            raise ValueError(f"{name} is listed twice")
        return names

    @field_validator("pronouns")
    @classmethod
    def _sets_differ(cls, sets: tuple[str, ...]) -> tuple[str, ...]:
        if len({pronoun_set(name).subject for name in sets}) < len(sets):
            raise ValueError("two sets have the same subject form")
        return sets
