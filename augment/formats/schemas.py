"""What the readers of the Winograd-style corpora share."""

import re
from dataclasses import dataclass
from pathlib import Path

from augment.edits import Span
from augment.errors import InputError
from augment.formats.text import Line, numbered_lines

LONGEST_SCHEMA = 2_000
"""Characters. The longest published schema has under 300."""


@dataclass(frozen=True, slots=True)
class Schema:
    """A text, a pronoun in it, two candidates as the corpus spells them, and the right one."""

    source_id: str
    text: str
    pronoun: Span
    candidates: tuple[str, str]
    answer: int
    """An index into `candidates`."""


def tidy(text: str) -> str:
    """Text on one line, with single spaces."""
    return " ".join(text.split())


def tidy_lines(path: Path) -> list[Line]:
    """Each line that holds any text, tidied, with its number."""
    if filled := [(number, tidy(line)) for number, line in numbered_lines(path) if line.strip()]:
        return filled
    raise InputError(path, "the file is empty")


def find_phrase(phrase: str, text: str) -> list[Span]:
    """Each place where a phrase stands as whole words, in any letter case."""
    if not phrase:
        return []
    found = re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE)
    return [Span(*place.span()) for place in found]
