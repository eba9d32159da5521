"""Text in which every character knows where in the source it came from."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

# The bits of a character's mark.
FIXED = 1
"""No edit may touch it."""
BREAK = 2
"""A space that stands for the end of a line."""
ITALIC = 4


@dataclass(frozen=True, slots=True)
class Trace:
    """`text[i]` is how `source[starts[i]:ends[i]]` reads. What lies between those is markup."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    marks: bytes

    @classmethod
    def verbatim(cls, text: str, start: int = 0, mark: int = 0) -> "Trace":
        end = start + len(text)
        return cls(text, range(start, end), range(start + 1, end + 1), bytes([mark]) * len(text))

    @classmethod
    def standing_for(cls, text: str, start: int, end: int, mark: int = 0) -> "Trace":
        """Text that as a whole is the reading of `source[start:end]`."""
        return cls(text, [start] * len(text), [end] * len(text), bytes([mark]) * len(text))

    @classmethod
    def join(cls, parts: Iterable["Trace"]) -> "Trace":
        texts, starts, ends, marks = [], array("i"), array("i"), bytearray()
        for part in parts:
            texts.append(part.text)
            starts.extend(part.starts)
            ends.extend(part.ends)
            marks += part.marks
        return cls("".join(texts), starts, ends, bytes(marks))

    def __getitem__(self, part: slice) -> "Trace":
        return Trace(self.text[part], self.starts[part], self.ends[part], self.marks[part])

    def read_as(self, text: str, mark: int = 0) -> "Trace":
        """Other text for the same stretch of the source."""
        return Trace.standing_for(text, self.starts[0], self.ends[-1], self.marks[0] | mark)

    def marked(self, mark: int) -> "Trace":
        return Trace(self.text, self.starts, self.ends, bytes(old | mark for old in self.marks))

    def sub(
        self, pattern: re.Pattern[str], reading: Callable[["Trace", re.Match[str]], "Trace"]
    ) -> "Trace":
        """Like `re.sub`; `reading` is given the part that matched, and the match."""

        def parts() -> Iterable[Trace]:
            done = 0
            for match in pattern.finditer(self.text):
                yield self[done : match.start()]
                yield reading(self[match.start() : match.end()], match)
                done = match.end()
            yield self[done:]

        return Trace.join(parts()) if pattern.search(self.text) else self
