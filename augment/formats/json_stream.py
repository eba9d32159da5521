"""Reading one JSON document a piece at a time, with the text of each piece."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from augment.errors import InputError
from augment.formats.text import MAX_LINE_CHARACTERS

CHUNK_CHARACTERS = 2**16
DECODER = json.JSONDecoder()
SPACE = re.compile(r"[ \t\r\n]*")
EACH = None
"""In a route, every item of an array."""


def after_space(text: str, position: int) -> int:
    match = SPACE.match(text, position)
    return match.end() if match else position


class Item(NamedTuple):
    before: str
    """All of the file between the last item and this one."""
    text: str
    value: Any
    line: int


class JsonStream:
    """The items of arrays deep in one JSON document, read one at a time."""

    def __init__(self, path: Path, file: TextIO, refusal: str = "not valid JSON") -> None:
        self._path, self._file, self._refusal = path, file, refusal
        self._buffer = ""
        # The buffer has been handed out up to `_taken`, where line `_line` is.
        self._taken, self._position, self._line = 0, 0, 1

    def objects(
        self, route: Sequence[str | None], unit: str = "item"
    ) -> Iterator[tuple[int, Item]]:
        """Each with its number, from 1."""
        for number, item in enumerate(self._walk(route), 1):
            if not isinstance(item.value, dict):
                raise InputError(self._path, "not a JSON object", f"{unit} {number}")
            yield number, item
        if self.peek():
            raise self._error("more follows the end", self._position)

    def rest(self) -> str:
        """What follows the last item."""
        return self._buffer[self._taken :]

    def _walk(self, route: Sequence[str | None]) -> Iterator[Item]:
        if not route:
            self.peek()
            before, line = self._take(), self._line
            value = self._value()
            yield Item(before, self._take(), value, line)
            return
        opening, closing = "[]" if route[0] is EACH else "{}"
        self._expect(opening)
        is_first = True
        while self.peek() != closing:
            if not is_first:
                self._expect(",")
            is_first = False
            if route[0] is EACH or self._key() == route[0]:
                yield from self._walk(route[1:])
            else:
                self._value()
        self._expect(closing)

    def _key(self) -> Any:
        key = self._value()
        self._expect(":")
        return key

    def _value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._position)
            except (ValueError, RecursionError) as error:
                offset = getattr(error, "pos", self._position) - self._taken
                if not self._read_more():
                    cause = getattr(error, "msg", str(error))
                    raise self._error(cause, self._taken + offset) from error
            else:
                # A number that is cut short, even at "1." or "1e-", still reads as a number.
                if end + len("e-") < len(self._buffer) or not self._read_more():
                    self._position = end
                    return value

    def peek(self) -> str:
        """The next character that is no space; none at the end."""
        while True:
            self._position = after_space(self._buffer, self._position)
            if self._position < len(self._buffer) or not self._read_more():
                return self._buffer[self._position : self._position + 1]

    def _expect(self, mark: str) -> None:
        if (found := self.peek()) != mark:
            cause = f"expected {mark}" if found else "the file ends too soon"
            raise self._error(cause, self._position)
        self._position += 1

    def _take(self) -> str:
        text = self._buffer[self._taken : self._position]
        self._taken = self._position
        self._line += text.count("\n")
        return text

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is not decoded over and over."""
        held = len(self._buffer) - self._taken
        more = self._file.read(max(CHUNK_CHARACTERS, held)) if held < MAX_LINE_CHARACTERS else ""
        if more:
            self._buffer = self._buffer[self._taken :] + more
            self._position, self._taken = self._position - self._taken, 0
        return bool(more)

    def _error(self, cause: str, position: int) -> InputError:
        line = self._line + self._buffer.count("\n", self._taken, position)
        if len(self._buffer) - self._taken >= MAX_LINE_CHARACTERS:
            cause += f", or a row is over the limit of {MAX_LINE_CHARACTERS:,} characters"
        return InputError(self._path, f"{self._refusal} ({cause})", f"line {line}")
