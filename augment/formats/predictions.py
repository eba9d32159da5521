"""A coreference system's predictions: clusters, answers, GAP's three columns, or Kaggle's four."""

import csv
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from augment.edits import Span
from augment.errors import InputError
from augment.formats.jsonl import json_records
from augment.formats.prompts import ORDERS, Choice, Failure, Order
from augment.formats.table import BOOLEANS, SEPARATORS, Record, has_columns, read_table
from augment.formats.text import numbered_lines, read_text
from augment.grouping import grouped

COLUMNS = ("ID", "A-coref", "B-coref")
KAGGLE_COLUMNS = ("ID", "A", "B", "NEITHER")
FIELDS = (*COLUMNS, *KAGGLE_COLUMNS[1:], "text", "document", "clusters", "answers")
JSON_START = re.compile(r"\s*(?:\{|\[[ \t]*[{\r\n])")


@dataclass(frozen=True, slots=True)
class Answer:
    """What a prompted model said to one wording of a question, in one order."""

    wording: str
    order: Order
    choice: Choice | Failure
    reply: str = ""
    """As an endpoint wrote it; from a local model, the likeliest letter."""

    @property
    def links(self) -> tuple[bool, bool]:
        return self.choice == "a", self.choice == "b"

    @property
    def failure(self) -> Failure | None:
        match self.choice:
            case "a" | "b" | "neither":
                return None
            case failure:
                return failure


_ANSWERS = TypeAdapter(list[Answer])


@dataclass(frozen=True, slots=True)
class Prediction:
    """Chains of mentions, a direct answer about each of the two candidates, or several answers."""

    clusters: tuple[tuple[Span, ...], ...] = ()
    links: tuple[bool, bool] | None = None
    answers: tuple[Answer, ...] = ()
    """Of a prompted model: each wording in both orders, in the same sequence for every passage."""
    tied: bool = False
    """Its largest probabilities are equal, so it gives no answer."""

    def fields(self) -> dict[str, Any]:
        if self.answers:
            return {"answers": [asdict(answer) for answer in self.answers]}
        if self.tied:
            return dict.fromkeys(KAGGLE_COLUMNS[1:], 1 / 3)
        if self.links is not None:
            return {"a_coref": self.links[0], "b_coref": self.links[1]}
        return {"clusters": [[[m.start, m.end] for m in cluster] for cluster in self.clusters]}


def read_predictions(path: Path, texts: Mapping[str, str]) -> tuple[dict[str, Prediction], int]:
    """The predictions for these passages, by id, and the number that are for none of them.

    A prediction is matched by its id, or else by its text or tokens; never by its position.
    """
    with_text = grouped((_squeezed(text), passage) for passage, text in texts.items())
    found: dict[str, Prediction] = {}
    places: dict[str, str] = {}
    unknown = []
    is_json = JSON_START.match(read_text(path))
    for record in _json_records(path) if is_json else _table_records(path, texts):
        name, stated = record["ID"], _stated_text(record)
        if name and places.setdefault(name, record.where) != record.where:
            raise record.error(f"repeated id {name}, first seen on {places[name]}")
        if name in texts and stated is not None and stated != _squeezed(texts[name]):
            raise record.error(f"its text is not the text of {name} in this dataset")
        passages = [name] if name in texts else with_text.get(stated or "", [])
        if len(passages) > 1 and not record.has("clusters"):
            raise record.error(f"{passages[0]} and {passages[1]} share its text; it needs an id")
        found |= {passage: _prediction(record, texts[passage]) for passage in passages}
        if passages and _askings(found[passages[0]]) != _askings(next(iter(found.values()))):
            raise record.error(f"its wordings and orders are not those of {next(iter(found))}")
        unknown += [] if passages else [name or f"the text on {record.where}"]
    if not found:
        example = f"{unknown[0]} is not among ids such as {next(iter(texts))}" if unknown else ""
        raise InputError(path, f"no prediction is for this dataset: {example or 'it has none'}")
    return found, len(unknown)


def _askings(prediction: Prediction) -> list[tuple[str, Order]]:
    return [(answer.wording, answer.order) for answer in prediction.answers]


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _json_records(path: Path) -> Iterator[Record]:
    for record in json_records(path, FIELDS):
        if not any(map(record.has, ("ID", "text", "document"))):
            raise record.error("a prediction needs an id, a text or AllenNLP's document")
        if not any(map(record.has, ("clusters", "A-coref", "answers", "NEITHER"))):
            raise record.error(
                "a prediction needs clusters, or a_coref and b_coref, or A, B and NEITHER"
            )
        yield record


def _table_records(path: Path, texts: Mapping[str, str]) -> Iterator[Record]:
    if columns := next((c for c in (COLUMNS, KAGGLE_COLUMNS) if has_columns(path, c)), None):
        for record in read_table(path, columns):
            record.filled("ID")
            yield replace(record, cells={**record.extra, **record.cells})  # it may state its text
        return
    started = False
    for line, row in numbered_lines(path):
        separator = next((mark for mark in SEPARATORS if mark in row), " ")
        cells = next(csv.reader([row[:10_000]], delimiter=separator, skipinitialspace=True))
        cells = [cell.strip() for cell in cells if cell.strip()]
        # GAP's own format has no header, but a title or a header may have been put above it.
        started = started or any(cell in texts or cell.lower() in BOOLEANS for cell in cells)
        if not (started and cells):
            continue
        if len(cells) < len(COLUMNS):
            cause = "too few cells: a row is an id, and TRUE or FALSE for A and for B"
            raise InputError(path, cause, f"line {line}")
        # Like GAP's own scorer, this passes over any further columns.
        yield Record(path, line, dict(zip(COLUMNS, cells, strict=False)), {})
    if not started:
        cause = "neither JSON lines nor rows of an id and twice TRUE or FALSE"
        raise InputError(path, f"{cause}, and it has no header {','.join(KAGGLE_COLUMNS)}")


def _tokens(record: Record) -> list[str] | None:
    tokens = record.cells.get("document")
    if not isinstance(tokens, list):
        return None
    if not all(isinstance(token, str) for token in tokens):
        raise record.error("document must be a list of tokens")
    return tokens


def _stated_text(record: Record) -> str | None:
    if (tokens := _tokens(record)) is not None:
        return _squeezed("".join(tokens))
    column = "text" if record.has("text") else "document"
    return _squeezed(record[column]) if record.has(column) else None


def _prediction(record: Record, text: str) -> Prediction:
    if record.has("clusters"):
        return _clusters(record, text)
    if record.has("A-coref"):
        return Prediction(links=(record.boolean("A-coref"), record.boolean("B-coref")))
    if record.has("answers"):
        return Prediction(answers=_answers(record))
    chances = [_probability(record, column) for column in KAGGLE_COLUMNS[1:]]
    a, b, neither = (chance == max(chances) for chance in chances)
    return Prediction(links=(a, b)) if a + b + neither == 1 else Prediction(tied=True)


def _probability(record: Record, column: str) -> float:
    """Only their order matters, so they may be in percent. A comma can only be a decimal one."""
    cell = record[column]
    try:
        value = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise record.error(f"{column} must be a probability, not {cell[:40]!r}")
    return value


def _answers(record: Record) -> tuple[Answer, ...]:
    try:
        answers = _ANSWERS.validate_python(record.cells["answers"])
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, ("answers", *fault["loc"])))
        raise record.error(f"{where}: {fault['msg']}") from None
    wordings = grouped((answer.wording, answer.order) for answer in answers)
    orders = {tuple(sorted(each)) for each in wordings.values()}
    if orders not in ({ORDERS}, *({(order,)} for order in ORDERS)):
        raise record.error("answers must hold each wording once in each of the same orders")
    sequence = {wording: number for number, wording in enumerate(wordings)}
    return tuple(sorted(answers, key=lambda answer: (sequence[answer.wording], answer.order)))


def _clusters(record: Record, text: str) -> Prediction:
    clusters = record.cells["clusters"]
    if not (isinstance(clusters, list) and all(isinstance(each, list) for each in clusters)):
        raise record.error("clusters must be a list of lists of [start, end]")
    tokens = _tokens(record)
    stated = record.unstripped("text") if record.has("text") else text
    if tokens is None and stated.rstrip() != text.rstrip():
        raise record.error("its text is spaced unlike the dataset's, so its offsets would miss")
    places = None if tokens is None else _places(tokens, text)
    # fastcoref writes null for a mention that lies on a special token.
    spans = ((_span(record, m, text, places) for m in each if m is not None) for each in clusters)
    return Prediction(tuple(map(tuple, spans)))


def _places(tokens: list[str], text: str) -> list[Span]:
    """Where the tokens lie in a text that they spell, apart from its spaces."""
    offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    places, read = [], 0
    for length in (len(_squeezed(token)) for token in tokens):
        end = offsets[read + length - 1] + 1 if read + length else 0
        places.append(Span(offsets[read] if length else end, end))
        read += length
    return places


def _span(record: Record, mention: object, text: str, places: list[Span] | None) -> Span:
    if not (isinstance(mention, list) and list(map(type, mention)) == [int, int]):
        raise record.error(f"a mention must be [start, end] in whole numbers, not {mention!r:.40}")
    start, end = mention
    if places is not None:
        if not 0 <= start <= end < len(places):
            raise record.error(f"the mention {mention} is not a span of {len(places)} tokens")
        start, end = places[start].start, places[end].end
    elif not 0 <= start < end <= len(text):
        raise record.error(
            f"the mention {mention} is not a span of {len(text)} characters, with its end "
            "excluded; spans of tokens need the tokens as `document`"
        )
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip()))
