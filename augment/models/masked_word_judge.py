"""The judge of doubtful grammar: roberta-base's masked-word head, with no further training.

A batch is read on one thread and without padding, so no answer depends on it or on the cores.
The network is spelt out, because importing transformers would double the time of a short run.
"""

import json
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention

from augment.blanks import Blank
from augment.models.packing import pack_linears, shared_size, split_heads, together
from augment.models.pretrained import from_hub, pinned_file
from augment.models.runtime import choose_device, choose_precision, single_threaded_workers
from augment.shards import batches

# Tokens on each side of the blank. Only a text with very long words has more.
LONGEST_SIDE = 128
FIRST_POSITION = 2
BATCH_SIZE = 32
LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "merged_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrowed_norm": "output.LayerNorm",
}


class _Encoded(NamedTuple):
    ids: list[int]
    mask: int
    words: list[int]
    rivals: list[int]


class MaskedWordJudge:
    def __init__(self, name: str, *, device: str = "auto", precision: str = "auto") -> None:
        self._device = choose_device(device)
        self._dtype = getattr(torch, choose_precision(precision, device))
        from_hub(name, lambda: self._load(name))

    def _load(self, name: str) -> None:
        config = json.loads(Path(pinned_file(name, "config.json")).read_bytes())
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._widths = config["hidden_size"], config["intermediate_size"]
        self._tokenizer = Tokenizer.from_file(pinned_file(name, "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # "<mask>" in a text is a plain word
        path = pinned_file(name, "model.safetensors")
        # The vocabulary's weights stay in their file, from which only the rows in use are read.
        self._stored = {key: part for key, part in load_file(path).items() if ".layer." not in key}
        self._layers = [self._layer(path, depth) for depth in range(config["num_hidden_layers"])]

    def _layer(self, path: str, depth: int) -> nn.ModuleDict:
        layer = nn.ModuleDict()
        # Pages of the file count as memory until it is closed, so it is opened for each layer.
        with safe_open(path, "pt") as file:
            for part, key in LAYER_PARTS.items():
                stored = f"roberta.encoder.layer.{depth}.{key}"
                weights = {
                    kind: file.get_tensor(f"{stored}.{kind}").to(
                        self._device, self._dtype, copy=True
                    )
                    for kind in ("weight", "bias")
                }
                rows, *columns = weights["weight"].shape
                layer[part] = (
                    nn.Linear(columns[0], rows, device="meta")
                    if columns
                    else nn.LayerNorm(rows, self._epsilon)
                )
                layer[part].load_state_dict(weights, assign=True)
        pack_linears(layer)
        return layer

    def weigh(self, blanks: Sequence[Blank]) -> list[float]:
        """For each blank, the log-odds of its words against its rivals."""
        encoded = [self._encode(blank) for blank in blanks]
        asked = [each for each in encoded if each.words and each.rivals]
        with single_threaded_workers(self._device) as pool:
            size = BATCH_SIZE
            if self._device == "cpu":
                size = shared_size(len(asked), size, self._widths, self._dtype, pool)
            odds = chain.from_iterable(pool.map(self._weigh_batch, batches(asked, size)))
            return [next(odds) if each.words and each.rivals else 0.0 for each in encoded]

    def _encode(self, blank: Blank) -> _Encoded:
        before = self._ids(blank.before.rstrip())[-LONGEST_SIDE:]
        after = self._ids(blank.after)[:LONGEST_SIDE]
        start, mask, end = map(self._tokenizer.token_to_id, ("<s>", "<mask>", "</s>"))
        words, rivals = map(self._whole_words, (blank.words, blank.rivals))
        return _Encoded([start, *before, mask, *after, end], 1 + len(before), words, rivals)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _whole_words(self, words: Sequence[str]) -> list[int]:
        """One mask cannot hold a word of several tokens."""
        return [ids[0] for word in words if len(ids := self._ids(f" {word}")) == 1]

    @torch.inference_mode()
    def _weigh_batch(self, blanks: Sequence[_Encoded]) -> list[float]:
        states = [self._embed(blank.ids) for blank in blanks]
        for layer in self._layers:
            keys, values = (together(layer[part], states) for part in ("key", "value"))
            if layer is self._layers[-1]:  # only the mask's state is read from it
                states = [own[[blank.mask]] for own, blank in zip(states, blanks, strict=True)]
            gathered = list(map(self._gather, together(layer["query"], states), keys, values))
            states = together(partial(_digest, layer), gathered, states)
        return list(map(self._odds, blanks, states))

    def _embed(self, ids: list[int]) -> Tensor:
        states = self._table("word")[ids] + self._table("token_type")[0]
        states += self._table("position")[FIRST_POSITION:][: len(ids)]
        states = self._normalised(states, "roberta.embeddings.LayerNorm")
        return states.to(self._device, self._dtype)

    def _gather(self, *projected: Tensor) -> Tensor:
        queries, keys, values = (split_heads(each[None], self._heads) for each in projected)
        gathered = scaled_dot_product_attention(queries, keys, values)[0]
        return gathered.to(self._dtype).transpose(0, 1).flatten(1)

    def _odds(self, blank: _Encoded, mask: Tensor) -> float:
        state = linear(mask[0].float().cpu(), *self._pair("lm_head.dense"))
        state = self._normalised(gelu(state), "lm_head.layer_norm")
        table, biases = self._table("word"), self._stored["lm_head.bias"]
        ours, theirs = (
            (table[rows] @ state + biases[rows]).logsumexp(0)
            for rows in (blank.words, blank.rivals)
        )
        return round(float(ours - theirs), 2)

    def _table(self, kind: str) -> Tensor:
        return self._stored[f"roberta.embeddings.{kind}_embeddings.weight"]

    def _pair(self, part: str) -> tuple[Tensor, Tensor]:
        return self._stored[f"{part}.weight"], self._stored[f"{part}.bias"]

    def _normalised(self, states: Tensor, part: str) -> Tensor:
        return layer_norm(states, states.shape[-1:], *self._pair(part), self._epsilon)


def _digest(layer: nn.ModuleDict, gathered: Tensor, states: Tensor) -> Tensor:
    states = layer["merged_norm"](layer["merge"](gathered) + states)
    output: Tensor = layer["narrowed_norm"](layer["narrow"](gelu(layer["widen"](states))) + states)
    return output
