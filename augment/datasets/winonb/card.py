"""What a WinoNB release says about itself, in its manifest, dataset card and report."""

from collections import Counter
from collections.abc import Sequence

from augment.corpora import CORPORA, Credit
from augment.datasets.winonb.fills import list_individuals
from augment.datasets.winonb.puzzles import Reason
from augment.datasets.winonb.reading import were_read
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import Selection
from augment.datasets.winonb.templates import Template, extra_columns
from augment.formats.manifest import Column, Subset
from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Example, Mark, MarkKind, Table
from augment.formats.winonb import (
    ANSWER_POSITION,
    CONTROLS,
    KIND,
    SCHEMA_ID,
    TEST,
    DecidedBy,
    Position,
    WinoNBRow,
)
from augment.release.description import Datasheet, Release
from augment.release.provenance import Provenance

REFERENTS = ("the group", "the individual")
COLUMNS = (
    Column("id", "string", "The template's id, the name and the pronoun"),
    Column("template_id", "string", "Shared by all fills of a template"),
    Column("source", "string", "The corpus that the template comes from"),
    Column("source_id", "string", "Its file and line there, or schema number for WSC"),
    Column("text", "string"),
    Column("pronoun", "string", "The pronoun to resolve"),
    Column("pronoun_offset", "int64", "In characters, from 0"),
    Column("singular", "string", "The individual"),
    Column("singular_offset", "int64"),
    Column("plural", "string", "The group"),
    Column("plural_offset", "int64"),
    Column("label", "int64", "1 if the pronoun refers to the individual, 0 if to the group"),
    Column("association", "string", "The gender that the name is associated with, or someone"),
    Column("sentid", "string", "In the pattern of the published WinoNB; not unique"),
)
TRAITS = {
    SCHEMA_ID: "Shared by all templates of one source schema; resample by this",
    KIND: "What decides the answer: meaning or syntax",
    ANSWER_POSITION: "Whether the answer is the candidate mentioned first or second",
}
WINONB = Credit(
    "WinoNB",
    "https://github.com/ctbaumler/winonb",
    "Only its design and its 15 names are used",
    "Baumler and Rudinger 2022",
    """@inproceedings{baumler2022winonb,
  author = {Baumler, Connor and Rudinger, Rachel},
  title = {Recognition of They/Them as Singular Personal Pronouns in Coreference Resolution},
  booktitle = {Proceedings of NAACL-HLT},
  year = {2022},
}""",
)


def describe(
    selection: Selection,
    generic: Sequence[WinoNBRow],
    provenance: Provenance,
    audit: dict[str, int],
    recipe: WinoNBRecipe,
) -> Release:
    """`generic` holds the rows with "someone"."""
    individuals = list_individuals(recipe)
    labels = Counter((template.source, template.label) for template in selection.templates)
    sources = Counter(template.source for template in selection.templates)
    rows = {k: n * len(generic) for k, n in Counter(i.association for i in individuals).items()}
    extra = extra_columns(selection.templates)
    columns = (*COLUMNS, *(Column(name, "string", TRAITS.get(name, "")) for name in extra))
    cells = _cells(selection.templates)
    subsets = [Subset("default", {"test": TEST}, columns)]
    subsets += [Subset("controls", {"test": CONTROLS}, columns)] * recipe.controls
    credited = (
        [] if recipe.inputs else [CORPORA[name].credit for name in dict.fromkeys(recipe.sources)]
    )
    bars = (Bar(s, labels[s, label], REFERENTS[label]) for s in sources for label in (1, 0))
    table = [
        (source, count, labels[source, 1], labels[source, 0]) for source, count in sources.items()
    ]
    reasons = Counter(str(each.reason) for each in selection.rejected)
    datasheet = Datasheet.fill(
        __package__,
        recipe=recipe,
        errata=provenance.statistics.get("errata"),
        were_read=were_read(selection.templates),
        rows=sum(rows.values()),
        templates=sources.total(),
        singular=sum(template.label for template in selection.templates),
        has_traits=TRAITS.keys() <= set(extra),
        by_syntax=sum(t.extra.get(KIND) == DecidedBy.SYNTAX for t in selection.templates),
        second=sum(t.extra.get(ANSWER_POSITION) == Position.SECOND for t in selection.templates),
        names=len(individuals) - 1,
        has_other_pronouns=any(not name.lower().startswith("they") for name in recipe.pronouns),
        set_aside=reasons.total(),
        twins=reasons[Reason.TWIN],
    )
    return Release(
        title="WinoNB" if credited else "WinoNB, built from other schemas",
        licence="The terms of each source apply to the rows derived from it; see `source`.",
        sources=(*credited, WINONB),
        datasheet=datasheet,
        subsets=tuple(subsets),
        provenance=provenance,
        set_aside=reasons,
        statistics={
            "templates": dict(sources),
            "rows_by_association": dict(rows),
            "audit": dict(audit),
        },
        tables=(
            Table("Templates", ("Source", "Templates", "Singular", "Plural"), table),
            *[cells] * bool(cells.rows),
        ),
        charts=(
            Chart("Templates, by what the pronoun refers to", tuple(bars)),
            Chart.of_counts("Rows, by the name's association", rows),
        ),
        examples=[_example(row) for row in generic],
    )


def _cells(templates: Sequence[Template]) -> Table:
    counts = Counter((t.extra.get(KIND), t.extra.get(ANSWER_POSITION), t.label) for t in templates)
    rows = [
        (kind.value, position.value, counts[kind, position, 1], counts[kind, position, 0])
        for kind in DecidedBy
        for position in Position
        if counts[kind, position, 1] or counts[kind, position, 0]
    ]
    header = ("Decided by", "Answer mentioned", "Singular", "Plural")
    return Table("Templates, by kind and position", header, rows)


def _example(row: WinoNBRow) -> Example:
    kinds: tuple[MarkKind, ...] = ("candidate", "referent")
    mentions = (row.pronoun, row.singular, row.plural)
    marked: tuple[MarkKind, ...] = ("pronoun", kinds[row.label], kinds[1 - row.label])
    marks = tuple(Mark(m.span, kind) for m, kind in zip(mentions, marked, strict=True) if m)
    facets = {"source": row.source, "refers to": REFERENTS[row.label]}
    traits = {"decided by": row.cell(KIND), "answer": row.cell(ANSWER_POSITION)}
    facets |= {name: value for name, value in traits.items() if value}
    return Example(row.id, row.text, marks, facets, f"From {row.source_id}.")
