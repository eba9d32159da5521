"""What a dataset says about the files that it wrote. Manifest, card and report come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from augment.corpora import Credit
from augment.formats.manifest import Subset
from augment.formats.pages.charts import Chart
from augment.formats.pages.page import Example, Table
from augment.formats.pages.templating import render_blocks
from augment.release.provenance import Provenance


@dataclass(frozen=True)
class Datasheet:
    """Markdown, filled from the build's own numbers."""

    summary: str
    """A few plain sentences: what this is, and what it is not."""
    motivation: str
    composition: str
    process: str
    known_errors: str
    uses: str

    @classmethod
    def fill(cls, package: str, **values: object) -> "Datasheet":
        """From the blocks of the package's `datasheet.md.jinja`."""
        blocks = render_blocks(package, "datasheet.md", **values)
        return cls(" ".join(blocks.pop("summary").split()), **blocks)


@dataclass(frozen=True, kw_only=True)
class Release:
    title: str
    licence: str
    """The terms of the release as a whole, in a sentence or a URL."""
    sources: tuple[Credit, ...]
    datasheet: Datasheet
    subsets: tuple[Subset, ...]
    """The first is the default."""
    provenance: Provenance
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """Rows left out, by reason. The report charts them."""
    statistics: Mapping[str, JsonValue] = field(default_factory=dict)
    """Any further counts for the manifest."""
    tables: tuple[Table, ...] = ()
    """Shown in the card, the report and Prefect's summary."""
    charts: tuple[Chart, ...] = ()
    examples: Sequence[Example] = ()
    """The report's searchable rows. Past `page.MAX_EXAMPLES` it shows an even sample."""
