"""The judge of doubtful grammar: roberta-base's masked-word head, with no further training.

Each blank is read alone on one thread, so no answer depends on a batch or on the number of cores.
"""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from augment.blanks import Blank
from augment.models.packing import pack_linears
from augment.models.pretrained import PINNED, load_model, load_tokenizer
from augment.models.runtime import choose_device, choose_precision, single_threaded_workers

# Tokens on each side of the blank. Only a text with very long words has more.
LONGEST_SIDE = 128


class MaskedWordJudge:
    def __init__(self, name: str, *, device: str = "auto", precision: str = "auto") -> None:
        self._device = choose_device(device)
        self._tokenizer = load_tokenizer(name)
        model = load_model("RobertaForMaskedLM", name, needs="masked-word head")
        # The vocabulary's weights stay in their file, from which only the rows in use are read.
        self._embeddings, self._head = model.roberta.embeddings, model.lm_head
        self._dtype = getattr(torch, choose_precision(precision, device))
        self._encoder = model.roberta.encoder
        # Pages of the file count as memory until it is closed, so it is opened for each weight.
        path = hf_hub_download(name, "model.safetensors", revision=PINNED[name])
        for key, weight in self._encoder.named_parameters(prefix="roberta.encoder"):
            with safe_open(path, "pt") as file:
                weight.data = file.get_tensor(key).to(self._device, self._dtype, copy=True)
        pack_linears(self._encoder)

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
        return list(self._tokenizer(text, add_special_tokens=False)["input_ids"])

    def _whole_words(self, words: Sequence[str]) -> list[int]:
        """One mask cannot hold a word of several tokens."""
        return [ids[0] for word in words if len(ids := self._ids(f" {word}")) == 1]

    @torch.inference_mode()
    def _odds(
        self, before: list[int], after: list[int], words: list[int], rivals: list[int]
    ) -> float:
        if not (words and rivals):
            return 0.0
        marks, head = self._tokenizer, self._head
        ids = [marks.bos_token_id, *before, marks.mask_token_id, *after, marks.eos_token_id]
        states = self._embeddings(input_ids=torch.tensor([ids])).to(self._device, self._dtype)
        state = self._encoder(states)[0][0, 1 + len(before)].float().cpu()
        state = head.layer_norm(torch.nn.functional.gelu(head.dense(state)))
        ours, theirs = (
            (head.decoder.weight[rows] @ state + head.bias[rows]).logsumexp(0)
            for rows in (words, rivals)
        )
        return round(float(ours - theirs), 2)
