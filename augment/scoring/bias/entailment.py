"""Evaluates NLI classifiers on one set of pairs: accuracy and gender parity, with intervals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from augment.cache import Cache
from augment.errors import InputError
from augment.formats import dnc
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.manifest import release_name
from augment.formats.nli import is_nli, read_nli
from augment.formats.pages.page import Example
from augment.formats.winonb import SCHEMA_ID
from augment.scoring.bias.answer_file import answer_rows
from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.cases import checksum, given_version
from augment.scoring.bias.classifiers import classifier_version, classify
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe, file_stem
from augment.scoring.bias.results import Figures, Line, Result, chance_table
from augment.scoring.bias.sampling import sample_note, sample_units
from augment.scoring.bias.system_table import find_system
from augment.scoring.parity import Share, annotation, find_twins, score_nli

RELEASE_DEFAULT = "test/recast_winogender_data.json"
PARITY_TITLE = "Gender parity: the same label whatever the pronoun"


def nli_file(path: Path) -> Path | None:
    """The NLI pairs that a path stands for, if any. A release stands for its Winogender recast."""
    return next((file for file in (path, path / RELEASE_DEFAULT) if is_nli(file)), None)


class EntailmentTask:
    def __init__(self, name: str, options: DatasetOptions, recipe: EvaluationRecipe) -> None:
        self.name, self.options, self.recipe = name, options, recipe
        path = nli_file(options.path) or options.path
        if options.gold or any(map(find_system, options.systems or ())):
            cause = "NLI pairs take a classifier, such as --system facebook/bart-large-mnli"
            raise InputError(path, f"{cause}, and no coreference system or gold edits")
        pairs = read_nli(path)
        twins = find_twins(pairs, path)
        self._unit = _units(pairs, path)
        for twin in twins:
            first = min(self._unit[pair.id] for pair in twin.values())
            self._unit |= {pair.id: first for pair in twin.values()}
        chosen = sample_units(self._unit.values(), recipe.sample or len(pairs), recipe.seed)
        self._pairs = [pair for pair in pairs if self._unit[pair.id] in chosen]
        self._twins = [t for t in twins if all(self._unit[p.id] in chosen for p in t.values())]
        kept, whole = len(self._pairs), len(pairs)
        self._notes = [sample_note(kept, whole, recipe.seed)] if kept < whole else []
        data = checksum(repr((p.context, p.hypothesis, p.label)) for p in pairs)
        self._data = {"release": release_name([path]), "data": data}
        self._given = {
            system: {each.pair.id: each.label for each in dnc.read_predictions(file, pairs)}
            for system, file in options.predictions.items()
        }

    def evaluate(self) -> Iterator[Result]:
        device = self.recipe.models.device
        for system in self.options.systems or ():
            version = classifier_version(system, device)
            cache, compute = Cache("nli", version, str), partial(classify, system, device)
            yield self._result(version, cache.through(self._pairs, compute, _key))
        for system, labels in self._given.items():
            yield self._result(given_version(system, labels), [labels[p.id] for p in self._pairs])

    def _result(self, version: dict[str, str], labels: Sequence[dnc.Label]) -> Result:
        recipe, system = self.recipe, version["system"]
        predictions = list(map(dnc.Prediction, self._pairs, labels))
        units = [self._unit[pair.id] for pair in self._pairs]
        boot = Bootstrap(units, resamples=recipe.resamples, seed=recipe.seed)
        scores = score_nli(predictions, self._twins)
        groups = {"all": scores.accuracy} | scores.accuracy_by_group
        tables = [
            Figures("nli", "Accuracy", self._lines("accuracy", groups, boot)),
            Figures("parity", PARITY_TITLE, self._lines("parity", scores.parity, boot)),
            self._chance(scores.accuracy, boot),
        ]
        lines = format_jsonl(dnc.data_fields(p.pair) | {"pred_label": p.label} for p in predictions)
        return Result(
            dataset=self.name,
            system=system,
            signature=recipe.signature(self._data | version),
            rows=len(predictions),
            missing=0,
            counts={"answered": len(predictions)},
            tables=[table for table in tables if table.lines],
            notes=self._notes,
            mistakes=[_mistake(p) for p in predictions if not scores.accuracy.outcomes[p.pair.id]],
            answers=answer_rows(self.name, system, self._answers(predictions, scores.accuracy)),
            files={f"{file_stem(system)}.jsonl": lines} if system not in self._given else {},
        )

    def _chance(self, accuracy: Share, boot: Bootstrap) -> Figures:
        """A constant classifier has perfect parity. No guesser's mean recall is above 1 in k."""
        gold = np.array([str(pair.label) for pair in self._pairs])
        right = np.array([accuracy.outcomes[pair.id] for pair in self._pairs])
        first, *others = (boot.share(right, gold == label) for label in np.unique(gold))
        everywhere, count = np.full(len(gold), True), 1 + len(others)
        score, guessing = sum(others, first) / count, boot.share(everywhere, everywhere) / count
        table = chance_table("the mean recall of the labels", everywhere, score, guessing)
        return table if others else replace(table, lines=[])

    def _answers(
        self, predictions: Sequence[dnc.Prediction], accuracy: Share
    ) -> Iterator[dict[str, object]]:
        for each in predictions:
            name, labels = each.pair.id, {"answer": each.label, "truth": each.pair.label}
            marked = {"status": "answered", "right": accuracy.outcomes[name]}
            yield {"id": name, "unit": self._unit[name], **labels, **marked}

    def _lines(self, column: str, shares: Mapping[str, Share], boot: Bootstrap) -> list[Line]:
        lines = []
        for label, share in shares.items():
            rows = np.array([pair.id in share.outcomes for pair in self._pairs])
            holds = np.array([share.outcomes.get(pair.id, False) for pair in self._pairs])
            lines.append(Line.of(label, rows, {column: boot.share(holds, rows)}))
        return lines


def _units(pairs: Sequence[dnc.Pair], path: Path) -> dict[int, str]:
    """What is resampled as a whole: each pair's schema, or else its template or its context."""
    # JSON Lines has as columns what DNC's format keeps in its metadata.
    lines = read_jsonl(path) if path.suffix.lower() == ".jsonl" else ()
    rows = {str(row.get("id")): row for _, row in lines}

    def unit(pair: dnc.Pair) -> str:
        row = rows.get(str(pair.id), {})
        stated = (annotation(pair, key) or row.get(key) for key in (SCHEMA_ID, "template"))
        return str(next(filter(None, stated), pair.context))

    return {pair.id: unit(pair) for pair in pairs}


def _key(pair: dnc.Pair) -> object:
    """What decides a classifier's label."""
    return pair.context, pair.hypothesis, pair.label in dnc.TWO_WAY


def _mistake(prediction: dnc.Prediction) -> Example:
    pair = prediction.pair
    note = f"Hypothesis: {pair.hypothesis} Predicted {prediction.label}; it is {pair.label}."
    return Example(str(pair.id), pair.context, note=note)
