"""The steps of a build. Each is a stage of the flow, and works without it too."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, astuple, dataclass, replace
from importlib.metadata import version
from pathlib import Path

from pydantic import JsonValue

from augment.audit.findings import Kind
from augment.audit.gate import require_sound
from augment.audit.winonb import audit_winonb
from augment.cache import Cache
from augment.corpora import corpus_files
from augment.datasets.set_aside import SetAside
from augment.datasets.winonb.card import CONTROLS, TEST, describe
from augment.datasets.winonb.fills import Individual, control_rows, fill_rows, list_individuals
from augment.datasets.winonb.recipe import GENERIC, Corpus, WinoNBRecipe
from augment.datasets.winonb.selection import Selection, select, texts_to_parse
from augment.datasets.winonb.sources import Sources, read_sources
from augment.datasets.winonb.templates import (
    Template,
    extra_columns,
    format_templates,
    read_templates,
)
from augment.errors import AugmentError, InputError
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.manifest import read_manifest, record_file
from augment.formats.winonb import format_winonb_table
from augment.models.loading import ModelOptions, load_tagger, tagger_version
from augment.parse import Parse
from augment.progress import track
from augment.pronouns import pronoun_set
from augment.release.description import Release
from augment.versions import digest

TEMPLATES, REJECTED = "templates.tsv", "rejected.jsonl"
REJECTED_FIELDS = ("source", "source_id", "text", "reason", "detail")
NAMED_TABLE, GENERIC_TABLE = "winonb.tsv", "winonb_someone.tsv"
MAX_ROWS = 20_000_000
GRAMMAR_FILES = (
    "edits.py",
    "parse.py",
    "rewrite/*.py",
    "formats/schemas.py",
    "datasets/slots.py",
    "datasets/winonb/*.py",
)


@dataclass(frozen=True, slots=True)
class Inputs:
    sources: Sources
    individuals: list[Individual]
    checksums: dict[str, str]


@dataclass(frozen=True, slots=True)
class Derived:
    selection: Selection
    models: Mapping[str, Mapping[str, str]]


def pinned_files(corpora: Iterable[Corpus]) -> list[Path]:
    """The corpora's files of schemas, without their lists of occupations."""
    paths = (path for corpus in dict.fromkeys(corpora) for path in corpus_files(corpus))
    return [path for path in paths if "occupations" not in path.name]


def read(recipe: WinoNBRecipe) -> Inputs:
    """Read the schemas, the user's templates and the names."""
    files = recipe.inputs or pinned_files(recipe.sources)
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


def derive(sources: Sources, parses: Mapping[str, Parse], recipe: WinoNBRecipe) -> str:
    """Turn schemas into templates, and set aside those that give none."""
    return json.dumps(asdict(select(sources, parses, recipe)))


def decide(
    sources: Sources,
    recipe: WinoNBRecipe,
    tag_all: Callable[[list[str]], Iterable[str]],
    derive: Callable[[Sources, Mapping[str, Parse], WinoNBRecipe], str] = derive,
) -> Derived:
    """The templates and rejections. `tag_all` and `derive` run only for what the cache lacks."""
    texts = texts_to_parse(sources, recipe)
    models = {"grammar": _grammar_version()}
    models |= {"tagger": tagger_version(recipe.models)} if texts else {}

    def compute(_: object) -> list[str]:
        cache = Cache("parses", models.get("tagger", {}), str)
        stored = cache.through(texts, lambda new: track(tag_all(new), "Parsing", len(new)))
        parses = {t: Parse(t, json.loads(words)) for t, words in zip(texts, stored, strict=True)}
        return [derive(sources, parses, recipe)]

    question = sources, texts, recipe.group_nouns, recipe.seed, recipe.pronouns, recipe.controls
    answer = json.loads(Cache("templates", models, str).through([question], compute)[0])
    templates = [Template(**fields) for fields in answer["templates"]]
    rejected = [SetAside(**fields) for fields in answer["rejected"]]
    if not templates:
        reasons = Counter(rejection.reason for rejection in rejected)
        counts = "; ".join(f"{reason}: {count}" for reason, count in reasons.most_common())
        raise AugmentError(f"no schema gave a template ({counts})")
    return Derived(Selection(templates, rejected), models)


def recall(release: Path) -> Derived:
    """The templates and reasons that a release recorded, which need no model."""
    manifest = read_manifest(release)
    for path in (release / TEMPLATES, release / REJECTED):
        if not path.is_file() or record_file(path) != manifest.outputs.get(path.name):
            raise InputError(path, "reproducing a release needs this file as its manifest has it")
    rejected = [SetAside(*fields.values()) for _, fields in read_jsonl(release / REJECTED)]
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
        files[REJECTED].write(
            format_jsonl(
                dict(zip(REJECTED_FIELDS, astuple(each), strict=True))
                for each in selection.rejected
            )
        )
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
    statistics: dict[str, JsonValue] = {**release.statistics, "audit": dict(audit)}
    return replace(release, inputs=inputs.checksums, models=derived.models, statistics=statistics)


def _grammar_version() -> dict[str, str]:
    """So that a changed rule cannot leave stale templates in the cache."""
    package = Path(__file__).parents[2]
    files = sorted(file for pattern in GRAMMAR_FILES for file in package.glob(pattern))
    rules = digest([file.read_text(encoding="utf-8") for file in files])
    return {"rules": rules[:16], "lemminflect": version("lemminflect")}
