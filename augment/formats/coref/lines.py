"""Cutting a file into documents' lines, and changing a line without disturbing the rest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from augment.errors import InputError
from augment.formats.coref.document import Source


@contextmanager
def open_lines(path: Path) -> Iterator[TextIO]:
    """A text file whose lines keep their own ends."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error


def split_documents(path: Path, starts_document: Callable[[str], object]) -> Iterator[Source]:
    """Cut before each comment line that starts a document, so that no line is lost.

    Comments above the first such line go with the first document.
    """
    lines: list[str] = []
    first_line, started = 1, False
    with open_lines(path) as file:
        for line in file:
            if "#" in line and starts_document(line):
                if started or any(above.strip()[:1] not in "#" for above in lines):
                    yield Source(path, first_line, lines)
                    first_line, lines = first_line + len(lines), []
                started = True
            lines.append(line)
    if lines:
        yield Source(path, first_line, lines)


def line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
