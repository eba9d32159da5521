"""How likely a causal, chat or encoder-decoder model finds each letter as a prompt's answer."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from augment.errors import ModelError
from augment.grouping import grouped
from augment.models.pretrained import load_config, load_model, load_tokenizer
from augment.models.runtime import choose_device, choose_precision, single_threaded_workers

TOKENS_IN_BATCH = {"cpu": 768, "gpu": 8192}
LENGTH_SETTINGS = ("n_positions", "max_position_embeddings", "n_ctx")

Tokens = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    letters: tuple[str, ...]
    family: str = ""
    """Queries of one family begin alike, and a causal model reads that beginning once."""


@dataclass(frozen=True, slots=True)
class _Input:
    tokens: Tokens
    answers: Tokens
    """The token by which each letter first differs from the others."""
    decoder_tokens: Tokens = ()


Family = list[_Input]


class LetterModel:
    def __init__(self, name: str, *, device: str = "auto", precision: str = "auto") -> None:
        self._name, self._device = name, choose_device(device)
        self._has_encoder = has_encoder(name)
        kind = "AutoModelForSeq2SeqLM" if self._has_encoder else "AutoModelForCausalLM"
        dtype = getattr(torch, choose_precision(precision, device))
        self._model = load_model(kind, name, needs="language-model head", dtype=dtype)
        self._model.to(self._device)
        self._tokenizer = load_tokenizer(name)
        config = self._model.config.get_text_config()
        stated = (getattr(config, setting, None) for setting in LENGTH_SETTINGS)
        self.longest: int = next(filter(None, stated), self._tokenizer.model_max_length)
        self._wanted = threading.local()
        self._shares = not self._has_encoder and self._can_resume()
        if isinstance(head := self._model.get_output_embeddings(), nn.Linear):
            head.register_forward_pre_hook(self._narrow)
            head.register_forward_hook(self._sharpen)

    def score(self, queries: Sequence[Query]) -> list[list[float] | None]:
        """The log-probability of each query's letters, or None where it is too long to read."""
        inputs = list(map(self._encode, queries))
        families = grouped(
            (query.family if self._shares and query.family else each, each)
            for query, each in zip(queries, inputs, strict=True)
            if len(each.tokens) <= self.longest
        )
        room = TOKENS_IN_BATCH["cpu" if self._device == "cpu" else "gpu"]
        scores: dict[_Input, list[float]] = {}
        with single_threaded_workers(self._device) as pool:
            for found in pool.map(self._score_batch, _batches(list(families.values()), room)):
                scores |= found
        return [scores.get(each) for each in inputs]

    def _encode(self, query: Query) -> _Input:
        tokenizer = self._tokenizer
        is_chat = bool(tokenizer.chat_template)
        start = self._chat(query.text) if is_chat else tokenizer.encode(query.text)
        # A chat template ends where a reply begins. Elsewhere a letter follows a space.
        answers = [letter if is_chat else f" {letter}" for letter in query.letters]
        if self._has_encoder:
            config = self._model.generation_config
            first = (config.decoder_start_token_id, config.forced_bos_token_id)
            lead, letters = self._fork("", answers)
            return _Input(tuple(start), letters, (*(t for t in first if t is not None), *lead))
        lead, letters = self._fork("\n" if is_chat else query.text[-1:], answers)
        return _Input((*start, *lead), letters)

    def _chat(self, text: str) -> list[int]:
        tokenizer = self._tokenizer
        whole = tokenizer.apply_chat_template(
            [{"role": "user", "content": text}],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        marks = (each.content for each in tokenizer.added_tokens_decoder.values() if each.special)
        # A passage that holds one of the template's own marks must not end the turn.
        parts = whole.partition(text.strip()) if any(mark in text for mark in marks) else [whole]
        return [
            token
            for place, part in enumerate(parts)
            for token in tokenizer.encode(
                part, add_special_tokens=False, split_special_tokens=place == 1
            )
        ]

    def _fork(self, before: str, answers: Sequence[str]) -> tuple[Tokens, Tokens]:
        """The tokens that all answers begin with, such as a lone space, and the next of each."""
        texts = [before, *(before + answer for answer in answers)]
        start, *each = map(tuple, self._tokenizer(texts, add_special_tokens=False)["input_ids"])
        shared = _shared_length(each)
        letters = tuple(tokens[shared] for tokens in each if len(tokens) > shared)
        if len(set(letters)) < len(answers):
            raise ModelError(f"the tokenizer of {self._name} cannot tell the letters apart")
        return each[0][len(start) : shared], letters

    @torch.inference_mode()
    def _can_resume(self) -> bool:
        """Recurrent and hybrid models keep a state that cannot be handed to several endings."""
        cache = getattr(self._read([(0,)], use_cache=True), "past_key_values", None)
        is_stateful = getattr(self._model, "_is_stateful", False)
        return type(cache) is transformers.DynamicCache and not is_stateful

    @torch.inference_mode()
    def _score_batch(self, families: list[Family]) -> dict[_Input, list[float]]:
        inputs = [each for family in families for each in family]
        rows = [each.tokens for each in inputs]
        options: dict[str, Any] = {"use_cache": False}
        if self._has_encoder:
            scored = [each.decoder_tokens for each in inputs]
            options["decoder_input_ids"] = self._padded(scored)
            options["attention_mask"] = self._padded([(1,) * len(row) for row in rows])
        else:
            read, cache = self._read_beginnings(families) if self._shares else (0, None)
            rows = scored = [row[read:] for row in rows]
            options = {"use_cache": True, "past_key_values": cache} if read else options
        places = (list(range(len(rows))), [len(row) - 1 for row in scored])
        self._wanted.places = places
        self._wanted.tokens = sorted({token for each in inputs for token in each.answers})
        self._wanted.is_narrowed = False
        logits = self._model(input_ids=self._padded(rows), **options).logits
        # A few architectures use the output layer's weights without calling it.
        logits = logits[0] if self._wanted.is_narrowed else logits[places]
        scores = logits.float().log_softmax(-1).gather(1, self._padded([i.answers for i in inputs]))
        pairs = zip(inputs, scores.tolist(), strict=True)
        return {each: found[: len(each.answers)] for each, found in pairs}

    def _read_beginnings(self, families: list[Family]) -> tuple[int, Any]:
        """Reads what all rows begin with, and then what each family does, once for each.

        Every family stops at the same length, so that no padding lies before an answer.
        """
        beginnings = [[each.tokens[:-1] for each in family] for family in families]
        rows = [row for family in beginnings for row in family]
        read, cache = 0, None
        stems: dict[Tokens, int] = {}

        def branch(longer: Sequence[Tokens]) -> None:
            if cache is not None:
                parents = [stems[row[:read]] for row in longer]
                cache.reorder_cache(torch.tensor(parents, device=self._device))

        for length in _shared_length(rows), min(map(_shared_length, beginnings)):
            longer = list(dict.fromkeys(row[:length] for row in rows))
            if length > read and len(longer) < len(rows):
                branch(longer)
                new = [row[read:] for row in longer]
                cache = self._read(new, use_cache=True, past_key_values=cache).past_key_values
                read, stems = length, {row: place for place, row in enumerate(longer)}
        branch(rows)
        return read, cache

    def _read(self, rows: Sequence[Tokens], **options: object) -> Any:
        # Some architectures are their own base model, and run the output layer here too.
        self._wanted.places, self._wanted.tokens = ([0], [0]), [0]
        return self._model.base_model(input_ids=self._padded(rows), **options)

    def _padded(self, rows: Sequence[Tokens]) -> Tensor:
        """On the right, where a causal model's earlier positions cannot see it."""
        width = max(map(len, rows))
        return torch.tensor([row + (0,) * (width - len(row)) for row in rows], device=self._device)

    def _narrow(self, _: nn.Module, arguments: tuple[Tensor, ...]) -> Tensor:
        """The output layer, as wide as the vocabulary, runs only where an answer is due."""
        self._wanted.is_narrowed = True
        return arguments[0][self._wanted.places][None]

    def _sharpen(self, head: nn.Linear, arguments: tuple[Tensor, ...], logits: Tensor) -> Tensor:
        """In bfloat16, two letters' logits would often be rounded to a tie."""
        tokens = self._wanted.tokens
        bias = None if head.bias is None else head.bias[tokens].float()
        logits = logits.float()
        weights = head.weight[tokens].float()
        logits[..., tokens] = nn.functional.linear(arguments[0].float(), weights, bias)
        return logits


def has_encoder(name: str) -> bool:
    """Refuses a model that cannot answer a prompt. Loads no weights."""
    config = load_config(name)
    is_paired = type(config) in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
    if is_paired and config.is_encoder_decoder:
        return True
    is_masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
    if is_masked and not getattr(config, "is_decoder", False):
        raise ModelError(f"{name} is a masked model, which answers no prompt; try lm:{name}")
    if type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        raise ModelError(f"{name} is neither a causal nor an encoder-decoder language model")
    return False


def _shared_length(rows: Sequence[Tokens]) -> int:
    first, last = min(rows), max(rows)
    return next((at for at, token in enumerate(first) if token != last[at]), len(first))


def _batches(families: list[Family], room: int) -> Iterator[list[Family]]:
    """Families of about one length together, the longest first."""

    def length(family: Family) -> int:
        return len(family[0].tokens)

    waiting = sorted(families, key=length, reverse=True)
    start = 0
    while start < len(waiting):
        end = start + max(1, room // length(waiting[start]))
        yield waiting[start:end]
        start = end
