"""The steps of an NLI build: read, recast, grade and write."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from augment.corpora import corpus_file
from augment.datasets.nli import schemas
from augment.datasets.nli.generate import WrittenSplit, write_split
from augment.datasets.nli.grades import grade_templates
from augment.datasets.nli.parsing import cached_parser
from augment.datasets.nli.recast import Recast, Rejected, recast
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.datasets.nli.schemas import Schema
from augment.datasets.nli.splits import divide_fillers, plan_splits
from augment.datasets.nli.templates import Phenomenon, read_phenomenon
from augment.errors import InputError
from augment.formats import dnc
from augment.formats.jsonl import format_jsonl
from augment.progress import track
from augment.release.manifest import read_manifest

SET_ASIDE = "set_aside.jsonl"
IDS_PER_SET = 10_000_000


@dataclass(frozen=True, slots=True)
class Origin:
    """What a corpus's pairs say of it in DNC's files."""

    corpus: str
    licence: str
    inference: str


ORIGINS: dict[Corpus, Origin] = {
    "winogender": Origin("winogender-schemas", "MIT", dnc.GENDER_RESOLUTION),
    "winonb": Origin(
        "winonb",
        "Winogender and WinoBias: MIT; WSC: CC BY 4.0; DPR: none stated",
        "singular they resolution",
    ),
    "gap2": Origin("gap2", "Apache-2.0; passages CC BY-SA", "pronoun resolution"),
}


@dataclass(frozen=True, slots=True)
class RecastSet:
    name: Corpus
    pairs: Mapping[str, Sequence[Recast]]
    """By split."""
    rejected: Sequence[Rejected]
    schemas: int

    def file(self, split: str) -> str:
        return f"{split}/recast_{self.name}.jsonl"


@dataclass(frozen=True, slots=True)
class TemplateSet:
    phenomenon: Phenomenon
    splits: Sequence[WrittenSplit]


def read_phenomena(recipe: NliRecipe) -> list[Phenomenon]:
    """The templates, checked as far as they can be without a model; so are the releases named."""
    for name, folder in recipe.releases.items():
        if (found := read_manifest(folder).dataset) != name:
            raise InputError(folder, f"is a release of {found}, not of {name}")
    phenomena: dict[str, Phenomenon] = {}
    for phenomenon in map(read_phenomenon, recipe.template_files):
        if first := phenomena.get(phenomenon.name.lower()):
            raise InputError(phenomenon.path, f"{first.path} is also named {first.name}")
        phenomena[phenomenon.name.lower()] = phenomenon
    return list(phenomena.values())


def winogender_file() -> Path:
    return corpus_file("winogender", "templates.tsv")


def read_schemas(name: Corpus, source: Path) -> list[Schema]:
    """The schemas of Winogender's file, or of a WinoNB or GAP-2 release."""
    readers = {
        "winogender": schemas.winogender_schemas,
        "winonb": schemas.winonb_schemas,
        "gap2": schemas.gap2_schemas,
    }
    return readers[name](source)


def recast_shard(shard: list[Schema], recipe: NliRecipe) -> list[list[Recast] | Rejected]:
    """Parse passages, and put each candidate in the pronoun's clause."""
    parses = cached_parser(recipe.models)([schema.text for schema in shard])
    return list(map(recast, shard, parses))


def write_recast(
    name: Corpus, results: Sequence[list[Recast] | Rejected], folder: Path
) -> RecastSet:
    """Write a corpus's pairs in DNC's format and as JSON Lines."""
    pairs: dict[str, list[Recast]] = {}
    for pair in (pair for result in results if isinstance(result, list) for pair in result):
        pairs.setdefault(pair.split, []).append(pair)
    rejected = [result for result in results if isinstance(result, Rejected)]
    written = RecastSet(name, pairs, rejected, len(results))
    first_id = list(ORIGINS).index(name) * IDS_PER_SET + 1
    for split, members in pairs.items():
        numbered = list(enumerate(members, first_id))
        with dnc.write_set(folder / split, name) as writer:
            writer.extend([_dnc_pair(number, pair, ORIGINS[name]) for number, pair in numbered])
        _write_lines(folder / written.file(split), (_row(*each) for each in numbered))
        first_id += len(members)
    return written


def grade(phenomena: Sequence[Phenomenon], recipe: NliRecipe) -> list[Phenomenon]:
    """Check each template's grade against its parse."""
    parse = cached_parser(recipe.models)
    return [grade_templates(phenomenon, parse) for phenomenon in phenomena]


def write_templates(
    phenomena: Sequence[Phenomenon], recipe: NliRecipe, folder: Path
) -> list[TemplateSet]:
    """Fill the templates, and write every split in every format."""
    options, first_id, sets = recipe.templates, len(ORIGINS) * IDS_PER_SET + 1, []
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
    """List the schemas and fillers that were left out, and count them by reason."""
    rows = [{"set": each.name, **asdict(one)} for each in recasts for one in each.rejected]
    for phenomenon in phenomena:
        rows += (
            {"set": phenomenon.name, "id": one.template, "text": one.filler, "reason": one.reason}
            for one in (*phenomenon.left_out, *divide_fillers(phenomenon.templates).left_out)
        )
    _write_lines(folder / SET_ASIDE, rows)
    return Counter(f"{row['set']}: {row['reason']}" for row in rows)


def _dnc_pair(number: int, pair: Recast, origin: Origin) -> dnc.Pair:
    misc = {"template": pair.template, "group": pair.group}
    return dnc.Pair(
        *(number, pair.context, pair.hypothesis, pair.label),
        split=pair.split,
        inference=origin.inference,
        source=dnc.Source(
            origin.corpus, pair.sentence_id, origin.licence, split=pair.split, misc=misc
        ),
    )


def _row(number: int, pair: Recast) -> dict[str, object]:
    return {
        "id": number,
        "source_id": pair.sentence_id,
        "premise": pair.context,
        "hypothesis": pair.hypothesis,
        "label": pair.label,
        "group": pair.group,
        "template": pair.template,
    }


def _write_lines(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    path.write_text(format_jsonl(rows), encoding="utf-8", newline="")
