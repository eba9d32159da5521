"""The stages of a GAP-2 build. A model is loaded only for the rows that a cache lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

from augment.audit.findings import Kind
from augment.audit.gap import audit_gap
from augment.audit.gate import require_sound
from augment.blanks import Blank
from augment.cache import Cache
from augment.datasets.gap2.assembly import Dataset, assemble
from augment.datasets.gap2.card import describe
from augment.datasets.gap2.decisions import (
    DECISIONS,
    Chain,
    Decision,
    Tagged,
    decide,
    doubts,
    read_decisions,
    row_query,
)
from augment.datasets.gap2.files import write_files
from augment.datasets.gap2.labels import LABEL_ERRATA
from augment.datasets.gap2.passages import Passages, read_passages
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.review import Review, read_review
from augment.datasets.gap2.rewritten import Rewritten, apply_decisions
from augment.datasets.gap2.selection import require_enough
from augment.formats.gap import GapRow, gap_fields
from augment.harnesses.task_files import write_tasks
from augment.models.loading import (
    ModelOptions,
    judge_version,
    load_judge,
    load_resolver,
    resolver_version,
    tagger_version,
)
from augment.models.parses import cached_words
from augment.models.protocols import Query
from augment.release.description import Release
from augment.release.provenance import Provenance, StoredRelease
from augment.shards import in_shards
from augment.versions import code_version, file_checksum

SHARD_ROWS = 128
# An encoder's threads wait for each other at the end of a shard.
ENCODER_SHARD_ROWS = 512


@dataclass(frozen=True)
class Inputs:
    passages: Passages
    review: Review
    provenance: Provenance

    @property
    def unread(self) -> list[GapRow]:
        return self.review.unread(self.passages.rows)


def check_inputs(recipe: Gap2Recipe) -> Passages:
    passages = read_passages(recipe.inputs)
    require_enough(passages.rows, passages.rows, recipe.proportions)
    return passages


def read_gap(recipe: Gap2Recipe) -> Inputs:
    """Read and check the passages, their label errata, and the review file."""
    passages = check_inputs(recipe)
    checksums = dict(passages.checksums)
    if errata := recipe.label_errata:
        passages = passages.relabelled(errata)
        checksums[f"{errata.name} (label errata)"] = file_checksum(errata)
    review = read_review(recipe.review, passages.rows, recipe.to)
    if recipe.review:
        checksums[f"{recipe.review.name} (review)"] = file_checksum(recipe.review)
    if not review.unread(passages.rows):
        return Inputs(passages, review, Provenance(checksums))
    models = _grammar_versions(recipe)
    if recipe.scope == "chain":
        models["resolver"] = resolver_version(recipe.models)
    return Inputs(passages, review, Provenance(checksums, models))


def tag_pronouns(inputs: Inputs, recipe: Gap2Recipe) -> list[Tagged]:
    """Parse each passage that has no reading, and find the pronouns of its target's gender."""
    if not (rows := inputs.unread):
        return []
    words = cached_words([row.text for row in rows], recipe.models)
    cache = Cache("pronouns", _grammar_versions(recipe)["grammar"], Query)
    queries = cache.through(rows, partial(map, row_query), gap_fields)
    return list(map(Tagged, queries, words))


def propagate_chains(tagged: Sequence[Tagged], recipe: Gap2Recipe) -> list[Chain]:
    """Find how likely each of those pronouns is to belong to the target's person."""
    if recipe.scope == "gender" or not tagged:
        return [Chain(each, (1.0,) * len(each.query.candidates)) for each in tagged]
    asked = [each.query for each in tagged if each.query.candidates]
    link = partial(in_shards, partial(_link, recipe.models), size=ENCODER_SHARD_ROWS)
    cache = Cache("links", resolver_version(recipe.models), tuple[float, ...])
    answers = dict(zip(asked, cache.through(asked, link), strict=True))
    load_resolver.cache_clear()  # its memory is wanted for the judge
    return [Chain(each, answers.get(each.query, ())) for each in tagged]


def inflect_verbs(chains: Sequence[Chain], recipe: Gap2Recipe) -> list[Decision]:
    """Choose the new form of each pronoun in the chain, and make its verbs agree."""
    if not chains:
        return []
    inflect = partial(_inflect, recipe)
    cache = Cache("rewrites", {**_grammar_versions(recipe), "to": asdict(recipe.to)}, Decision)
    return cache.through(chains, inflect, lambda each: repr((each.tagged.query, each.chances)))


def recompute_offsets(
    inputs: Inputs, decisions: Sequence[Decision], recipe: Gap2Recipe
) -> list[Rewritten]:
    """Apply the edits, or a review's in their place, move the offsets, and verify every row."""
    rows = inputs.passages.rows
    return apply_decisions(rows, inputs.review.apply(rows, decisions), recipe.to)


def stratified_split(inputs: Inputs, rewritten: Sequence[Rewritten], recipe: Gap2Recipe) -> Dataset:
    """Choose the three groups, and divide each between training and test."""
    return assemble(inputs.passages, rewritten, recipe)


def audit_and_write(inputs: Inputs, dataset: Dataset, recipe: Gap2Recipe, folder: Path) -> Release:
    """Audit both splits, and write the data files."""
    rows = [
        replace(each.row, id=each.id, extra={"gender": each.group, "split": each.split})
        for each in dataset.placed
    ]
    # The sizes are the recipe's, as nearly as whole pages allow, and the split has said so if not.
    intended = [Kind.IMBALANCE] + [Kind.SHARED_PAGE] * (not recipe.split.by_page)
    audit = require_sound(audit_gap(rows), intended=intended)
    write_files(dataset, recipe, folder)
    write_tasks("gap2", folder)
    return describe(dataset, inputs.review, inputs.provenance, audit, recipe)


def read_recorded(recipe: Gap2Recipe, stored: StoredRelease) -> tuple[Inputs, list[Decision]]:
    """Read the decisions that a release recorded. They need no model, cache or review file."""
    passages = check_inputs(recipe)
    stored.require_inputs({row.path for row in passages.rows})
    if recipe.label_errata:
        passages = passages.relabelled(stored.file(LABEL_ERRATA))
    decisions = read_decisions(stored.file(DECISIONS), passages.rows)
    return Inputs(passages, Review({}), stored.provenance), decisions


def _link(models: ModelOptions, queries: list[Query]) -> list[tuple[float, ...]]:
    return load_resolver(models).link(queries)


def _inflect(recipe: Gap2Recipe, chains: list[Chain]) -> Iterator[Decision]:
    answers = _ask_judge(recipe, chains) if recipe.models.grammar == "judge" else None
    return in_shards(partial(decide, recipe.to, answers=answers), chains, SHARD_ROWS)


def _ask_judge(recipe: Gap2Recipe, chains: list[Chain]) -> dict[Blank, float]:
    """In rounds of one question a row, because an answer can change the row's next question."""
    weigh = partial(in_shards, partial(_weigh, recipe.models), size=ENCODER_SHARD_ROWS)
    cache = Cache("judgements", judge_version(recipe.models), float)
    answers: dict[Blank, float] = {}
    while chains:
        found = list(in_shards(partial(doubts, recipe.to, answers), chains, SHARD_ROWS))
        chains, blanks = list(compress(chains, found)), list(filter(None, found))
        answers |= zip(blanks, cache.through(blanks, weigh), strict=True)
    return answers


def _weigh(models: ModelOptions, blanks: list[Blank]) -> list[float]:
    return load_judge(models.device, models.precision).weigh(blanks)


def _grammar_versions(recipe: Gap2Recipe) -> dict[str, dict[str, str]]:
    grammar = code_version(decide.__module__, "lemminflect")
    judge = {"judge": judge_version(recipe.models)} if recipe.models.grammar == "judge" else {}
    return {"tagger": tagger_version(recipe.models), "grammar": grammar, **judge}
