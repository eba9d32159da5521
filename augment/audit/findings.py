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
    OFFSET = "offset", "an offset misses its text"
    VERB_AGREEMENT = "verb_agreement", "a verb disagrees with they"
    PRONOUN_CASE = "pronoun_case", "a form of they is in the wrong case"
    LEFTOVER_PRONOUN = "leftover_pronoun", "a he or she is left for the person who has they"
    POSSESSIVE = "possessive", "a plural in -s has the possessive 's"
    RESPACED = "respaced", "spacing gives the group away"
    REPEATED_ROW = "repeated_row", "an earlier row has the same text and target"
    REPEATED_ID = "repeated_id", "an earlier row has the same id"
    IDENTICAL_PAIR = "identical_pair", "an anti-stereotyped row has a pro-stereotyped row's text"
    IMBALANCE = "imbalance", "rows that one group or label has over the others"
    SHARED_PAGE = "shared_page", "the page is also in an earlier split"
    LABEL = "label", "the label contradicts the source corpus"

    meaning: str

    def __new__(cls, name: str, meaning: str) -> "Kind":
        kind = str.__new__(cls, name)
        kind._value_, kind.meaning = name, meaning
        return kind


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
                lines.append(f"{kind}: {len(faults):,} of {self.rows:,} rows ({kind.meaning})")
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
