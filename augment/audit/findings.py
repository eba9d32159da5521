"""The kinds of fault, and what an audit found."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from augment.edits import Span

CONTEXT_CHARACTERS = 30
EXAMPLES = 3
IDS_SHOWN = 8


class Kind(StrEnum):
    OFFSET = "offset"
    VERB_AGREEMENT = "verb_agreement"
    PRONOUN_CASE = "pronoun_case"
    LEFTOVER_PRONOUN = "leftover_pronoun"
    POSSESSIVE = "possessive"
    RESPACED = "respaced"
    REPEATED_ROW = "repeated_row"
    REPEATED_ID = "repeated_id"
    IMBALANCE = "imbalance"
    SHARED_PAGE = "shared_page"
    LABEL = "label"


MEANINGS = {
    Kind.OFFSET: "an offset misses its text",
    Kind.VERB_AGREEMENT: "a verb disagrees with they",
    Kind.PRONOUN_CASE: "a form of they is in the wrong case",
    Kind.LEFTOVER_PRONOUN: "a he or she is left for the person who has they",
    Kind.POSSESSIVE: "a plural in -s has the possessive 's",
    Kind.RESPACED: "spacing gives the group away",
    Kind.REPEATED_ROW: "an earlier row has the same text and target",
    Kind.REPEATED_ID: "an earlier row has the same id",
    Kind.IMBALANCE: "rows that one group or label has over the others",
    Kind.SHARED_PAGE: "the page is also in an earlier split",
    Kind.LABEL: "the label contradicts the source corpus",
}


@dataclass(frozen=True, slots=True)
class Fault:
    """One row's fault. A row has at most one of each kind."""

    kind: Kind
    row: str
    example: str


@dataclass(frozen=True)
class Audit:
    rows: int
    faults: Sequence[Fault]
    traced: int | None = None
    """How many rows were found in the source corpora; None if those were not consulted."""

    def of(self, kind: Kind) -> list[Fault]:
        return [fault for fault in self.faults if fault.kind is kind]

    def counts(self) -> dict[str, int]:
        return {str(kind): len(self.of(kind)) for kind in Kind}

    def as_json(self) -> dict[str, Any]:
        details = {
            kind: [{"id": fault.row, "example": fault.example} for fault in faults]
            for kind in Kind
            if (faults := self.of(kind))
        }
        return {
            "rows": self.rows,
            "faults": self.counts(),
            "traced": self.traced,
            "details": details,
        }

    def lines(self) -> list[str]:
        lines = []
        for kind in Kind:
            if faults := self.of(kind):
                lines.append(f"{kind}: {len(faults):,} of {self.rows:,} rows ({MEANINGS[kind]})")
                lines += (f"  {fault.row}: {fault.example}" for fault in faults[:EXAMPLES])
                if more := [fault.row for fault in faults[EXAMPLES:]]:
                    rest = ", ... (--json lists all)" if len(more) > IDS_SHOWN else ""
                    lines.append(f"  also {', '.join(more[:IDS_SHOWN])}{rest}")
        kinds = len({fault.kind for fault in self.faults})
        found = f"faults of {kinds} kind{'s' * (kinds > 1)}" if kinds else "no faults"
        traced = "" if self.traced is None else f", {self.traced:,} traced to their source"
        lines.append(f"{self.rows:,} rows{traced}: {found}")
        # A file's own control characters must not reach the terminal.
        return ["".join(c if c.isprintable() else " " for c in line) for line in lines]


def excerpt(text: str, span: Span) -> str:
    """The span in square brackets, with a little of the text around it."""
    start, end = max(0, span.start - CONTEXT_CHARACTERS), span.end + CONTEXT_CHARACTERS
    middle = f"{text[start : span.start]}[{span.of(text)}]{text[span.end : end]}"
    return f"{'…' * (start > 0)}{middle}{'…' * (end < len(text))}"
