"""What a dataset says about the files that it wrote. Manifest, card and report come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import JsonValue

from augment.release.charts import Chart
from augment.release.page import Example, Table

Scalar = Literal["string", "int64", "float64", "bool"]


@dataclass(frozen=True)
class Column:
    name: str
    type: "Scalar | tuple[Column, ...]"
    """A tuple of columns means a list of objects with those keys, such as edits."""
    description: str = ""


@dataclass(frozen=True)
class Subset:
    """JSON Lines files with the same columns: one configuration for `datasets.load_dataset`.

    `augment verify` checks that a column `X_offset` points at column `X` in column `text`, and
    `original_X_offset` at `original_X` in `original`.
    """

    name: str
    splits: Mapping[str, str]
    """From a split's name (letters, digits and `_`) to its file's path within the release."""
    columns: tuple[Column, ...]
    """Every key of the rows, the user's extra columns included."""
    key: str = "id"
    """The column that is unique in the subset and names the same row in another release."""
    disjoint: tuple[str, ...] = ()
    """Columns whose non-empty values no two splits share."""


@dataclass(frozen=True)
class Source:
    name: str
    url: str
    licence: str
    citation: str


@dataclass(frozen=True)
class Datasheet:
    """Markdown, filled from the build's own numbers."""

    motivation: str
    composition: str
    process: str
    known_errors: str
    uses: str


@dataclass(frozen=True, kw_only=True)
class Release:
    title: str
    summary: str
    """A few plain sentences: what this is, and what it is not."""
    licence: str
    """The terms of the release as a whole, in a sentence or a URL."""
    sources: tuple[Source, ...]
    datasheet: Datasheet
    subsets: tuple[Subset, ...]
    """The first is the default."""
    inputs: Mapping[str, str]
    """From each input file's name to its SHA-256."""
    models: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """From each model's role to its versions, such as `{"tagger": tagger_version(...)}`."""
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """Rows left out, by reason. The report charts them."""
    statistics: Mapping[str, JsonValue] = field(default_factory=dict)
    """Any further counts for the manifest."""
    tables: tuple[Table, ...] = ()
    """Shown in the card, the report and Prefect's summary."""
    charts: tuple[Chart, ...] = ()
    examples: Sequence[Example] = ()
    """The report's searchable rows. Past `page.MAX_EXAMPLES` it shows an even sample."""
