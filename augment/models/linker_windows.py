"""Cuts a query into the windows of tokens that the linker reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from augment.edits import Span
from augment.models.protocols import Query

# All in tokens. Text far from every mention and candidate tells little, and costs as much.
LEAD_IN = 48
LEAD_OUT = 12
LONGEST_WINDOW = 320
BLOCK = 128
BLOCK_CONTEXT = 128
REMINDER = 24


class Role(IntEnum):
    NONE = 0
    PERSON = 1
    OTHER = 2


@dataclass(frozen=True, slots=True)
class Window:
    ids: list[int]
    roles: list[int]
    candidates: dict[int, int]
    """From a candidate's index in the query to its position here."""


class Windows:
    """A query in tokens. `ids` and `offsets` include the tokenizer's opening and closing marks."""

    def __init__(
        self, query: Query, ids: Sequence[int], offsets: Sequence[tuple[int, int]]
    ) -> None:
        self._ids = ids
        self._ends = [end for _, end in offsets[1:-1]]
        self._roles = dict.fromkeys(self._positions(query.others), Role.OTHER)
        self._mentions = sorted(self._positions(query.mentions))
        self._roles |= dict.fromkeys(self._mentions, Role.PERSON)
        self._candidates = [self._tokens(span)[0] for span in query.candidates]
        self._linked: dict[int, int] = {}

    def __iter__(self) -> Iterator[Window]:
        """One window if it can hold everything; else blocks, outward from the first mention."""
        if not self._candidates:
            return
        marked = [*self._roles, *self._candidates]
        whole = self._clip(min(marked) - LEAD_IN, max(marked) + 1 + LEAD_OUT)
        if len(whole) <= LONGEST_WINDOW:
            yield self._window(whole, self._mentions, range(len(self._candidates)))
            return
        first = self._mentions[0] // BLOCK
        blocks = {position // BLOCK for position in self._candidates}
        for block in sorted(blocks, key=lambda block: (block < first, abs(block - first))):
            yield self._block(block, block - 1 if block >= first else block + 1)

    def remember(self, candidate: int) -> None:
        """Let a pronoun that is surely the person's stand for them where no name is near."""
        position = self._candidates[candidate]
        self._linked[position // BLOCK] = position

    def _block(self, block: int, neighbour: int) -> Window:
        start, end = block * BLOCK, (block + 1) * BLOCK
        indices = range(bisect_left(self._candidates, start), bisect_left(self._candidates, end))
        stretch = self._clip(start - BLOCK_CONTEXT, self._candidates[indices[-1]] + 1 + REMINDER)
        anchors = self._mentions_in(stretch)
        if anchors:
            return self._window(stretch, anchors, indices)
        # The nearest mention is out of sight, so its sentence is quoted beside the stretch.
        index = max(0, bisect_left(self._mentions, stretch.start) - 1)
        nearest = self._mentions[index]
        reminder = self._clip(nearest - REMINDER, nearest + REMINDER)
        linked = [self._linked[neighbour]] if neighbour in self._linked else []
        anchors = self._mentions_in(reminder) + linked
        return self._window(sorted({*reminder, *stretch}), anchors, indices)

    def _window(self, tokens: Sequence[int], anchors: list[int], indices: Iterable[int]) -> Window:
        positions = [0, *tokens, len(self._ids) - 1]
        person = set(anchors)
        roles = [Role.PERSON if p in person else self._roles.get(p, Role.NONE) for p in positions]
        places = {index: bisect_left(positions, self._candidates[index]) for index in indices}
        return Window([self._ids[p] for p in positions], list(map(int, roles)), places)

    def _mentions_in(self, stretch: range) -> list[int]:
        mentions = self._mentions
        return mentions[bisect_left(mentions, stretch.start) : bisect_left(mentions, stretch.stop)]

    def _clip(self, start: int, stop: int) -> range:
        return range(max(1, start), min(len(self._ids) - 1, stop))

    def _tokens(self, span: Span) -> range:
        first = bisect_right(self._ends, span.start) + 1
        return range(first, max(first, bisect_left(self._ends, span.end) + 1) + 1)

    def _positions(self, spans: Iterable[Span]) -> list[int]:
        return [position for span in spans for position in self._tokens(span)]
