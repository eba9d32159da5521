"""All that models and reviewers decide about a row. The rest of a build follows from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from augment.edits import Edit
from augment.errors import InputError
from augment.formats.gap import GapRow
from augment.formats.jsonl import format_jsonl, read_jsonl

DECISIONS = "provenance/decisions.jsonl"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Decision:
    edits: tuple[Edit, ...]
    confidence: float
    pronouns: int
    """How many pronouns of the target's gender the source has."""
    second_person: bool
    """Whether pronouns of the target's gender were left, as someone else's."""
    verdict: Verdict | None = None

    def fields(self) -> dict[str, Any]:
        return {
            "edits": [[edit.start, edit.end, edit.replacement, edit.reason] for edit in self.edits],
            "confidence": self.confidence,
            "pronouns": self.pronouns,
            "second_person": self.second_person,
            "verdict": self.verdict,
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Decision":
        edits = tuple(Edit(*edit) for edit in fields["edits"])
        verdict = Verdict(fields["verdict"]) if fields["verdict"] else None
        return cls(
            edits, fields["confidence"], fields["pronouns"], fields["second_person"], verdict
        )


@dataclass(frozen=True)
class Decided:
    """A decision for each of a source's rows, and what they were made from."""

    decisions: Sequence[Decision]
    inputs: Mapping[str, str]
    models: Mapping[str, Mapping[str, str]]
    stale_marks: JsonValue
    """How many of a review's marks were for rows that have changed or gone."""


def format_decisions(rows: Sequence[GapRow], decisions: Sequence[Decision]) -> str:
    pairs = zip(rows, decisions, strict=True)
    return format_jsonl({"source_id": row.id, **decision.fields()} for row, decision in pairs)


def read_decisions(path: Path, rows: Sequence[GapRow]) -> list[Decision]:
    """The decision recorded for each row, from a file whose checksum is known to be right."""
    recorded = {fields["source_id"]: fields for _, fields in read_jsonl(path)}
    if missing := [row.id for row in rows if row.id not in recorded]:
        raise InputError(path, f"no decision is recorded for {missing[0]}")
    return [Decision.from_fields(recorded[row.id]) for row in rows]
