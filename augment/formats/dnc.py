"""The format of the Diverse Natural Language Inference Collection (DNC), and predictions in it.

A set is two JSON arrays, `recast_NAME_data.json` and `recast_NAME_metadata.json`, joined by
`pair-id`. The readers also take one object a line or a table, with `id` and `premise` for `pair-id`
and `context`, which is how a release's `.jsonl` files name them.
"""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from augment.errors import InputError, some_of
from augment.formats.jsonl import format_jsonl, json_records
from augment.formats.table import Record, has_columns, read_table
from augment.formats.text import create_text
from augment.grouping import grouped

Label = str | int | float

NOT_ENTAILED, ENTAILED = TWO_WAY = ("not-entailed", "entailed")
ENTAILMENT, NEUTRAL, CONTRADICTION = THREE_WAY = ("entailment", "neutral", "contradiction")
POSITIVE = (ENTAILED, ENTAILMENT, "acceptable", 5)
WINOGENDER_IDS = range(10_000_001, 10_000_721)
KNOWN_SETS = {
    "the published Winogender recast": range(551_638, 552_102),
    "this project's Winogender recast": WINOGENDER_IDS,
}
ALIASES = {"pair-id": "id", "context": "premise"}
KEYS = (
    "pair-id id context premise hypothesis label label-set split type-of-inference annotations "
    "pred_label corpus corpus-sent-id corpus-license creation-approach corpus-split misc".split()
)
TABLE_SUFFIXES = (".csv", ".tsv")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Metadata:
    """A pair's entry in the metadata file."""

    corpus: str
    sentence_id: str | int
    licence: str | None
    approach: str = "automatic"
    split: str | None = None
    misc: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True, slots=True)
class Pair:
    id: int
    context: str
    hypothesis: str
    label: Label
    label_set: tuple[Label, ...] | None = TWO_WAY
    split: str = "test"
    inference: str = ""
    source: Metadata | None = None
    annotations: str | None = None


@dataclass(frozen=True, slots=True)
class Prediction:
    pair: Pair
    label: Label


def read_pairs(path: Path) -> list[Pair]:
    """A data file's pairs, each with its metadata if that file lies beside it."""
    pairs = [_pair(pair_id, item) for pair_id, item in _items(path).items()]
    metadata = path.with_name(re.sub(r"_data(?=\.json$)", "_metadata", path.name))
    if metadata == path or not metadata.is_file():
        return pairs
    sources = {pair_id: _source(item) for pair_id, item in _items(metadata).items()}
    _check_ids(metadata, sources, (pair.id for pair in pairs), path.name)
    return [replace(pair, source=sources[pair.id]) for pair in pairs]


def read_predictions(path: Path, gold: Sequence[Pair] | None = None) -> list[Prediction]:
    """Data objects with a `pred_label`, sorted by id. With `gold`, the id and that label suffice.

    Without `gold`, only a Winogender recast's ids are known; a gap in others gets a warning.
    """
    items = _items(path)
    if gold is None:
        gold = [_pair(pair_id, item) for pair_id, item in items.items()]
        _check_no_gap(path, sorted(items))
    else:
        _check_ids(path, items, (pair.id for pair in gold), "the gold file")
    predictions = []
    for pair in sorted(gold, key=lambda pair: pair.id):
        item = items[pair.id]
        if item.has("hypothesis") and item["hypothesis"] != pair.hypothesis.strip():
            raise item.error("the hypothesis is not the one that this id has in the gold file")
        predictions.append(Prediction(pair, _label(item, "pred_label")))
    return predictions


def data_fields(pair: Pair) -> dict[str, Any]:
    fields = {
        "binary-label": pair.label in POSITIVE,
        "context": pair.context,
        "hypothesis": pair.hypothesis,
        "label": pair.label,
        "label-set": pair.label_set,
        "pair-id": pair.id,
        "split": pair.split,
        "type-of-inference": pair.inference,
    }
    return fields if pair.annotations is None else fields | {"annotations": pair.annotations}


def metadata_fields(pair_id: int, source: Metadata) -> dict[str, Any]:
    return {
        "corpus": source.corpus,
        "corpus-license": source.licence,
        "corpus-sent-id": source.sentence_id,
        **({} if source.split is None else {"corpus-split": source.split}),
        "creation-approach": source.approach,
        "misc": source.misc,
        "pair-id": pair_id,
    }


@contextmanager
def write_set(folder: Path, name: str) -> Iterator[Callable[[Sequence[Pair]], None]]:
    """Yield a function that adds pairs to a set's data file and metadata file."""
    with (
        _write_array(folder / f"recast_{name}_data.json") as add_data,
        _write_array(folder / f"recast_{name}_metadata.json") as add_metadata,
    ):

        def add(pairs: Sequence[Pair]) -> None:
            add_data(map(data_fields, pairs))
            add_metadata(metadata_fields(pair.id, pair.source) for pair in pairs if pair.source)

        yield add


@contextmanager
def _write_array(path: Path) -> Iterator[Callable[[Iterable[Mapping[str, Any]]], None]]:
    """A JSON array that is written as its objects come, one a line."""
    separators = chain(["\n"], repeat(",\n"))

    def add(objects: Iterable[Mapping[str, Any]]) -> None:
        if lines := format_jsonl(objects):
            file.write(next(separators) + lines[:-1].replace("\n", ",\n"))

    with create_text(path) as file:
        file.write("[")
        yield add
        file.write("\n]\n")


def _items(path: Path) -> dict[int, Record]:
    """By pair-id."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        records = read_table(path, ["pair-id" if has_columns(path, ["pair-id"]) else "id"], KEYS)
    else:
        records = list(json_records(path, KEYS))
    if not records:
        raise InputError(path, "the file holds no pairs")
    by_id = grouped((item.integer(_key(item, "pair-id")), item) for item in records)
    if repeated := sorted(pair_id for pair_id, items in by_id.items() if len(items) > 1):
        first, second, *_ = by_id[repeated[0]]
        cause = f"repeated pair-id {some_of(repeated, ', ')}; first seen at {first.where}"
        raise second.error(cause)
    return {pair_id: items[0] for pair_id, items in by_id.items()}


def _key(item: Record, key: str) -> str:
    """DNC's own key, unless the file has only a release's."""
    return ALIASES[key] if key not in item.cells and ALIASES[key] in item.cells else key


def _label(item: Record, key: str) -> Label:
    label: Label = item.typed(key, (str, int, float, bool), "one label")
    if not isinstance(label, str):
        return label
    label = label.strip().lower()
    return label == "true" if label in ("true", "false") else label


def _pair(pair_id: int, item: Record) -> Pair:
    fields, label = item.cells, _label(item, "label")
    if isinstance(fields.get("label-set", ""), str):  # absent, or a table's cell
        labels = next((known for known in (TWO_WAY, THREE_WAY) if label in known), None)
    elif fields["label-set"] is None:
        labels = None
    else:
        labels = tuple(item.typed("label-set", (list,), "a list of labels"))
    context = item.typed(_key(item, "context"), (str,), "text")
    return Pair(
        *(pair_id, context, item.typed("hypothesis", (str,), "text"), label, labels),
        split=str(fields.get("split") or "test"),
        inference=str(fields.get("type-of-inference") or ""),
        annotations=fields.get("annotations"),
    )


def _source(item: Record) -> Metadata:
    fields = item.cells
    return Metadata(
        corpus=item.typed("corpus", (str,), "text"),
        sentence_id=fields.get("corpus-sent-id", ""),
        licence=fields.get("corpus-license"),
        approach=str(fields.get("creation-approach") or ""),
        split=fields.get("corpus-split"),
        misc=fields.get("misc"),
    )


def _check_ids(path: Path, found: Iterable[int], expected: Iterable[int], other: str) -> None:
    here, there = set(found), set(expected)
    if missing := sorted(there - here):
        raise InputError(path, f"missing pair-id {some_of(missing, ', ')}, which {other} has")
    if unknown := sorted(here - there):
        raise InputError(path, f"pair-id {some_of(unknown, ', ')} is not in {other}")


def _check_no_gap(path: Path, ids: Sequence[int]) -> None:
    for name, known in KNOWN_SETS.items():
        if ids[0] in known and ids[-1] in known:
            _check_ids(path, ids, known, name)
    if missing := ids[-1] - ids[0] + 1 - len(ids):
        first = next(ids[0] + step for step, found in enumerate(ids) if found != ids[0] + step)
        logger.warning(
            "%s: %d pair-id(s) are missing between its first and its last, from %d on; "
            "give --gold to check them against the set",
            *(path, missing, first),
        )
