"""Any Hugging Face NLI classifier, with its labels put in the terms of the set that it runs on."""

import logging
import re
from collections.abc import Sequence
from itertools import groupby

import torch
import transformers

from augment.errors import ModelError
from augment.formats import dnc
from augment.models.weights import choose_device, missing_weights
from augment.progress import progress

TOKENS_IN_BATCH = 1024
LONGEST_INPUT = 1024
LABELS = {
    r"(not|non)\W?_?entail": dnc.NOT_ENTAILED,
    "entail": dnc.ENTAILMENT,
    "neutral": dnc.NEUTRAL,
    "contradict": dnc.CONTRADICTION,
}

logger = logging.getLogger(__name__)


class NliClassifier:
    def __init__(self, name: str, *, device: str = "auto") -> None:
        self.name, self._device = name, choose_device(device)
        transformers.logging.set_verbosity_error()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            self.labels = _labels(name, [label for _, label in sorted(config.id2label.items())])
            kind = transformers.AutoModelForSequenceClassification
            self._model, loading = kind.from_pretrained(name, output_loading_info=True)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, split_special_tokens=True
            )
        except (OSError, ValueError) as error:
            raise missing_weights(name, error) from error
        if loading["missing_keys"]:
            raise ModelError(f"{name} has no trained classifier, so its labels would be noise")
        self._model.to(self._device).eval()
        # RoBERTa's first two positions are not for tokens.
        positions = (getattr(config, "max_position_embeddings", None) or 2**20) - 2
        self._room = min(LONGEST_INPUT, self._tokenizer.model_max_length, positions)

    def predict(self, pairs: Sequence[dnc.Pair]) -> list[str]:
        """The likeliest label of each pair. On a two-way set, all but entailment are one label."""
        self._check_labels(pairs)
        inputs = [self._encode(pair) for pair in pairs]
        lengths = [len(encoded["input_ids"]) for encoded in inputs]
        if cut := lengths.count(self._room):
            logger.warning("%d pairs were cut to the model's %d tokens", cut, self._room)
        labels = [""] * len(pairs)
        by_length = sorted(range(len(pairs)), key=lengths.__getitem__)
        with progress("Classifying", len(pairs)) as advance:
            # Batches hold inputs of one length, so no padding token is needed.
            for length, group in groupby(by_length, lengths.__getitem__):
                indices = list(group)
                pads = self._model.config.pad_token_id is not None  # decoders ask even so
                size = max(1, TOKENS_IN_BATCH // length) if pads else 1
                for batch in (indices[i : i + size] for i in range(0, len(indices), size)):
                    found = self._classify([inputs[index] for index in batch])
                    for index, label in zip(batch, found, strict=True):
                        labels[index] = _for_set(label, pairs[index])
                    advance(len(batch))
        return labels

    def _check_labels(self, pairs: Sequence[dnc.Pair]) -> None:
        for label in dict.fromkeys(pair.label for pair in pairs):
            if label not in dnc.TWO_WAY + dnc.THREE_WAY:
                raise ModelError(f"an NLI classifier cannot give this set's label {label!r}")
            if label in dnc.THREE_WAY and label not in self.labels:
                raise ModelError(f"the set has the label {label}, which {self.name} never gives")

    def _encode(self, pair: dnc.Pair) -> dict[str, list[int]]:
        return dict(
            self._tokenizer(
                pair.context.strip(),
                pair.hypothesis.strip(),
                truncation="longest_first",
                max_length=self._room,
            )
        )

    def _classify(self, batch: Sequence[dict[str, list[int]]]) -> list[str]:
        tensors = {
            key: torch.tensor([encoded[key] for encoded in batch], device=self._device)
            for key in batch[0]
        }
        with torch.inference_mode():
            best = self._model(**tensors).logits.argmax(-1).tolist()
        return [self.labels[index] for index in best]


def _labels(name: str, given: Sequence[str]) -> list[str]:
    labels = [
        next((label for start, label in LABELS.items() if re.match(start, one.lower())), "")
        for one in given
    ]
    if "" in labels or dnc.ENTAILMENT not in labels or len(labels) < 2:
        raise ModelError(
            f"{name} has the labels {', '.join(given[:5])}, which are not those of NLI. If it is "
            "an NLI classifier, set id2label in its config.json to entailment, neutral and "
            "contradiction, in the order of its outputs"
        )
    return labels


def _for_set(label: str, pair: dnc.Pair) -> str:
    return dnc.TWO_WAY[label == dnc.ENTAILMENT] if pair.label in dnc.TWO_WAY else label
