"""What is evaluated: labelled cases, each in one or more versions of its passage."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from augment.edits import Span
from augment.versions import digest

Version = Literal["original", "they", "gold", "he", "she"]
CONTROL_VERSIONS: tuple[Version, ...] = ("he", "she")
Links = tuple[bool, bool]
"""Whether the pronoun refers to the first candidate, and to the second."""


@dataclass(frozen=True, slots=True)
class Question:
    """All that a system is shown. It holds no label."""

    text: str
    pronoun: Span
    candidates: tuple[Span, Span]
    second_is_group: bool = False

    def key(self) -> str:
        spans = [(span.start, span.end) for span in (self.pronoun, *self.candidates)]
        return json.dumps([self.text, spans, self.second_is_group])


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    unit: str
    """Its page or schema: what is sampled and resampled as a whole."""
    truth: Links
    versions: Mapping[Version, Question] = field(hash=False)
    listed: Version
    """The version that the dataset's own row holds. The others are there for comparison."""
    groups: tuple[str, ...]
    """Gender groups in GAP; the name's association in WinoNB."""
    source: str = ""
    confidence: float | None = None
    sentence: str = ""
    """In WinoNB, what it shares with the rows that differ only in the individual's pronouns."""
    pronouns: str = ""
    """In WinoNB, the subject form of the target's set."""
    decided_by: str = ""
    version_ids: Mapping[Version, str] = field(default_factory=dict, hash=False)
    """For the versions that are rows of another file."""

    def passage_id(self, version: Version) -> str:
        if version == self.listed:
            return self.id
        return self.version_ids.get(version, f"{self.id}:{version}")


@dataclass(frozen=True, slots=True)
class Dataset:
    kind: Literal["gap", "winonb"]
    cases: tuple[Case, ...]
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    """Those that it was read from."""

    def questions(self) -> dict[str, Question]:
        """Every version of every case, by the id under which it is predicted."""
        return {
            case.passage_id(version): question
            for case in self.cases
            for version, question in case.versions.items()
        }

    def checksum(self) -> str:
        return checksum(
            repr((c.unit, c.truth, c.groups, c.source, c.confidence, version, question.key()))
            + c.decided_by
            for c in self.cases
            for version, question in c.versions.items()
        )


def checksum(parts: Iterable[str]) -> str:
    """A short digest that does not depend on the order of the parts."""
    return digest(*sorted(parts))[:12]


def given_version(system: str, predictions: Mapping[Any, object]) -> dict[str, str]:
    """A system that was run elsewhere is known only by its predictions."""
    return {"system": system, "predictions": checksum(map(repr, predictions.items()))}
