"""The stages of a WinoNB build. The tagger is loaded only for the schemas that the cache lacks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import astuple, replace
from pathlib import Path

from augment.audit.findings import Kind
from augment.audit.gate import require_sound
from augment.audit.winonb import audit_winonb
from augment.cache import Cache
from augment.corpora import corpus_files
from augment.datasets.errata import count_errata
from augment.datasets.set_aside import SetAside
from augment.datasets.winonb.card import describe
from augment.datasets.winonb.fills import control_rows, fill_rows, list_individuals
from augment.datasets.winonb.recipe import GENERIC, Corpus, WinoNBRecipe
from augment.datasets.winonb.selection import Selection, select, texts_to_parse
from augment.datasets.winonb.sources import Sources, read_sources
from augment.datasets.winonb.templates import (
    extra_columns,
    format_templates,
    read_templates,
)
from augment.datasets.winonb.traits import with_traits
from augment.errors import AugmentError
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.text import create_text, write_text
from augment.formats.winonb import CONTROLS, TEST, format_winonb_table
from augment.harnesses.task_files import write_tasks
from augment.models.loading import tagger_version
from augment.models.parses import cached_words
from augment.parse import Parse, Word
from augment.progress import track
from augment.pronouns import pronoun_set
from augment.release.description import Release
from augment.release.provenance import Provenance, StoredRelease
from augment.versions import code_version, file_checksum

TEMPLATES, REJECTED = "templates.tsv", "rejected.jsonl"
REJECTED_FIELDS = ("source", "source_id", "text", "reason", "detail")
NAMED_TABLE, GENERIC_TABLE = "winonb.tsv", "winonb_someone.tsv"
MAX_ROWS = 20_000_000

Tagged = Mapping[str, list[Word]]


def pinned_files(corpora: Iterable[Corpus]) -> list[Path]:
    """The corpora's files of schemas, without their lists of occupations."""
    paths = (path for corpus in dict.fromkeys(corpora) for path in corpus_files(corpus))
    return [path for path in paths if "occupations" not in path.name]


def check_inputs(recipe: WinoNBRecipe) -> Sources:
    files = recipe.inputs or pinned_files(recipe.sources)
    if not files and not recipe.templates:
        raise AugmentError("nothing to build from: the recipe has no sources, inputs or templates")
    sources = read_sources(files, recipe.templates)
    templates = sum(len(unit.plans[0]) for unit in sources.units) + len(sources.templates)
    if (rows := templates * len(list_individuals(recipe)) * len(recipe.pronouns)) > MAX_ROWS:
        raise AugmentError(
            f"up to {rows:,} rows is over the limit of {MAX_ROWS:,}: use fewer names"
        )
    return sources


def read_schemas(recipe: WinoNBRecipe) -> tuple[Sources, Provenance]:
    """Read and check the schemas, the user's templates and the names."""
    sources = check_inputs(recipe)
    inputs = {p.name: file_checksum(p) for p in recipe.inputs or pinned_files(recipe.sources)}
    for path in filter(None, (*recipe.templates, recipe.names_file)):
        inputs[f"{path.parent.name}/{path.name}"] = file_checksum(path)
    statistics = {"errata": count_errata(sources.amendments.values())}
    return sources, Provenance(inputs, _model_versions(sources, recipe), statistics)


def tag_schemas(sources: Sources, recipe: WinoNBRecipe) -> Tagged:
    """Parse each schema."""
    texts = texts_to_parse(sources, recipe)
    return dict(zip(texts, cached_words(texts, recipe.models), strict=True))


def derive_templates(sources: Sources, tagged: Tagged, recipe: WinoNBRecipe) -> Selection:
    """Turn schemas into templates, and set aside those that give none."""

    def derive(_: object) -> list[Selection]:
        parses = {text: Parse(text, words) for text, words in tagged.items()}
        return [select(sources, parses, recipe)]

    question = sources, recipe.group_nouns, recipe.seed, recipe.pronouns, recipe.controls
    cache = Cache("templates", _model_versions(sources, recipe), Selection)
    [selection] = cache.through([question], derive)
    if not selection.templates:
        reasons = Counter(rejection.reason for rejection in selection.rejected)
        counts = "; ".join(f"{reason}: {count}" for reason, count in reasons.most_common())
        raise AugmentError(f"no schema gave a template ({counts})")
    return replace(selection, templates=with_traits(selection.templates))


def fill_and_write(
    selection: Selection, provenance: Provenance, recipe: WinoNBRecipe, folder: Path
) -> Release:
    """Audit the templates, fill them, and write the data files."""
    individuals, sets = list_individuals(recipe), [pronoun_set(name) for name in recipe.pronouns]
    blank = dict.fromkeys(extra_columns(selection.templates), "")
    templates = [replace(t, extra={**blank, **t.extra}) for t in selection.templates]
    # A named row differs from its "someone" row only in the name, and publishing checks offsets.
    generic = [row for t in templates for row in fill_rows(t, individuals[:1], sets)]
    intended = [Kind.IMBALANCE] * (len(sets) > 1)
    intended += [Kind.LEFTOVER_PRONOUN] * any(s.subject in ("he", "she") for s in sets)
    audit = require_sound(audit_winonb(generic), intended=intended)

    write_text(folder / TEMPLATES, format_templates(templates))
    rejected = (zip(REJECTED_FIELDS, astuple(r), strict=True) for r in selection.rejected)
    write_text(folder / REJECTED, format_jsonl(map(dict, rejected)))
    write_text(folder / GENERIC_TABLE, format_winonb_table(generic))
    with create_text(folder / TEST) as test, create_text(folder / NAMED_TABLE) as table:
        table.write(format_winonb_table([]))
        for template in track(templates, "Filling"):
            rows = list(fill_rows(template, individuals, sets))
            named = (row for row in rows if row.association != GENERIC)
            test.write(format_jsonl(row.fields() for row in rows))
            table.write(format_winonb_table(named, header=False))
    if recipe.controls:
        with create_text(folder / CONTROLS) as file:
            for template in track(templates, "Filling the controls"):
                file.write(format_jsonl(r.fields() for r in control_rows(template, individuals)))
    write_tasks("winonb", folder)
    return describe(selection, generic, provenance, audit, recipe)


def read_recorded(stored: StoredRelease) -> Selection:
    """Read the templates and reasons that a release recorded. They need no corpus or model."""
    rejected = [SetAside(*fields.values()) for _, fields in read_jsonl(stored.file(REJECTED))]
    return Selection(read_templates(stored.file(TEMPLATES)), rejected)


def _model_versions(sources: Sources, recipe: WinoNBRecipe) -> dict[str, dict[str, str]]:
    models = {"grammar": code_version(select.__module__, "lemminflect")}
    if texts_to_parse(sources, recipe):
        models["tagger"] = tagger_version(recipe.models)
    return models
