"""All that models and reviewers decide about a row. The rest of a build follows from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from augment.blanks import Blank, Judge
from augment.edits import Edit
from augment.formats.gap import GapRow
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.models.protocols import Query
from augment.parse import Parse, Word
from augment.pronouns import PronounSet
from augment.results import Rewrite
from augment.rewrite.titles import in_title
from augment.rewriter import pronoun_query, rewrite_chain

DECISIONS = "provenance/decisions.jsonl"
CONFIDENCE_DIGITS = 4
MISQUOTE = "the target is part of a title, which the rewrite misquotes"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"
    SETTLED = "settled"
    UNSETTLED = "unsettled"
    """The best reading of a row on which its readers did not agree."""


READINGS = (Verdict.SETTLED, Verdict.UNSETTLED)
"""The verdicts on a reading, which takes the place of the models and does not judge them."""


@dataclass(frozen=True, slots=True)
class Tagged:
    query: Query
    """The passage, its target, and the other pronouns of the target's gender."""
    words: list[Word]


@dataclass(frozen=True, slots=True)
class Chain:
    tagged: Tagged
    chances: tuple[float, ...]
    """For each of those pronouns, that it is the target's person."""


@dataclass(frozen=True, slots=True)
class Decision:
    edits: tuple[Edit, ...]
    confidence: float
    pronouns: int
    """How many pronouns of the target's gender the source has."""
    second_person: bool
    """Whether pronouns of the target's gender were left, as someone else's."""
    verdict: Verdict | None = None
    doubt: str | None = None
    """Why the rewrite must not be in the neutral group, unless a review approves it."""


def row_query(row: GapRow) -> Query:
    """GAP's labels anchor the chain: they name the person, and who the person is not."""
    names, others = row.names(coreferent=True), row.names(coreferent=False)
    return pronoun_query(row.text, row.pronoun.span, names=names, others=others)


def doubts(
    to: PronounSet, answers: Mapping[Blank, float], chains: list[Chain]
) -> list[Blank | None]:
    """For each chain, the first question for the judge that has no answer yet, if there is one."""

    def first_doubt(chain: Chain) -> Blank | None:
        asked: list[Blank] = []

        def note(blank: Blank) -> float:
            asked.append(blank)
            return answers.get(blank, 0)

        _rewrite(chain, to, note)
        return next((blank for blank in asked if blank not in answers), None)

    return list(map(first_doubt, chains))


def decide(
    to: PronounSet, chains: list[Chain], answers: Mapping[Blank, float] | None = None
) -> list[Decision]:
    """`answers` are the judge's, to the `doubts`. Without them the rules decide alone."""
    decisions = []
    for chain in chains:
        query = chain.tagged.query
        done = _rewrite(chain, to, answers.__getitem__ if answers else None)
        confidence, pronouns = round(done.confidence, CONFIDENCE_DIGITS), 1 + len(query.candidates)
        doubt = MISQUOTE if in_title(query.text, query.mentions[0]) else None
        decisions.append(
            Decision(done.edits, confidence, pronouns, done.second_person, doubt=doubt)
        )
    return decisions


def _rewrite(chain: Chain, to: PronounSet, judge: Judge | None) -> Rewrite:
    query = chain.tagged.query
    return rewrite_chain(Parse(query.text, chain.tagged.words), query, chain.chances, to, judge)


def format_decisions(rows: Sequence[GapRow], decisions: Sequence[Decision]) -> str:
    return format_jsonl(
        {
            "source_id": row.id,
            "edits": [[e.start, e.end, e.replacement, e.reason] for e in decision.edits],
            "confidence": decision.confidence,
            "pronouns": decision.pronouns,
            "second_person": decision.second_person,
            "verdict": decision.verdict,
            # Only where there is one, so that a release of 0.1.0 is written again as it was.
            **({"doubt": decision.doubt} if decision.doubt else {}),
        }
        for row, decision in zip(rows, decisions, strict=True)
    )


def read_decisions(path: Path, rows: Sequence[GapRow]) -> list[Decision]:
    """The decision recorded for each row. The file and the rows must be the manifest's."""
    recorded = {}
    for _, fields in read_jsonl(path):
        fields["edits"] = tuple(Edit(*edit) for edit in fields["edits"])
        fields["verdict"] = fields["verdict"] and Verdict(fields["verdict"])
        source_id = fields.pop("source_id")
        recorded[source_id] = Decision(**fields)
    return [recorded[row.id] for row in rows]
