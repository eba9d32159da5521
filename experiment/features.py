"""What the plain encoder says of a text's pronouns and candidates. All runs share it."""

import random
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import torch
from safetensors.torch import load, save
from torch import Tensor

from augment.cache import Cache
from augment.edits import Span
from augment.errors import AugmentError
from augment.models.linker_network import load_encoder
from augment.models.linker_tokens import LEAST_ATTENTION, attend
from augment.models.packing import pack_linears
from augment.models.pretrained import load_tokenizer, weights_version
from augment.versions import code_version
from training.batching import DEVICE

WHOLE_TOKENS = 128
"""Of a longer text, only the mentions and a margin around them are read."""
MARGIN_TOKENS = 32
MOST_TOKENS = 510


class Question(NamedTuple):
    text: str
    pronouns: Sequence[Span]
    candidates: Sequence[Span]


class Features(NamedTuple):
    pronouns: Tensor
    """A vector for each."""
    candidates: Tensor
    """For each, the mean of its tokens and then its last token."""
    cues: Tensor
    """For each pronoun and candidate, what the attention of every layer says of the pair."""
    distances: Tensor
    """For each pair, the tokens from the candidate's end to the pronoun."""


class Reader:
    def __init__(self, encoder: str, layers: int) -> None:
        self._name, self._layers = encoder, layers
        self._tokenizer = load_tokenizer(encoder)
        version = code_version(__name__, "torch", "transformers", also=("experiment",))
        self.version = version | {"encoder": f"{weights_version(encoder)} {layers} {DEVICE}"}
        self._cache = Cache("features", self.version, str)

    def read(self, questions: Sequence[Question]) -> list[Features]:
        found = {}
        # In an order of its own, so that runs side by side divide the work and do not repeat it.
        for number in random.SystemRandom().sample(range(len(questions)), len(questions)):
            key = repr(questions[number])
            if (stored := self._cache.get(key)) is None:
                stored = b64encode(save(self._compute(questions[number])._asdict())).decode()
                self._cache.put(key, stored)
            tensors = load(b64decode(stored))
            found[number] = Features(**{n: t.to(DEVICE, torch.float32) for n, t in tensors.items()})
        return [found[number] for number in range(len(questions))]

    @cached_property
    def _encoder(self) -> Any:
        encoder = load_encoder(self._name, self._layers).eval().requires_grad_(False).to(DEVICE)
        pack_linears(encoder)
        return encoder

    def _compute(self, question: Question) -> Features:
        ids, pronouns, candidates = self._window(question)
        hidden, cues = self._encoder.embeddings(ids), []
        for layer in self._encoder.encoder.layer:
            hidden, attention = attend(layer, hidden, torch.ones_like(ids))
            cues.append(_attention_cues(attention[0], pronouns, candidates))
        tokens, ends = hidden[0], candidates.cumsum(dim=1).argmax(dim=1)
        features = Features(
            _mean(pronouns) @ tokens,
            torch.cat([_mean(candidates) @ tokens, tokens[ends]], dim=-1),
            torch.cat(cues, dim=-1),
            pronouns.argmax(dim=1)[:, None] - ends,
        )
        return Features(*(each.cpu().half().contiguous() for each in features))

    def _window(self, question: Question) -> tuple[Tensor, Tensor, Tensor]:
        """Token ids, and for each pronoun and each candidate a row with 1 at its tokens."""
        text, pronouns, candidates = question
        encoding = self._tokenizer(text, return_offsets_mapping=True, verbose=False)
        ids = torch.tensor(encoding["input_ids"])
        starts, ends = torch.tensor(encoding["offset_mapping"]).T
        masks = torch.stack([(starts < s.end) & (s.start < ends) for s in (*pronouns, *candidates)])
        places, marked = torch.arange(len(ids)), masks.any(dim=0).nonzero()
        is_near = (places >= marked.min() - MARGIN_TOKENS) & (
            places <= marked.max() + MARGIN_TOKENS
        )
        kept = is_near | (len(ids) <= WHOLE_TOKENS)
        kept[[0, -1]] = True
        if kept.sum() > MOST_TOKENS:
            raise AugmentError(f"the mentions are too far apart to read at once in {text[:60]!r}")
        rows = masks[:, kept].to(DEVICE, torch.float32)
        return ids[None, kept].to(DEVICE), rows[: len(pronouns)], rows[len(pronouns) :]


shared_reader = cache(Reader)


def _mean(mask: Tensor) -> Tensor:
    return mask / mask.sum(dim=1, keepdim=True)


def _attention_cues(attention: Tensor, pronouns: Tensor, candidates: Tensor) -> Tensor:
    """For each head, the logarithms of a pair's attention to each other, and of its overlap."""
    from_pronoun, from_candidate = _mean(pronouns) @ attention, _mean(candidates) @ attention
    cues = [
        from_pronoun @ candidates.T,
        pronouns @ from_candidate.mT,
        from_pronoun @ from_candidate.mT,
    ]
    return (torch.cat(cues) + LEAST_ATTENTION).log().permute(1, 2, 0)
