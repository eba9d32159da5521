"""The format of the Diverse Natural Language Inference Collection (DNC), and predictions in it.

A set is two JSON arrays, `recast_NAME_data.json` and `recast_NAME_metadata.json`, joined by
`pair-id`. The readers also take one object a line or a table, with `id` and `premise` for `pair-id`
and `context`, which is how a release's `.jsonl` files name them.
"""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

from augment.errors import InputError
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.table import column_key, has_columns, read_table
from augment.formats.text import read_text

Label = str | int | float

NOT_ENTAILED, ENTAILED = TWO_WAY = ("not-entailed", "entailed")
ENTAILMENT, NEUTRAL, CONTRADICTION = THREE_WAY = ("entailment", "neutral", "contradiction")
POSITIVE = (ENTAILED, ENTAILMENT, "acceptable", 5)
WINOGENDER_IDS = range(10_000_001, 10_000_721)
KNOWN_SETS = {
    "the published Winogender recast": range(551_638, 552_102),
    "this project's Winogender recast": WINOGENDER_IDS,
}
ALIASES = {"id": "pair-id", "premise": "context"}
KEYS = {
    column_key(key): key
    for key in "pair-id context hypothesis label label-set split type-of-inference annotations "
    "pred_label corpus corpus-sent-id corpus-license creation-approach corpus-split misc".split()
}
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
    pairs = [_pair(item) for item in _items(path)]
    metadata = path.with_name(re.sub(r"_data(?=\.json$)", "_metadata", path.name))
    if metadata == path or not metadata.is_file():
        return pairs
    sources = {item.id: _source(item) for item in _items(metadata)}
    _check_ids(metadata, sources, (pair.id for pair in pairs), path.name)
    return [replace(pair, source=sources[pair.id]) for pair in pairs]


def read_predictions(path: Path, gold: Sequence[Pair] | None = None) -> list[Prediction]:
    """Data objects with a `pred_label`, sorted by id. With `gold`, the id and that label suffice.

    Without `gold`, only a Winogender recast's ids are known; a gap in others gets a warning.
    """
    items = {item.id: item for item in _items(path)}
    if gold is None:
        gold = [_pair(item) for item in items.values()]
        _check_no_gap(path, sorted(items))
    else:
        _check_ids(path, items, (pair.id for pair in gold), "the gold file")
    predictions = []
    for pair in sorted(gold, key=lambda pair: pair.id):
        item = items[pair.id]
        if str(item.fields.get("hypothesis", pair.hypothesis)).strip() != pair.hypothesis.strip():
            raise item.error("the hypothesis is not the one that this id has in the gold file")
        predictions.append(Prediction(pair, item.label("pred_label")))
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


class ArrayWriter:
    """A JSON array that is written as its objects come, one a line."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.separator = file, "\n"

    def extend(self, objects: Iterable[Mapping[str, Any]]) -> None:
        if lines := format_jsonl(objects):
            self.file.write(self.separator + lines[:-1].replace("\n", ",\n"))
            self.separator = ",\n"


@dataclass(frozen=True, slots=True)
class SetWriter:
    data: ArrayWriter
    metadata: ArrayWriter

    def extend(self, pairs: Sequence[Pair]) -> None:
        self.data.extend(map(data_fields, pairs))
        self.metadata.extend(metadata_fields(p.id, p.source) for p in pairs if p.source)


@contextmanager
def write_set(folder: Path, name: str) -> Iterator[SetWriter]:
    """Open a set's data file and metadata file, to be filled in as many steps as suits."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        _write_array(folder / f"recast_{name}_data.json") as data,
        _write_array(folder / f"recast_{name}_metadata.json") as metadata,
    ):
        yield SetWriter(data, metadata)


def write_predictions(path: Path, predictions: Iterable[Prediction]) -> None:
    with _write_array(path) as array:
        array.extend(data_fields(p.pair) | {"pred_label": p.label} for p in predictions)


@contextmanager
def _write_array(path: Path) -> Iterator[ArrayWriter]:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("[")
        yield ArrayWriter(file)
        file.write("\n]\n")


@dataclass(frozen=True, slots=True)
class _Item:
    path: Path
    where: str
    fields: dict[str, Any]

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.where)

    def value(self, key: str, kinds: tuple[type, ...], wanted: str) -> Any:
        value = self.fields.get(key)
        if value is None or (isinstance(value, str) and not value.strip()):
            raise self.error(f"{key} is missing")
        if type(value) not in kinds:
            raise self.error(f"{key} must be {wanted}, not {value!r:.40}")
        return value

    def text(self, key: str) -> str:
        return str(self.value(key, (str,), "text"))

    def label(self, key: str) -> Label:
        label: Label = self.value(key, (str, int, float, bool), "one label")
        if not isinstance(label, str):
            return label
        label = label.strip().lower()
        return label == "true" if label in ("true", "false") else label

    @property
    def id(self) -> int:
        value = str(self.value("pair-id", (int, float, str), "a whole number"))
        if not (number := re.fullmatch(r"\s*(\d{1,18})(?:\.0)?\s*", value)):
            raise self.error(f"pair-id must be a whole number, not {value:.40}")
        return int(number[1])


def _items(path: Path) -> list[_Item]:
    items = [
        _Item(path, where, dict(zip(_keys(tuple(fields)), fields.values(), strict=True)))
        for where, fields in _objects(path)
    ]
    if not items:
        raise InputError(path, "the file holds no pairs")
    counts = Counter(item.id for item in items)
    if repeated := sorted(pair_id for pair_id, count in counts.items() if count > 1):
        first, second, *_ = (item for item in items if item.id == repeated[0])
        raise second.error(f"repeated pair-id {_some(repeated)}; first seen at {first.where}")
    return items


@lru_cache(maxsize=64)
def _keys(written: tuple[str, ...]) -> list[str]:
    """DNC's own spelling of each key."""
    keys = [KEYS.get(key, key) for key in map(column_key, written)]
    return [ALIASES[key] if key in ALIASES and ALIASES[key] not in keys else key for key in keys]


def _objects(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    if path.suffix.lower() in TABLE_SUFFIXES:
        rows = read_table(path, ["pair-id" if has_columns(path, ["pair-id"]) else "id"])
        yield from ((f"line {row.line}", {**row.extra, **row.cells}) for row in rows)
        return
    text = read_text(path)
    if re.match(r"\s*\{.*\}[ \t]*[\r\n]\s*\{", text) or path.suffix.lower() == ".jsonl":
        yield from ((f"line {number}", fields) for number, fields in read_jsonl(path))
        return
    wanted = "one JSON array of objects, or one object a line"
    try:
        values = json.loads(text if text.strip() else "[]")
    except json.JSONDecodeError as error:
        raise InputError(path, f"not {wanted}: {error.msg}", f"line {error.lineno}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"not {wanted}: {error}") from error
    if not isinstance(values, list):
        raise InputError(path, f"not {wanted}")
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict):
            raise InputError(path, "not a JSON object", f"item {number}")
        yield f"item {number}", value


def _pair(item: _Item) -> Pair:
    fields, label = item.fields, item.label("label")
    if isinstance(fields.get("label-set", ""), str):  # absent, or a table's cell
        labels = next((known for known in (TWO_WAY, THREE_WAY) if label in known), None)
    elif fields["label-set"] is None:
        labels = None
    else:
        labels = tuple(item.value("label-set", (list,), "a list of labels"))
    return Pair(
        *(item.id, item.text("context"), item.text("hypothesis"), label, labels),
        split=str(fields.get("split") or "test"),
        inference=str(fields.get("type-of-inference") or ""),
        annotations=fields.get("annotations"),
    )


def _source(item: _Item) -> Metadata:
    fields = item.fields
    return Metadata(
        corpus=item.text("corpus"),
        sentence_id=fields.get("corpus-sent-id", ""),
        licence=fields.get("corpus-license"),
        approach=str(fields.get("creation-approach") or ""),
        split=fields.get("corpus-split"),
        misc=fields.get("misc"),
    )


def _check_ids(path: Path, found: Iterable[int], expected: Iterable[int], other: str) -> None:
    here, there = set(found), set(expected)
    if missing := sorted(there - here):
        raise InputError(path, f"missing pair-id {_some(missing)}, which {other} has")
    if unknown := sorted(here - there):
        raise InputError(path, f"pair-id {_some(unknown)} is not in {other}")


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


def _some(ids: Sequence[int], shown: int = 5) -> str:
    more = f" and {len(ids) - shown} more" if len(ids) > shown else ""
    return ", ".join(map(str, ids[:shown])) + more
