"""The steps of a build. Each is a stage of the flow, and works without it too."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from augment.cache import Cache
from augment.corpora import corpus_files
from augment.datasets.audit.findings import Kind
from augment.datasets.audit.gate import require_sound
from augment.datasets.audit.winonb import audit_winonb
from augment.datasets.winonb.card import CONTROLS, TEST, describe
from augment.datasets.winonb.fills import Individual, control_rows, fill_rows, list_individuals
from augment.datasets.winonb.puzzles import Reason, Rejection
from augment.datasets.winonb.recipe import GENERIC, WinoNBRecipe
from augment.datasets.winonb.selection import Selection, select, texts_to_parse
from augment.datasets.winonb.sources import Sources, read_sources
from augment.datasets.winonb.templates import extra_columns, format_templates, read_templates
from augment.errors import AugmentError, InputError
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.winonb import format_winonb_table
from augment.models.loading import ModelOptions, load_tagger, tagger_version
from augment.parse import Parse
from augment.progress import track
from augment.release.description import Release
from augment.release.manifest import read_manifest, record_file
from augment.rewrite.pronouns import pronoun_set

TEMPLATES, REJECTED = "templates.tsv", "rejected.jsonl"
NAMED_TABLE, GENERIC_TABLE = "winonb.tsv", "winonb_someone.tsv"
MAX_ROWS = 20_000_000


@dataclass(frozen=True, slots=True)
class Inputs:
    sources: Sources
    individuals: list[Individual]
    checksums: dict[str, str]


@dataclass(frozen=True, slots=True)
class Derived:
    selection: Selection
    models: Mapping[str, Mapping[str, str]]


def read(recipe: WinoNBRecipe) -> Inputs:
    """Read the schemas, the user's templates and the names."""
    pinned = (path for corpus in dict.fromkeys(recipe.sources) for path in corpus_files(corpus))
    files = recipe.inputs or tuple(path for path in pinned if "occupations" not in path.name)
    if not files and not recipe.templates:
        raise AugmentError("nothing to build from: the recipe has no sources, inputs or templates")
    sources, individuals = read_sources(files, recipe.templates), list_individuals(recipe)
    templates = sum(len(unit.plans[0]) for unit in sources.units) + len(sources.templates)
    if (rows := templates * len(individuals) * len(recipe.pronouns)) > MAX_ROWS:
        raise AugmentError(
            f"up to {rows:,} rows is over the limit of {MAX_ROWS:,}: use fewer names"
        )
    checksums = {path.name: record_file(path).sha256 for path in files}
    for path in filter(None, (*recipe.templates, recipe.names_file)):
        checksums[f"{path.parent.name}/{path.name}"] = record_file(path).sha256
    return Inputs(sources, individuals, checksums)


def tag(texts: list[str], models: ModelOptions) -> list[str]:
    """Tag and parse schemas."""
    return [json.dumps(parse.words) for parse in load_tagger(models).parse(texts)]


def parse(
    inputs: Inputs, recipe: WinoNBRecipe, tag_all: Callable[[list[str]], Iterable[str]]
) -> dict[str, Parse]:
    """Each text's parse. `tag_all` is called only with what the cache lacks."""
    if not (texts := texts_to_parse(inputs.sources, recipe)):
        return {}
    cache = Cache("parses", tagger_version(recipe.models))
    stored = cache.through(texts, str, lambda new: track(tag_all(new), "Parsing", len(new)))
    return {text: Parse(text, json.loads(words)) for text, words in zip(texts, stored, strict=True)}


def derive(inputs: Inputs, parses: Mapping[str, Parse], recipe: WinoNBRecipe) -> Derived:
    """Turn schemas into templates, and set aside those that give none."""
    selection = select(inputs.sources, parses, recipe)
    if not selection.templates:
        reasons = Counter(rejection.reason for rejection in selection.rejected)
        counts = "; ".join(f"{reason}: {count}" for reason, count in reasons.most_common())
        raise AugmentError(f"no schema gave a template ({counts})")
    return Derived(selection, {"tagger": tagger_version(recipe.models)} if parses else {})


def recall(release: Path) -> Derived:
    """The templates and reasons that a release recorded, which need no model."""
    manifest = read_manifest(release)
    for path in (release / TEMPLATES, release / REJECTED):
        if not path.is_file() or record_file(path) != manifest.outputs.get(path.name):
            raise InputError(path, "reproducing a release needs this file as its manifest has it")
    rejected = [
        Rejection(**{**fields, "reason": Reason(fields["reason"])})
        for _, fields in read_jsonl(release / REJECTED)
    ]
    return Derived(Selection(read_templates(release / TEMPLATES), rejected), manifest.models)


def write(inputs: Inputs, derived: Derived, recipe: WinoNBRecipe, folder: Path) -> Release:
    """Audit the templates, fill them, and write the data files."""
    selection, sets = derived.selection, [pronoun_set(name) for name in recipe.pronouns]
    blank = dict.fromkeys(extra_columns(selection.templates), "")
    templates = [replace(t, extra={**blank, **t.extra}) for t in selection.templates]
    # A named row differs from its "someone" row only in the name, and publishing checks offsets.
    generic = [row for t in templates for row in fill_rows(t, inputs.individuals[:1], sets)]
    intended = [Kind.IMBALANCE] * (len(sets) > 1)
    intended += [Kind.LEFTOVER_PRONOUN] * any(s.subject in ("he", "she") for s in sets)
    audit = require_sound(audit_winonb(generic), intended=intended)

    with ExitStack() as stack:
        names = [TEST, NAMED_TABLE, GENERIC_TABLE, TEMPLATES, REJECTED]
        files = {
            name: stack.enter_context((folder / name).open("w", encoding="utf-8", newline=""))
            for name in names + [CONTROLS] * recipe.controls
        }
        files[TEMPLATES].write(format_templates(templates))
        files[REJECTED].write(format_jsonl(map(asdict, selection.rejected)))
        files[GENERIC_TABLE].write(format_winonb_table(generic))
        files[NAMED_TABLE].write(format_winonb_table([]))
        for template in track(templates, "Filling", len(templates)):
            rows = list(fill_rows(template, inputs.individuals, sets))
            named = (row for row in rows if row.association != GENERIC)
            files[TEST].write(format_jsonl(row.fields() for row in rows))
            files[NAMED_TABLE].write(format_winonb_table(named, header=False))
            if recipe.controls:
                controls = control_rows(template, inputs.individuals)
                files[CONTROLS].write(format_jsonl(row.fields() for row in controls))
    release = describe(selection, generic, inputs.individuals, recipe)
    statistics = {**release.statistics, "audit": dict(audit)}
    return replace(release, inputs=inputs.checksums, models=derived.models, statistics=statistics)
