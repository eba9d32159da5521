"""The option words of the Universal Anaphora scorer's command line."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from augment.errors import AugmentError
from augment.scoring.coref.scorer import METRICS

UA_METRICS = ("lea", "muc", "bcub", "ceafe", "ceafm", "blanc")
SPELLINGS = {
    "remove_singleton": "remove_singletons",
    "remove_split_antecedents": "remove_split_antecedent",
    "MIN": "min",
    "min_span": "min",
    "min_spans": "min",
    "keep_non_referrings": "keep_non_referring",
    "keep_bridgings": "keep_bridging",
    "only_split_antecedents": "only_split_antecedent",
}
WORDS = (*METRICS, "all", *dict.fromkeys(SPELLINGS.values()), "evaluate_discourse_deixis")
NEED_PARSE_TREES = ("NP_only", "remove_nested")


@dataclass(frozen=True, slots=True)
class Settings:
    metrics: tuple[str, ...]
    singletons: bool
    split_antecedents: bool
    only_split_antecedents: bool
    minimal_spans: bool
    non_referring: bool
    bridging: bool
    discourse_deixis: bool


def read_words(words: Iterable[str], *, universal_anaphora: bool) -> Settings:
    chosen = {SPELLINGS.get(word, word) for word in words}
    for word in sorted(chosen):
        _check(word, universal_anaphora)
    if "evaluate_discourse_deixis" in chosen:
        chosen -= {word for word in chosen if word.startswith(("remove_", "keep_", "only_"))}
    if "only_split_antecedent" in chosen:
        chosen -= {word for word in chosen if word.startswith(("remove_", "keep_"))}
    if "all" in chosen or chosen.isdisjoint(METRICS):
        chosen.update(UA_METRICS if universal_anaphora else METRICS)
    order = (*UA_METRICS, "mentions") if universal_anaphora else METRICS
    return Settings(
        metrics=tuple(metric for metric in order if metric in chosen),
        singletons="remove_singletons" not in chosen,
        split_antecedents="remove_split_antecedent" not in chosen,
        only_split_antecedents="only_split_antecedent" in chosen,
        minimal_spans="min" in chosen,
        non_referring="keep_non_referring" in chosen,
        bridging="keep_bridging" in chosen,
        discourse_deixis="evaluate_discourse_deixis" in chosen,
    )


def _check(word: str, universal_anaphora: bool) -> None:
    if word in NEED_PARSE_TREES or (word == "min" and not universal_anaphora):
        raise AugmentError(
            f"{word} needs the parse trees of a CoNLL file, which this scorer does not use; "
            "leave the word out"
        )
    if word not in WORDS:
        close = get_close_matches(word.lower(), WORDS, n=1)
        advice = f"did you mean {close[0]}?" if close else f"use {', '.join(WORDS)}"
        raise AugmentError(f"unknown option word {word!r}: {advice}")
    if word.startswith(("keep_", "only_", "evaluate_")) and not universal_anaphora:
        raise AugmentError(f"{word} scores a layer that only Universal Anaphora files have")
