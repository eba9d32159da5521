"""What a rewrite gives back: the new text, its edits, and how far each can be trusted."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from augment.edits import Edit, Edited, Span, apply_edits

# An edit is worth a look below the first chance, and a word that stayed from the second.
SURE_ENOUGH = 0.8
NEARLY = 0.2
# Where the person is not named, the name may be misspelt, so no result is certain.
WITHOUT_NAME = 0.9


@dataclass(frozen=True, order=True, slots=True)
class Doubt:
    """A word of the original that nearly changed."""

    start: int
    end: int
    text: str
    confidence: float
    """The chance that it should have changed."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Choice(NamedTuple):
    """A decision about the word at `offset`, and the chance that it is right."""

    offset: int
    chance: float
    left_to_another: bool = False


@dataclass(frozen=True, slots=True)
class Rewrite(Edited):
    """A rewritten `text`, its `edits`, and `move`, which finds a span of the original in it."""

    confidence: float
    """The estimated chance that the chain and the grammar are both wholly right."""
    second_person: bool
    """Whether a pronoun that could have been the person's was left to someone else."""
    confidences: Mapping[Edit, float] = field(default_factory=dict, hash=False)
    """For each edit, the chance that it is right."""
    doubtful: tuple[Doubt, ...] = ()
    person_missing: bool = False
    """Whether a person was sought, and the text never names them."""
    choices: tuple[Choice, ...] = field(default=(), repr=False)

    @property
    def worth_a_look(self) -> int:
        """How many edits are unsure, and how many words nearly changed."""
        unsure = sum(confidence < SURE_ENOUGH for confidence in self.confidences.values())
        return unsure + len(self.doubtful)

    def within(self, span: Span) -> "Rewrite":
        """The result for one line of the original, with offsets that count from its start."""
        start, ends = span.start, (span.start, span.end + 1)
        first, last = (bisect_left(self.edits, end, key=lambda edit: edit.start) for end in ends)
        part = Findings(self.person_missing)
        for edit in self.edits[first:last]:
            moved = replace(edit, start=edit.start - start, end=edit.end - start)
            part.edits[moved] = self.confidences[edit]
        first, last = (bisect_left(self.doubtful, end, key=lambda d: d.start) for end in ends)
        for doubt in self.doubtful[first:last]:
            stop = min(doubt.end, span.end)
            part.doubts[Span(doubt.start - start, stop - start)] = doubt.confidence
        first, last = (bisect_left(self.choices, end, key=lambda c: c.offset) for end in ends)
        part.choices += (c._replace(offset=c.offset - start) for c in self.choices[first:last])
        return part.applied_to(span.of(self.original))


@dataclass(slots=True)
class Findings:
    """The parts of a `Rewrite`, as they are gathered."""

    person_missing: bool
    edits: dict[Edit, float] = field(default_factory=dict)
    doubts: dict[Span, float] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)

    def applied_to(self, original: str) -> Rewrite:
        new = apply_edits(original, self.edits)
        doubts = (Doubt(s.start, s.end, s.of(original), c) for s, c in self.doubts.items())
        ceiling = WITHOUT_NAME if self.person_missing else 1.0
        return Rewrite(
            original,
            new.text,
            new.edits,
            new.replacements,
            confidence=ceiling * prod(choice.chance for choice in self.choices),
            second_person=any(choice.left_to_another for choice in self.choices),
            confidences=self.edits,
            doubtful=tuple(sorted(doubts)),
            person_missing=self.person_missing,
            choices=tuple(sorted(self.choices)),
        )
