"""`prompt:NAME`: a Hugging Face model answers with the letter that it finds likeliest."""

import logging
from collections.abc import Sequence
from functools import lru_cache, partial

from augment.cache import Cache
from augment.formats.prompts import Prompt
from augment.models.letter_model import LetterModel, Query, has_encoder
from augment.models.pretrained import LIBRARIES, weights_version
from augment.models.runtime import runtime_version
from augment.scoring.bias.prompted import Outcome, PromptedSystem
from augment.shards import in_shards
from augment.versions import code_version, digest

SHARD_SIZE = 384
TOO_LONG = ""

logger = logging.getLogger(__name__)
_latest_model = lru_cache(maxsize=1)(LetterModel)


class LocalModel(PromptedSystem):
    libraries = LIBRARIES

    def ask(self, asked: Sequence[Sequence[Prompt]]) -> list[Outcome]:
        flat = [prompt for each in asked for prompt in each]
        queries = [
            Query(prompt.text, prompt.letters, digest(each[0].text, prompt.wording))
            for each in asked
            for prompt in each
        ]
        version = self.model_version() | code_version(LetterModel.__module__, *LIBRARIES)
        compute = partial(in_shards, self.likeliest_letters, size=SHARD_SIZE)
        letters = Cache("answers", version, str).through(queries, compute, _key)
        if unread := letters.count(TOO_LONG):
            logger.warning(
                "%s of %s prompts are longer than %s can read, and have no answer",
                *(f"{unread:,}", f"{len(letters):,}", self.argument),
            )
        return [
            (prompt.choices[prompt.letters.index(letter)] if letter else "too long", letter)
            for prompt, letter in zip(flat, letters, strict=True)
        ]

    def likeliest_letters(self, queries: Sequence[Query]) -> list[str]:
        models = self.models
        model = _latest_model(self.argument, device=models.device, precision=models.precision)
        return [
            query.letters[scores.index(max(scores))] if scores else TOO_LONG
            for query, scores in zip(queries, model.score(queries), strict=True)
        ]

    def model_version(self) -> dict[str, str]:
        has_encoder(self.argument)  # so that the wrong kind of model is refused before any runs
        runtime = runtime_version(self.models.device, self.models.precision)
        return {"weights": weights_version(self.argument)} | runtime


def _key(query: Query) -> object:
    return query.text, query.letters
