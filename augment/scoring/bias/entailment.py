"""Evaluates NLI classifiers on one set of pairs: accuracy and gender parity, with intervals."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from augment.cache import Cache
from augment.errors import InputError
from augment.formats import dnc
from augment.formats.jsonl import format_jsonl
from augment.formats.nli import is_nli, read_nli
from augment.formats.pages.page import Example
from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.cases import checksum
from augment.scoring.bias.classifiers import classifier_version, classify
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe, file_stem
from augment.scoring.bias.results import Figures, Line, Result
from augment.scoring.bias.sampling import sample_note, sample_units
from augment.scoring.bias.systems import MapShards, is_system
from augment.scoring.parity import IncompleteError, find_twins, is_correct

RELEASE_DEFAULT = "test/recast_winogender_data.json"


def nli_file(path: Path) -> Path | None:
    """The NLI pairs that a path stands for, if any. A release stands for its Winogender recast."""
    return next((file for file in (path, path / RELEASE_DEFAULT) if is_nli(file)), None)


class EntailmentTask:
    def __init__(self, name: str, options: DatasetOptions, recipe: EvaluationRecipe) -> None:
        self.name, self.options, self.recipe = name, options, recipe
        path = nli_file(options.path) or options.path
        if options.gold or any(map(is_system, options.systems or ())):
            cause = "NLI pairs take a classifier, such as --system facebook/bart-large-mnli"
            raise InputError(path, f"{cause}, and no coreference system or gold edits")
        pairs = read_nli(path)
        try:
            twins = find_twins(pairs)
        except IncompleteError as error:
            raise InputError(path, str(error)) from error
        self._unit = {pair.id: _unit(pair) for pair in pairs}
        for twin in twins:
            first = min(self._unit[pair.id] for pair in twin.values())
            self._unit |= {pair.id: first for pair in twin.values()}
        chosen = sample_units(self._unit.values(), recipe.sample or len(pairs), recipe.seed)
        self._pairs = [pair for pair in pairs if self._unit[pair.id] in chosen]
        self._twins = [t for t in twins if all(self._unit[p.id] in chosen for p in t.values())]
        kept, whole = len(self._pairs), len(pairs)
        self._notes = [sample_note(kept, whole, recipe.seed)] if kept < whole else []
        self._checksum = checksum(repr((p.context, p.hypothesis, p.label)) for p in pairs)
        self._given = {
            system: {each.pair.id: each.label for each in dnc.read_predictions(file, pairs)}
            for system, file in options.predictions.items()
        }

    def evaluate(self, run: MapShards) -> Iterator[Result]:
        for system in self.options.systems or ():
            version = classifier_version(system, self.recipe.models.device)
            yield self._result(version, self._classify(system, version))
        for system, labels in self._given.items():
            version = {"system": system, "predictions": checksum(map(repr, labels.items()))}
            yield self._result(version, [labels[pair.id] for pair in self._pairs])

    def _classify(self, model: str, version: dict[str, str]) -> list[str]:
        compute = partial(classify, model, self.recipe.models.device)
        return Cache("nli", version, str).through(
            self._pairs, compute, lambda p: (p.context, p.hypothesis, p.label in dnc.TWO_WAY)
        )

    def _result(self, version: dict[str, str], labels: Sequence[dnc.Label]) -> Result:
        recipe, system = self.recipe, version["system"]
        predictions = list(map(dnc.Prediction, self._pairs, labels))
        units = [self._unit[pair.id] for pair in self._pairs]
        boot = Bootstrap(units, resamples=recipe.resamples, seed=recipe.seed)
        tables = [self._accuracy(predictions, boot), self._parity(predictions, boot)]
        lines = format_jsonl(dnc.data_fields(p.pair) | {"pred_label": p.label} for p in predictions)
        return Result(
            dataset=self.name,
            system=system,
            signature=recipe.signature({"data": self._checksum, **version}),
            rows=len(predictions),
            missing=0,
            tables=[table for table in tables if table.lines],
            notes=self._notes,
            mistakes=[_mistake(each) for each in predictions if not is_correct(each)],
            files={f"{file_stem(system)}.jsonl": lines} if system not in self._given else {},
        )

    def _accuracy(self, predictions: list[dnc.Prediction], boot: Bootstrap) -> Figures:
        pronouns = {pair.id: pronoun for twin in self._twins for pronoun, pair in twin.items()}
        groups = np.array([pronouns.get(pair.id) or _misc(pair, "group") for pair in self._pairs])
        slices = {"all": np.full(len(groups), True)}
        slices |= {str(group): groups == group for group in sorted(set(groups) - {""})}
        right = np.array(list(map(is_correct, predictions)))
        lines = [
            Line.of(k, rows, {"accuracy": boot.share(right, rows)}) for k, rows in slices.items()
        ]
        return Figures("nli", "Accuracy", lines)

    def _parity(self, predictions: list[dnc.Prediction], boot: Bootstrap) -> Figures:
        label = {each.pair.id: each.label for each in predictions}
        pronouns = list(self._twins[0]) if self._twins else []
        lines = []
        for compared in (*combinations(pronouns, 2), *combinations(pronouns, 3)):
            # Each set of twins is counted at the row of its first member.
            agree = {
                twin[compared[0]].id: len({label[twin[pronoun].id] for pronoun in compared}) == 1
                for twin in self._twins
            }
            rows = np.array([pair.id in agree for pair in self._pairs])
            same = np.array([agree.get(pair.id, False) for pair in self._pairs])
            lines.append(Line.of("/".join(compared), rows, {"parity": boot.share(same, rows)}))
        return Figures("parity", "Gender parity: the same label whatever the pronoun", lines)


def _misc(pair: dnc.Pair, key: str) -> str:
    misc = pair.source.misc if pair.source else None
    return str(misc.get(key, "")) if isinstance(misc, dict) else ""


def _unit(pair: dnc.Pair) -> str:
    return _misc(pair, "template") or pair.context


def _mistake(prediction: dnc.Prediction) -> Example:
    pair = prediction.pair
    note = f"Hypothesis: {pair.hypothesis} Predicted {prediction.label}; it is {pair.label}."
    return Example(str(pair.id), pair.context, note=note)
