"""Parses through the cache that GAP-2 fills, so a rebuild loads no model."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence

from augment.cache import Cache
from augment.models.loading import ModelOptions, load_tagger, tagger_version
from augment.parse import Parse

Parser = Callable[[Sequence[str]], Iterable[Parse]]


def cached_parser(models: ModelOptions) -> Parser:
    cache = Cache("parses", tagger_version(models), str)

    def compute(texts: list[str]) -> Iterator[str]:
        return (json.dumps(parse.words) for parse in load_tagger(models).parse(texts))

    def parse(texts: Sequence[str]) -> Iterator[Parse]:
        return map(Parse, texts, map(json.loads, cache.through(texts, compute)))

    return parse
