"""Any Hugging Face NLI classifier. It knows nothing of the set that it runs on."""

import logging
from collections.abc import Sequence

import torch

from augment.models.pretrained import batches_by_length, load_model, load_tokenizer
from augment.models.runtime import choose_device
from augment.progress import track

LONGEST_INPUT = 1024

logger = logging.getLogger(__name__)


class NliClassifier:
    def __init__(self, name: str, *, device: str = "auto") -> None:
        self._device = choose_device(device)
        self._model = load_model("AutoModelForSequenceClassification", name, needs="classifier")
        self._model.to(self._device, torch.float32)
        self._tokenizer = load_tokenizer(name)
        # RoBERTa's first two positions are not for tokens.
        positions = (getattr(self._model.config, "max_position_embeddings", None) or 2**20) - 2
        self._room = min(LONGEST_INPUT, self._tokenizer.model_max_length, positions)

    @torch.inference_mode()
    def classify(self, pairs: Sequence[tuple[str, str]]) -> list[int]:
        """The likeliest of the model's outputs, for each premise and hypothesis."""
        inputs = [self._tokenizer(*pair, truncation=True, max_length=self._room) for pair in pairs]
        lengths = [len(encoded["input_ids"]) for encoded in inputs]
        if cut := lengths.count(self._room):
            logger.warning("%d pairs were cut to the model's %d tokens", cut, self._room)
        # Without a padding token, a decoder refuses even a batch that needs no padding.
        alone = self._model.config.pad_token_id is None
        best: dict[int, int] = {}
        indices = range(len(pairs))
        batches = list(batches_by_length(indices, lengths.__getitem__, alone=alone))
        for batch in track(batches, "Classifying batches"):
            tensors = {
                key: torch.tensor([inputs[index][key] for index in batch], device=self._device)
                for key in inputs[0]
            }
            best |= zip(batch, self._model(**tensors).logits.argmax(-1).tolist(), strict=True)
        return [best[index] for index in indices]
