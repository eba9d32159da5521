"""How likely a masked or causal language model finds a candidate in a pronoun's place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean
from typing import Any

import torch
import transformers

from augment.edits import Span
from augment.errors import ModelError
from augment.models.pretrained import batches_by_length, load_config, load_model, load_tokenizer
from augment.models.runtime import choose_device, choose_precision

LONGEST_INPUT = 500


@dataclass(frozen=True, slots=True)
class Reading:
    """A passage with a candidate in its pronoun's place."""

    text: str
    candidate: Span


@dataclass(frozen=True, slots=True)
class _Pass:
    """One input, and the (position, token) pairs whose log-probabilities make its score."""

    tokens: tuple[int, ...]
    targets: tuple[tuple[int, int], ...]


class LanguageModel:
    def __init__(self, name: str, *, device: str = "auto", precision: str = "auto") -> None:
        self._device = choose_device(device)
        self._masked = _is_masked(name)
        kind = "AutoModelForMaskedLM" if self._masked else "AutoModelForCausalLM"
        self._model = load_model(kind, name, needs="language-model head")
        self._model.to(self._device, getattr(torch, choose_precision(precision, device)))
        self._tokenizer = load_tokenizer(name)
        if not self._tokenizer.is_fast:
            raise ModelError(f"{name} needs a fast tokenizer (a tokenizer.json) to give offsets")
        positions = getattr(self._model.config, "max_position_embeddings", None) or 2**20
        self._room = min(LONGEST_INPUT, positions - 4)

    def score(self, readings: Sequence[Reading]) -> list[float]:
        """A log-probability for each reading, to compare with its rival's.

        A masked model gives the mean over the candidate's tokens, all masked at once. A causal
        one sees nothing to its right, so it gives the sum over the candidate and all that follows.
        """
        passes = [self._pass(reading) for reading in readings]
        # Readings often share an input: two names of one length, or a passage and its rewrite.
        wanted: dict[tuple[int, ...], dict[tuple[int, int], float]] = defaultdict(dict)
        for one in passes:
            wanted[one.tokens] |= dict.fromkeys(one.targets, 0.0)
        for batch in batches_by_length(wanted, len):
            self._fill({tokens: wanted[tokens] for tokens in batch})
        combine = fmean if self._masked else fsum
        return [combine([wanted[one.tokens][target] for target in one.targets]) for one in passes]

    def _pass(self, reading: Reading) -> _Pass:
        tokens, spans = self._encode(reading)
        if self._masked:
            hidden = [i for i, place in enumerate(spans) if place.overlaps(reading.candidate)]
            mask = self._tokenizer.mask_token_id
            masked = tuple(mask if i in hidden else token for i, token in enumerate(tokens))
            return _Pass(masked, tuple((i, tokens[i]) for i in hidden))
        scored = [i for i, place in enumerate(spans) if i and place.end > reading.candidate.start]
        return _Pass(tuple(tokens), tuple((i - 1, tokens[i]) for i in scored))

    def _encode(self, reading: Reading) -> tuple[list[int], list[Span]]:
        """Tokens and their places, cut around the candidate if the model cannot read them all."""
        encoded = self._tokenizer(
            reading.text, return_offsets_mapping=True, return_special_tokens_mask=True
        )
        spans = [Span(*offsets) for offsets in encoded["offset_mapping"]]
        special = encoded["special_tokens_mask"]
        words = [index for index in range(len(spans)) if not special[index]]
        before = sum(spans[index].end <= reading.candidate.start for index in words)
        first = max(0, min(before - self._room * 3 // 4, len(words) - self._room))
        kept = set(words[first : first + self._room])
        indices = [index for index in range(len(spans)) if special[index] or index in kept]
        tokens, spans = [encoded["input_ids"][i] for i in indices], [spans[i] for i in indices]
        start = self._tokenizer.bos_token_id
        if not self._masked and start is not None and tokens[:1] != [start]:
            return [start, *tokens], [Span(0, 0), *spans]
        return tokens, spans

    def _fill(self, batch: dict[tuple[int, ...], dict[tuple[int, int], float]]) -> None:
        inputs = torch.tensor(list(batch), device=self._device)
        asked = [(row, *target) for row, targets in enumerate(batch.values()) for target in targets]
        rows, positions, tokens = torch.tensor(asked, device=self._device).T
        scores = self._logits(inputs, rows, positions).float().log_softmax(-1)
        values = iter(scores.gather(1, tokens[:, None])[:, 0].tolist())
        for targets in batch.values():
            targets.update({target: next(values) for target in targets})

    @torch.inference_mode()
    def _logits(self, inputs: torch.Tensor, rows: torch.Tensor, positions: torch.Tensor) -> Any:
        """The output layer, as wide as the vocabulary, runs only at the scored positions."""
        narrowed = False

        def narrow(_: torch.nn.Module, arguments: tuple[torch.Tensor, ...]) -> torch.Tensor:
            nonlocal narrowed
            narrowed = True
            return arguments[0][rows, positions][None]

        head = self._model.get_output_embeddings()
        hook = head.register_forward_pre_hook(narrow) if isinstance(head, torch.nn.Linear) else None
        try:
            logits = self._model(input_ids=inputs, attention_mask=torch.ones_like(inputs)).logits
        finally:
            if hook:
                hook.remove()
        # A few architectures use that layer's weights without calling it.
        return logits[0] if narrowed else logits[rows, positions]


def _is_masked(name: str) -> bool:
    config = load_config(name)
    masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
    masked = masked and not getattr(config, "is_decoder", False)
    causal = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    if config.is_encoder_decoder or not (masked or causal):
        raise ModelError(f"{name} is neither a masked nor a causal language model")
    return masked
