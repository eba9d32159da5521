"""A labelled query, and the file that holds them between preparing and training."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from augment.edits import Span
from augment.models.protocols import Query


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    """The row or document that it came from."""
    task: str
    query: Query
    labels: tuple[bool, ...]
    """Whether each candidate is the person."""
    epoch: int = 0


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for example in examples:
            query = example.query
            groups = (query.mentions, query.candidates, query.others)
            spans = [[(span.start, span.end) for span in group] for group in groups]
            fields = [
                example.source,
                example.task,
                query.text,
                spans,
                example.labels,
                example.epoch,
            ]
            print(json.dumps(fields), file=file)


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [
            Example(
                source,
                task,
                Query(text, *(tuple(Span(*span) for span in group) for group in spans)),
                tuple(labels),
                epoch,
            )
            for source, task, text, spans, labels, epoch in map(json.loads, lines)
        ]
