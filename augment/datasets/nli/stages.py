"""The stages of an NLI build: schemas are recast, and templates are graded and filled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pydantic import BaseModel, JsonValue

from augment.audit.gate import require_sound
from augment.audit.nli import audit_nli
from augment.corpora import corpus_file
from augment.datasets.errata import count_errata, pinned_errata
from augment.datasets.gap2.labels import LABEL_ERRATA, read_credits
from augment.datasets.nli.card import LABEL_CREDITS, describe
from augment.datasets.nli.generate import TemplateSet, write_split
from augment.datasets.nli.grades import with_grades
from augment.datasets.nli.recast import Outcome, recast
from augment.datasets.nli.recast_set import FIRST_TEMPLATE_ID, RecastSet, read_recast, write_recast
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.datasets.nli.schemas import (
    RELEASE_FILES,
    Schema,
    gap2_schemas,
    winogender_schemas,
    winonb_schemas,
)
from augment.datasets.nli.splits import divide_fillers, plan_splits
from augment.datasets.nli.template_file import Grade
from augment.datasets.nli.templates import Phenomenon, read_phenomenon
from augment.datasets.set_aside import SetAside
from augment.errors import InputError
from augment.formats.dnc import Pair
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.manifest import MANIFEST
from augment.formats.text import write_text
from augment.grouping import repeated
from augment.models.loading import tagger_version
from augment.models.parses import cached_words
from augment.parse import Parse, Word
from augment.progress import track
from augment.recipe import validate_recipe
from augment.release.description import Release
from augment.release.provenance import Provenance, StoredRelease
from augment.release.publish import LATEST
from augment.shards import in_shards
from augment.versions import file_checksum

SET_ASIDE = "set_aside.jsonl"
SHARD_SCHEMAS = 256

Tagged = tuple[Schema, list[Word]]


class Grades(BaseModel):
    grades: dict[str, dict[str, Grade | None]]
    """By phenomenon and template."""


def read_templates(recipe: NliRecipe) -> list[Phenomenon]:
    """Read the templates, and check them as far as can be done without a model."""
    phenomena = list(map(read_phenomenon, recipe.template_files))
    for first, second in repeated(phenomena, lambda each: each.name.lower()):
        raise InputError(second.path, f"{first.path} is also named {first.name}")
    return phenomena


def grade_templates(phenomena: Sequence[Phenomenon], recipe: NliRecipe) -> list[Phenomenon]:
    """Count each template's clauses, and check the grade that it states."""

    def parse(texts: Sequence[str]) -> Iterator[Parse]:
        return map(Parse, texts, cached_words(texts, recipe.models))

    return [with_grades(phenomenon, parse) for phenomenon in phenomena]


def source_releases(recipe: NliRecipe) -> dict[Corpus, Path]:
    return {
        name: recipe.releases.get(name, recipe.source_build(name)[1] / name / LATEST)
        for name in recipe.corpora
        if name != "winogender"
    }


def read_schemas(recipe: NliRecipe) -> tuple[list[Schema], Provenance]:
    """Read Winogender's file, and the releases of WinoNB and GAP-2."""
    inputs = {path.name: file_checksum(path) for path in recipe.template_files}
    schemas: list[Schema] = []
    if "winogender" in recipe.corpora:
        path = corpus_file("winogender", "templates.tsv")
        inputs[f"winogender/{path.name}"] = file_checksum(path)
        schemas += winogender_schemas(path)
    versions: dict[str, JsonValue] = {}
    credits: dict[str, JsonValue] = {}
    for name, path in source_releases(recipe).items():
        stored = StoredRelease(path, of=name)
        inputs |= {f"{name}/{n}": file_checksum(stored.file(n)) for n in RELEASE_FILES[name]}
        versions[name] = stored.manifest.version
        if LABEL_ERRATA in stored.manifest.outputs:
            credits[LABEL_CREDITS] = [*read_credits(stored.file(LABEL_ERRATA))]
        errata = pinned_errata("nli", stored.manifest.inputs)
        schemas += (winonb_schemas if name == "winonb" else gap2_schemas)(stored.folder, errata)
    models = {"tagger": tagger_version(recipe.models)}
    counts = count_errata(schema.amendment for schema in schemas)
    return schemas, Provenance(inputs, models, {"releases": versions, "errata": counts, **credits})


def tag_schemas(schemas: Sequence[Schema], recipe: NliRecipe) -> list[Tagged]:
    """Parse each schema's passage."""
    words = cached_words([schema.text for schema in schemas], recipe.models)
    return list(zip(schemas, words, strict=True))


def recast_schemas(tagged: Sequence[Tagged], recipe: NliRecipe) -> list[RecastSet]:
    """Put each candidate in the pronoun's clause, or set the schema aside."""
    sets = []
    for name in recipe.corpora:
        own = [(schema, words) for schema, words in tagged if schema.kind == name]
        done = track(in_shards(_recast, own, SHARD_SCHEMAS), f"Recasting {name}", len(own))
        sets.append(RecastSet.of(name, list(chain.from_iterable(done))))
    return sets


def fill_templates(
    phenomena: Sequence[Phenomenon], recipe: NliRecipe, folder: Path
) -> list[TemplateSet]:
    """Fill the templates. Each split is written as it is drawn, since it can be huge."""
    options, first_id, sets = recipe.templates, FIRST_TEMPLATE_ID, []
    for phenomenon in phenomena:
        written = []
        for split in track(plan_splits(phenomenon, options, recipe.seed), phenomenon.name):
            written.append(write_split(phenomenon, split, folder, options, recipe.seed, first_id))
            first_id += written[-1].labels.total()
        sets.append(TemplateSet(phenomenon, written))
    return sets


def audit_pairs(recasts: Sequence[RecastSet], templates: Sequence[TemplateSet]) -> dict[str, int]:
    """Audit every recast pair, and in each split one fill of each template for each label."""
    pairs = [
        Pair(number, pair.context, pair.hypothesis, pair.label, split=each.file(pair.split))
        for each in recasts
        for number, pair in each.numbered()
    ]
    pairs += (
        Pair(row["id"], row["premise"], row["hypothesis"], row["label"], split=split.file)
        for each in templates
        for split in each.splits
        for row in split.examples
    )
    return require_sound(audit_nli(pairs))


def write_pairs(
    recasts: Sequence[RecastSet],
    templates: Sequence[TemplateSet],
    provenance: Provenance,
    audit: dict[str, int],
    recipe: NliRecipe,
    folder: Path,
) -> Release:
    """Write the recast pairs, and list the passages and fillers that were left out."""
    left_out: list[SetAside] = []
    for each in recasts:
        write_recast(each, folder)
        left_out += each.rejected
    for phenomenon in (each.phenomenon for each in templates):
        left_out += *phenomenon.left_out, *divide_fillers(phenomenon).left_out
    rows = ({"set": e.part, "id": e.id, "text": e.text, "reason": e.reason} for e in left_out)
    write_text(folder / SET_ASIDE, format_jsonl(rows))
    reasons = Counter(f"{each.part}: {each.reason}" for each in left_out)
    return describe(recipe, provenance, recasts, templates, reasons, audit)


def read_recorded(
    recipe: NliRecipe, stored: StoredRelease
) -> tuple[list[RecastSet], list[Phenomenon]]:
    """Read the hypotheses and grades that a release recorded. They need no corpus or model."""
    stored.require_inputs(recipe.template_files)
    manifest = stored.manifest
    left_out = [SetAside(*row.values()) for _, row in read_jsonl(stored.file(SET_ASIDE))]
    splits = {subset.name: subset.splits for subset in manifest.subsets}
    recasts = []
    for name in recipe.corpora:
        outcomes: list[Outcome] = [each for each in left_out if each.part == name]
        for split, file in splits.get(name, {}).items():
            outcomes += read_recast(stored.file(file), split)
        recasts.append(RecastSet.of(name, outcomes))
    recorded = validate_recipe(manifest.statistics, Grades, stored.folder / MANIFEST).grades
    phenomena = []
    for each in read_templates(recipe):
        grades = recorded.get(each.name, {})
        templates = tuple(replace(t, grade=grades.get(t.id)) for t in each.templates)
        phenomena.append(replace(each, templates=templates))
    return recasts, phenomena


def _recast(shard: list[Tagged]) -> list[list[Outcome]]:
    return [recast(schema, Parse(schema.text, words)) for schema, words in shard]
