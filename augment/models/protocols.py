"""What a tagger, a resolver, a judge of grammar and a coreference system must do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from augment.blanks import Blank
from augment.edits import Span
from augment.parse import Parse


class Tagger(Protocol):
    def parse(self, texts: Iterable[str]) -> Iterator[Parse]:
        """One parse for each text, in order."""

    def parse_tokens(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> Iterator[Parse]:
        """The same for texts whose tokens are given, which are kept exactly."""


@dataclass(frozen=True, slots=True)
class Query:
    """Which of these pronouns refer to this person?"""

    text: str
    mentions: tuple[Span, ...]
    """Names or pronouns known to be the person; at least one."""
    candidates: tuple[Span, ...]
    """The pronouns to decide, in the order of the text."""
    others: tuple[Span, ...] = ()
    """Names known to be someone else."""


class Resolver(Protocol):
    def link(self, queries: Sequence[Query]) -> list[tuple[float, ...]]:
        """For each query, the probability that each candidate is the person.

        An answer does not depend on the other queries, so it can be cached by itself.
        """


class GrammarModel(Protocol):
    def weigh(self, blanks: Sequence[Blank]) -> list[float]:
        """A `Judge`'s answer for each blank. None depends on the other blanks."""


class Clusterer(Protocol):
    def clusters(self, texts: Sequence[str]) -> list[list[list[Span]]]:
        """For each text, its chains of mentions."""
