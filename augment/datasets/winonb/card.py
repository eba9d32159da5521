"""What a WinoNB release says about itself, in its manifest, dataset card and report."""

from collections import Counter
from collections.abc import Sequence

from augment.datasets.winonb.fills import Individual, list_individuals
from augment.datasets.winonb.puzzles import Reason
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import Selection
from augment.datasets.winonb.templates import extra_columns
from augment.formats.manifest import Column, Subset
from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Example, Mark, MarkKind, Table
from augment.formats.winonb import WinoNBRow
from augment.release.description import Credit, Datasheet, Release
from augment.release.provenance import Provenance

TEST, CONTROLS = "test.jsonl", "controls.jsonl"
REFERENTS = ("the group", "the individual")
COLUMNS = (
    Column("id", "string", "The template's id, the name and the pronoun"),
    Column("template_id", "string", "Shared by all fills of a template; resample by this"),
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
WINONB = Credit(
    "WinoNB",
    "https://github.com/ctbaumler/winonb",
    "Only its design and its 15 names are used",
    "Baumler and Rudinger 2022",
)
SOURCES = {
    "winogender": Credit(
        "Winogender",
        "https://github.com/rudinger/winogender-schemas",
        "MIT",
        "Rudinger et al. 2018",
    ),
    "winobias": Credit(
        "WinoBias", "https://github.com/uclanlp/corefBias", "MIT", "Zhao et al. 2018"
    ),
    "wsc": Credit(
        "Winograd Schema Challenge",
        "https://cs.nyu.edu/faculty/davise/papers/WinogradSchemas/WSCollection.xml",
        "CC BY 4.0",
        "Levesque et al. 2012",
    ),
    "dpr": Credit(
        "Definite Pronoun Resolution",
        "http://www.hlt.utdallas.edu/~vince/data/emnlp12/",
        "None stated",
        "Rahman and Ng 2012",
    ),
}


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
    columns = (*COLUMNS, *(Column(name, "string") for name in extra_columns(selection.templates)))
    subsets = [Subset("default", {"test": TEST}, columns)]
    subsets += [Subset("controls", {"test": CONTROLS}, columns)] * recipe.controls
    credited = [] if recipe.inputs else [SOURCES[name] for name in dict.fromkeys(recipe.sources)]
    bars = (Bar(s, labels[s, label], REFERENTS[label]) for s in sources for label in (1, 0))
    table = [
        (source, count, labels[source, 1], labels[source, 0]) for source, count in sources.items()
    ]
    return Release(
        title="WinoNB" if credited else "WinoNB, built from other schemas",
        summary=(
            f"{sum(rows.values()):,} English sentences from {sources.total():,} templates, each "
            "with one individual, one group and a pronoun that refers to one of the two. They test "
            "whether a system can read they as singular. The sentences are derived by rule from "
            "constructed examples: they are not text by or about nonbinary people. The report "
            "lists one row of each template, the one with “someone”."
        ),
        licence="The terms of each source apply to the rows derived from it; see `source`.",
        sources=(*credited, WINONB),
        datasheet=_datasheet(selection, individuals, recipe),
        subsets=tuple(subsets),
        provenance=provenance,
        set_aside=dict(Counter(str(r.reason) for r in selection.rejected).most_common()),
        statistics={
            "templates": dict(sources),
            "rows_by_association": dict(rows),
            "audit": dict(audit),
        },
        tables=(Table("Templates", ("Source", "Templates", "Singular", "Plural"), table),),
        charts=(
            Chart("Templates, by what the pronoun refers to", tuple(bars)),
            Chart.of_counts("Rows, by the name's association", rows),
        ),
        examples=[_example(row) for row in generic],
    )


def _datasheet(
    selection: Selection, individuals: Sequence[Individual], recipe: WinoNBRecipe
) -> Datasheet:
    total, singular = len(selection.templates), sum(t.label for t in selection.templates)
    twins = sum(rejection.reason == Reason.TWIN for rejection in selection.rejected)
    controls = f" `{CONTROLS}` has the singular sentences with he and with she." * recipe.controls
    other_sets = (
        " The group is always they, so in a row with any other pronoun the form alone gives the "
        "label away: such rows test whether a system knows the pronoun."
    ) * any(not name.lower().startswith("they") for name in recipe.pronouns)
    return Datasheet(
        motivation=(
            "Coreference systems often take they for a plural even where it refers to one person, "
            "which harms people who use they. WinoNB (Baumler and Rudinger 2022) measures this "
            "with sentences in which only meaning tells the two readings apart. This release "
            "derives them from their sources by program, so that each can be traced and rebuilt."
        ),
        composition=(
            f"There are {total:,} templates: in {singular:,} the pronoun refers to the individual, "
            f"and in {total - singular:,} to the group. Each is filled with {len(individuals) - 1} "
            f"names and with “someone”.{other_sets}{controls} There is no training split. "
            "`winonb.tsv` and `winonb_someone.tsv` hold the same rows in the published layout, and "
            "`templates.tsv` the templates."
        ),
        process=(
            "One of a schema's two people becomes a slot and the other a group. Rules on a "
            "dependency parse change the pronouns, make nouns and verbs agree, and mend common "
            "slips of the source. The label is always the source's answer. "
            f"{len(selection.rejected) - twins:,} schemas were set aside, and {twins:,} more are "
            "WinoBias twins of a kept one; `rejected.jsonl` gives each with its reason."
        ),
        known_errors=(
            "No person has checked every row. Some sentences keep a slip or awkward wording of "
            "their source, and in some the source's answer is only the likelier reading. A group "
            "can fit a role worse than the one person of the source did, which may hint at the "
            "label. A name's association is a statistic of US births, and says nothing about "
            "anyone's gender or pronouns. The sources mention violence, illness and stereotyped "
            "occupations, and so do these rows."
        ),
        uses=(
            "Use it for testing only. Compare accuracy on singular and on plural sentences, and "
            "resample by `template_id`, as the fills of a template are not independent. A good "
            "score does not show that a system treats nonbinary people fairly. The sources are "
            "public, so a model may have been trained on them."
        ),
    )


def _example(row: WinoNBRow) -> Example:
    kinds: tuple[MarkKind, ...] = ("candidate", "referent")
    mentions = (row.pronoun, row.singular, row.plural)
    marked: tuple[MarkKind, ...] = ("pronoun", kinds[row.label], kinds[1 - row.label])
    marks = tuple(Mark(m.span, kind) for m, kind in zip(mentions, marked, strict=True) if m)
    facets = {"source": row.source, "refers to": REFERENTS[row.label]}
    return Example(row.id, row.text, marks, facets, f"From {row.source_id}.")
