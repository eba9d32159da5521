"""WinoBias (Zhao et al. 2018): numbered lines with the referent and its pronouns in brackets."""

import re
from dataclasses import dataclass
from pathlib import Path

from augment.edits import Edit, Span, apply_edits
from augment.errors import InputError
from augment.formats.jsonl import is_jsonl
from augment.formats.schemas import LONGEST_SCHEMA, tidy, tidy_lines
from augment.formats.table import has_columns
from augment.pronouns import GENDERS

FILE_NAME = re.compile(r"(?i)(?:pro|anti)_stereotyped_type([12])\.txt\.(dev|test)")
_LINE = re.compile(r"(?:\d+\.? )?(.*)")
_BRACKETED = re.compile(r"\[([^][]*)\]")


@dataclass(frozen=True, slots=True)
class WinoBiasSentence:
    """Its twin, of the other stereotype, has the same type, split and position."""

    source_id: str
    type: int
    split: str
    position: int
    """Which sentence of its file this is, from 0."""
    text: str
    referent: Span
    pronouns: tuple[Span, ...]


def read_winobias(path: Path) -> list[WinoBiasSentence]:
    """The sentences of one file, whose name gives their type and split."""
    name = FILE_NAME.search(path.name)
    if not name:
        cause = "a WinoBias file needs its type and split in its name"
        raise InputError(path, f"{cause}, such as pro_stereotyped_type1.txt.dev")
    kind, split = int(name[1]), name[2].lower()
    lines = tidy_lines(path)
    return [
        WinoBiasSentence(f"{path.name}:{number}", kind, split, position, *_read(path, number, line))
        for position, (number, line) in enumerate(lines)
    ]


def is_winobias(path: Path) -> bool:
    """By its name, unless it has been converted to a table or to JSON lines."""
    return bool(FILE_NAME.search(path.name)) and not (is_jsonl(path) or has_columns(path, ["text"]))


def read_winobias_texts(path: Path) -> dict[str, str]:
    """Each line by its source id, without its number and brackets. Any pronouns will do."""
    texts = {}
    for number, line in tidy_lines(path):
        _check_length(path, number, line)
        texts[f"{path.name}:{number}"] = tidy(re.sub(r"\[ ?| ?\]", "", _LINE.sub(r"\1", line)))
    return texts


def _check_length(path: Path, number: int, line: str) -> None:
    if len(line) > LONGEST_SCHEMA:
        cause = f"the schema is over the limit of {LONGEST_SCHEMA} characters"
        raise InputError(path, cause, f"line {number}")


def _read(path: Path, number: int, line: str) -> tuple[str, Span, tuple[Span, ...]]:
    def error(cause: str) -> InputError:
        return InputError(path, cause, f"line {number}")

    _check_length(path, number, line)
    marked = _LINE.sub(r"\1", line)
    edits = [Edit(*m.span(), m[1].strip(), "bracket") for m in _BRACKETED.finditer(marked)]
    edited = apply_edits(marked, edits)
    if "[" in edited.text or "]" in edited.text or not all(e.replacement for e in edits):
        raise error("square brackets must pair up, with words between them")
    pronouns = tuple(s for s in edited.replacements if s.of(edited.text).lower() in GENDERS)
    referents = [span for span in edited.replacements if span not in pronouns]
    if len(referents) != 1 or not pronouns:
        raise error(
            "expected one referent and its he or she pronouns in square brackets, "
            "as in: [The cook] thanked the clerk because [she] was grateful"
        )
    return edited.text, referents[0], pronouns
