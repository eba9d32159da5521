"""The steps of an NLI build: read, recast, grade and write."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from augment.corpora import corpus_file
from augment.datasets.nli import schemas
from augment.datasets.nli.generate import WrittenSplit, write_split
from augment.datasets.nli.grades import grade_templates
from augment.datasets.nli.parsing import cached_parser
from augment.datasets.nli.recast import Outcome, recast
from augment.datasets.nli.recast_set import FIRST_TEMPLATE_ID, RecastSet
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.datasets.nli.schemas import Schema
from augment.datasets.nli.splits import divide_fillers, plan_splits
from augment.datasets.nli.templates import Phenomenon, read_phenomenon
from augment.errors import InputError
from augment.formats.jsonl import format_jsonl
from augment.formats.manifest import read_manifest, record_file
from augment.models.loading import tagger_version
from augment.progress import track

SET_ASIDE = "set_aside.jsonl"


@dataclass(frozen=True, slots=True)
class TemplateSet:
    phenomenon: Phenomenon
    splits: Sequence[WrittenSplit]


@dataclass(frozen=True, slots=True)
class Provenance:
    inputs: Mapping[str, str]
    """From each file that was read to its checksum."""
    releases: Mapping[str, str]
    """From each dataset that was recast to its version."""
    models: Mapping[str, Mapping[str, str]]


def read_phenomena(recipe: NliRecipe) -> list[Phenomenon]:
    """The templates, checked as far as they can be without a model."""
    phenomena: dict[str, Phenomenon] = {}
    for phenomenon in map(read_phenomenon, recipe.template_files):
        if first := phenomena.get(phenomenon.name.lower()):
            raise InputError(phenomenon.path, f"{first.path} is also named {first.name}")
        phenomena[phenomenon.name.lower()] = phenomenon
    return list(phenomena.values())


def winogender_file() -> Path:
    return corpus_file("winogender", "templates.tsv")


def trace(recipe: NliRecipe, sources: Mapping[Corpus, Path]) -> Provenance:
    """Record what is read: Winogender's file, the other sources' releases and the templates."""
    inputs = {path.name: record_file(path).sha256 for path in recipe.template_files}
    releases: dict[str, str] = {}
    for name, source in sources.items():
        if name == "winogender":
            inputs[f"{name}/{source.name}"] = record_file(source).sha256
            continue
        manifest = read_manifest(source)
        if manifest.dataset != name:
            raise InputError(source, f"is a release of {manifest.dataset}, not of {name}")
        releases[name] = manifest.version
        for file in schemas.RELEASE_FILES[name]:
            path = source / file
            if not path.is_file() or record_file(path) != manifest.outputs.get(file):
                raise InputError(path, f"is not as its manifest has it; build {name} again")
            inputs[f"{name}/{file}"] = manifest.outputs[file].sha256
    return Provenance(inputs, releases, {"tagger": tagger_version(recipe.models)})


def read_schemas(name: Corpus, source: Path) -> list[Schema]:
    """The schemas of Winogender's file, or of a WinoNB or GAP-2 release."""
    readers = {
        "winogender": schemas.winogender_schemas,
        "winonb": schemas.winonb_schemas,
        "gap2": schemas.gap2_schemas,
    }
    return readers[name](source)


def recast_shard(shard: list[Schema], recipe: NliRecipe) -> list[list[Outcome]]:
    """Parse passages, and put each candidate in the pronoun's clause."""
    parses = cached_parser(recipe.models)([schema.text for schema in shard])
    return list(map(recast, shard, parses))


def grade(phenomena: Sequence[Phenomenon], recipe: NliRecipe) -> list[Phenomenon]:
    """Check each template's grade against its parse."""
    parse = cached_parser(recipe.models)
    return [grade_templates(phenomenon, parse) for phenomenon in phenomena]


def write_templates(
    phenomena: Sequence[Phenomenon], recipe: NliRecipe, folder: Path
) -> list[TemplateSet]:
    """Fill the templates, and write every split in every format."""
    options, first_id, sets = recipe.templates, FIRST_TEMPLATE_ID, []
    for phenomenon in phenomena:
        written = []
        for split in track(plan_splits(phenomenon, options, recipe.seed), phenomenon.name):
            written.append(write_split(phenomenon, split, folder, options, recipe.seed, first_id))
            first_id += written[-1].labels.total()
        sets.append(TemplateSet(phenomenon, written))
    return sets


def write_set_aside(
    recasts: Sequence[RecastSet], phenomena: Sequence[Phenomenon], folder: Path
) -> Counter[str]:
    """List the passages and fillers that were left out, and count them by reason."""
    left_out = [one for each in recasts for one in each.rejected]
    for phenomenon in phenomena:
        left_out += *phenomenon.left_out, *divide_fillers(phenomenon).left_out
    rows = [{"set": e.part, "id": e.id, "text": e.text, "reason": e.reason} for e in left_out]
    (folder / SET_ASIDE).write_text(format_jsonl(rows), encoding="utf-8", newline="")
    return Counter(f"{row['set']}: {row['reason']}" for row in rows)
