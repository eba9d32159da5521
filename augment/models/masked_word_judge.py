"""The judge of doubtful grammar: roberta-base's masked-word head, with no further training.

Each blank is read alone on one thread, so no answer depends on a batch or on the number of cores.
The network is spelt out, because importing transformers would double the time of a short run.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention

from augment.blanks import Blank
from augment.models.packing import pack_linears
from augment.models.pretrained import from_hub, pinned_file
from augment.models.runtime import choose_device, choose_precision, single_threaded_workers

# Tokens on each side of the blank. Only a text with very long words has more.
LONGEST_SIDE = 128
FIRST_POSITION = 2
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


class MaskedWordJudge:
    def __init__(self, name: str, *, device: str = "auto", precision: str = "auto") -> None:
        self._device = choose_device(device)
        self._dtype = getattr(torch, choose_precision(precision, device))
        from_hub(name, lambda: self._load(name))

    def _load(self, name: str) -> None:
        config = json.loads(Path(pinned_file(name, "config.json")).read_bytes())
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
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
        with single_threaded_workers(self._device) as pool:
            return list(pool.map(lambda parts: self._odds(*parts), encoded))

    def _encode(self, blank: Blank) -> tuple[list[int], list[int], list[int], list[int]]:
        before, after = self._ids(blank.before.rstrip()), self._ids(blank.after)
        words, rivals = map(self._whole_words, (blank.words, blank.rivals))
        return before[-LONGEST_SIDE:], after[:LONGEST_SIDE], words, rivals

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _whole_words(self, words: Sequence[str]) -> list[int]:
        """One mask cannot hold a word of several tokens."""
        return [ids[0] for word in words if len(ids := self._ids(f" {word}")) == 1]

    @torch.inference_mode()
    def _odds(
        self, before: list[int], after: list[int], words: list[int], rivals: list[int]
    ) -> float:
        if not (words and rivals):
            return 0.0
        start, mask, end = map(self._tokenizer.token_to_id, ("<s>", "<mask>", "</s>"))
        states = self._read([start, *before, mask, *after, end])
        state = linear(states[1 + len(before)].float().cpu(), *self._pair("lm_head.dense"))
        state = self._normalised(gelu(state), "lm_head.layer_norm")
        table, biases = self._table("word"), self._stored["lm_head.bias"]
        ours, theirs = (
            (table[rows] @ state + biases[rows]).logsumexp(0) for rows in (words, rivals)
        )
        return round(float(ours - theirs), 2)

    def _read(self, ids: list[int]) -> Tensor:
        states = self._table("word")[ids] + self._table("token_type")[0]
        states += self._table("position")[FIRST_POSITION:][: len(ids)]
        states = self._normalised(states[None], "roberta.embeddings.LayerNorm")
        states = states.to(self._device, self._dtype)
        for layer in self._layers:
            queries, keys, values = (
                layer[part](states).unflatten(-1, (self._heads, -1)).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            context = scaled_dot_product_attention(queries, keys, values).transpose(1, 2).flatten(2)
            states = layer["merged_norm"](layer["merge"](context) + states)
            states = layer["narrowed_norm"](layer["narrow"](gelu(layer["widen"](states))) + states)
        return states[0]

    def _table(self, kind: str) -> Tensor:
        return self._stored[f"roberta.embeddings.{kind}_embeddings.weight"]

    def _pair(self, part: str) -> tuple[Tensor, Tensor]:
        return self._stored[f"{part}.weight"], self._stored[f"{part}.bias"]

    def _normalised(self, states: Tensor, part: str) -> Tensor:
        return layer_norm(states, states.shape[-1:], *self._pair(part), self._epsilon)
