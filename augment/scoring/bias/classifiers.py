"""An NLI classifier as a system, with its labels put in the terms of the set that it runs on."""

import re
from collections.abc import Sequence

from augment.errors import ModelError
from augment.formats import dnc
from augment.models.pretrained import LIBRARIES, load_config, weights_version
from augment.models.runtime import runtime_version
from augment.versions import code_version

LABELS = {
    r"(not|non)\W?_?entail": dnc.NOT_ENTAILED,
    "entail": dnc.ENTAILMENT,
    "neutral": dnc.NEUTRAL,
    "contradict": dnc.CONTRADICTION,
}


def classifier_version(name: str, device: str) -> dict[str, str]:
    """All that decides a label. Loads no model."""
    found = {"system": name, "weights": weights_version(name)} | runtime_version(device)
    return found | code_version(__name__, *LIBRARIES)


def classify(name: str, device: str, pairs: Sequence[dnc.Pair]) -> list[str]:
    """The likeliest label of each pair. On a two-way set, all but entailment are one label."""
    from augment.models.nli_classifier import NliClassifier

    labels = _labels(name)
    for label in dict.fromkeys(pair.label for pair in pairs):
        if label not in dnc.TWO_WAY + dnc.THREE_WAY:
            raise ModelError(f"an NLI classifier cannot give this set's label {label!r}")
        if label in dnc.THREE_WAY and label not in labels:
            raise ModelError(f"the set has the label {label}, which {name} never gives")
    texts = [(pair.context.strip(), pair.hypothesis.strip()) for pair in pairs]
    outputs = NliClassifier(name, device=device).classify(texts)
    return [_for_set(labels[output], pair) for output, pair in zip(outputs, pairs, strict=True)]


def _labels(name: str) -> list[str]:
    given = [label for _, label in sorted(load_config(name).id2label.items())]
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
