"""The three steps that decide a row's rewrite, each behind its own cache.

A step takes a shard and gives one JSON text for each item. A model is loaded only by a step, and
a step runs only for items that its cache lacks.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import augment
from augment.cache import Cache
from augment.datasets.gap2.decisions import Decision
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import GapRow
from augment.models.loading import load_resolver, load_tagger, resolver_version, tagger_version
from augment.models.protocols import Query
from augment.parse import Parse
from augment.progress import track
from augment.rewriter import pronoun_query, rewrite_chain
from augment.versions import digest

CONFIDENCE_DIGITS = 4
CODE = {
    "tagger": ("models/*_tagger.py",),
    "resolver": ("models/linker*.py", "models/*cluster*.py"),
    "grammar": ("edits.py", "parse.py", "rewriter.py", "rewrite/*.py", "datasets/gap2/annotate.py"),
}

Step = Callable[[list[Any], Gap2Recipe], list[str]]
RunStep = Callable[[Step, list[Any], Gap2Recipe], Iterable[str]]
"""Runs a step over any number of items, in shards or on workers, and yields results in order."""


def tag(texts: list[str], recipe: Gap2Recipe) -> list[str]:
    """Tag and parse passages."""
    return [json.dumps(parse.words) for parse in load_tagger(recipe.models).parse(texts)]


def link(queries: list[Query], recipe: Gap2Recipe) -> list[str]:
    """Find how likely each pronoun is to belong to the target's person."""
    return [json.dumps(answer) for answer in load_resolver(recipe.models).link(queries)]


def rewrite(items: list[tuple[Query, str, str]], recipe: Gap2Recipe) -> list[str]:
    """Choose the new pronouns' forms and inflect their verbs."""
    results, to = [], recipe.to
    for query, words, links in items:
        done = rewrite_chain(Parse(query.text, json.loads(words)), query, json.loads(links), to)
        confidence = round(done.confidence, CONFIDENCE_DIGITS)
        decision = Decision(
            tuple(done.edits), confidence, 1 + len(query.candidates), done.second_person
        )
        results.append(json.dumps(decision.fields()))
    return results


def model_versions(recipe: Gap2Recipe) -> dict[str, dict[str, str]]:
    versions = {
        "tagger": tagger_version(recipe.models),
        "grammar": {"lemminflect": version("lemminflect")},
    }
    if recipe.scope == "chain":
        versions["resolver"] = resolver_version(recipe.models)
    return {role: each | _code_version(role) for role, each in versions.items()}


def annotate(rows: Sequence[GapRow], recipe: Gap2Recipe, run: RunStep) -> list[Decision]:
    versions = model_versions(recipe)

    def tracked(step: Step, description: str) -> Callable[[list[Any]], Iterable[str]]:
        return lambda items: track(run(step, items, recipe), description, len(items))

    def find_links(queries: list[Query]) -> list[str]:
        if recipe.scope == "gender":
            return [json.dumps([1.0] * len(query.candidates)) for query in queries]
        asked = [query for query in queries if query.candidates]
        cache = Cache("links", versions["resolver"], str)
        answers = iter(cache.through(asked, tracked(link, "Linking pronouns"), _query_key))
        return [next(answers) if query.candidates else "[]" for query in queries]

    def compute(new: list[GapRow]) -> Iterable[str]:
        texts, queries = [row.text for row in new], [row_query(row) for row in new]
        parses = Cache("parses", versions["tagger"], str).through(texts, tracked(tag, "Parsing"))
        items = list(zip(queries, parses, find_links(queries), strict=True))
        return tracked(rewrite, "Rewriting")(items)

    cache = Cache("rewrites", {**versions, "to": asdict(recipe.to)}, str)
    results = cache.through(rows, compute, _row_key)
    return [Decision.from_fields(json.loads(result)) for result in results]


def row_query(row: GapRow) -> Query:
    """GAP's labels anchor the chain: they name the person, and who the person is not."""
    names, others = row.names(coreferent=True), row.names(coreferent=False)
    return pronoun_query(row.text, row.pronoun.span, names=names, others=others)


def _row_key(row: GapRow) -> object:
    mentions = [(mention.text, mention.offset) for mention in row.mentions.values()]
    return row.text, mentions, row.a_coref, row.b_coref


def _query_key(query: Query) -> object:
    groups = query.mentions, query.candidates, query.others
    return query.text, [[(span.start, span.end) for span in spans] for spans in groups]


def _code_version(role: str) -> dict[str, str]:
    """A checksum of our own code, so that a changed rule or threshold leaves nothing stale."""
    package = Path(augment.__file__).parent
    paths = sorted(path for pattern in CODE[role] for path in package.glob(pattern))
    return {"code": digest([path.read_text(encoding="utf-8") for path in paths])[:16]}
