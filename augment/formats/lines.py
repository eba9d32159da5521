"""Plain text as a stream of lines, handed on as soon as they arrive."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedIOBase

from augment.errors import InputError

CHUNK_BYTES = 2**15
MOST_BYTES_A_CHARACTER = 4


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    ending: str


def read_line_batches(stream: BufferedIOBase, name: str, *, longest: int) -> Iterator[list[Line]]:
    """The whole lines of each read: many from a file, and one from someone typing."""
    too_long = f"the line is over the limit of {longest:,} characters"
    number = 0
    unfinished = b""
    while True:
        chunk = stream.read1(CHUNK_BYTES)
        lines = (unfinished + chunk).splitlines(keepends=True)
        unfinished = lines.pop() if chunk and not lines[-1].endswith(b"\n") else b""
        batch = []
        for raw in lines:
            number += 1
            try:
                line = raw.decode("utf-8-sig" if number == 1 else "utf-8")
            except UnicodeDecodeError:
                cause = "this is not UTF-8 text; save the file as UTF-8"
                raise InputError(name, cause, f"line {number}") from None
            text = line.rstrip("\r\n")
            if len(text) > longest:
                raise InputError(name, too_long, f"line {number}")
            batch.append(Line(text, line[len(text) :]))
        if batch:
            yield batch
        if len(unfinished) > longest * MOST_BYTES_A_CHARACTER:
            raise InputError(name, too_long, f"line {number + 1}")
        if not chunk:
            return
