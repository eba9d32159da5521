"""Opening and reading a file, with errors that name it. A `limit` of None lets it be any size."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import SEEK_END, BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO

from augment.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE_CHARACTERS = 50_000_000
UNDECODED = re.compile("[\udc80-\udcff]")

Line = tuple[int, str]
"""A line's number, from 1, and its text."""


def refuse_pipe(path: Path) -> None:
    """For readers that go through their file more than once."""
    if path.is_fifo() or path.is_char_device():
        raise InputError(path, "this is a pipe or device; save its contents as a file")


@contextmanager
def open_bytes(path: Path, *, limit: int | None = MAX_FILE_BYTES) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            # A pipe has no size, and cannot be read again to find a faulty line.
            data = file if path.is_file() else BytesIO(file.read(limit + 1 if limit else None))
            if limit and data.seek(0, SEEK_END) > limit:
                raise InputError(path, f"the file is larger than the limit of {limit // 2**20} MB")
            data.seek(0)
            yield data
    except OSError as error:
        raise InputError(path, f"cannot read the file: {error.strerror}") from error


@contextmanager
def open_text(path: Path, *, limit: int | None = MAX_FILE_BYTES) -> Iterator[TextIO]:
    """UTF-8 text, without a byte-order mark and with its line ends as they are."""
    with open_bytes(path, limit=limit) as data:
        file = TextIOWrapper(data, "utf-8-sig", newline="")
        try:
            yield file
        except UnicodeDecodeError as error:
            file.seek(0)
            file.reconfigure(errors="surrogateescape")
            number = next((number for number, line in _lines(file) if UNDECODED.search(line)), 1)
            cause = "this is not UTF-8 text; save the file as UTF-8"
            raise InputError(path, cause, f"line {number}") from error


def read_text(path: Path, *, limit: int = MAX_FILE_BYTES) -> str:
    with open_text(path, limit=limit) as file:
        return file.read()


def numbered_lines(path: Path, *, limit: int | None = MAX_FILE_BYTES) -> Iterator[Line]:
    """One at a time. A line that is too long is refused without being read whole."""
    with open_text(path, limit=limit) as file:
        for number, line in _lines(file):
            if len(line) > MAX_LINE_CHARACTERS:
                cause = f"this line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(path, cause, f"line {number}")
            yield number, line


def create_text(path: Path) -> TextIO:
    """A new UTF-8 file, in which line ends are written as given."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", newline="")


def write_text(path: Path, text: str) -> None:
    with create_text(path) as file:
        file.write(text)


def write_like(source: Path, target: Path, pieces: Iterable[str]) -> None:
    """Reading drops a byte-order mark, but an unchanged file must come back with it."""
    with open_bytes(source, limit=None) as data:
        has_mark = data.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    with create_text(target) as file:
        file.write("\ufeff" * has_mark)
        file.writelines(pieces)


def line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def before_copy(last: str, like: str, *, blank_line: bool = False) -> str:
    """What a file's last line may lack before a copy can follow, in the line ends of `like`."""
    return (line_end(like) or "\n") * ((not line_end(last)) + (blank_line and bool(last.strip())))


def join_versions(rows: Iterable[str], like: str) -> str:
    *earlier, last = rows
    return "".join(row + before_copy(row, like) for row in earlier) + last


def all_lines(path: Path) -> Iterator[str]:
    return (line for _, line in numbered_lines(path, limit=None))


def _lines(file: TextIO) -> Iterator[Line]:
    return enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""), 1)
