"""The one cache of parses, which all datasets share, so that a rebuild loads no tagger."""

from collections.abc import Sequence
from functools import partial

from augment.cache import Cache
from augment.models.loading import ModelOptions, load_tagger, tagger_version
from augment.parse import Word
from augment.shards import in_shards

SHARD_TEXTS = 256


def cached_words(texts: Sequence[str], models: ModelOptions) -> list[list[Word]]:
    """Each text's tagged words. They are far smaller than the `Parse` that is made from them."""
    if not texts:
        return []
    tag = partial(in_shards, partial(_tag, models), size=SHARD_TEXTS)
    return Cache("parses", tagger_version(models), list[Word]).through(texts, tag)


def _tag(models: ModelOptions, texts: list[str]) -> list[list[Word]]:
    return [list(parse.words) for parse in load_tagger(models).parse(texts)]
