"""The printed layout of the reference scorer, which scripts parse."""

from augment.scoring.coref.counts import Score
from augment.scoring.coref.files import Result
from augment.scoring.coref.words import Settings

RULE = "=" * 44
BLOCKS = (
    {"non_referring": "Non-referring markable identification scores:"},
    {
        "bridging_recognition": "Bridging anaphora recognition scores:",
        "bridging_mention": "Full bridging scores (Markable Level):",
        "bridging_entity": "Full bridging scores (Entity Level):",
    },
)


def lay_out(result: Result) -> str:
    scores, metrics = result.scores, result.settings.metrics
    if result.universal_anaphora:
        lines = [f"The scorer is evaluating {_subject(result.settings)}"]
        lines += (f"{metric}\n{_figures(scores[metric])}" for metric in metrics)
    else:
        lines = [f"{metric:<10} {_figures(scores[metric])}" for metric in metrics]
    if scores.conll is not None:
        lines.append(f"CoNLL score: {100 * scores.conll:.2f}")
    for titles in BLOCKS:
        if all(name in scores for name in titles):
            lines.append(RULE)
            lines += (f"{title}\n{_figures(scores[name])}" for name, title in titles.items())
    return "\n".join(lines)


def _figures(score: Score) -> str:
    return (
        f"Recall: {100 * score.recall:.2f}  Precision: {100 * score.precision:.2f}"
        f"  F1: {100 * score.f1:.2f}"
    )


def _subject(settings: Settings) -> str:
    layers = {
        "coreferent markables": True,
        "singletons": settings.singletons,
        "split-antecedents": settings.split_antecedents,
        "non-referring mentions": settings.non_referring,
        "bridging relations": settings.bridging,
    }
    subject = ", ".join(layer for layer, scored in layers.items() if scored)
    if settings.discourse_deixis:
        subject = "only discourse deixis"
    elif settings.only_split_antecedents:
        subject = "only split-antecedents"
    return subject + (" using minimal spans" if settings.minimal_spans else "")
