"""Plain text as lines: streamed as they arrive, or read whole within a limit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from itertools import pairwise

from augment.errors import InputError

CHUNK_BYTES = 2**15
MOST_BYTES_A_CHARACTER = 4
BYTE_ORDER_MARK = "\ufeff"
LINE = re.compile(r"(?=(?s:.))([^\r\n]*)(\r\n?|\n|)")
SENTENCE_END = re.compile(r"[.!?…:][\"”’')\]*_]*$")
WIDEST_WRAP = 132


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    ending: str
    mark: str = ""
    """The byte-order mark before a file's first line."""


def read_line_batches(stream: BufferedIOBase, name: str, *, longest: int) -> Iterator[list[Line]]:
    """The whole lines of each read: many from a file, and one from someone typing."""
    too_long = f"the line is over the limit of {longest:,} characters"
    number = 1
    unfinished = b""
    while True:
        chunk = stream.read1(CHUNK_BYTES)
        data = unfinished + chunk
        # A carriage return at the very end may be half of a line end.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1 if chunk else len(data)
        unfinished = data[end:]
        batch = list(split_lines(_decode(data[:end], name, number), opens_file=number == 1))
        for line in batch:
            if len(line.text) > longest:
                raise InputError(name, too_long, f"line {number}")
            number += 1
        if batch:
            yield batch
        if len(unfinished) > longest * MOST_BYTES_A_CHARACTER:
            raise InputError(name, too_long, f"line {number}")
        if not chunk:
            return


def read_document(stream: BufferedIOBase, name: str, *, most_bytes: int) -> str:
    """All of the text, with its byte-order mark. Nothing is read past the limit."""
    data = stream.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(name, f"the document is over the limit of {most_bytes / 1e6:g} MB")
    return _decode(data, name, 1)


def split_lines(text: str, *, opens_file: bool = True) -> Iterator[Line]:
    for match in LINE.finditer(text):
        if opens_file and match.start() == 0 and text.startswith(BYTE_ORDER_MARK):
            yield Line(match[1][1:], match[2], BYTE_ORDER_MARK)
        else:
            yield Line(match[1], match[2])


def looks_wrapped(lines: Sequence[str]) -> bool:
    """Whether sentences start with capitals, and often run on from a full line into the next."""
    lines = [line.strip().lstrip("> ") for line in lines]
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    if not pairs or not any(map(SENTENCE_END.search, lines)):
        return False
    widths = sorted(len(line) for line, _ in pairs)
    width = widths[len(widths) * 9 // 10]
    run_on = sum(
        following[0].islower()
        and not SENTENCE_END.search(line)
        and len(line) + len(following.split()[0]) >= 0.75 * width
        for line, following in pairs
    )
    openings = [
        line
        for previous, line in pairwise(["", *lines])
        if line and (not previous or SENTENCE_END.search(previous))
    ]
    in_lower_case = sum(line[0].islower() for line in openings)
    return width <= WIDEST_WRAP and run_on >= len(pairs) / 3 and in_lower_case <= len(openings) / 5


def _decode(data: bytes, name: str, first_line: int) -> str:
    fault = data.find(b"\0")
    cause = "this has NUL bytes, so it is UTF-16 or not text at all"
    if fault < 0:
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            fault, cause = error.start, "this is not UTF-8 text"
    number = first_line + len(data[: fault + 1].splitlines()) - 1
    raise InputError(name, f"{cause}; save the file as UTF-8", f"line {number}")
