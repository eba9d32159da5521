"""Documents as the prose that a person would read, with a map back to their source."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal

from augment.formats.documents.prose import Prose

Kind = Literal["lines", "text", "markdown", "html", "srt"]

KINDS_BY_SUFFIX: dict[str, Kind] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".srt": "srt",
}


def kind_of(path: Path) -> Kind:
    return KINDS_BY_SUFFIX.get(path.suffix.lower(), "lines")


def read_prose(source: str, kind: Kind) -> Prose:
    return _reader(kind)(source)


@cache
def _reader(kind: Kind) -> Callable[[str], Prose]:
    """Each kind has a module of its name, so that a parser loads only when it is needed."""
    read: Callable[[str], Prose] = import_module(f"{__name__}.{kind}").read
    return read
