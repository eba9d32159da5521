"""From a system's clusters to its answer about each candidate."""

from collections.abc import Callable
from typing import Literal

from augment.edits import Span
from augment.formats.predictions import Prediction
from augment.scoring.bias.cases import Links, Question

Match = Literal["contain", "exact", "overlap"]

RULES: dict[Match, Callable[[Span, Span], bool]] = {
    "contain": lambda mention, name: mention.contains(name) or name.contains(mention),
    "exact": lambda mention, name: mention == name,
    "overlap": Span.overlaps,
}
EXPLANATIONS: dict[Match, str] = {
    "contain": "A mention matches a name when either span contains the other.",
    "exact": "A mention matches a name when their spans are the same.",
    "overlap": "A mention matches a name when their spans overlap.",
}


def links_of(question: Question, prediction: Prediction, match: Match) -> Links:
    if prediction.links is not None:
        return prediction.links
    mentions = [
        mention
        for cluster in prediction.clusters
        if question.pronoun in cluster
        for mention in cluster
        if mention != question.pronoun
    ]
    first, second = (any(RULES[match](m, name) for m in mentions) for name in question.candidates)
    return first, second
