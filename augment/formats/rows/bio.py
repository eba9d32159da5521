"""A token on each line: the word, then its tags. A blank line ends a sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

from augment.edits import Edit, Span, apply_edits
from augment.errors import InputError
from augment.formats.coref.sentence import PENN_TAGS, join_words
from augment.formats.rows.record import Annotation, Example, Text, Tokens, Updates, Versions
from augment.formats.text import Line, all_lines, before_copy, numbered_lines, write_like

DOCUMENT_START = "-DOCSTART-"
LINES_TO_LOOK_AT = 1000
MAX_UNIT_LINES = 1_000_000
CHUNK_TAG = re.compile(r"O|[BIESLU](?:[-_]\S+)?")
UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
COREFERENCE = re.compile(r"#\s*(?:begin document|FORMAT=)", re.IGNORECASE)
ID_COMMENT = re.compile(r"# ?(?:newdoc )?(?:sent_)?id ?[=:] ?(\S+)")
BETWEEN_TABS = re.compile(r"(?:^|(?<=\t))[^\t\r\n]*")
BETWEEN_SPACES = re.compile(r"[^ \r\n]+")


@dataclass(frozen=True, slots=True)
class TokenLines:
    path: Path
    word_column: int
    """1 where the tokens are numbered."""
    has_documents: bool

    def examples(self) -> Iterator[Example]:
        for unit in self._units():
            names = ((number, ID_COMMENT.match(line)) for number, line in unit)
            ids = {("id", number): name[1] for number, name in names if name}
            for sentence in _sentences(unit):
                yield Example(
                    f"line {sentence[0][0]}", [self._read(sentence)], (str(unit[0][0]),), ids
                )

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        write_like(self.path, target, self._pieces(versions))

    def _read(self, sentence: list[Line]) -> Text:
        rows = [_fields(line) for _, line in sentence]
        for (number, _), row in zip(sentence, rows, strict=True):
            if len(row) < self.word_column + 2:
                raise InputError(self.path, "expected a word and its tag", f"line {number}")
        text, spans = join_words((row[self.word_column], True) for row in rows)
        tags = [
            Annotation(str(column), "tag", [row[column] for row in rows])
            for column in range(self.word_column + 1, min(map(len, rows)))
        ]
        return Text(text, None, tokens=Tokens(("word",), spans, tags))

    def _pieces(self, versions: Iterator[Versions]) -> Iterator[str]:
        for unit in self._units():
            sentences = [(sentence, next(versions)) for sentence in _sentences(unit)]
            if any(len(wanted) > 1 for _, wanted in sentences):
                yield from (line for _, line in unit)
                yield before_copy(unit[-1][1], unit[0][1], blank_line=True)
            lines = dict(unit)
            for sentence, wanted in sentences:
                self._patch(lines, sentence, wanted[-1])
            yield from lines.values()

    def _patch(self, lines: dict[int, str], sentence: list[Line], updates: Updates) -> None:
        for (column, index), new in updates.items():
            number = index if column == "id" else sentence[index][0]
            if name := ID_COMMENT.match(lines[number]):
                span = Span(*name.span(1))
            else:
                span = _spans(lines[number])[self.word_column if column == "word" else int(column)]
            lines[number] = apply_edits(lines[number], [Edit(span.start, span.end, new, "")]).text

    def _units(self) -> Iterator[list[Line]]:
        """The documents, or else the sentences, each with the blank lines after it."""
        unit: list[Line] = []
        is_filled = False
        for number, line in numbered_lines(self.path, limit=None):
            if self.has_documents:
                opens = line.startswith(DOCUMENT_START)
            else:
                opens = is_filled and bool(line.strip()) and not unit[-1][1].strip()
            if opens and is_filled:
                yield unit
                unit = []
            unit.append((number, line))
            is_filled = is_filled or bool(line.strip())
            if len(unit) > MAX_UNIT_LINES:
                cause = f"this sentence or document is over the limit of {MAX_UNIT_LINES:,} lines"
                raise InputError(self.path, cause, f"line {unit[0][0]}")
        if unit:
            yield unit


def open_token_lines(path: Path) -> TokenLines | None:
    """None unless most of the opening lines end in a tag."""
    opening = list(islice(numbered_lines(path, limit=None), LINES_TO_LOOK_AT))
    if any(COREFERENCE.match(line) for _, line in opening):
        return None
    sentences = [[_fields(line) for _, line in sentence] for sentence in _sentences(opening)]
    rows = [row for sentence in sentences for row in sentence]
    if sum(map(_ends_in_tag, rows)) <= len(rows) / 2:
        return None
    numbered = sum(row[0].isdigit() and len(row) > 2 for row in rows) > 0.9 * len(rows)
    # A lone -DOCSTART- is only a heading.
    starts = (line for line in all_lines(path) if line.startswith(DOCUMENT_START))
    return TokenLines(path, int(numbered), has_documents=len(list(islice(starts, 2))) > 1)


def _ends_in_tag(row: list[str]) -> bool:
    if len(row) > 2 and row[0].isdigit():  # Universal NER has two more columns after its tag
        return any(map(CHUNK_TAG.fullmatch, (row[2], row[-1]))) and len(row) < 10
    tag = row[-1]
    return len(row) > 1 and bool(CHUNK_TAG.fullmatch(tag) or tag in PENN_TAGS | UNIVERSAL_TAGS)


def _sentences(lines: Iterable[Line]) -> Iterator[list[Line]]:
    def is_token(line: Line) -> bool:
        return bool(line[1].strip()) and not line[1].startswith(DOCUMENT_START)

    for filled, group in groupby(lines, is_token):
        if filled and (sentence := [line for line in group if not _is_comment(line[1])]):
            yield sentence


def _is_comment(line: str) -> bool:
    """A hashtag or a number sign is a token, and has a tag."""
    return line.startswith("#") and not _ends_in_tag(_fields(line)) and "\t" not in line.strip()


def _spans(line: str) -> list[Span]:
    pattern = BETWEEN_TABS if "\t" in line.rstrip() else BETWEEN_SPACES
    return [Span(*match.span()) for match in pattern.finditer(line.rstrip())]


def _fields(line: str) -> list[str]:
    line = line.rstrip()
    return line.split("\t") if "\t" in line else BETWEEN_SPACES.findall(line)
