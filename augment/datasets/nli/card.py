"""What an NLI release says about itself: its subsets, its figures and its datasheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import JsonValue

from augment.corpora import CORPORA
from augment.datasets.gap2.labels import ATTREE
from augment.datasets.nli.generate import TemplateSet
from augment.datasets.nli.grades import GRADES
from augment.datasets.nli.recast_set import RecastSet
from augment.datasets.nli.recipe import NliRecipe
from augment.datasets.winonb.card import WINONB
from augment.datasets.winonb.recipe import CORPORA as WINONB_CORPORA
from augment.formats import dnc
from augment.formats.manifest import Column, Subset
from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Example, Table
from augment.formats.winonb import SCHEMA_ID
from augment.release.description import Datasheet, Release
from augment.release.provenance import Provenance

LICENCE = (
    "Recast pairs keep the terms of their corpora, listed below. Pairs from the packaged templates "
    "are under Apache-2.0."
)
LABEL_CREDITS = "label_credits"
RECAST_FROM = {"winogender": ("winogender",), "winonb": WINONB_CORPORA, "gap2": ("gap",)}
RECAST_COLUMNS = (
    Column("id", "int64", "DNC's pair-id."),
    Column("source_id", "string", "DNC's corpus-sent-id: the schema, then the candidate, 0 or 1."),
    Column("premise", "string", "The passage: DNC's context."),
    Column("hypothesis", "string", "The pronoun's clause, with a candidate in its place."),
    Column("label", "string", "entailed if that candidate is the referent, or not-entailed."),
    Column("group", "string", "Winogender's pronoun, WinoNB's association, or GAP-2's group."),
    Column("template", "string", "The template, or the page, that the passage comes from."),
)
SCHEMA_COLUMN = Column(SCHEMA_ID, "string", "Shared by one schema's templates. Resample by it.")
TEMPLATE_COLUMNS = (
    Column("id", "int64", "DNC's pair-id."),
    Column("premise", "string", "The filled premise."),
    Column("hypothesis", "string", "The filled hypothesis."),
    Column("label", "string", "entailment, neutral or contradiction."),
    Column("kind", "string", "The hypothesis's name, or its relations and the order of numbers."),
    Column("template", "string", "The premise template's id."),
    Column("grade", "string", "simple, medium or complex."),
)


def describe(
    recipe: NliRecipe,
    provenance: Provenance,
    recasts: Sequence[RecastSet],
    templates: Sequence[TemplateSet],
    set_aside: Counter[str],
    audit: dict[str, int],
) -> Release:
    grades: JsonValue = {
        each.phenomenon.name: {t.id: t.grade for t in each.phenomenon.templates}
        for each in templates
    }
    corpora = dict.fromkeys(each for name in recipe.corpora for each in RECAST_FROM[name])
    sources = [CORPORA[name].credit for name in corpora] + [WINONB] * ("winonb" in recipe.corpora)
    credits = provenance.statistics.get(LABEL_CREDITS)
    sources += [ATTREE] * (isinstance(credits, list) and ATTREE.name in credits)
    recast_pairs = sum(len(each.pairs) for each in recasts)
    datasheet = Datasheet.fill(
        __package__,
        recipe=recipe,
        recasts=recasts,
        recast_pairs=recast_pairs,
        templates=templates,
        errata=provenance.statistics.get("errata"),
    )
    return Release(
        title="NLI challenge sets",
        licence=LICENCE,
        sources=tuple(sources),
        datasheet=datasheet,
        subsets=(*map(_recast_subset, recasts), *_template_subsets(templates)),
        provenance=provenance,
        set_aside=set_aside,
        statistics={"grades": grades, "audit": dict(audit)},
        tables=tuple(t for t in (_recast_table(recasts), _template_table(templates)) if t.rows),
        charts=(_group_chart(recasts), _label_chart(recasts, templates)),
        examples=list(_examples(recasts, templates)),
    )


def _recast_subset(recast: RecastSet) -> Subset:
    files = {split: recast.file(split) for split in recast.splits}
    return Subset(recast.name, files, RECAST_COLUMNS + (SCHEMA_COLUMN,) * recast.has_schema_ids)


def _template_subsets(templates: Sequence[TemplateSet]) -> Iterator[Subset]:
    for each in templates:
        for name, splits in groupby(each.splits, lambda split: split.experiment):
            kind = name.removeprefix(f"{each.phenomenon.name}_").partition("_")[0]
            files = {split.name: split.file for split in splits}
            disjoint = ("template",) if kind in ("grades", "templates") else ()
            yield Subset(name, files, TEMPLATE_COLUMNS, disjoint=disjoint)


def _recast_table(recasts: Sequence[RecastSet]) -> Table:
    rows: list[tuple[str | int, ...]] = [
        (each.name, each.passages, len(each.rejected), n[dnc.ENTAILED], n[dnc.NOT_ENTAILED])
        for each, n in zip(recasts, map(_recast_labels, recasts), strict=True)
    ]
    return Table("Recast sets", ("Set", "Passages", "Set aside", "Entailed", "Not entailed"), rows)


def _template_table(templates: Sequence[TemplateSet]) -> Table:
    rows: list[tuple[str | int, ...]] = []
    for each in templates:
        grades = Counter(template.grade for template in each.phenomenon.templates)
        rows.append((each.phenomenon.name, *(grades[grade] for grade in GRADES)))
    return Table("Templates", ("Phenomenon", *map(str.capitalize, GRADES)), rows)


def _recast_labels(recast: RecastSet) -> Counter[str]:
    return Counter(pair.label for pair in recast.pairs)


def _group_chart(recasts: Sequence[RecastSet]) -> Chart:
    groups = (f"{each.name}: {pair.group}" for each in recasts for pair in each.pairs)
    return Chart.of_counts("Recast pairs by group", dict(sorted(Counter(groups).items())))


def _label_chart(recasts: Sequence[RecastSet], templates: Sequence[TemplateSet]) -> Chart:
    labels: dict[str, Counter[str]] = {each.name: _recast_labels(each) for each in recasts}
    for each in templates:
        labels[each.phenomenon.name] = sum((split.labels for split in each.splits), Counter())
    bars = (Bar(name, n, label) for name in labels for label, n in sorted(labels[name].items()))
    return Chart("Pairs by label", tuple(bars))


def _examples(recasts: Sequence[RecastSet], templates: Sequence[TemplateSet]) -> Iterator[Example]:
    for recast in recasts:
        for pair in recast.pairs:
            facets = {"set": recast.name, "label": pair.label, "group": pair.group}
            note = f"{pair.label}: {pair.hypothesis}"
            yield Example(pair.source_id, pair.context, (), facets, note)
    for each in templates:
        for row in (row for split in each.splits for row in split.examples):
            facets = {"set": each.phenomenon.name, "label": row["label"], "group": row["grade"]}
            note = f"{row['label']}: {row['hypothesis']}"
            yield Example(str(row["id"]), row["premise"], (), facets, note)
