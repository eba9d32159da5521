"""The record that every row is read into: its texts, and the spans on them.

A row is never rebuilt. The record says where in the row each part came from, and a rewrite
comes back as new values for those places.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from augment.edits import Edited, Span
from augment.grouping import grouped

Place = tuple[Any, ...]
"""The way to a value: a column, then any keys and indices within it."""
Updates = dict[Place, Any]
"""A text's new value is an `Edited`, so that a writer can leave the rest of it as it was spelt."""
Versions = list[Updates]
"""What to write in a row's place: the row once for each item, with those updates."""


class Mark(NamedTuple):
    """A labelled span, and the places in the row that must follow it."""

    span: Span
    start: Place | None
    end: Place | None = None
    quotes: tuple[tuple[Place, str], ...] = ()
    """Where the row repeats the span's text, and what it has there."""
    number_type: type = int


@dataclass(frozen=True, slots=True)
class Annotation:
    """A list with a value for each token, which a new word can make untrue."""

    column: str
    kind: Literal["tag", "lemma", "features"]
    values: Sequence[Any]


@dataclass(frozen=True, slots=True)
class Tokens:
    place: Place
    spans: Sequence[Span]
    annotations: Sequence[Annotation] = ()


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    place: Place | None
    """None where the row has only the tokens."""
    marks: Sequence[Mark] = ()
    tokens: Tokens | None = None

    @property
    def column(self) -> str:
        return ".".join(map(str, self.place or (self.tokens.place if self.tokens else ())))


@dataclass(frozen=True, slots=True)
class Example:
    """One row's texts, which change together or not at all."""

    where: str
    texts: Sequence[Text]
    key: tuple[str, ...]
    """Rows with the same key are chosen together."""
    ids: Mapping[Place, Any] = field(default_factory=dict)
    person: tuple[str, ...] | None = None
    """The names of the one person to change; None for everybody."""
    has_questions: bool = False
    """The first text is then a passage that other rows may repeat, and the rest ask about it."""
    is_aligned: bool = True
    """Whether each text agrees with its tokens, and with what its spans quote."""
    encoded: Mapping[str, str] = field(default_factory=dict)
    """The cells that hold a list or an object as text."""
    other_offsets: Sequence[str] = ()
    """The columns that seem to hold offsets or a copy of the words, and will not follow them."""


class RowFile(Protocol):
    def examples(self) -> Iterator[Example]: ...

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        """Copy the file, taking one item of `versions` for each of its examples."""


def by_first_step(updates: Updates) -> dict[Any, Updates]:
    steps = grouped((place[0], (place[1:], new)) for place, new in updates.items())
    return {step: dict(inner) for step, inner in steps.items()}


def updated(value: Any, updates: Updates) -> Any:
    """A copy of a row or a cell with new values, in containers of the same types."""
    if () in updates:
        new = updates[()]
        return new.text if isinstance(new, Edited) else new
    if not updates:
        return value
    is_array = hasattr(value, "dtype")
    copy = list(value) if is_array or isinstance(value, tuple) else value.copy()
    for step, inner in by_first_step(updates).items():
        copy[step] = updated(copy[step], inner)
    if is_array:
        array = value.astype(object if value.dtype.kind == "U" else value.dtype)
        for index in by_first_step(updates):
            array[index] = copy[index]
        return array
    return tuple(copy) if isinstance(value, tuple) else copy
